package interp

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/scenario"
)

// Swept is the value that one name has in a row of a sweep.
type Swept struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// A role is what the name of an argument stands for.
type role uint8

const (
	ofRule    role = iota // a parameter, or else a stray that the rule will refuse
	ofSetting             // a setting
	ofField               // a record's field, as in a.attacks
	ofText                // a free name, in an expression that was typed
)

// An assignment is one argument of a query, with a single value.
type assignment struct {
	name, text string
	role       role
	t          *value.Type
	swept      bool
	doubt      string // a warning of how it was read
}

func (a assignment) String() string { return a.name + "=" + a.text }

// A row is one combination of a sweep's values. Its strays are the arguments that have no name.
type row struct {
	given  []assignment
	strays []string
}

func (r row) where(test func(assignment) bool) []assignment {
	return slices.DeleteFunc(slices.Clone(r.given), func(a assignment) bool { return !test(a) })
}

func (r row) of(wanted role) []assignment {
	return r.where(func(a assignment) bool { return a.role == wanted })
}

func (r row) with(a assignment) row { return row{append(slices.Clip(r.given), a), r.strays} }

func asTyped(given []assignment) []string { return names.Of(given, assignment.String) }

// sweep returns each combination of the arguments' values. Texts are the expressions in which a name may be free.
func (g *Game) sweep(rule *ir.Func, args, texts []string) ([]row, error) {
	all, err := g.assignments(rule, joinSteps(args), texts)
	if err != nil {
		return nil, err
	}
	rows := []row{{strays: all.strays}}
	for _, a := range all.given {
		values, err := g.sweepValues(a)
		if err != nil {
			return nil, err
		}
		if a.swept = values != nil; !a.swept {
			values = []string{a.text}
			a.doubt = doubtOf(a)
		}
		if len(rows)*len(values) > limit.Sweep {
			return nil, tooManyRows()
		}
		var next []row
		for _, r := range rows {
			for _, a.text = range values {
				next = append(next, r.with(a))
			}
		}
		rows = next
	}
	return rows, nil
}

// doubtOf returns a warning if what is read as one value may have been meant for a sweep, and otherwise "".
func doubtOf(a assignment) string {
	const advice = "; to try each in turn, write "
	switch ends := fromTo.FindStringSubmatch(a.text); {
	case a.t.IsAmount() && strings.Contains(a.text, ",") && !thousands.MatchString(a.text):
		return a.String() + " is read as one number" + advice + strings.ReplaceAll(a.String(), ",", ", ")
	case a.t.Kind == value.NumberKind && ends != nil:
		return a.String() + " is read as one ratio" + advice + a.name + "=" + ends[1] + ".." + ends[2]
	}
	return ""
}

var (
	fromTo = pattern.New(`(?i)^\s*(\d+)\s+to\s+(\d+)\s*$`)
	// printedRun matches a run as a table prints it, or as Word corrects it. 0...5 is left to mean 0 to a half.
	printedRun = pattern.New(`(?i)^\s*(?:(\d+)\s*[-–…]|([1-9]\d*)\.\.\.)\s*(\d+(?:\s+(?:by|step)\s.*)?)$`)
	// linked matches an argument that ends with a word which joins one part of a run to the next.
	linked = pattern.New(`(?i)(?:\.\..* (?:by|step)|\d (?:by|step|to))$`)
)

// joinSteps puts together again what a shell makes of a=4..20 by 4, and of a=100, 200.
func joinSteps(args []string) (joined []string) {
	for _, arg := range args {
		last := len(joined) - 1
		if last < 0 || strings.Contains(arg, "=") {
			joined = append(joined, arg)
			continue
		}
		before := joined[last]
		if strings.HasSuffix(before, ",") || linked.MatchString(before) || linked.MatchString(before+" "+arg) {
			joined[last] += " " + arg
		} else {
			joined = append(joined, arg)
		}
	}
	return joined
}

// assignments finds what each argument is for, and its type.
func (g *Game) assignments(rule *ir.Func, args, texts []string) (all row, err error) {
	for _, arg := range args {
		name, text, named := strings.Cut(arg, "=")
		if !named {
			all.strays = append(all.strays, arg)
			continue
		}
		a := assignment{name: name, text: text, t: value.Unknown}
		setting, _ := g.program.FullName(name, g.program.GlobalNames(ir.Setting))
		global := g.program.Global(setting)
		switch {
		case rule != nil && paramIndex(rule, name) >= 0:
			a.t = rule.Params[paramIndex(rule, name)].Type
		case global != nil && global.Kind == ir.Setting:
			a.role = ofSetting
			a.t = global.Type
		case global == nil && mentions(texts, name):
			a.role = ofText
			if a.t, err = g.typeOfFree(name, text); err != nil {
				return all, err
			}
		}
		all.given = append(all.given, a)
	}
	// Fields come last, since a record may be named after its field is.
	for i, a := range all.given {
		if !a.t.IsUnknown() {
			continue
		}
		field, err := g.fieldCalled(a.name, rule, all)
		if err != nil {
			return all, err
		}
		if field != nil {
			all.given[i].role = ofField
			all.given[i].t = field.Type
		} else if owner := ownerOf(rule, a.name); owner != "" && !settable(g.program, a.name) {
			return all, diag.UnknownArgument.Usagef("%s takes nothing called %s", rule.Name, a.name).
				Hintf("For a record's field, put the record first, as in %s.%s", owner, a)
		}
	}
	return all, nil
}

// ownerOf names the first of a rule's parameters that is a record with some field, if there is one.
func ownerOf(rule *ir.Func, field string) string {
	if rule == nil || paramIndex(rule, field) >= 0 {
		return ""
	}
	for _, p := range rule.Params {
		if p.Type.Kind == value.RecordKind && p.Type.Record.Field(field) != nil {
			return p.Name
		}
	}
	return ""
}

func mentions(texts []string, name string) bool {
	words := strings.FieldsFunc(strings.Join(texts, " "), func(r rune) bool { return !names.IsLetter(r) })
	return slices.ContainsFunc(words, func(word string) bool { return names.Fold(word) == names.Fold(name) })
}

func tooManyRows() error {
	return diag.OverLimit.Usagef("this sweep is over the limit of %s rows", names.Thousands(limit.Sweep)).
		Hintf("Use a shorter range.")
}

// isValue reports whether some text is one value of a type.
func (g *Game) isValue(text string, t *value.Type) bool {
	if t.Kind == value.RecordKind {
		text = strings.TrimSpace(text)
		called := func(name string) bool { return len(g.recordsOf(t).Called(g.world.Heap, name)) > 0 }
		return goesByName(t) && (called(text) || called(bracketed.ReplaceAllString(text, "$2/$1")))
	}
	_, err := scenario.Scalar(text, t, "")
	return err == nil
}

func (g *Game) recordsOf(t *value.Type) *value.Index {
	return value.NewDirectory(g.program.Records).Of(g.world.Heap, t)
}

func isAll(text string) bool { return strings.EqualFold(strings.TrimSpace(text), "all") }

func canRun(t *value.Type) bool { return t.IsAmount() || t.Words != nil || t.Kind == value.BoolKind }

// sweepValues returns each value of such as 1..8, raw..veteran, "4, 8, 12" or all, or nil if text is not a sweep.
// Whatever can be read as one value is one, as are a unit called All and 2,5 with its decimal comma.
func (g *Game) sweepValues(a assignment) (values []string, err error) {
	name, text, t := a.name, a.text, a.t
	named := t.Kind == value.RecordKind && goesByName(t) && !strings.ContainsAny(text, "[{:")
	switch {
	case !named && !canRun(t) && t.Kind != value.DiceKind, t.IsAmount() && thousands.MatchString(text):
		return nil, nil
	case a.role == ofText && t.IsAmount(): // these are as in the rules, where no number has a comma
	case g.isValue(text, t):
		return nil, nil
	}
	if isAll(text) {
		return g.allValues(name, t)
	}
	items := g.itemsOf(text, t)
	if t.IsAmount() {
		items = names.Of(items, dotted)
	}
	if len(items) == 0 || len(items) == 1 && (!canRun(t) || !strings.Contains(items[0], "..")) {
		return nil, nil
	}
	for _, item := range items {
		run := []string{item}
		if canRun(t) && strings.Contains(item, "..") {
			if run, err = runOf(name, item, t); err != nil {
				return nil, err
			}
		}
		if values = append(values, run...); len(values) > limit.Sweep {
			return nil, tooManyRows()
		}
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(values, func(v string) bool {
		again := seen[names.Fold(v)]
		seen[names.Fold(v)] = true
		return again
	}), nil
}

// itemsOf cuts a list at its commas, but not at those inside a record's name, as in "Line, 1st Bn, 95th".
func (g *Game) itemsOf(text string, t *value.Type) (items []string) {
	const mostParts = 4 // of one name
	parts := scenario.Parts(text)
	if t.Kind != value.RecordKind {
		return parts
	}
	for len(parts) > 0 {
		item, taken := parts[0], 1
		for n := 2; n <= min(len(parts), mostParts); n++ {
			for _, comma := range []string{",", ", "} {
				if name := strings.Join(parts[:n], comma); g.isValue(name, t) {
					item, taken = name, n
				}
			}
		}
		items = append(items, item)
		parts = parts[taken:]
	}
	return items
}

// dotted writes a run such as 4-8 as 4..8, and leaves anything else as it is.
func dotted(item string) string { return printedRun.ReplaceAllString(item, "$1$2..$3") }

func (g *Game) allValues(name string, t *value.Type) ([]string, error) {
	switch {
	case t.Words != nil:
		return t.Words.Words, nil
	case t.Kind == value.BoolKind:
		return []string{"no", "yes"}, nil
	case t.Range != nil && t.Range.Low > math.MinInt64 && t.Range.High < math.MaxInt64:
		return runOf(name, fmt.Sprintf("%d..%d", t.Range.Low, t.Range.High), t)
	case t.Kind != value.RecordKind:
		return nil, diag.BadSweep.Usagef("%s=all is for records, words and numbers with a range", name).
			Hintf("Say which values to try, as in %[1]s=1..8 or %[1]s=4,8,12.", name)
	}
	directory := value.NewDirectory(g.program.Records)
	all := directory.Of(g.world.Heap, t).Records()
	if len(all) == 0 {
		return nil, diag.BadSweep.Usagef("%s=all finds no %s to try", name, t.Record.Name).
			Hintf("Use a scenario that has some.")
	}
	return names.Of(all, func(v value.Value) string { return directory.FullName(g.world.Heap, t, v) }), nil
}

// thousands matches what is surely one number, as no list has an item such as 050.
var thousands = pattern.New(`\d,0\d`)

var stepped = pattern.New(`(?i)^(.*?)\s+(?:by|step)\b\s*(.*)$`)

// runOf returns each value of such as 1..8 or 4..20 by 4.
func runOf(name, text string, t *value.Type) (values []string, err error) {
	at := source.Argument(name, text).Whole()
	first, last, _ := strings.Cut(text, "..")
	step, parts := value.Int(1), stepped().FindStringSubmatch(last)
	if parts != nil {
		last = parts[1]
		_, step, err = value.ParseAmount(parts[2])
		if err != nil || step.Sign() <= 0 || !t.IsAmount() && !step.Plain() {
			return nil, diag.BadSweep.Errorf(at, "%s=%s has no step that it can rise by", name, text).
				Hintf("Write it as in %s=4..20 by 4.", name)
		}
	}
	from, err := scenario.Scalar(first, t, name)
	to, errTo := scenario.Scalar(last, t, name)
	switch {
	case err != nil || errTo != nil:
		return nil, diag.At(at, cmp.Or(err, errTo))
	case value.Compare(from, to) > 0:
		return nil, diag.BadSweep.Errorf(at, "%s=%s does not rise", name, text).
			Hintf("Put the lower first: %s=%s..%s", name, strings.TrimSpace(last), strings.TrimSpace(first))
	case parts == nil && (!from.Plain() || !to.Plain()):
		return nil, diag.BadSweep.Errorf(at, "%s=%s is not a run of whole values", name, text).
			Hintf("Give it a step, as in %s=%s by 0.5", name, text)
	}
	// A step that overflows is past the end.
	for v := from; err == nil && value.Compare(v, to) <= 0; v, err = value.Add(v, step) {
		if values = append(values, scenario.Typeable(nil, t, v)); len(values) > limit.Sweep {
			return nil, tooManyRows()
		}
	}
	return values, nil
}
