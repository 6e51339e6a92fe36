package ide

import (
	"context"
	"slices"
	"strings"

	"rulesrun/internal/ir"
	"rulesrun/internal/loaded"
	"rulesrun/internal/names"
	"rulesrun/internal/render"
	"rulesrun/internal/value"
	"rulesrun/interp"
)

// A Hover explains a name. All its text is plain.
type Hover struct {
	Range
	Kind Kind
	// Signature is one line in the language, such as: table hit(range: number): number
	Signature string
	// Title and Help may be empty. Each line of Help is a paragraph.
	Title, Help string
	// From names the file that declares it, if that is another.
	From string
	// Headings and Rows are a table's, if the rules have no mistakes.
	Headings []string
	Rows     []Row
	// CanCopy says that CopyToVariant has something to copy here.
	CanCopy bool
}

// A Row is a row of a table.
type Row struct {
	Cells []string
	// Chance is how often it comes up, such as "16.7%", or is empty if plain dice do not decide that.
	Chance string
}

// Hover explains the name at an offset, and returns nil if there is none.
func (a *Analysis) Hover(ctx context.Context, offset int) *Hover {
	use := a.useAt(offset)
	if use == nil {
		return nil
	}
	symbol := use.Symbol
	h := &Hover{
		Range: rangeOf(use.Span), Kind: symbol.Kind, Signature: signature(symbol), Title: symbol.Title,
		Help: strings.Trim(symbol.Help+"\n"+about(symbol), "\n"),
	}
	if symbol.Span.File != nil && !a.isHere(symbol.Span) {
		h.From = placeOf(symbol.Span).File
	}
	_, err := a.copyOf(symbol)
	h.CanCopy = err == nil
	if symbol.Func != nil && slices.Contains(a.study.Declared, symbol) {
		h.addRows(a.chart(ctx, symbol.Func))
	}
	return h
}

// chart lays a rule out as the sheet does. The chart has no rows if the rule has none, or the rules have mistakes.
func (a *Analysis) chart(ctx context.Context, rule *ir.Func) interp.Chart {
	if a.charts == nil && (rule.Chart != nil || rule.Modifiers != nil || rule.Arrival != nil) {
		if game := a.game(ctx); game != nil {
			a.charts = game.Charts()
		}
	}
	if i := slices.IndexFunc(a.charts, func(c interp.Chart) bool { return c.Name == rule.Name }); i >= 0 {
		return a.charts[i]
	}
	return interp.Chart{}
}

func (h *Hover) addRows(chart interp.Chart) {
	h.Headings = chart.Headings
	for _, row := range chart.Rows {
		made := Row{Cells: row.Cells}
		if row.Chance != nil {
			made.Chance = render.Percent(*row.Chance)
		}
		h.Rows = append(h.Rows, made)
	}
}

// signature writes a symbol much as it would be declared.
func signature(s *loaded.Symbol) string {
	switch {
	case s.Usage != "":
		return s.Usage
	case s.Kind == Part:
		return "use " + s.Name
	case s.Func != nil:
		return s.Keyword + " " + s.Name + "(" + strings.Join(names.Of(s.Func.Params, parameter), ", ") + ")" + typed(s.Type)
	case s.Keyword == "words" && s.Type != nil && s.Type.Words != nil:
		return "words " + s.Name + " = " + strings.Join(s.Type.Words.Words, ", ")
	case s.Keyword == "record" && s.Type != nil:
		field := func(f *value.Field) string { return f.Name + typed(f.Type) }
		return "record " + s.Name + "(" + strings.Join(names.Of(s.Type.Record.Fields, field), ", ") + ")"
	case s.Kind == Type || s.Kind == Rule || s.Kind == Keyword:
		return strings.TrimSpace(s.Keyword + " " + s.Name)
	case s.Kind == Setting || s.Kind == State:
		return s.Keyword + " " + s.Name + typed(s.Type) + valued(s.Value.Text())
	}
	return s.Name + typed(s.Type)
}

// detail is what a list of completions shows beside a name.
func detail(s *loaded.Symbol) string {
	switch s.Kind {
	case Word, Field, Parameter, Local:
		return strings.TrimPrefix(typed(s.Type), ": ")
	case Keyword, Part:
		return s.Usage
	}
	return signature(s)
}

// about says what a word, a field or a parameter belongs to.
func about(s *loaded.Symbol) string {
	switch {
	case s.Kind == Word && s.Type != nil && s.Type.Words != nil:
		return "One of " + names.Some(s.Type.Words.Words, "or") + "."
	case s.Keyword == loaded.Column:
		return "A column of " + s.Owner + "."
	case s.Kind == Field:
		return "A field of " + s.Owner + "."
	case s.Kind == Parameter:
		return "A value that is given to " + s.Owner + "."
	}
	return ""
}

func parameter(p *ir.Local) string {
	if p.Default == nil {
		return p.Name + typed(p.Type)
	}
	return p.Name + typed(p.Type) + valued(p.Default.Span.Text())
}

func typed(t *value.Type) string {
	if t == nil || t.IsUnknown() || t.Kind == value.NothingKind {
		return ""
	}
	return ": " + t.String()
}

func valued(text string) string {
	if text == "" {
		return ""
	}
	return " = " + names.Short(strings.Join(strings.Fields(text), " "))
}
