package playtest

import "rulesrun/interp/internal/machine"

// luck makes up dice and answers. A copy goes on just as the original would.
type luck struct {
	random machine.Random
	// fair throws true dice and takes defaults, as when a game is played again.
	fair bool
	// The mood of the move in hand: how many throws in ten are bent, and which way if they all go the same way.
	bent int
	way  bend
}

// A bend is a way in which a throw is not fair.
type bend uint8

const (
	anyBend bend = iota
	lowest
	highest
	alike     // every die shows the same
	mentioned // the total is at or beside a number in the rule
	bends
)

// mostBent is how many of one command's dice may be bent. A loop that ends by luck must be given the chance to.
const mostBent = 400

// below returns a number from 0 to n-1.
func (l *luck) below(n int) int { return l.random.Face(n) - 1 }

func (l *luck) oneIn(n int) bool { return l.below(n) == 0 }

func oneOf[T any](l *luck, items []T) T { return items[l.below(len(items))] }

func (l *luck) changeMood() {
	l.bent = oneOf(l, []int{0, 2, 4, 6, 8})
	l.way = oneOf(l, []bend{anyBend, anyBend, anyBend, lowest, highest})
}

// makeUp fills in the faces of a throw. Numbers are those in its rule, and thrown is how many dice came before it.
func (l *luck) makeUp(faces []int, t machine.Throw, numbers []int64, thrown int) {
	for i := range faces {
		faces[i] = l.random.Face(t.Sides)
	}
	if l.fair || thrown > mostBent || l.below(10) >= l.bent {
		return
	}
	way := l.way
	if way == anyBend {
		way = 1 + bend(l.below(int(bends)-1))
	}
	switch {
	case way == lowest:
		spread(faces, t.Sides, 0)
	case way == highest:
		spread(faces, t.Sides, int64(len(faces)*t.Sides))
	case way == alike && len(faces) > 1:
		spread(faces, t.Sides, int64(len(faces)*faces[0]))
	case len(numbers) > 0:
		if total := l.near(numbers); int64(len(faces)) <= total && total <= int64(len(faces)*t.Sides) {
			spread(faces, t.Sides, total)
		}
	}
}

// near returns one of some numbers, or the next to it.
func (l *luck) near(numbers []int64) int64 {
	return oneOf(l, numbers) + oneOf(l, []int64{0, 0, -1, 1})
}

// spread shares a total evenly among some dice, as nearly as they can make it.
func spread(faces []int, sides int, total int64) {
	for i := range faces {
		faces[i] = min(max(int(total)/(len(faces)-i), 1), sides)
		total -= int64(faces[i])
	}
}

// option picks one of a choice's options, from 1, or 0 for its default. Asked is how many choices came before it.
func (l *luck) option(options, asked int) int {
	switch {
	case asked > mostKept: // a loop that a player can leave is not endless
	case l.fair || l.oneIn(4):
		return 0
	case l.below(10) >= l.bent:
	case l.way == lowest:
		return 1
	case l.way == highest:
		return options
	}
	return l.random.Face(options)
}
