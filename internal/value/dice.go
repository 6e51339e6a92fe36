package value

import (
	"strconv"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
)

// A DiceTerm is one of the parts that some dice add up: the total of Count dice, times Factor.
// A plain number is the Factor of one die with one side.
type DiceTerm struct {
	Count, Sides int64
	Factor       Value
}

// String writes the term with its sign.
func (t DiceTerm) String() string {
	sign := "+"
	factor, negative := strings.CutPrefix(Decimal(t.Factor), "-")
	if negative {
		sign = "-"
	}
	dice := "d" + strconv.FormatInt(t.Sides, 10)
	if t.Count != 1 {
		dice = strconv.FormatInt(t.Count, 10) + dice
	}
	switch {
	case dice == "d1":
		return sign + factor
	case factor == "1":
		return sign + dice
	}
	return sign + dice + "*" + factor
}

const (
	diceNumber = `(\d+(?:\.\d+)?)`
	diceTimes  = `\s*[x×*]\s*`
)

var (
	// A term is such as "+ 2d6 x 10", "10 x d6" or "- 1".
	diceTerm = pattern.New(`^\s*([-+]?)\s*(?:(?:` + diceNumber + diceTimes + `)?(\d*)d(\d+|%)(?:` +
		diceTimes + diceNumber + `)?|` + diceNumber + `)`)
	diceUnit   = pattern.New(`\s*(?:"|”|″|''|cm|mm|in|inch|inches)$`)
	diceDashes = strings.NewReplacer("–", "-", "−", "-", "—", "-", "\u00a0", " ")
)

// ParseDice reads dice as a rulebook prints them, such as d6+1, 2D6", d6 x 10 or 3. The value is
// the text as it was written. What names the place that needs them.
func ParseDice(text, what string) (Value, error) {
	text = strings.TrimSpace(text)
	_, err := readDice(text, what)
	return TextOf(text), err
}

// DiceTerms returns the parts of some dice that ParseDice has accepted.
func DiceTerms(dice Value) []DiceTerm {
	terms, _ := readDice(dice.Text(), "")
	return terms
}

func readDice(text, what string) ([]DiceTerm, error) {
	const longest = 100
	if len(text) > longest {
		return nil, notDice(text, what)
	}
	var terms []DiceTerm
	rest := diceUnit.ReplaceAllString(diceDashes.Replace(strings.ToLower(text)), "")
	for rest != "" || terms == nil {
		parts := diceTerm.FindStringSubmatch(rest)
		if parts == nil || terms != nil && parts[1] == "" {
			return nil, notDice(text, what)
		}
		term, err := termOf(parts)
		if err != nil {
			return nil, err
		}
		terms = append(terms, term)
		rest = rest[len(parts[0]):]
	}
	// 1-3 is far likelier to be a range than a sum.
	if len(terms) > 1 && !strings.Contains(strings.ToLower(text), "d") {
		return nil, notDice(text, what)
	}
	return terms, nil
}

func notDice(text, what string) error {
	return diag.WrongType.Problem("%s must be dice, not %s", what, names.Quote(text)).
		Hintf("Write dice as in d6, 2d6+1 or d6 x 10, or a plain number.")
}

// termOf makes a term of what diceTerm matched.
func termOf(parts []string) (DiceTerm, error) {
	sign, before, count, sides, after, plain := parts[1], parts[2], parts[3], parts[4], parts[5], parts[6]
	term := DiceTerm{Count: 1, Sides: 1, Factor: Int(1)}
	if sign == "-" {
		term.Factor = Int(-1)
	}
	for _, number := range []string{before, after, plain} {
		if number == "" {
			continue
		}
		factor, err := ParseNumber(number)
		if err != nil {
			return term, err
		}
		if term.Factor, err = Mul(term.Factor, factor); err != nil {
			return term, err
		}
	}
	if plain != "" {
		return term, nil
	}
	var err error
	term.Count, term.Sides, err = CountAndSides(count + "d" + sides)
	return term, err
}

// CountAndSides reads one word of dice, such as d6, 2D10 or d%.
func CountAndSides(word string) (count, sides int64, err error) {
	countText, sidesText, _ := strings.Cut(strings.ToLower(word), "d")
	count, sides = 1, 100
	// Digits too many to hold read as the largest number, which is over the limits.
	if countText != "" {
		count, _ = strconv.ParseInt(countText, 10, 64)
	}
	if sidesText != "%" {
		sides, _ = strconv.ParseInt(sidesText, 10, 64)
	}
	switch {
	case count > limit.Dice:
		err = diag.OverLimit.Problem("%s is over the limit of %s dice in a throw",
			names.Short(word), names.Thousands(limit.Dice)).
			Hintf("Throw fewer dice.")
	case sides > limit.Sides:
		err = diag.OverLimit.Problem("%s is over the limit of %s sides on a die",
			names.Short(word), names.Thousands(limit.Sides)).
			Hintf("Use a smaller die.")
	case sides == 0:
		err = diag.OutOfRange.Problem("a die needs at least one side").Hintf("For percentage dice write d100.")
	}
	return count, sides, err
}
