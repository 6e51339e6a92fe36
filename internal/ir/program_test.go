package ir

import "testing"

func TestANameFindsItsOwnBearerFirst(t *testing.T) {
	p := &Program{}
	for _, name := range []string{"a_b", "a__b", "_a_b"} {
		p.Rules = append(p.Rules, &Func{Name: name})
		p.Globals = append(p.Globals, &Global{Name: name})
		p.Questions = append(p.Questions, &Question{Name: name})
		p.Choices = append(p.Choices, &Choice{Name: name})
	}
	for asked, want := range map[string]string{"a_b": "a_b", "A__B": "a__b", "_a_b": "_a_b", "a b": "a_b"} {
		found := []string{p.Rule(asked).Name, p.Global(asked).Name, p.Question(asked).Name, p.Choice(asked).Name}
		for _, got := range found {
			if got != want {
				t.Errorf("%q finds %q, want %q", asked, got, want)
			}
		}
	}
	if rule := p.Rule("ab"); rule != nil {
		t.Errorf("ab finds %s", rule.Name)
	}
}
