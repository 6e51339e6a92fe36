package interp_test

import (
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"rulesrun/interp"
)

// The last column of pools.tsv is the time in milliseconds that Icepool 2.2.2, by Albert Julius Liu, took over
// the same question, leaving out Python's start. Most of the questions are of kinds that its notebooks ask.
func BenchmarkPools(b *testing.B) {
	table, err := os.ReadFile("testdata/odds/pools.tsv")
	if err != nil {
		b.Fatal(err)
	}
	product, rows := 1.0, 0.0
	for _, line := range strings.Split(string(table), "\n")[1:] {
		cells := strings.Split(line, "\t")
		icepool, err := strconv.ParseFloat(cells[len(cells)-1], 64)
		if err != nil {
			continue
		}
		b.Run(cells[1], func(b *testing.B) {
			game, best := load(b, filepath.Join("testdata/odds", cells[0])), time.Hour
			for b.Loop() {
				start := time.Now()
				weigh(b, game, interp.Query{What: cells[1], Exact: true})
				best = min(best, time.Since(start))
			}
			ms := best.Seconds() * 1000
			product, rows = product*icepool/ms, rows+1
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(ms, "ms")
			b.ReportMetric(icepool/ms, "times-as-fast")
			b.ReportMetric(math.Pow(product, 1/rows), "geometric-mean-so-far")
		})
	}
}

const wordings = `
record card
  rank = 1
  suit = 1
end
formula pack = map(0..51, card(mod(it, 13) + 1, floor(it / 13)))
state deck = pack()
formula ranks = (1..13) + (1..13) + (1..13) + (1..13)
formula pairs_by_sets = sum(sets(roll(15, d10)), floor(it / 2))
procedure pairs_by_sum
  let dice = roll(15, d10)
  return sum(face in 1..10, floor(count(dice, it is face) / 2))
end
procedure pairs_among_those_thrown
  let dice = roll(15, d10)
  let pairs = 0
  for face in unique(dice)
    set pairs += floor(count(dice, it is face) / 2)
  end
  return pairs
end
procedure best_left(left: list of number)
  return 0 when count(left) is 0
  return 5 + count(left, it is 6) when 6 in left
  return first(left)
end
formula cancelled = best_left(roll(11, d6) - roll(11, d6))
procedure greens
  let green = [d12, d10, d8, d6, d4]
  let red = [d12, d10, d8, d6, d4]
  let left = green - red
  return count(highest(left + (red - green), 2), it in left)
end
procedure drawn_kind
  return first(sets(draw(deck, 5), it.rank))
end
formula dealt_kind = max(sets(shuffle(pack())[1..5], it.rank))
procedure tallied_kind
  let hand = draw(deck, 5)
  return max(map(r in 1..13, count(hand, it.rank is r)))
end
procedure flush
  let hand = draw(deck, 5)
  return any(s in 0..3, count(hand, it.suit is s) is 5)
end
procedure drawn_hands
  let bag = ranks()
  let ours = sum(draw(bag, 5))
  let theirs = sum(draw(bag, 5))
  return ours > theirs
end
procedure hits_in_a_loop
  let hits = 0
  for x in roll(30, d10) + roll(10, d10)
    set hits += 1 when x >= 6
  end
  return hits > 0
end
procedure spread_of_many
  let dice = roll(20, d12)
  return first(dice) - last(dice) >= 0
end
procedure one_more_die
  let dice = roll(6, d10)
  set dice += roll(4, d10)
  return count(dice, it >= 6)
end
procedure widest_set
  let dice = roll(14, d10)
  let best = 0
  for x in dice
    set best = max(best, count(dice, it is x))
  end
  return best
end
procedure gathered_in_a_loop
  let dice: list of number = []
  for sides in [12, 12, 10, 10, 8, 8, 6]
    set dice += [die(sides)]
  end
  return sum(highest(dice, 2))
end
procedure dealt_in_a_loop
  let cards = shuffle(pack())
  let total = 0
  for i in 1..4
    set total += cards[i].rank
  end
  return total
end
formula best_of_joined = sum(highest(roll(2, d12) + roll(2, d10) + roll(2, d8) + [d6], 2)) is 24
procedure named_one_by_one
  let a = d12
  let b = d12
  let c = d10
  let e = d10
  let f = d8
  let g = d8
  let dice = [a, b, c, e, f, g, d6]
  let top = max(dice)
  return top + max(without(dice, top))
end
procedure as_high_as_the_best
  let dice = roll(14, d10)
  return count(dice, it is max(dice))
end
procedure by_places
  let dice = roll(8, d10) + roll(4, d10)
  return count(i in 1..count(dice), dice[i] >= 6)
end
table hits(score) on score
  | score | hits |
  | 1-5   | 0    |
  | 6-9   | 1    |
  | 10    | 2    |
end
procedure by_a_table
  let dice = roll(8, d10) + roll(6, d10)
  let ones = count(dice, it is 1)
  return sum(dice, hits(it)) - ones
end
procedure table_not_reached
  let dice = roll(2, d12) + roll(1, d6)
  return 0 when max(dice) > 10
  return sum(dice, hits(it))
end
procedure cancelled_by_faces
  let ours = roll(11, d6)
  let theirs = roll(11, d6)
  for face in reverse(1..6)
    let left = count(ours, it is face) - count(theirs, it is face)
    return (if face is 6 then 5 + left else face) when left > 0
  end
  return 0
end
procedure every_face
  let dice = roll(14, d10)
  return all(face in 1..10, face in dice)
end
procedure pushed
  let dice = roll(8, d6)
  let gear = roll(6, d6)
  if not (6 in dice + gear)
    set dice = map(dice, if it is 1 then it else d6)
    set gear = map(gear, d6)
  end
  return 6 in dice + gear
end
procedure dealt_in_turn(n)
  let cards = shuffle(pack())
  return sum(1..n, cards[2 * it - 1].rank) > sum(1..n, cards[2 * it].rank)
end
procedure drawn_singly
  let total = 0
  while total < 4
    set total += draw(deck).rank
  end
  return count(deck)
end
procedure kind_or_flush
  let hand = draw(deck, 5)
  return 6 when count(unique(map(hand, it.suit))) is 1
  return first(sets(hand, it.rank))
end
procedure refilled
  let kept = c in draw(deck, 6) where c.rank is 1
  set kept += draw(deck, 6 - count(kept))
  return any(kept, it.rank is 1)
end
procedure pairs_going_up
  let pairs = 0
  let waiting = 0
  for x in sort(roll(15, d10))
    set pairs += 1 when x is waiting
    set waiting = if x is waiting then 0 else x
  end
  return pairs
end
record unit
  men = 30
  skill = 4
end
state line = unit()
procedure with_bonus_dice(u: unit, bonus)
  let dice = roll(u.men, d6)
  set dice += roll(bonus, d6) when d2 is 2
  return count(dice, it >= u.skill)
end
record tally
  hits = 0
end
state wounds = 0
procedure tallied
  let t = tally()
  let dice = roll(60, d6)
  set t.hits = count(dice, it >= 3) + count(dice, it is 6)
  let more = roll(t.hits, d6)
  let mortal = count(more, it is 6)
  set wounds = count(more, it >= 3)
  return mortal + count(roll(wounds - mortal, d6), it < 5)
end
procedure named_after_a_retry
  let dice = roll_until(roll(17, d20), count(it, it >= 15) >= 10)
  let poor = x in dice where x <= 9
  return count(poor) <= 4
end
procedure survivors
  let danger = roll(11, d6)
  let left: list of number = []
  for x in roll(11, d6)
    if x in danger
      set danger = without(danger, x)
    else
      set left += [x]
    end
  end
  return best_left(highest(left, 11))
end
procedure built_side_by_side
  let green: list of number = []
  let red: list of number = []
  for sides in [12, 10, 8, 6, 4]
    set green += [die(sides)]
    set red += [die(sides)]
  end
  let left = green - red
  return count(highest(left + (red - green), 2), it in left)
end
procedure cut_in_two
  let bag = ranks()
  let ten = draw(bag, 10)
  return sum(ten[1..5]) > sum(ten[6..10])
end
procedure party_of_pools
  let party = map(1..5, roll(6, d12))
  return max(map(party, min(it))) is 12 and min(map(party, max(it))) is 12
end
procedure party_by_loops
  let best_low = 1
  let worst_high = 12
  repeat 5 times
    let low = 12
    let high = 1
    repeat 6 times
      let score = d12
      set low = min(low, score)
      set high = max(high, score)
    end
    set best_low = max(best_low, low)
    set worst_high = min(worst_high, high)
  end
  return best_low is 12 and worst_high is 12
end
formula first_ace = position(shuffle(ranks()), 1)
`

func TestOtherWordingsOfPoolsAreExact(t *testing.T) {
	game := gameOf(t, t.TempDir(), wordings, interp.Setup{Seed: 1})
	for _, c := range []struct{ what, outcome, want string }{
		{"pairs_by_sets()", "5", "599402349/1220703125"},
		{"pairs_by_sum()", "5", "599402349/1220703125"},
		{"pairs_among_those_thrown()", "5", "599402349/1220703125"},
		{"cancelled()", "6", "12783429079647215/65810851921133568"},
		{"greens()", "2", "2114129/10616832"},
		{"drawn_kind()", "2", "1958/4165"},
		{"dealt_kind()", "2", "1958/4165"},
		{"tallied_kind()", "2", "1958/4165"},
		{"flush()", "true", "33/16660"},
		{"drawn_hands()", "true", "1639627631/3390005190"},
		{"hits_in_a_loop()", "false", "1/1099511627776"},
		{"spread_of_many()", "true", "1/1"},
		{"one_more_die()", "5", "63/256"},
		{"widest_set()", "14", "1/10000000000000"},
		{"gathered_in_a_loop()", "24", "1/144"},
		{"dealt_in_a_loop()", "4", "1/270725"},
		{"best_of_joined()", "true", "1/144"},
		{"named_one_by_one()", "24", "1/144"},
		{"as_high_as_the_best()", "14", "1/10000000000000"},
		{"by_places()", "6", "231/1024"},
		{"by_a_table()", "28", "1/100000000000000"},
		{"table_not_reached()", "5", "1/864"},
		{"cancelled_by_faces()", "6", "12783429079647215/65810851921133568"},
		{"every_face()", "true", "26675649/976562500"},
		{"pushed()", "false", "199153008056640625/23988055525253185536"},
		{"dealt_in_turn(5)", "true", "1639627631/3390005190"},
		{"drawn_singly()", "48", "1/5525"},
		{"kind_or_flush()", "6", "33/16660"},
		{"refilled()", "false", "1406/4165"},
		{"pairs_going_up()", "5", "599402349/1220703125"},
		{"with_bonus_dice(line, 10)", "40", "1/2199023255552"},
		{"tallied()", "120", "1/64964261028908956064803498836830371684746041356377185527988338666957694562390245376"},
		{"named_after_a_retry()", "true", "37739227273/68784770464"},
		{"survivors()", "6", "12783429079647215/65810851921133568"},
		{"built_side_by_side()", "2", "2114129/10616832"},
		{"cut_in_two()", "true", "1639627631/3390005190"},
		{"party_of_pools()", "true", "10875499783875733791802711/237376313799769806328950291431424"},
		{"party_by_loops()", "true", "10875499783875733791802711/237376313799769806328950291431424"},
		{"first_ace()", "2", "16/221"},
	} {
		t.Run(c.what, func(t *testing.T) {
			got := "never"
			for _, outcome := range weigh(t, game, interp.Query{What: c.what, Exact: true}).Outcomes {
				if jsonOf(outcome.Value) == c.outcome {
					got = outcome.Fraction
				}
			}
			if got != c.want {
				t.Errorf("%s has the chance %s, not %s", c.outcome, got, c.want)
			}
		})
	}
}

const lookalikes = `
procedure beside_an_idle_shuffle
  let xs = shuffle(1..4)
  let ys = shuffle(1..52)
  return xs[1..2]
end
procedure shots(n, moved: yes/no)
  let dice = n
  if moved
    set dice = 2
    return count(roll(dice, d6), it >= 4)
  end
  return count(roll(dice, d6), it >= 4)
end
procedure with_two_more(n, aimed: yes/no)
  let hits = 2
  if aimed
    set hits += count(roll(n, d6), it >= 4)
    return hits
  end
  return hits + count(roll(n, d6), it >= 6)
end
procedure carried(bonus)
  let total = 0
  for x in roll(2, d2)
    set bonus = 0 when x is 2
    set total += bonus
  end
  return total
end
procedure kept_or_given(kept: list of number)
  let dice = roll(2, d2) + roll(1, d2)
  set kept = x in dice where x > 1 when d2 is 1
  return count(kept) + count(dice, it is 9)
end
procedure cut_before_a_change
  let n = 2
  let deck = shuffle(1..3)
  let top = deck[1..n]
  set n = 0
  return top[2] + n
end
procedure drawn_before_a_change
  let bag = [1, 2, 3, 6]
  let n = d2
  let one = draw(bag, 1)
  let two = draw(bag, n)
  set n = 3
  return sum(one) + sum(two) + sum(draw(bag, 1)) + n
end
procedure down_large_dice(n, sides)
  let t = 0
  for x in roll(n, die(sides))
    set t = 0 * t + x
  end
  return t
end
procedure among_many(n)
  let p = roll(3, d6)
  return count(1..n, it in p)
end
arrival help on d3
  needs 3 or more
  eases by 1
end
procedure in_either_case
  let p = roll(3, pick(["a", "A", "b"]))
  return count(unique(p)) + 10 * count(p, it is "b")
end
record lap
  n = 0
end
procedure started_afresh
  let x = lap()
  while d6 > 3
    set x.n += 1
    set x = lap() when d2 is 1
  end
  return x.n
end
`

func TestWhatOnlyLooksLikeAChainOrADeckIsWeighedAsWritten(t *testing.T) {
	game := gameOf(t, t.TempDir(), lookalikes, interp.Setup{Seed: 1})
	for what, want := range map[string]float64{
		"sum(beside_an_idle_shuffle())":                       5,
		"count(roll(shots(4, d2 is 1), d6), it >= 4)":         (2 + 4) / 2.0 / 4,
		"count(roll(with_two_more(3, d2 is 1), d6), it >= 4)": (2 + (1.5+0.5)/2) / 2,
		"in_either_case()":                                    10 + 2 - (8+1)/27.0,
		"carried(d2 + 1)":                                     2.5 * 2 / 4,
		"kept_or_given(1..d2 + 4)":                            (1.5 + 5.5) / 2,
		"cut_before_a_change()":                               2,
		"drawn_before_a_change()":                             3*3.5 + 3,
		"down_large_dice(2, 400)":                             401 * 801 / 2400.0,
		"down_large_dice(min(d2, 1) + 1, 300)":                301 * 601 / 1800.0,
		"among_many(3000)":                                    91 / 36.0,
		"among_many(3000 + min(d2, 1))":                       91 / 36.0,
		"if help.on_turn(2) then 0 else help()":               (1/3.0 + 2*4/9.0 + 3*2/9.0) / 3,
		"started_afresh()":                                    1 / 3.0,
	} {
		if got := *weigh(t, game, interp.Query{What: what, Exact: true}).Mean; math.Abs(got-want) > 1e-9 {
			t.Errorf("the mean of %s is %v; want %v", what, got, want)
		}
	}
}
