package interp

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/scenario"
)

// Players name records in short ways: by a brigade, by a name that only the enemy shares, or by a part of one.
// All are spelt out here, before a command is read, and it is saved as it was spelt out. So replaying a game
// needs none of this, and it can change from one release to the next.

// A spelling is a command's arguments with their names spelt out.
type spelling struct {
	// exact names each record as the umpire would. It may show a side that the enemy has one of the same name.
	exact []string
	// shown has only what the view may know, and leaves a brigade as one name.
	shown []string
}

// SpellOut returns a command's arguments with each part of a name, such as "76th", given in full.
// It fails if a part fits several. A side that has secrets to keep is matched only against its own records,
// and the public against none, or it could fish for their names.
func (g *Game) SpellOut(c Command) ([]string, error) {
	if c.View == Public() && g.HasSecrets() {
		return c.Args, nil
	}
	spelt, err := g.spell(g.ruleCalled(strings.TrimSpace(c.What)), c.Args, c.View, true)
	return spelt.shown, failure(err)
}

// spell spells out the arguments of a rule, which may be nil. What it cannot make out is left for
// the reader of arguments to refuse.
func (g *Game) spell(rule *ir.Func, args []string, view View, inPart bool) (spelling, error) {
	spelt := spelling{slices.Clone(args), slices.Clone(args)}
	if rule == nil || view.mayRun(rule, rule.Name) != nil {
		return spelt, nil
	}
	directory := value.NewDirectory(g.program.Records)
	for i, arg := range args {
		name, text, _ := strings.Cut(arg, "=")
		param := paramIndex(rule, name)
		if param < 0 || !goesByName(rule.Params[param].Type) {
			continue
		}
		s := g.speller(rule, param, view, directory)
		s.inPart = inPart
		exact, shown, err := s.value(text)
		if err != nil {
			return spelt, err
		}
		spelt.exact[i] = name + "=" + exact
		spelt.shown[i] = name + "=" + shown
	}
	return spelt, nil
}

// goesByName reports whether t is a record with a name, or a list of such.
func goesByName(t *value.Type) bool {
	if t.Item != nil {
		t = t.Item
	}
	return t.Kind == value.RecordKind && t.Record.NameField() != nil
}

// A speller spells out the value of one parameter.
type speller struct {
	directory *value.Directory
	all       *roll
	rolls     []*roll // those to look in, in order
	list      bool
	inPart    bool
	// open says that a record which is in none of the rolls may still be named in full, as a target is.
	open bool
	// discreet says that the view may not know whose the records are, and so is not told any of their names.
	discreet bool
}

func (g *Game) speller(rule *ir.Func, param int, view View, directory *value.Directory) *speller {
	t, heap := rule.Params[param].Type, g.world.Heap
	s := &speller{directory: directory, list: t.Item != nil}
	var lineage []value.Line
	if s.list {
		t = t.Item
		lineage = g.lineage(t.Record)
	}
	s.all = &roll{heap: heap, t: t, index: directory.Of(heap, t), lineage: lineage}
	ordered := view.boundBy(rule) && guards(rule, param)
	secret := view.side != "" && g.HasSecrets()
	if ordered || secret {
		own := g.holdings(view.side)
		records := slices.DeleteFunc(slices.Clone(s.all.index.Records()), func(v value.Value) bool {
			return !own.include(heap, t, v)
		})
		s.rolls = []*roll{{heap: heap, t: t, index: heap.NewIndex(t, records), lineage: lineage}}
	}
	if !secret {
		s.rolls = append(s.rolls, s.all)
	}
	s.open = !ordered
	s.discreet = view.limited && view.side == "" && g.HasSecrets()
	return s
}

// lineage returns the lines to a kind's parents. A text that the rules change is a state, and no parent.
func (g *Game) lineage(kind *value.Record) []value.Line {
	changed := map[*value.Field]bool{}
	g.eachNode(func(n *ir.Node) {
		if n.Op == ir.SetField {
			changed[n.Field] = true
		}
	})
	return slices.DeleteFunc(kind.Lineage(), func(line value.Line) bool { return !line.Sure() && changed[line.Last()] })
}

// value spells out one name, or a list of them. If there is nothing to spell out, it stays as it was typed.
func (s *speller) value(text string) (exact, shown string, err error) {
	items := []string{strings.TrimSpace(text)}
	if strings.HasPrefix(items[0], "[") || strings.HasPrefix(items[0], "{") {
		return text, text, nil
	}
	if s.list && !slices.ContainsFunc(s.rolls, func(r *roll) bool { return len(r.exactly(items[0])) > 0 }) {
		items = scenario.Parts(text)
	}
	var exacts, showns []string
	named := map[value.Value]bool{}
	for _, item := range items {
		c, err := s.item(item)
		if err != nil {
			return "", "", err
		}
		if c == nil {
			exacts = append(exacts, item)
			showns = append(showns, item)
			continue
		}
		showns = append(showns, c.full)
		for _, v := range c.records {
			// A unit that is named beside its brigade is still one unit.
			if inParent, again := named[v]; !again || !inParent && !c.parent {
				named[v] = c.parent
				exacts = append(exacts, s.directory.FullName(s.all.heap, s.all.t, v))
			}
		}
	}
	join := func(spelt []string) string {
		if slices.EqualFunc(spelt, items, func(a, b string) bool { return value.NameKey(a) == value.NameKey(b) }) {
			return text
		}
		return strings.Join(names.Of(spelt, s.quoted), ", ")
	}
	return join(exacts), join(showns), nil
}

func (s *speller) quoted(name string) string {
	if s.list && strings.Contains(name, ",") {
		return `"` + name + `"`
	}
	return name
}

// bracketed is a name as the working gives it, as in "1st Brigade (Union)".
var bracketed = pattern.New(`^(.+?)\s*\(([^()]+)\)$`)

// item returns what one name stands for, or nil to leave it as it is.
func (s *speller) item(name string) (*calling, error) {
	if found := s.all.index.Called(s.all.heap, name); s.open && len(found) == 1 {
		return &calling{full: name, records: found}, nil
	} else if s.open && len(found) > 1 {
		return nil, nil
	}
	turned := bracketed.ReplaceAllString(name, "$2/$1")
	searches := []func(*roll) []*calling{
		func(r *roll) []*calling { return r.exactly(name) },
		func(r *roll) []*calling { return r.exactly(turned) },
	}
	if s.inPart {
		searches = append(searches, func(r *roll) []*calling { return r.partly(name) })
	}
	for _, search := range searches {
		for _, r := range s.rolls {
			if found := search(r); len(found) == 1 {
				return found[0], nil
			} else if len(found) > 1 {
				return nil, s.doubt(name, found)
			}
		}
	}
	if target := s.all.index.Called(s.all.heap, turned); s.open && len(target) == 1 {
		return &calling{full: turned, records: target}, nil
	}
	return nil, nil
}

func (s *speller) doubt(name string, found []*calling) error {
	d := diag.AmbiguousRecord.Usagef("%s could mean more than one thing", names.Quote(name))
	if s.discreet {
		return d.Hintf("Give more of the name. If two share one, write SIDE/NAME.")
	}
	options := names.Of(found, func(c *calling) string { return names.Quote(c.full) })
	return d.Hintf("Say which: %s.", names.Some(options, "or"))
}
