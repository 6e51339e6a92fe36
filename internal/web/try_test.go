package web

import (
	"slices"
	"strings"
	"testing"

	"rulesrun/internal/render"
	"rulesrun/internal/service"
	"rulesrun/interp"
)

const skirmish = `state rounds = 0
procedure load() "Load"
  set rounds = rounds + 2
end
procedure shoot() "Shoot"
  require rounds > 0 "Load first."
  let first = d6
  choose once_more "Throw again?" default no
  return first + (if once_more then d6 else 0)
end
`

func formOf(t *testing.T, m menu, name string) render.Form {
	i := slices.IndexFunc(m.Forms.Forms, func(f render.Form) bool { return f.Name == name })
	if i < 0 {
		t.Fatalf("there is no form for %s", name)
	}
	return m.Forms.Forms[i]
}

func TestTheMenuHasFormsUnitsAndTheBase(t *testing.T) {
	s := serving(t, "a.rules", "ruleset a extends simon_blunder\n", "b.rules", "ruleset b extends \"a.rules\"\n")
	for rules, base := range map[string]string{"a.rules": "simon_blunder", "b.rules": "a.rules", "club_night": ""} {
		if m, problems := ask[menu](t, s, "try/menu", rulesRequest{Rules: rules}); m.Base != base || problems != nil {
			t.Errorf("the base of %s is %q, with %v", rules, m.Base, problems)
		}
	}
	m, _ := ask[menu](t, s, "try/menu", rulesRequest{Rules: "simon"})
	fields := formOf(t, m, "hit").Fields
	if fields[0].Records != "unit" || fields[1].Value != "1" || !fields[1].Optional || fields[1].Hint != "0 or more" {
		t.Errorf("the fields are %+v", fields)
	}
	first := m.Members["unit"][0]
	if first.Name != "Lead Brigade" || !strings.HasSuffix(first.Group, "II Corps · 1st Division") {
		t.Errorf("the first unit is %+v", first)
	}
}

func TestShippedGamesCanBeStartedAndTheirFormsNameListedUnits(t *testing.T) {
	s := serving(t)
	for _, rules := range []string{"club_night", "bivouac", "nbscale"} {
		m, _ := ask[menu](t, s, "try/menu", rulesRequest{Rules: rules})
		request := tryRequest{rulesRequest: rulesRequest{Rules: rules}}
		request.First, request.What = []string{m.Opening}, "1"
		if trial, _ := ask[service.Trial](t, s, "try/run", request); len(trial.First) == 0 || trial.Result != "1" {
			t.Errorf("%s does not start with %q: %v", rules, m.Opening, trial.Problems)
		}
		for _, form := range m.Forms.Forms {
			for _, f := range form.Fields {
				named := func(member interp.Member) bool { return member.Name == f.Value }
				if f.Value != "" && !f.List && f.Records != "" && !slices.ContainsFunc(m.Members[f.Records], named) {
					t.Errorf("%s starts with %s, who is not listed", form.Name, f.Value)
				}
			}
		}
	}
}

func TestATrialGoesOnWithEachReply(t *testing.T) {
	s := serving(t, "a.rules", skirmish)
	try := func(first string, replies ...string) service.Trial {
		request := tryRequest{rulesRequest: rulesRequest{Rules: "a.rules"}, Seed: 3}
		request.TrialRequest = service.TrialRequest{What: "shoot", AskDice: true, AskChoices: true}
		request.First = strings.Fields(first)
		for _, text := range replies {
			request.Replies = append(request.Replies, service.Reply{Text: text})
		}
		trial, problems := ask[service.Trial](t, s, "try/run", request)
		if problems != nil {
			t.Fatal(problems)
		}
		return trial
	}
	if got := try(""); len(got.Problems) != 1 || !strings.Contains(got.Problems[0].Message, "Load first") {
		t.Errorf("with nothing done first: %+v", got)
	}
	if got := try("load"); got.Question == nil || got.Question.Dice != 1 || got.Question.Sides != 6 {
		t.Errorf("with no reply: %+v", got)
	}
	if got := try("load", "7"); got.Question == nil || got.Taken != 0 || len(got.Problems) != 1 {
		t.Errorf("with a face that the die lacks: %+v", got)
	}
	if got := try("load", "4"); got.Question == nil || got.Question.Default != "no" || got.Taken != 1 {
		t.Errorf("at the choice: %+v", got)
	}
	if got := try("load", "4", "yes", "5"); got.Question != nil || got.Result != "9" || len(got.Problems) > 0 {
		t.Errorf("at the end: %+v", got)
	}
	if a, b := try("load", "", "yes", ""), try("load", "", "yes", ""); a.Result != b.Result || a.Result == "" {
		t.Errorf("one seed gave %q and %q", a.Result, b.Result)
	}
}

func TestOddsComeAfterEachThingDoneFirst(t *testing.T) {
	request := oddsRequest{rulesRequest: rulesRequest{Rules: "a.rules"}, What: "rounds"}
	request.First = []string{"load", "set rounds = rounds * 10", "load"}
	got, problems := ask[weighed](t, serving(t, "a.rules", skirmish), "odds/weigh", request)
	if problems != nil || got.Charts[0].Views[0].Rows[0].Label != "22" {
		t.Errorf("got %+v, with %v", got, problems)
	}
}
