package check_test

import (
	"io/fs"
	"slices"
	"testing"
	"testing/fstest"

	"rulesrun/internal/ir"
	"rulesrun/internal/loaded"
	"rulesrun/internal/value"
	"rulesrun/lang"
	"rulesrun/rulesets"
)

const baseOrders = `ruleset orders "Orders"
words army = french, allied
record unit
  name: text
end
state attacker = "French"
procedure open "Open"
end
procedure judge "Judge" by umpire
end
procedure appoint(umpire: text) "Appoint" by umpire
end
procedure muster(army: army) "Muster" by army
end
procedure march(troops: list of unit, far = no) "March" by troops
end
procedure attack "Attack" by attacker
end
procedure rally(u: unit) "Rally" by u
end
`

// The variant's new names must not capture those in a `by` that it inherits.
const variantOrders = `ruleset club "Club" extends "orders.rules"
setting umpire = "Ann"
replace procedure march(troops: list of unit, far = no, fast = no) "March"
end
replace procedure attack(attacker = "Allied") "Attack"
end
replace procedure rally(u: unit) "Rally" by umpire
end
`

func TestWhoseOrderItIs(t *testing.T) {
	program := load(t, "club.rules", fstest.MapFS{
		"orders.rules": {Data: []byte(baseOrders)},
		"club.rules":   {Data: []byte(variantOrders)},
	})
	if by := program.Rule("open").By; by != nil {
		t.Errorf("open is by %s", by.Span.Text())
	}
	if by := program.Rule("judge").By; by == nil || by.Owners != nil {
		t.Errorf("judge is not the umpire's: %+v", by)
	}
	for name, reads := range map[string]ir.Op{
		"appoint": ir.GetLocal, "muster": ir.GetLocal, "march": ir.GetLocal,
		"attack": ir.GetGlobal, "rally": ir.GetGlobal,
	} {
		rule := program.Rule(name)
		owners := rule.By.Owners
		if !slices.Equal(owners.Params, rule.Params) {
			t.Errorf("the owners of %s do not take its parameters", name)
		}
		if owners.Body.Op != reads || reads == ir.GetLocal && owners.Body.Local != rule.Params[0] {
			t.Errorf("the `by` of %s reads the wrong %s", name, rule.By.Span.Text())
		}
	}
}

// A shipped command that takes troops says whose order it is, unless none of them need be the giver's.
func TestShippedCommandsSayWhoseTheyAre(t *testing.T) {
	anyones := []string{"combat", "assault", "hit"} // these name only a target, or change nothing
	takesTroops := func(p *ir.Local) bool {
		return p.Type.Kind == value.RecordKind || p.Type.Item != nil && p.Type.Item.Kind == value.RecordKind
	}
	bases, _ := fs.Glob(rulesets.Files, "*.rules")
	variants, _ := fs.Glob(rulesets.Files, "variants/*.rules")
	if len(bases) == 0 || len(variants) == 0 {
		t.Fatal("the shipped rules are missing")
	}
	for _, file := range slices.Concat(bases, variants) {
		for _, rule := range load(t, file, rulesets.Files).Rules {
			command := rule.Kind == ir.ProcedureKind && rule.Title != ""
			want := command && slices.ContainsFunc(rule.Params, takesTroops) && !slices.Contains(anyones, rule.Bare())
			if has := rule.By != nil; has != want {
				t.Errorf("%s: %s has a `by`: %v, want %v", file, rule.Name, has, want)
			}
		}
	}
}

func load(t *testing.T, name string, files fs.FS) *ir.Program {
	rules, found := lang.Load(name, lang.Options{FS: files})
	if len(found) > 0 {
		t.Fatal(found)
	}
	return loaded.Open(rules).Program
}
