package numeral

import (
	"slices"
	"strings"

	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
)

// A Unit is what follows a number, as it was typed, with any space before it. It converts nothing.
type Unit string

// Score is the plus of 4+, which makes a number the score that a die needs.
const Score Unit = "+"

var (
	// Any one word after a space is a unit. Only a measure may touch its number, since 2R or 1D is the code of a result.
	unitPattern = pattern.New(`(?i)^(.*[\d½¼¾⅓⅔⅛⅜⅝⅞)}]|.*d%)` +
		`( ?(?:\+|"|''|'|″|′|”|“|’’|’|inches|inch|ins|in|cm|mm|km|m|ft|yards|yds|yd|miles|mile)\.?| \pL{2,}\.?)$`)

	// To pass over one of these would be to misread the number. A month is a spreadsheet's reading of 1/2.
	notUnits = strings.Fields("dozen hundred thousand million mil half halves third thirds quarter quarters " +
		"percent pc dice die or and to jan feb mar apr may jun jul aug sep sept oct nov dec")

	sameUnits = map[string]string{
		"''": `"`, "″": `"`, "”": `"`, "“": `"`, "’’": `"`, "inches": `"`, "inch": `"`, "ins": `"`, "in": `"`,
		"′": "'", "’": "'", "ft": "'", "foot": "'", "feet": "'",
		"yards": "yd", "yard": "yd", "yds": "yd", "mile": "miles", "man": "men", "hex": "hexes",
	}
)

// CutUnit separates a number, or dice, from any unit after it. Each run of spaces becomes one.
func CutUnit(typed string) (number string, unit Unit) {
	if strings.Trim(typed, "0123456789") == "" {
		return typed, ""
	}
	text := strings.Join(strings.Fields(typed), " ")
	found := unitPattern.FindStringSubmatch(text)
	if found == nil || slices.Contains(notUnits, Unit(found[2]).Name()) {
		return text, ""
	}
	return found[1], Unit(found[2])
}

// Name is what a message calls the unit.
func (u Unit) Name() string {
	name := names.Fold(strings.Trim(string(u), " ."))
	if same, ok := sameUnits[name]; ok {
		return same
	}
	return name
}

// Is reports whether two units are one, however they are spelt, and whether singular or plural.
func (u Unit) Is(other Unit) bool {
	a, b := u.Name(), other.Name()
	return a == b || isPlural(a, b) || isPlural(b, a)
}

func isPlural(many, one string) bool {
	return many == one+"s" || many == one+"es" || many == strings.TrimSuffix(one, "y")+"ies"
}

// IsDash reports whether some text is only a dash, which among numbers means none.
func IsDash(text string) bool { return plainSigns.Replace(text) == "-" }

// DashAmongScores is the hint for a dash, or a gap, among scores such as 4+.
const DashAmongScores = "For a throw that cannot be made, write a score that the die cannot reach, such as 7+ on a d6."
