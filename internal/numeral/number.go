// Package numeral reads numbers as rulebooks and army lists print them: 1,250, 1½, 4+ or 18".
// It is the one reader of them, for a table's cells, a roster and a scenario.
package numeral

import (
	"strconv"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
	"rulesrun/internal/value"
)

// A Notation is what is known of how a file writes decimals and thousands.
type Notation uint8

// The notations.
const (
	TypedNotation  Notation = iota // a point is decimal, and a comma may be either
	DecimalPoint                   // 3,060.5
	DecimalComma                   // 3.060,5
	EitherNotation                 // each may be either
)

var (
	plainPattern    = pattern.New(`^[+-]?(\d+(\.\d*)?|\.\d+)$`)
	pointPattern    = pattern.New(`^[+-]?(\d*|[1-9]\d{0,2}((,\d{2,3})*,\d{3}|([ ']\d{3})+))(\.\d*)?$`)
	commaPattern    = pattern.New(`^[+-]?(\d*|[1-9]\d{0,2}((\.\d{3})+|([ ']\d{3})+))(,\d+)?$`)
	exponentPattern = pattern.New(`^(.*\d)e([+-]?\d\d?)$`)
	pairPattern     = pattern.New(`^([^:/]+?)\s*([:/]|\sto\s)\s*([^:/]+)$`)
	mixedPattern    = pattern.New(`^([+-]?)(\d+) (\d/\d)$`)

	plainSigns = strings.NewReplacer("−", "-", "–", "-", "—", "-", "‐", "-", "‑", "-", "⁄", "/",
		"½", " 1/2", "¼", " 1/4", "¾", " 3/4", "⅓", " 1/3", "⅔", " 2/3",
		"⅛", " 1/8", "⅜", " 3/8", "⅝", " 5/8", "⅞", " 7/8")
	ungrouped = strings.NewReplacer(" ", "", "'", "")
)

// ErrNotNumber is the error for text that is no number in any notation.
var ErrNotNumber error = diag.NotANumber.Problem("not a number")

// notationOf returns the only notation that a number can be in, or EitherNotation.
func notationOf(typed string) Notation {
	if !strings.ContainsAny(typed, ".,") {
		return EitherNotation
	}
	text, _ := CutUnit(strings.TrimSuffix(typed, "%"))
	text = plain(text)
	switch point, comma := pointPattern.MatchString(text), commaPattern.MatchString(text); {
	case point && !comma:
		return DecimalPoint
	case comma && !point:
		return DecimalComma
	}
	return EitherNotation
}

// A Reader reads one value, which is to be a whole number or need not be.
type Reader struct {
	Notation Notation
	Whole    bool
}

// Number reads a decimal, a fraction or a ratio, which has no unit.
func (r Reader) Number(text string) (value.Value, error) { return r.number(plain(text)) }

// plain spells out the characters that stand for signs and fractions.
func plain(text string) string {
	if strings.Trim(text, "0123456789") == "" {
		return text
	}
	text = strings.Join(strings.Fields(names.Fold(plainSigns.Replace(text))), " ")
	if len(text) > 1 && text[1] == ' ' && strings.ContainsAny(text[:1], "+-") {
		return text[:1] + text[2:]
	}
	return text
}

func (r Reader) number(text string) (value.Value, error) {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return value.Int(n), nil
	}
	if parts := mixedPattern.FindStringSubmatch(text); parts != nil {
		if parts[1] == "-" {
			return r.combine("-"+parts[2], parts[3], value.Sub)
		}
		return r.combine(parts[2], parts[3], value.Add)
	}
	if parts := pairPattern.FindStringSubmatch(text); parts != nil {
		return r.combine(parts[1], parts[3], value.Div)
	}
	if parts := exponentPattern.FindStringSubmatch(text); parts != nil {
		power, _ := strconv.Atoi(parts[2])
		if power < 0 {
			return r.combine(parts[1], "0."+strings.Repeat("0", -power-1)+"1", value.Mul)
		}
		return r.combine(parts[1], "1"+strings.Repeat("0", power), value.Mul)
	}
	return r.decimal(text)
}

func (r Reader) combine(first, second string, op func(a, b value.Value) (value.Value, error)) (value.Value, error) {
	a, err := r.decimal(first)
	if err != nil {
		return a, err
	}
	b, err := Reader{Notation: DecimalPoint}.number(second)
	if err != nil || b.Sign() == 0 {
		return b, ErrNotNumber
	}
	return op(a, b)
}

func (r Reader) decimal(text string) (value.Value, error) {
	asPoint := ungrouped.Replace(strings.ReplaceAll(text, ",", ""))
	asComma := ungrouped.Replace(strings.ReplaceAll(strings.ReplaceAll(text, ".", ""), ",", "."))
	point := pointPattern.MatchString(text) && plainPattern.MatchString(asPoint)
	comma := commaPattern.MatchString(text) && plainPattern.MatchString(asComma)
	switch hasComma := strings.Contains(text, ","); {
	case !point && !comma:
		return value.Value{}, ErrNotNumber
	case !comma || asPoint == asComma:
		return value.ParseNumber(asPoint)
	case !point || r.Notation == DecimalComma:
		return value.ParseNumber(asComma)
	case r.Notation == DecimalPoint || r.Notation == TypedNotation && !hasComma:
		return value.ParseNumber(asPoint)
	case r.Whole: // nobody writes a whole number to three decimal places
		return value.ParseNumber(strings.NewReplacer(",", "", ".", "").Replace(text))
	case hasComma:
		return value.Value{}, twoReadings(text, asPoint, asComma)
	}
	return value.Value{}, twoReadings(text, asComma, asPoint)
}

func twoReadings(text, whole, decimal string) error {
	return diag.AmbiguousNumber.Problem("%s has two readings: %s or %s",
		text, whole, strings.TrimSuffix(strings.TrimRight(decimal, "0"), ".")).
		Hintf("Write %s, or %s0 for the decimal. If it is always whole, declare it with a range such as 0..",
			whole, decimal)
}

// Notations gathers what some numbers show of the way that their writer has.
type Notations map[Notation]bool

// Add takes note of a number.
func (seen Notations) Add(typed string) { seen[notationOf(typed)] = true }

// Or returns the notation that the numbers agree on, or usual if none of them shows it.
func (seen Notations) Or(usual Notation) Notation {
	switch {
	case seen[DecimalComma] && seen[DecimalPoint]:
		return EitherNotation
	case seen[DecimalComma]:
		return DecimalComma
	case seen[DecimalPoint]:
		return DecimalPoint
	}
	return usual
}
