//go:build limits

package main

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"
)

// TestShippedRulesSurviveAPlaytest plays each shipped file as it stands, and then with each of its yes-or-no
// settings the other way, since those switch whole rules on.
func TestShippedRulesSurviveAPlaytest(t *testing.T) {
	for _, file := range shippedRuleFiles(t) {
		name := strings.TrimSuffix(path.Base(file), ".rules")
		t.Run(name, func(t *testing.T) {
			survives(t, name, "--games", "1000")
			for _, set := range switchedSettings(t, name) {
				survives(t, name, "--games", "50", "--set", set)
			}
		})
	}
}

func survives(t *testing.T, name string, flags ...string) {
	t.Helper()
	r := rulesrun(t, "", append([]string{"playtest", name, "--seed", "1", "--quiet"}, flags...)...)
	if r.status != 0 || strings.Contains(r.both, "no legal command") {
		t.Errorf("with %s:\n%s", flags, r.both)
	}
}

func switchedSettings(t *testing.T, name string) (sets []string) {
	var game struct{ Settings map[string]json.RawMessage }
	if err := json.Unmarshal([]byte(rulesrun(t, "", "run", name, "1", "--format", "json").out), &game); err != nil {
		t.Fatal(err)
	}
	for _, setting := range slices.Sorted(maps.Keys(game.Settings)) {
		if other, ok := map[string]string{"true": "no", "false": "yes"}[string(game.Settings[setting])]; ok {
			sets = append(sets, setting+"="+other)
		}
	}
	return sets
}
