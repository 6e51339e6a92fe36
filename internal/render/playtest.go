package render

import (
	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/interp"
)

// A Playtest is what a playtest found, as JSON gives it.
type Playtest struct {
	Rules    string `json:"rules"`
	Seed     uint64 `json:"seed"`
	Games    int    `json:"games"`
	Commands int    `json:"commands"`
	// Stopped says that it was cut short, and Passed that it found no error and no endless loop.
	Stopped  bool              `json:"stopped"`
	Passed   bool              `json:"passed"`
	Summary  string            `json:"summary"`
	Failures []PlaytestFailure `json:"failures"`
	Coverage []Covered         `json:"coverage"`
}

// A PlaytestFailure is an error, an endless loop or a position with no legal command.
type PlaytestFailure struct {
	Kind       string         `json:"kind"`
	Heading    string         `json:"heading"`
	Games      int            `json:"games"`
	Diagnostic DiagnosticJSON `json:"diagnostic"`
	Example    string         `json:"example"`

	Problem diag.List      `json:"-"`
	Events  []interp.Event `json:"-"`
}

// A Covered is a rule, or a part of one, with how often it came up. A rule's parts follow it.
type Covered struct {
	Kind   string `json:"kind"`
	Rule   string `json:"rule"`
	Text   string `json:"text"`
	File   string `json:"file"`
	Line   int    `json:"line"`
	Status string `json:"status"`
	Times  int64  `json:"times"`
	// Builtin says that the file is not one of the user's.
	Builtin bool `json:"builtin,omitempty"`
}

// What a Covered may be, that a format sets apart.
const (
	WholeRule    = "rule"
	Seen         = "seen"
	NotSeen      = "not_seen"
	CannotHappen = "cannot_happen"
	NotPlayed    = "not_played"
)

const noLegalCommand = "no_legal_command"

var failureHeadings = map[string]string{
	"error":        "An error",
	"endless_loop": "An endless loop",
	noLegalCommand: "A position with no legal command (no fault, if the game is meant to end there)",
}

// LayOutPlaytest lays a playtest out. Advise puts the advice in its errors into a front end's words.
func LayOutPlaytest(found *interp.Playtest, advise func(diag.List) diag.List) *Playtest {
	p := &Playtest{Games: found.Games, Commands: found.Commands, Failures: []PlaytestFailure{}, Coverage: []Covered{}}
	faults := 0
	for _, f := range found.Failures {
		kind, problem := string(f.Kind), advise(diag.List{f.Problem})
		p.Failures = append(p.Failures, PlaytestFailure{
			Kind: kind, Heading: failureHeadings[kind] + ", in " + counted(f.Games, "game"), Games: f.Games,
			Diagnostic: diagnosticJSON(problem[0]), Example: f.Example, Problem: problem, Events: f.Events,
		})
		if kind != noLegalCommand {
			faults++
		}
	}
	for _, item := range found.Items {
		p.Coverage = append(p.Coverage, Covered{
			Kind: item.Kind, Rule: item.Rule, Text: Clean(item.Text), File: item.Span.File.Name, Line: item.Span.Line(),
			Status: string(item.Status), Times: item.Times, Builtin: item.Span.File.Origin == source.Builtin,
		})
	}
	p.Passed = faults == 0
	verdict := "no errors and no endless loops"
	if !p.Passed {
		verdict = counted(faults, "fault") + " to mend"
	}
	p.Summary = counted(p.Games, "game") + " and " + counted(p.Commands, "command") + ": " + verdict
	return p
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return names.Thousands(int64(n)) + " " + noun + "s"
}
