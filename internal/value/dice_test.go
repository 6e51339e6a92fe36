package value_test

import (
	"strings"
	"testing"

	"rulesrun/internal/value"
)

// diceTexts has what some dice are read as, or "" if they are refused.
var diceTexts = map[string]string{
	"d6+1": "+d6+1", `2D6"`: "+2d6", "3": "+3", "-1": "-1", "D6 x 10": "+d6*10", "10 × d6 cm": "+d6*10",
	"1d20 − 2": "+d20-2", "d6 - d4": "+d6-d4", "d%": "+d100", "2.5": "+2.5",
	"": "", "d": "", "d6+": "", "4+": "", "1-3": "", "d6 2": "", "d0": "", "99999999999999999999d6": "", "d6/2": "",
}

func termsOf(dice value.Value) string {
	var text strings.Builder
	for _, term := range value.DiceTerms(dice) {
		text.WriteString(term.String())
	}
	return text.String()
}

func TestParseDice(t *testing.T) {
	for text, want := range diceTexts {
		got := ""
		if dice, err := value.ParseDice(text, "damage"); err == nil {
			got = termsOf(dice)
		}
		if got != want {
			t.Errorf("%q is read as %q, not %q", text, got, want)
		}
	}
}

func FuzzParseDice(f *testing.F) {
	for text := range diceTexts {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		dice, err := value.ParseDice(text, "damage")
		if err == nil && (termsOf(dice) == "" || dice.Text() != strings.TrimSpace(text)) {
			t.Errorf("%q is kept as %q, with the terms %q", text, dice.Text(), termsOf(dice))
		}
	})
}
