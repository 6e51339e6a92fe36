package interp

import (
	"slices"

	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
)

// A namer says whose a record is, where a reader knows of another with its name. A side that has secrets to
// keep knows only of its own, so that no line tells it whether the enemy too has a 1st Brigade.
type namer struct {
	game      *Game
	view      View
	directory *value.Directory
	owners    map[string]*holdings
	marks     map[reference]string
}

// A reference is a record as one side reads of it.
type reference struct {
	record value.Value
	side   string
}

// watcher makes a Watcher for a command that starts from g's position, and is seen through a view.
func (g *Game) watcher(view View) *machine.Watcher {
	n := &namer{
		game: g, view: view, directory: value.NewDirectory(g.program.Records),
		owners: map[string]*holdings{}, marks: map[reference]string{},
	}
	return &machine.Watcher{Namer: n.whose, Rules: g.program}
}

func (n *namer) whose(heap value.Heap, record value.Value, audience machine.Audience) string {
	t := n.directory.TypeOf(heap, record)
	key := reference{record, audience.Side}
	if audience.Side == "" {
		key.side = n.view.side
	}
	if mark, known := n.marks[key]; known {
		return mark
	}
	known := n.directory.Of(heap, t).Namesakes(heap.Print(t, record))
	if len(known) < 2 {
		return ""
	}
	// What is secret to a side is labelled as that side's, so the umpire can read it just as they do.
	if audience.Side != "" || n.view.limited && n.game.HasSecrets() {
		own := n.owner(key.side)
		known = slices.DeleteFunc(known, func(other value.Value) bool { return !own.include(heap, t, other) })
	}
	if !slices.Contains(known, record) {
		return heap.Marks(t, append(known, record))[record]
	}
	marks := heap.Marks(t, known)
	for _, v := range known {
		n.marks[reference{v, key.side}] = marks[v]
	}
	return marks[record]
}

func (n *namer) owner(side string) *holdings {
	if n.owners[side] == nil {
		n.owners[side] = n.game.holdings(side)
	}
	return n.owners[side]
}
