package interp_test

import (
	"math"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rulesrun/internal/diag"
	"rulesrun/interp"
	"rulesrun/lang"
)

// isFigure reports whether a float is a figure, which is a fraction or a decimal followed by ~1e-9.
func isFigure(got float64, figure string) bool {
	text, _, _ := strings.Cut(figure, "~")
	exact, _ := new(big.Rat).SetString(text)
	want, _ := exact.Float64()
	return math.Abs(got-want) < 1e-9
}

func hasCode(err error, code diag.Code) bool {
	return err != nil && slices.ContainsFunc(diag.From(err), func(d *diag.Diagnostic) bool { return d.Code == code })
}

// solveTable holds best play to the table in testdata/solve: to its large games, or to the rest.
func solveTable(t *testing.T, large bool) {
	table, err := os.ReadFile("testdata/solve/expected.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		cells := strings.Split(line, "\t")
		name, want, usual := cells[0], cells[5], cells[6]
		if strings.HasPrefix(name, "large_") != large {
			continue
		}
		if filepath.Ext(name) != "" {
			name = filepath.Join("testdata/solve", name)
		}
		goal := interp.Goal{What: cells[1], Min: cells[2] == "min", Player: cells[3]}
		goal.AgainstDefaults = cells[4] == "defaults"
		s, err := load(t, name).Solve(t.Context(), goal)
		switch {
		case want == "refused":
			if !hasCode(err, diag.HiddenFromChooser) {
				t.Errorf("%s: got %v", line, err)
			}
		case err != nil:
			t.Errorf("%s: %v", line, err)
		case !isFigure(s.Value, want), !isFigure(*s.DefaultValue, usual),
			!strings.Contains(want, "~") && strings.TrimSuffix(s.Fraction, "/1") != want:
			t.Errorf("%s: got %v (%s), and %v by default", line, s.Value, s.Fraction, *s.DefaultValue)
		}
	}
}

func TestBestPlayOfKnownGames(t *testing.T) { solveTable(t, false) }

func TestBestPlayAtTheEdges(t *testing.T) {
	const file = "testdata/solve/edges.rules"
	for _, c := range []struct {
		goal      interp.Goal
		pin       map[string]string
		value     string
		usual     string
		neverEnds float64
		warning   diag.Code
		fault     diag.Code
	}{
		{goal: interp.Goal{What: "volleys()"}, value: "20", usual: "40/3"},
		{goal: interp.Goal{What: "bursting()"}, value: "21/5~", usual: "4"},
		{goal: interp.Goal{What: "tossed_default()"}, value: "4", usual: "15/4"},
		{
			goal: interp.Goal{What: "tossed_default()"}, pin: map[string]string{"steady": "no"},
			value: "7/2", usual: "7/2",
		},
		{goal: interp.Goal{What: "tries()", Min: true}, value: "2", usual: "6"},
		{goal: interp.Goal{What: "10 - 2 * tries()"}, value: "6", usual: "-2"},
		{goal: interp.Goal{What: "days", After: "besiege", Min: true}, value: "2", usual: "6"},
		{goal: interp.Goal{What: "days_taken()", Min: true}, value: "2", usual: "6"},
		{goal: interp.Goal{What: "loitering()"}, fault: diag.NoBestPlay},
		{goal: interp.Goal{What: "loitering()", Min: true}, value: "0", usual: "0"},
		{goal: interp.Goal{What: "very_slow_siege()"}, value: "3/5", usual: "1/2"},
		{goal: interp.Goal{What: "very_slow_siege() and explode(d6, it is 6) > 0"}, value: "3/5~", usual: "1/2"},
		{goal: interp.Goal{What: "bogged()"}, value: "1/2", usual: "1/2"},
		{
			goal: interp.Goal{What: "bogged()"}, pin: map[string]string{"marsh": "yes"},
			value: "1/2", usual: "1/2", neverEnds: 0.5,
		},
		{goal: interp.Goal{What: "barred()"}, fault: diag.NoLegalPlay},
		{goal: interp.Goal{What: "own_secret()"}, value: "17/4", usual: "7/2"},
		{goal: interp.Goal{What: "own_secret()", Player: "Bleu"}, value: "11/4", usual: "7/2", warning: diag.WhichSide},
		{goal: interp.Goal{What: "own_secret() + reply()"}, fault: diag.WhichSide},
		{goal: interp.Goal{What: "own_secret() + reply()", Player: "blue"}, fault: diag.HiddenFromChooser},
		{goal: interp.Goal{What: "own_secret() + reply()", Player: "blue", Open: true}, value: "17/4", usual: "9/2"},
		{goal: interp.Goal{What: "reply() + own_secret()", Player: "blue"}, value: "17/4", usual: "9/2"},
		{goal: interp.Goal{What: "shuffle([1, 3])[1] * reply()"}, value: "2", usual: "2", warning: diag.OpenShuffle},
		{goal: interp.Goal{What: "reply() * first(shuffle([1, 2, 3]))"}, value: "2", usual: "2"},
		{goal: interp.Goal{What: "own_secret()", MaxStates: 5}, fault: diag.TooManyStates},
		{goal: interp.Goal{What: `"north"`}, fault: diag.NoMean},
	} {
		rules, diags := lang.Load(file, lang.Options{Choose: c.pin})
		if diags.Failed() {
			t.Fatal(diags)
		}
		game, err := interp.NewGame(rules, interp.Setup{})
		if err != nil {
			t.Fatal(err)
		}
		s, err := game.Solve(t.Context(), c.goal)
		if err != nil || c.fault != "" {
			if !hasCode(err, c.fault) {
				t.Errorf("%+v: got %v, want %q", c.goal, err, c.fault)
			}
			continue
		}
		var warning diag.Code
		if len(s.Warnings) > 0 {
			warning = s.Warnings[0].Code
		}
		exact := !strings.Contains(c.value, "~")
		if !isFigure(s.Value, c.value) || !isFigure(*s.DefaultValue, c.usual) || exact != (s.Method == interp.Exact) ||
			s.NeverEnds != c.neverEnds || warning != c.warning {
			t.Errorf("%+v: got %+v, and %v by default", c.goal, s, *s.DefaultValue)
		}
	}
}

func TestBestPlayWarnsOfSecretsAlreadyPlayed(t *testing.T) {
	game := load(t, "testdata/solve/edges.rules")
	if _, err := game.Run(interp.Command{What: "own_secret"}); err != nil {
		t.Fatal(err)
	}
	s, err := game.Solve(t.Context(), interp.Goal{What: "reply()"})
	if err != nil || !hasCode(s.Warnings, diag.HiddenFromChooser) {
		t.Errorf("got %+v and %v", s, err)
	}
}
