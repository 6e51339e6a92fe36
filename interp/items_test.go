package interp_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rulesrun/interp"
)

const listPlaces = `
record box
  xs = [0, 0, 0]
end
state g = [0, 0, 0]
state kept = [[0, 0, 0]]
procedure bump
  set g[1] += 1
  return 1
end
procedure spoil(xs: list of number)
  set xs[1] = 99
  set xs[2] = 99
end
formula same(xs: list of number) = xs
`

// The machine sets items where they lie when it can, which must never show through another name.
func TestListsStayValuesWhenItemsAreSet(t *testing.T) {
	folder, places := t.TempDir(), []string{"a", "b", "g", "p.xs", "q.xs", "kept[1]"}
	property(t, func(t *rapid.T) {
		lists, place := make([][3]int, len(places)), rapid.IntRange(0, len(places)-1)
		body := "let a = [0, 0, 0]\nlet b = a\nlet p = box()\nlet q = box()\n"
		for n := range rapid.IntRange(10, 40).Draw(t, "statements") {
			to, from, i := place.Draw(t, "to"), place.Draw(t, "from"), rapid.IntRange(0, 2).Draw(t, "item")
			switch rapid.IntRange(0, 7).Draw(t, "kind") {
			case 0:
				body += fmt.Sprintf("set %s = %s\n", places[to], places[from])
				lists[to] = lists[from]
			case 1:
				body += fmt.Sprintf("set %s = first([same(%s)])\n", places[to], places[from])
				lists[to] = lists[from]
			case 2:
				body += fmt.Sprintf("spoil(%s)\n", places[from])
			case 3:
				body += fmt.Sprintf("set b[%d] = g[bump()]\n", i+1)
				lists[1][i] = lists[2][0]
				lists[2][0]++
			default:
				body += fmt.Sprintf("set %s[%d] = last(%s) + %d\n", places[to], i+1, places[from], n)
				lists[to][i] = lists[from][2] + n
			}
		}
		var want []string
		for _, list := range lists {
			want = append(want, fmt.Sprintf("%d, %d and %d", list[0], list[1], list[2]))
		}
		rules := listPlaces + "procedure f\n" + body + `return "{` + strings.Join(places, "}/{") + "}\"\nend\n"
		report, err := gameOf(t, folder, rules, interp.Setup{}).Run(interp.Command{What: "f"})
		if err != nil || !slices.Equal(strings.Split(report.Summary, "/"), want) {
			t.Fatalf("got %q, %v; want %q from\n%s", report.Summary, err, want, body)
		}
	})
}

func TestAnItemSetOnOneBranchOfTheOddsStaysThere(t *testing.T) {
	game := gameOf(t, t.TempDir(), "procedure f\nlet xs = [0, 0]\nset xs[1] = 1\nrepeat 2 times\nset xs[d2] += 1\nend\nreturn xs[1]\nend", interp.Setup{})
	var got []string
	for _, outcome := range weigh(t, game, interp.Query{What: "f", Exact: true}).Outcomes {
		got = append(got, outcome.Fraction)
	}
	if want := []string{"1/4", "1/2", "1/4"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
