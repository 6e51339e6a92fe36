package main

import (
	"encoding/json"
	"math"
	"testing"

	"rulesrun/interp"
	"rulesrun/lang"
)

// shippedGames is how many games of each shipped ruleset are started. The slow tests raise it.
var shippedGames = 200

func TestShippedRulesets(t *testing.T) {
	for _, name := range lang.Builtin() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, args := range [][]string{{"check", "--strict"}, {"test"}, {"run"}, {"describe"}, {"sheet"}} {
				if r := rulesrun(t, "", append(args, name)...); r.status != 0 || args[0] != "run" && r.err != "" {
					t.Errorf("%v: exit %d\n%s", args, r.status, r.both)
				}
			}
			rules, _ := lang.Load(name, lang.Options{})
			for seed := range uint64(shippedGames) {
				game, err := interp.NewGame(rules, interp.Setup{Seed: seed})
				if err == nil {
					_, err = game.Run(interp.Command{})
				}
				if err != nil {
					t.Fatalf("seed %d: %v", seed, err)
				}
			}
		})
	}
}

func TestShippedQuestionsAreExact(t *testing.T) {
	for _, name := range lang.Builtin() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := rulesrun(t, "", "odds", name, "--exact", "--format", "json")
			var report struct {
				Questions []struct {
					Name, Method string
					Outcomes     []struct{ P float64 }
				}
			}
			if err := json.Unmarshal([]byte(r.out), &report); err != nil || r.status != 0 || len(report.Questions) == 0 {
				t.Fatalf("exit %d, %v\n%s", r.status, err, r.both)
			}
			for _, q := range report.Questions {
				total := 0.0
				for _, outcome := range q.Outcomes {
					total += outcome.P
				}
				if q.Method != interp.Exact || math.Abs(total-1) > 1e-9 {
					t.Errorf("%s is %s, and its chances add up to %v", q.Name, q.Method, total)
				}
			}
		})
	}
}
