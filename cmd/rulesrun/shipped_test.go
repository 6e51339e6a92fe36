package main

import (
	"testing"

	"rulesrun/interp"
	"rulesrun/lang"
)

func TestShippedRulesets(t *testing.T) {
	for _, name := range lang.Builtin() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, args := range [][]string{{"check", "--strict"}, {"test"}, {"run"}, {"describe"}} {
				if r := rulesrun(t, "", append(args, name)...); r.status != 0 || args[0] != "run" && r.err != "" {
					t.Errorf("%v: exit %d\n%s", args, r.status, r.both)
				}
			}
			rules, _ := lang.Load(name, lang.Options{})
			for seed := range uint64(1000) {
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
