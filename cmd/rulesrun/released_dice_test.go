//go:build limits

package main

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"rulesrun/lang"
)

// releasedRule matches a rule that gives a value: its kind, name and parameters, and all the rest of it.
var releasedRule = regexp.MustCompile(
	`(?m)^(formula|table|ladder|modifiers) (\w+)(?:\(([^)]*)\))?(.*\n(?: .*\n)*(?:end\n)?)`)

// Some places, such as a `say`, cannot throw dice. So a base that begins to use an old rule in
// one of them breaks each variant that has put dice into that rule.
func TestARuleThatCouldBeGivenDiceStillCan(t *testing.T) {
	eachReleased(t, func(t *testing.T, file, name string) {
		folder := t.TempDir()
		released := readFile(t, file)
		writeFile(t, filepath.Join(folder, "released.rules"), released)
		load := func(base, change string) error {
			variant := filepath.Join(folder, "club.rules")
			writeFile(t, variant, "ruleset club extends "+base+"\n"+change)
			_, diags := lang.Load(variant, lang.Options{})
			return diags.Err()
		}
		if err := load(`"released.rules"`, ""); err != nil {
			t.Fatal(err)
		}
		allowed := 0
		for _, rule := range releasedRule.FindAllStringSubmatch(released, -1) {
			change := withDice(rule[1], rule[2], rule[3], rule[4])
			if err := load(name, change); err == nil {
				allowed++
			} else if load(`"released.rules"`, change) == nil {
				t.Error(err)
			}
		}
		if allowed == 0 {
			t.Error("no rule could be given dice")
		}
	}, releasedBases)
}

// withDice replaces a rule by one that throws a die, and then does as before.
func withDice(kind, name, params, rest string) string {
	var args []string
	for param := range strings.SplitSeq(params, ",") {
		args = append(args, regexp.MustCompile(`\w+`).FindString(param))
	}
	if params != "" {
		params = "(" + params + ")"
	}
	call := "as_before(" + strings.Join(args, ", ") + ")"
	return fmt.Sprintf("%s as_before%s%sreplace formula %s%[2]s = if d6 > 3 then %[5]s else %[5]s\n",
		kind, params, rest, name, call)
}
