package web

import (
	"strings"

	"rulesrun/internal/diag"
)

// remedies words the engine's advice for the page. What the page has no way to do is left unsaid.
var remedies = map[diag.Remedy]string{
	diag.BeUmpire:       "Only the umpire can do this.",
	diag.GiveSetting:    "Settings are changed under Sheet, or under Armies.",
	diag.GiveInput:      "Fill it in under Armies.",
	diag.RunFirst:       "Under Try it, choose Anything else, and put this in First do.",
	diag.SweepRecords:   "For it to meet a copy of itself, choose one of the two in Vary, under Try it.",
	diag.AskOdds:        "For odds of any kind, use Try it.",
	diag.RaisePositions: "Ask about a smaller part of the game.",
	diag.NameSide:       "Say which under Play for.",
	diag.ListRules:      "Try it lists what they have.",
	diag.ListRulesets:   "The home page lists the built-in rulesets.",
}

func advise(list diag.List) diag.List {
	worded := make(diag.List, len(list))
	for i, d := range list {
		copied := *d
		copied.Hint = strings.TrimSpace(d.Hint + " " + remedies[d.Advice.Remedy])
		copied.Advice = diag.Advice{} // so that wording it twice does no harm
		worded[i] = &copied
	}
	return worded
}
