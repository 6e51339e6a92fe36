package ide

import (
	"strings"
	"testing"
)

func TestPastedCellsBecomeRules(t *testing.T) {
	for name, c := range map[string]struct{ before, pasted, after, want string }{
		"a die":       {"", "Roll\tWeather\n1–4\tFine\n5–6\tRain\n", "", "table pasted_table \"Pasted\" on d6\n"},
		"two dice":    {"", "Roll\tResult\n2-6\tHolds\n7-12\tRuns", "", "on 2d6\n"},
		"ten sides":   {"", "Roll\tResult\n1-7\tHolds\n8-10\tRuns", "", "on d10\n"},
		"percentages": {"", "01-50\tHolds\n51-00\tRuns\n", "", "on d100\n"},
		"ranges":      {"", "Range\tHits\n0-150\t3\n151-300\t2\n301+\t1\n", "", "on value\n"},
		"words":       {"", "Ground\tMove\nOpen\t12\nDense wood\t4\n", "", "on row\n"},
		"no headings": {"", "0-150\t3\n151-300\t2\n301+\t1\n", "", "on value\n"},
		"a grid":      {"", "Range\t1-2\t3+\n0-150\t2\t3\n151+\t1\t2\n", "", "on value across factor\n"},
		"a second":    {"formula pasted = 1", "1-3\tFine\n4-6\tRain", "\nformula f = 2\n", "1\ntable pasted_2_table"},
		"wrapped cells": {
			"table w on d6\n", "Roll\tSky\tWind\n1-4\t\"Fine\nand dry\"\t\"A\ngale\"\n5-6\tRain\tNone\n", "end\n",
			"\tFine and dry\tA gale\n",
		},
		"in a table": {"table w on d6\n", "1-4\tFine\n5-6\tRain\n", "end\n", ""},
		"ditto":      {"table w on d6\n", "1-4\tFine\n5\t\"\n6\t\"\n", "end\n", ""},
		"rules":      {"", "formula\tf = 1\nformula\tg = missing\n", "", ""},
		"prose":      {"", "Roll a die\nand see\n", "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			r := Request{Name: "club.rules", Text: c.before + c.pasted + c.after}
			a, _ := Analyse(t.Context(), r)
			edit := a.Pasted(t.Context(), Range{len(c.before), len(c.before + c.pasted)})
			if (edit == nil) != (c.want == "") {
				t.Fatalf("the edit is %+v", edit)
			} else if edit == nil {
				return
			}
			r.Text = Apply(r.Text, []Edit{*edit})
			if a, _ = Analyse(t.Context(), r); !strings.Contains(r.Text, c.want) || a.found.Failed() {
				t.Errorf("got %v in\n%s", a.found, r.Text)
			}
		})
	}
}
