package scenario

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
)

// A notation is what is known of how a file writes decimals and thousands.
type notation uint8

const (
	typedNotation  notation = iota // a point is decimal, and a comma may be either
	decimalPoint                   // 3,060.5
	decimalComma                   // 3.060,5
	eitherNotation                 // each may be either
)

var (
	plainPattern    = regexp.MustCompile(`^[+-]?(\d+(\.\d*)?|\.\d+)$`)
	pointPattern    = regexp.MustCompile(`^[+-]?(\d*|[1-9]\d{0,2}((,\d{2,3})*,\d{3}|([ ']\d{3})+))(\.\d*)?$`)
	commaPattern    = regexp.MustCompile(`^[+-]?(\d*|[1-9]\d{0,2}((\.\d{3})+|([ ']\d{3})+))(,\d+)?$`)
	exponentPattern = regexp.MustCompile(`^(.*\d)e([+-]?\d\d?)$`)
	pairPattern     = regexp.MustCompile(`^([^:/]+?)\s*([:/]|\sto\s)\s*([^:/]+)$`)
	mixedPattern    = regexp.MustCompile(`^(\d+) (\d/\d)$`)
	markPattern     = regexp.MustCompile(`^(.*\d) ?("|''|'|″|′|inches|inch|in|cm|mm|yards|yds|yd|miles|mile)\.?$`)

	plainDigits = strings.NewReplacer("\u2009", " ", "½", " 1/2", "¼", " 1/4", "¾", " 3/4", "⁄", "/")
	ungrouped   = strings.NewReplacer(" ", "", "'", "")
	sameMarks   = map[string]string{"''": `"`, "″": `"`, "inches": `"`, "inch": `"`, "in": `"`, "′": "'", "yards": "yd", "yds": "yd", "mile": "miles"}
)

var errNotNumber error = diag.NotANumber.Problem("not a number")

// withoutMark separates a number from any unit after it, which converts nothing.
func withoutMark(typed string) (number, mark string) {
	if strings.Trim(typed, "0123456789") == "" {
		return typed, ""
	}
	text := strings.Join(strings.Fields(names.Fold(plainDigits.Replace(typed))), " ")
	if found := markPattern.FindStringSubmatch(text); found != nil {
		return found[1], cmp.Or(sameMarks[found[2]], found[2])
	}
	return text, ""
}

// notationOf returns the only notation that a number can be in, or eitherNotation.
func notationOf(typed string) notation {
	if !strings.ContainsAny(typed, ".,") {
		return eitherNotation
	}
	text, _ := withoutMark(strings.TrimSuffix(typed, "%"))
	switch point, comma := pointPattern.MatchString(text), commaPattern.MatchString(text); {
	case point && !comma:
		return decimalPoint
	case comma && !point:
		return decimalComma
	}
	return eitherNotation
}

// A numberReader reads one value, which is to be a whole number or need not be.
type numberReader struct {
	notation notation
	whole    bool
}

// number reads a decimal, a fraction or a ratio.
func (r numberReader) number(text string) (value.Value, error) {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return value.Int(n), nil
	}
	if parts := mixedPattern.FindStringSubmatch(text); parts != nil {
		return r.combine(parts[1], parts[2], value.Add)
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

func (r numberReader) combine(first, second string, op func(a, b value.Value) (value.Value, error)) (value.Value, error) {
	a, err := r.decimal(first)
	if err != nil {
		return a, err
	}
	b, err := numberReader{notation: decimalPoint}.number(second)
	if err != nil || b.Sign() == 0 {
		return b, errNotNumber
	}
	return op(a, b)
}

func (r numberReader) decimal(text string) (value.Value, error) {
	asPoint := ungrouped.Replace(strings.ReplaceAll(text, ",", ""))
	asComma := ungrouped.Replace(strings.ReplaceAll(strings.ReplaceAll(text, ".", ""), ",", "."))
	point := pointPattern.MatchString(text) && plainPattern.MatchString(asPoint)
	comma := commaPattern.MatchString(text) && plainPattern.MatchString(asComma)
	switch hasComma := strings.Contains(text, ","); {
	case !point && !comma:
		return value.Value{}, errNotNumber
	case !comma || asPoint == asComma:
		return value.ParseNumber(asPoint)
	case !point || r.notation == decimalComma:
		return value.ParseNumber(asComma)
	case r.notation == decimalPoint || r.notation == typedNotation && !hasComma:
		return value.ParseNumber(asPoint)
	case r.whole: // nobody writes a whole number to three decimal places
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
