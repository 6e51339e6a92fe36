// Package history keeps what has happened in a game, and does it again.
//
// A game is a list of chapters. Each has its own rules, files and settings, and a reload starts the next
// by carrying the position over (carry.go). No position is ever saved: a file (format.go) holds each
// command's dice and answers, and a digest (digest.go) by which to know that they still lead to the same place.
package history

import (
	"context"
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/source"
	"rulesrun/interp/internal/machine"
)

// A Command is something that was done, with all that is needed to do it again.
type Command struct {
	What string   `json:"what"`
	Args []string `json:"args,omitempty"`
	// Shown is the arguments as the log gives them, where Args have had to be spelt out further.
	Shown   []string   `json:"shown,omitempty"`
	As      string     `json:"as,omitempty"` // the side that ran it
	Dice    []int      `json:"dice,omitempty"`
	Answers []Decision `json:"answers,omitempty"`
	// MaxSteps is kept if the limit had been raised.
	MaxSteps int64 `json:"max_steps,omitempty"`
	// Digest is that of the position after it.
	Digest string `json:"digest"`
}

// A Decision is a choice as it was settled.
type Decision struct {
	Choice string `json:"choice"`
	// Option counts from 1, and is 0 if the default was taken.
	Option int `json:"option"`
	// Text is the option as it printed, for a reader of the file.
	Text string `json:"text,omitempty"`
}

// Sources names what a chapter is played under.
type Sources struct {
	Rules    string   `json:"rules"`
	With     []string `json:"with"`
	Scenario string   `json:"scenario"`
	Set      []string `json:"set"`
	Muster   *Muster  `json:"muster,omitempty"`
}

// A Position is a world, with the rules that give its values their names.
type Position struct {
	Program *ir.Program
	World   machine.World
	Known   []bool // for each global, whether it has a value
}

// A Player does commands under one chapter's rules.
type Player interface {
	// Redo does a command again in a world, and returns what it ran. The watcher may be nil.
	Redo(ctx context.Context, c Command, world *machine.World, watcher *machine.Watcher) (*ir.Func, error)
}

// A Chapter is a stretch of a game under one set of rules.
type Chapter struct {
	Sources
	Files    *source.Archive
	Start    Position
	Player   Player
	Previous *Chapter // nil for the first

	digester *digester
}

// Digest returns the digest of a position in this chapter.
func (c *Chapter) Digest(world machine.World) string {
	if c.digester == nil {
		c.digester = newDigester(c.Start.Program, c.Start.Known)
	}
	return c.digester.digest(world)
}

// Story returns the chapters up to and including c, oldest first.
func (c *Chapter) Story() []*Chapter {
	var chapters []*Chapter
	for ; c != nil; c = c.Previous {
		chapters = append(chapters, c)
	}
	slices.Reverse(chapters)
	return chapters
}

// An Entry is a command, or the reload that began a chapter.
type Entry struct {
	Command
	Chapter *Chapter // the one that it was played in, or that it began
	Reload  bool

	played int            // how many entries up to and including this one are commands
	before *machine.World // the position before it, if that is kept
}

// A Log is all that has been done in a game, oldest first.
type Log []Entry

// stride is how many entries lie between the positions that are kept, so that looking back a little
// need not go back to the start.
const stride = 64

// Played returns how many of the entries are commands. It picks the next one's stream of
// dice, which a reload therefore leaves as it was.
func (l Log) Played() int {
	if len(l) == 0 {
		return 0
	}
	return l[len(l)-1].played
}

// Add returns the log with one more entry, which was done from a position.
func (l Log) Add(e Entry, before machine.World) Log {
	e.played = l.Played()
	if !e.Reload {
		e.played++
	}
	// The last entry is the one most often looked at, so its position is kept until another follows.
	e.before = &before
	if last := len(l) - 1; last > 0 && last%stride != 0 && !l[last].Reload {
		l[last].before = nil
	}
	// Only the last two strides' positions are kept, besides the first and those that end a chapter.
	if old := len(l) - 2*stride; old > 0 && !l[old].Reload {
		l[old].before = nil
	}
	return append(l, e)
}

// A Visitor is shown an entry as it is done again. For a reload, the rule and the watcher are nil.
type Visitor func(index int, ran *ir.Func, watcher *machine.Watcher)

// Review does the entries again from the first on, counted from 0, and returns the position before that one.
// Watch makes the watcher of a command that starts from a position.
func (l Log) Review(
	ctx context.Context, first int, watch func(*Chapter, machine.World) *machine.Watcher, visit Visitor,
) (before machine.World, err error) {
	if first >= len(l) {
		return before, ctx.Err()
	}
	from := first
	for l[from].before == nil {
		from--
	}
	world := *l[from].before
	for i := from; i < len(l); i++ {
		if i == first {
			before = world
		}
		var watcher *machine.Watcher
		if i >= first && !l[i].Reload {
			watcher = watch(l[i].Chapter, world)
		}
		ran, err := l[i].redo(ctx, &world, watcher)
		if err != nil {
			return before, err
		}
		if i >= first {
			visit(i, ran, watcher)
		}
	}
	return before, nil
}

func (e *Entry) redo(ctx context.Context, world *machine.World, watcher *machine.Watcher) (*ir.Func, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if e.Reload {
		*world = e.Chapter.Start.World
		return nil, nil
	}
	return e.Chapter.Player.Redo(ctx, e.Command, world, watcher)
}
