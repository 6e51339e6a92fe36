package interp_test

import (
	"math"
	"strings"
	"testing"

	"rulesrun/interp"
)

const overflows = `
state idle = 1
procedure squared
  let x = d6 * 4000000000
  let unused = x * x
  return d6
end
procedure rarely
  let unused = if 3d6 is 18 then 9000000000000000000 + 300000000000000000 * d2 else 0
  return d2
end
procedure rarely_in_a_large_question
  let a = d200
  let b = d200
  let unused = if 8d6 is 48 then 9000000000000000000 + 300000000000000000 * d2 else 0
  return a * b
end
procedure doubled(rounds)
  repeat rounds times
    set idle += idle
  end
  return d2
end
procedure grown
  let unused = 1
  repeat 90 times
    set unused = unused * d6 + d6
  end
  return d2
end
procedure listed
  let unused = 1..d2 * 2000000
  return d2
end
procedure staked
  let unused = 1
  while d6 is 6
    set unused = unused * 2
  end
  return d2
end
`

func TestAnUnusedSumThatOverflowsFailsTheOddsAsItFailsARun(t *testing.T) {
	game := gameOf(t, t.TempDir(), overflows, interp.Setup{Seed: 1})
	for what, want := range map[string]string{
		"squared()": "number is too large", "rarely()": "number is too large", "doubled(70)": "number is too large",
		"grown()": "number is too large", "listed()": "over the limit",
	} {
		for _, q := range []interp.Query{{What: what, Exact: true}, {What: what, Runs: 5000}} {
			if _, err := game.Odds(t.Context(), q); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%+v fails with %v; want %q", q, err, want)
			}
		}
	}
	if _, err := game.Odds(t.Context(), interp.Query{What: "rarely_in_a_large_question()", Exact: true}); err == nil {
		t.Error("an overflow that one run in a million reaches was missed")
	}
	for _, what := range []string{"doubled(60)", "staked()"} {
		if got := weigh(t, game, interp.Query{What: what, Exact: true}).Outcomes; got[0].Fraction != "1/2" {
			t.Errorf("%s gives %+v", what, got)
		}
	}
}

const longGames = `
state turn = 0
state square = 0
state gold = 0
record figure
  name: text
  toughness = 4
  wounds = 0
end
state band = map(1..10, figure("F{it}", 2 + mod(it, 3)))
formula moved(at) = if at is 47 then 26 else if at is 87 then 24 else at
procedure take_turn
  set turn += 1
  set square = moved(square + d6)
end
procedure in_state
  while square < 100
    take_turn()
  end
  return turn
end
procedure returning
  let at = 0
  let n = 1
  while yes
    set at = moved(at + d6)
    return n when at >= 100
    set n = n + 1
  end
end
record runner
  at = 0
  turns = 0
end
procedure run_on(r: runner)
  set r.at = moved(r.at + d6)
  set r.turns += 1
end
procedure in_a_field
  let r = runner()
  while r.at < 100
    run_on(r)
  end
  return r.turns
end
procedure in_hours
  let at = 0
  let hours = 0
  while at < 100
    set at = moved(at + d6)
    set hours += 0.25
  end
  return hours
end
procedure first_wins
  let first = 0
  let second = 0
  while yes
    set first = moved(first + d6)
    return yes when first >= 100
    set second = moved(second + d6)
    return no when second >= 100
  end
end
procedure in_turns
  let running = runner()
  let resting = runner()
  while d3 > 1
    set running.turns += 1
    let was = running
    set running = resting
    set resting = was
  end
  return running.turns - resting.turns
end
formula calling(at): number = if at >= 100 then 0 else 1 + calling(moved(at + d6))
table loot: number on d6
  | die | credits |
  | 1-4 | d6 |
  | 5   | {gems()} |
  | 6   | {sum(roll(2, loot()))} |
end
formula gems: number = if d2 is 1 then 10 else loot() + loot()
procedure search
  if d6 is 6
    search()
    search()
  else
    set gold += d3
  end
end
procedure searched
  search()
  return gold
end
procedure pending
  let left = 1
  let found = 0
  while left > 0
    if d6 is 6
      set left += 1
    else
      set left -= 1
      set found += d3
    end
  end
  return found
end
procedure named
  let pool = roll_until(roll(17, d20), count(it, it >= 15) >= 10)
  let low = count(pool, it <= 9)
  return low
end
procedure by_hand
  let pool = roll(17, d20)
  while count(pool, it >= 15) < 10
    set pool = roll(17, d20)
  end
  return count(pool, it <= 9)
end
procedure each_time
  while yes
    let pool = roll(17, d20)
    return count(pool, it <= 9) when count(pool, it >= 15) >= 10
  end
end
formula lucky = roll_until(roll(17, d20), count(it, it >= 15) >= 10)
procedure fight(f: figure, danger)
  return when f.wounds >= 3
  set f.wounds += 1 when d6 + danger > f.toughness + 2
end
procedure season
  let n = 0
  while n < 3
    let danger = d2
    for f in band
      fight(f, danger)
    end
    set n += 1
  end
  return sum(band, it.wounds)
end
`

func TestLoopsAndCampaignsAreExactInAnyWording(t *testing.T) {
	game := gameOf(t, t.TempDir(), longGames, interp.Setup{})
	mean := func(what string) float64 {
		return *weigh(t, game, interp.Query{What: what, Exact: true, MaxStates: 300_000}).Mean
	}
	race, low := mean("in_state()"), mean("each_time()")
	for what, want := range map[string]float64{
		"returning()": race, "calling(0)": race, "in_a_field()": race, "in_hours()": race / 4,
		"in_turns()": -0.4,     // the one who rests is a turn ahead after an odd number of them
		"loot()":     19.0 / 3, // m = 4/6 × 3.5 + 1/6 × (5 + m) + 1/6 × 2m
		"named()":    low, "by_hand()": low, "count(lucky(), it <= 9)": low,
		"searched()": 2.5, "pending()": 2.5,
		"season()": 3 * (3*3.5 + 4*2.5 + 3*1.5) / 6,
	} {
		if got := mean(what); math.Abs(got-want) > 1e-9 {
			t.Errorf("the mean of %s is %v; want %v", what, got, want)
		}
	}
}

func TestARaceOfTwoIsThatOfTwoLoneRunners(t *testing.T) {
	game := gameOf(t, t.TempDir(), longGames, interp.Setup{})
	race := weigh(t, game, interp.Query{What: "first_wins()", Exact: true})
	apart := weigh(t, game, interp.Query{What: "returning() <= returning()", Exact: true})
	if got, want := chancesOf(race)["true"], chancesOf(apart)["true"]; math.Abs(got-want) > 1e-12 || race.Remainder >= 1e-12 {
		t.Errorf("the first wins %v of races, with %v left over; want %v", got, race.Remainder, want)
	}
}
