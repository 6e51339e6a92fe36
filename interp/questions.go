package interp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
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
		rows, err := g.sweep(rule, q.Args, g.typedTexts(what, q))
		if err != nil {
			return nil, err
		}
		if q.Sensitivity && len(rows) > 1 {
			return nil, diag.BadSweep.Usagef("sensitivity is found for one answer, and not for a sweep").
				Hintf("Give each name just one value.")
		}
		first := len(asked)
		for _, row := range rows {
			next, err := g.question(what, rule, row, q)
			if err != nil {
				return nil, err
			}
			asked = append(asked, next)
		}
		if err := q.giveGauge(asked[first:]); err != nil {
			return nil, err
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

// giveGauge gives the rows of one question a gauge to share, if they need one.
func (q Query) giveGauge(rows []*question) error {
	if q.Outcome == "" && !q.Sensitivity && len(rows[0].swept) != 2 {
		return nil
	}
	shared, err := gaugeFor(q.Outcome, rows[0].result)
	if err != nil && q.What == "" { // it is meant for another of the questions
		shared, err = gaugeFor("", rows[0].result)
	}
	for _, row := range rows {
		row.gauge = shared
	}
	return err
}

// isExpression reports whether some typed text is more than the name of a rule or a question.
func (g *Game) isExpression(text string) bool {
	full, _ := g.fullName(text)
	return g.ruleCalled(text) == nil && g.program.Question(full) == nil
}

// typedTexts returns the expressions of a query.
func (g *Game) typedTexts(what string, q Query) []string {
	texts := slices.DeleteFunc(append(q.calls(), what), func(text string) bool { return !g.isExpression(text) })
	return append(texts, q.Given)
}

// question puts together what is asked for one row of a query.
func (g *Game) question(what string, rule *ir.Func, r row, query Query) (*question, error) {
	q := &question{Game: g, name: what, title: what}
	q.with = func(setting assignment) (*question, error) { return g.question(what, rule, r.with(setting), query) }
	if settings := r.of(ofSetting); len(settings) > 0 {
		changed, err := g.withSettings(asTyped(settings))
		if err != nil {
			return nil, err
		}
		q.Game = changed
	}
	q.world = q.Game.world
	free, err := q.freeNames(r.of(ofText))
	if err != nil {
		return nil, err
	}
	conditions, err := q.ask(what, rule, r, free)
	if err != nil {
		return nil, err
	}
	q.entitle(rule, r)
	calls, err := q.callsFirst(query.calls(), free)
	if err != nil {
		return nil, err
	}
	named, fragments := free, append([]*ir.Func{q.f}, calls...)
	if rule != nil {
		named = append(parameters(q.f.Body), free...)
	}
	if text := strings.TrimSpace(query.Given); text != "" {
		typed, err := q.condition(text, named.locals())
		if err != nil && query.What == "" {
			return nil, noted(err, "That is for the question "+names.Quote(q.title)+". To ask just one, give its name.")
		} else if err != nil {
			return nil, err
		}
		conditions = append(conditions, typed)
		fragments = append(fragments, typed.Test)
	}
	if err := free.checkUsed(fragments); err != nil {
		return nil, err
	}
	if err := q.arrangeRecords(rule, r, free, named, calls); err != nil {
		return nil, err
	}
	for _, first := range slices.Backward(calls) {
		q.f = ir.Wrap(ir.At(q.f.Span).Node(ir.Block, q.f.Result, first.Body, q.f.Body))
	}
	q.result = q.f.Result
	q.f = named.putInto(conditioned(q.f, conditions))
	if len(conditions) > 0 {
		q.given = strings.Join(names.Of(conditions, func(c *ir.Condition) string { return c.Text }), ", and ")
		q.title += ", given " + q.given
	}
	return q, needInputs(q.f, q.start)
}

// ask finds what gives the question's value, and returns any condition that the rules put on it.
func (q *question) ask(what string, rule *ir.Func, r row, free bindings) ([]*ir.Condition, error) {
	full, err := q.fullName(what)
	if err != nil {
		return nil, err
	}
	args := append(asTyped(r.of(ofRule)), r.strays...)
	spelt, err := q.spell(rule, args, View{}, false)
	if err != nil {
		return nil, err
	}
	asked := q.program.Question(full)
	declared := rule == nil && asked != nil && len(args) == 0
	if declared {
		q.name, q.title, q.f = asked.Name, titleIn(asked.Part, asked.Title, asked.Name), asked.Ask
	} else if q.f, err = q.resolve(what, spelt.exact, &q.world, View{}, free.locals()...); err != nil {
		return nil, offerFreeNames(err, what)
	}
	if q.f.Result.Kind == value.NothingKind {
		return nil, diag.NothingToWeigh.Usagef("%s gives no value to weigh", what).
			Hintf("Ask about what it leaves behind.").Offer(diag.RunFirst, what)
	}
	if declared && asked.Given != nil {
		return []*ir.Condition{asked.Given}, nil
	}
	return nil, nil
}

// noted adds a note to each of an error's mistakes.
func noted(err error, note string) error {
	all := diag.From(err)
	for _, d := range all {
		d.Notes = append(d.Notes, note)
	}
	return all
}

// offerFreeNames says how to give a value to each name in an expression that is unknown, and is like no other.
func offerFreeNames(err error, expression string) error {
	all := diag.From(err)
	for _, d := range all {
		name := d.Span.Text()
		if d.Code == diag.UnknownName && d.Fix == nil && name != "" && !strings.Contains(expression, name+".") {
			d.Notes = append(d.Notes, fmt.Sprintf("For a name of your own, add its values, as in %s=1..6", name))
		}
	}
	return all
}

// callsFirst checks the calls that are made before the question is asked, and adds them to its title.
func (q *question) callsFirst(texts []string, free bindings) (calls []*ir.Func, err error) {
	for _, text := range texts {
		call, err := q.resolve(text, nil, &q.world, View{}, free.locals()...)
		if err != nil {
			return nil, err
		}
		calls = append(calls, call)
	}
	if len(texts) > 0 {
		q.title += ", after " + strings.Join(texts, ", then ")
	}
	return calls, nil
}

// arrangeRecords makes the copies and the changes to fields that a row calls for.
func (q *question) arrangeRecords(rule *ir.Func, r row, free, named bindings, calls []*ir.Func) error {
	varied := slices.ContainsFunc(r.given, func(a assignment) bool {
		return a.role == ofField || a.swept && a.t.Kind == value.RecordKind
	})
	// Only a typed name can be a constant record, so nothing that the rules own is changed.
	bodies := ir.At{}.Do(q.f.Body)
	for _, call := range calls {
		bodies.Args = append(bodies.Args, call.Body)
	}
	q.keepApart(bodies, rule, free, varied)
	for _, a := range r.of(ofField) {
		if err := q.setField(a, named); err != nil {
			return err
		}
	}
	return nil
}

// titleIn returns a title after the name of its part, or failing that a name.
func titleIn(part, title, name string) string {
	if part != "" && title != "" {
		return part + ": " + title
	}
	return cmp.Or(title, name)
}

// entitle names a question as the working would: by its rule's title and the records given, and then any other values.
// What is swept is kept apart.
func (q *question) entitle(rule *ir.Func, r row) {
	var records, others []string
	for _, a := range r.given {
		if a.doubt != "" {
			q.warnings = append(q.warnings, doubt("%s", a.doubt))
		}
		if a.swept {
			q.swept = append(q.swept, Swept{a.name, a.text})
			continue
		}
		i := -1
		if rule != nil {
			i = paramIndex(rule, a.name)
		}
		if i >= 0 && rule.Params[i].Type.Kind == value.RecordKind {
			given := q.f.Body.Args[i]
			records = append(records, q.watcher(View{}).Describe(q.world.Heap, given.Type, given.Value))
		} else {
			others = append(others, a.String())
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

// explain puts the question's warnings before an error, which they may account for.
func (q *question) explain(err error) error {
	if err == nil || cancelled(err) {
		return err
	}
	var all diag.List
	for _, warning := range q.warnings {
		all.Add(warning.Diagnostic)
	}
	return append(all, diag.From(err)...)
}
