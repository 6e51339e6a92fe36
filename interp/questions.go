package interp

import (
	"cmp"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/scenario"
)

// questions returns all that a query asks, each value of a sweep in turn.
func (g *Game) questions(q Query) ([]*question, error) {
	whats := []string{strings.TrimSpace(q.What)}
	if whats[0] == "" {
		if whats = g.usualQuestions(); len(whats) == 0 {
			return nil, g.nothingReady("weigh", "no `question`")
		}
	}
	var asked []*question
	for _, what := range whats {
		var rule *ir.Func
		if q.What != "" || len(g.program.Questions) == 0 {
			rule = g.ruleCalled(what)
		}
		rows, err := g.sweep(rule, q.Args)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			next, err := g.question(what, rule, row, q.calls())
			if err != nil {
				return nil, err
			}
			asked = append(asked, next)
		}
	}
	return asked, nil
}

// calls returns those to make before the question is asked.
func (q Query) calls() []string {
	return slices.DeleteFunc(append([]string{q.After}, q.Then...), func(call string) bool { return call == "" })
}

// usualQuestions names the rules' questions or, if there are none, the rules that give a value unaided.
func (g *Game) usualQuestions() []string {
	if len(g.program.Questions) > 0 {
		return names.Of(g.program.Questions, func(q *ir.Question) string { return q.Name })
	}
	valued := slices.DeleteFunc(g.readyRules(), func(f *ir.Func) bool { return f.Result.Kind == value.NothingKind })
	return names.Of(valued, func(f *ir.Func) string { return f.Name })
}

// A row is one combination of a sweep's values.
type row struct {
	args, settings []string
	swept, fixed   []string // the same again, by whether they vary
}

func (g *Game) sweep(rule *ir.Func, args []string) ([]row, error) {
	rows := []row{{}}
	for _, arg := range args {
		name, text, _ := strings.Cut(arg, "=")
		t, isSetting := value.Unknown, false
		setting, _ := g.program.FullName(name, g.program.GlobalNames(ir.Setting))
		if rule != nil && paramIndex(rule, name) >= 0 {
			t = rule.Params[paramIndex(rule, name)].Type
		} else if global := g.program.Global(setting); global != nil && global.Kind == ir.Setting {
			t, isSetting = global.Type, true
		}
		values, err := sweepValues(name, text, t)
		if err != nil {
			return nil, err
		}
		if len(rows)*len(values) > limit.Sweep {
			return nil, tooManyRows()
		}
		var next []row
		for _, r := range rows {
			if values == nil {
				next = append(next, r.with(arg, isSetting, false))
			}
			for _, v := range values {
				next = append(next, r.with(name+"="+v, isSetting, true))
			}
		}
		rows = next
	}
	return rows, nil
}

func tooManyRows() error {
	return diag.OverLimit.Usagef("this sweep is over the limit of %s rows", names.Thousands(limit.Sweep)).
		Hintf("Use a shorter range.")
}

func (r row) with(arg string, isSetting, swept bool) row {
	add := func(list *[]string) { *list = append(slices.Clip(*list), arg) }
	if isSetting {
		add(&r.settings)
	} else {
		add(&r.args)
	}
	if swept {
		add(&r.swept)
	} else {
		add(&r.fixed)
	}
	return r
}

// sweepValues returns each value of such as 1..8 or raw..veteran, or nil if text is not a sweep.
func sweepValues(name, text string, t *value.Type) ([]string, error) {
	first, last, ok := strings.Cut(text, "..")
	if !ok || !t.IsAmount() && t.Words == nil && t.Kind != value.BoolKind {
		return nil, nil
	}
	at := source.Argument(name, text).Whole()
	from, err := scenario.Scalar(first, t, name)
	to, errTo := scenario.Scalar(last, t, name)
	switch {
	case err != nil || errTo != nil:
		return nil, diag.At(at, cmp.Or(err, errTo))
	case !from.Plain() || !to.Plain() || from.N > to.N:
		return nil, diag.BadSweep.Errorf(at, "%s=%s is not a rising run of whole values", name, text).
			Hintf("Write it as in figures=1..8.")
	case uint64(to.N-from.N) >= limit.Sweep:
		return nil, tooManyRows()
	}
	values := make([]string, to.N-from.N+1)
	for i := range values {
		values[i] = scenario.Typeable(nil, t, value.Int(from.N+int64(i)))
	}
	return values, nil
}

func (g *Game) question(what string, rule *ir.Func, r row, after []string) (q *question, err error) {
	if len(r.settings) > 0 {
		if g, err = g.withSettings(r.settings); err != nil {
			return nil, err
		}
	}
	full, err := g.fullName(what)
	if err != nil {
		return nil, err
	}
	q = &question{Game: g, name: what, title: what, sweep: strings.Join(r.swept, " "), world: g.world}
	spelt, err := g.spell(rule, r.args, View{}, false)
	if err != nil {
		return nil, err
	}
	if asked := g.program.Question(full); rule == nil && asked != nil && len(r.args) == 0 {
		q.name, q.title, q.f = asked.Name, titleIn(asked.Part, asked.Title, asked.Name), asked.Ask
	} else if q.f, err = g.resolve(what, spelt.exact, &q.world, View{}); err != nil {
		return nil, err
	}
	if q.f.Result.Kind == value.NothingKind {
		return nil, diag.NothingToWeigh.Usagef("%s gives no value to weigh", what).
			Hintf("Ask about what it leaves behind.").Offer(diag.RunFirst, what)
	}
	q.entitle(rule, r.fixed)
	for _, call := range slices.Backward(after) {
		first, err := g.resolve(call, nil, &q.world, View{})
		if err != nil {
			return nil, err
		}
		q.f = ir.Wrap(ir.At(q.f.Span).Node(ir.Block, q.f.Result, first.Body, q.f.Body))
	}
	if len(after) > 0 {
		q.title += ", after " + strings.Join(after, ", then ")
	}
	return q, needInputs(q.f, g.start)
}

// titleIn returns a title after the name of its part, or failing that a name.
func titleIn(part, title, name string) string {
	if part != "" && title != "" {
		return part + ": " + title
	}
	return cmp.Or(title, name)
}

// entitle names a question as the working would: by its rule's title and the records given, and then any other values.
func (q *question) entitle(rule *ir.Func, fixed []string) {
	var records, others []string
	for _, arg := range fixed {
		name, _, _ := strings.Cut(arg, "=")
		i := -1
		if rule != nil {
			i = paramIndex(rule, name)
		}
		if i >= 0 && rule.Params[i].Type.Kind == value.RecordKind {
			given := q.f.Body.Args[i]
			records = append(records, q.watcher(View{}).Describe(q.world.Heap, given.Type, given.Value))
		} else {
			others = append(others, arg)
		}
	}
	if rule != nil {
		q.name, q.title = rule.Name, titleIn(rule.Part, rule.Title, rule.Name)
	}
	if len(records) > 0 {
		q.title += ": " + strings.Join(records, ", ")
	}
	if len(others) > 0 {
		q.title += " (" + strings.Join(others, ", ") + ")"
	}
}

// withSettings returns a fresh game in which some settings are changed.
func (g *Game) withSettings(settings []string) (*Game, error) {
	if len(g.records) > 0 {
		return nil, diag.SweepUnderWay.Usagef("%s cannot be changed in a game that is under way", settings[0]).
			Hintf("Ask it of the ruleset instead.")
	}
	setup := g.setup
	setup.Set = slices.Concat(setup.Set, settings)
	changed, diags := prepare(g.rules, setup)
	return changed, diags.Err()
}

// HasQuestions reports whether Odds has anything to weigh when it is not told what.
func (g *Game) HasQuestions() bool { return len(g.usualQuestions()) > 0 }
