package main

import (
	"encoding/json"
	"testing"

	"rulesrun/internal/service"
)

func TestDescribedRulesPasteIntoAVariant(t *testing.T) {
	t.Chdir(t.TempDir())
	var described service.Description
	if err := json.Unmarshal([]byte(rulesrun(t, "", "describe", "simon_empire", "--format", "json").out), &described); err != nil {
		t.Fatal(err)
	}
	variant, pasted := "ruleset pasted extends simon_empire\n", map[string]bool{}
	for _, e := range described.Entries {
		if e.Kind != "choice" && !pasted[e.Name] {
			variant, pasted[e.Name] = variant+"\n"+rulesrun(t, "", "describe", "simon_empire", e.Name).out, true
		}
	}
	writeFile(t, "pasted.rules", variant)
	if r := rulesrun(t, "", "check", "--strict", "pasted.rules"); r.status != 0 || len(pasted) < 20 {
		t.Errorf("%d declarations were pasted:\n%s", len(pasted), r.both)
	}
}
