package scenario

import (
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/numeral"
	"rulesrun/internal/ops"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

// yesNo has what people type in a spreadsheet, and what one saves in the commoner languages.
var yesNo = func() map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq("yes y true t on x 1 ✓ ✔ ja oui si sí wahr vrai waar verdadero vero") {
		words[word] = true
	}
	for word := range strings.FieldsSeq("no n false f off 0 - nein nee non falsch faux onwaar falso") {
		words[word] = false
	}
	return words
}()

// Scalar reads text as a value of a type that is not a list or a record.
func Scalar(text string, t *value.Type, what string) (value.Value, error) {
	return readScalar(&node{shape: scalar, text: text}, t, what)
}

func readScalar(n *node, t *value.Type, what string) (value.Value, error) {
	text := strings.TrimFunc(n.text, source.IsSpace)
	switch t.Kind {
	case value.TextKind:
		if len(text) > limit.Text {
			return value.TextOf(""), diag.OverLimit.Problem("%s is over the limit of %d MB for a text",
				what, limit.Text>>20).
				Hintf("Shorten it.")
		}
		return value.TextOf(text), nil
	case value.DiceKind:
		return value.ParseDice(text, what)
	case value.BoolKind:
		if yes, ok := yesNo[names.Fold(text)]; ok {
			return value.Bool(yes), nil
		}
		return value.No, diag.WrongType.Problem("%s must be yes or no, not %s", what, names.Quote(text)).
			Hintf("Write yes or no.")
	case value.WordKind:
		if word, ok := t.Words.Find(text); ok {
			return word, nil
		}
		d := diag.UnknownWord.Problem("%s is not a word of %s", names.Quote(text), t)
		d.Advise(names.SuggestOrList(text, t.Words.Words, "Its words are"))
		return value.Value{}, n.offerNearest(d, t.Words.Words)
	case value.NumberKind, value.RatioKind, value.PercentKind:
		return readAmount(n, text, t, what)
	}
	return value.Value{}, diag.WrongType.Problem("%s is %s, which only the rules can make", what, t.Describe()).
		Hintf("Give it as a call of that table.")
}

func readAmount(n *node, typed string, t *value.Type, what string) (value.Value, error) {
	text, percent := strings.CutSuffix(typed, "%")
	text, _ = numeral.CutUnit(text)
	if numeral.IsDash(typed) && t.Kind != value.RatioKind {
		text = "0"
	}
	v, err := numeral.Reader{Notation: n.notation, Whole: t.Range != nil}.Number(text)
	switch {
	case err != nil && err != numeral.ErrNotNumber:
		return v, err
	case err != nil:
		return v, diag.NotANumber.Problem("%s must be %s, not %s", what, t.Describe(), names.Quote(typed)).
			Hintf("Write it as in %s.", exampleOf(t))
	case percent && t.Kind != value.PercentKind:
		d := diag.WrongType.Problem("%s must be %s, not a percent", what, t.Describe()).Hintf("Leave the %% off.")
		return v, n.offerText(d, strings.TrimSpace(strings.TrimSuffix(typed, "%")))
	case !percent && t.Kind == value.PercentKind && v.Sign() > 0 && value.Compare(v, value.Int(1)) < 0:
		whole, _ := value.Mul(v, value.Int(100))
		return v, diag.AmbiguousNumber.Problem("%s could mean %s%% or %s%%", typed, typed, value.Decimal(whole)).
			Hintf("Write it with its %% sign.")
	}
	if misfit := ops.Misfit(t, v, what); misfit != nil {
		return v, diag.At(source.Span{}, misfit).Hintf("Correct it, or widen the range in the rules.")
	}
	return v, nil
}

func exampleOf(t *value.Type) string {
	switch {
	case t.Kind == value.PercentKind:
		return "50%"
	case t.Kind == value.RatioKind:
		return "3:2"
	case t.Range != nil:
		return value.Decimal(value.Int(min(max(3, t.Range.Low), t.Range.High)))
	}
	return "3, 2.5 or 7/2"
}

// sameUnit refuses a value whose unit differs from that of an earlier one for the same field, and a dash among scores.
func (r *reader) sameUnit(n *node, what string) error {
	_, unit := numeral.CutUnit(n.text)
	dash := numeral.IsDash(n.text)
	if unit == "" && !dash {
		return nil
	}
	first := r.marked[what]
	if first == nil {
		r.marked[what] = n
		return nil
	}
	_, earlier := numeral.CutUnit(first.text)
	if earlier == "" { // a dash holds the place only until a unit comes
		r.marked[what] = n
	}
	switch {
	case dash && earlier.Is(numeral.Score):
		return dashAmongScores(n, first, what)
	case earlier == "" && unit.Is(numeral.Score):
		return dashAmongScores(first, n, what)
	case dash || earlier == "" || unit.Is(earlier):
		return nil
	}
	return diag.MixedUnits.Errorf(n.span, "this %s is in %s, but an earlier one is in %s",
		what, unit.Name(), earlier.Name()).
		See(first.span, "").Hintf("Units convert nothing, so use one throughout.")
}

func dashAmongScores(dash, score *node, what string) error {
	return diag.AmbiguousNumber.Errorf(dash.span, "a dash would make this %s 0, a score that every throw reaches", what).
		See(score.span, "another is a score").Advise(numeral.DashAmongScores)
}
