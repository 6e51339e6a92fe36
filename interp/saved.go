package interp

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/limit"
	"rulesrun/internal/loaded"
	"rulesrun/internal/source"
	"rulesrun/interp/internal/scenario"
	"rulesrun/lang"
	"rulesrun/rulesets"
)

// The form of a saved game, which docs/saved-games.md describes. A game saved by any release
// must open in every later one, so a change here needs a new version and a migration.
const (
	savedFormat  = "rulesrun saved game"
	savedVersion = 1
)

type savedGame struct {
	Format   string        `json:"format"`
	Version  int           `json:"version"`
	Rules    string        `json:"rules"`
	With     []string      `json:"with"`
	Scenario string        `json:"scenario"`
	Set      []string      `json:"set"`
	Seed     *uint64       `json:"seed"`
	Files    []source.Kept `json:"files"`
	Commands []record      `json:"commands"`
}

// A record is a command, with all that is needed to do it again.
type record struct {
	What    string     `json:"what"`
	Args    []string   `json:"args,omitempty"`
	As      string     `json:"as,omitempty"` // the side that ran it
	Dice    []int      `json:"dice,omitempty"`
	Answers []decision `json:"answers,omitempty"`
	// MaxSteps is kept if the limit had been raised.
	MaxSteps int64 `json:"max_steps,omitempty"`
}

// Save returns the game as readable JSON, with the text of its rules and scenario, so that
// later changes to those files do not alter it.
func (g *Game) Save() ([]byte, error) {
	if g.rules.Tactics {
		return nil, failure(diag.Usagef("--choose cannot be used in a game that is saved").Hintf("Give the decisions with --answer."))
	}
	for _, example := range g.program.Examples {
		if example.Scenario != nil { // so that the game's examples can still be run
			scenario.Build(g.program, scenario.Sources{Files: g.rules.Files, Scenario: example.Scenario, Partial: true}, new(diag.List))
		}
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(savedGame{
		Format: savedFormat, Version: savedVersion, Rules: g.rules.Name, With: append([]string{}, g.rules.With...),
		Scenario: g.setup.Scenario, Set: append([]string{}, g.setup.Set...), Seed: &g.setup.Seed, Files: g.rules.Files.Kept,
	})
	// The commands go one to a line.
	out.Truncate(bytes.LastIndex(out.Bytes(), []byte("null")))
	out.WriteString("[")
	encoder.SetIndent("", "")
	for i, r := range g.records {
		if i > 0 {
			out.WriteString(",")
		}
		out.WriteString("\n    ")
		err = cmp.Or(err, encoder.Encode(r))
		out.Truncate(out.Len() - 1)
	}
	out.WriteString("\n  ]\n}\n")
	if out.Len() > source.Game.Limit {
		return nil, failure(diag.Problem("the game would be over the limit of %d MB for a saved game", source.Game.Limit>>20))
	}
	return out.Bytes(), failure(err)
}

// Restore opens a saved game by doing its commands again. Name is the file's, for messages.
func Restore(name string, data []byte) (*Game, error) {
	saved, err := readSaved(name, data)
	if err != nil {
		return nil, failure(err)
	}
	archive := &source.Archive{Kept: saved.Files}
	rules, diags := lang.Load(saved.Rules, lang.Options{With: saved.With, Files: archive})
	if diags.Failed() {
		return nil, failure(damaged(name, "the rules in it do not load"))
	}
	g := newGame(loaded.Open(rules), Setup{Scenario: saved.Scenario, Set: saved.Set, Seed: *saved.Seed}, &diags)
	if diags.Failed() {
		return nil, failure(damaged(name, "the scenario in it does not load"))
	}
	for i, r := range saved.Commands {
		if i == len(saved.Commands)-checkpointLag {
			g.recent = checkpoint{i, g.world}
		}
		if _, err := g.replay(r, &g.world, nil); err != nil {
			return nil, failure(damaged(name, fmt.Sprintf("command %d cannot be done again with the dice and answers recorded for it", i+1)))
		}
	}
	g.records, archive.Fallback = saved.Commands, source.Library{Builtin: rulesets.Files}
	return g, nil
}

// damaged gives no details of the rules or scenario, since whoever opened the game may not be its umpire.
func damaged(name, why string) *diag.Diagnostic {
	return diag.Problem("%s is damaged: %s", name, why).Hintf("It has been left as it is. Use a copy, if you have one.")
}

func readSaved(name string, data []byte) (*savedGame, error) {
	text, err := source.Decode(data)
	if err != nil {
		return nil, damaged(name, "it is not text")
	}
	var head struct {
		Format  string
		Version json.Number
	}
	err = json.Unmarshal([]byte(text), &head)
	if mistake, ok := errors.AsType[*json.SyntaxError](err); ok {
		at := (&source.File{Text: text}).Span(min(int(mistake.Offset), len(text)), len(text))
		return nil, damaged(name, fmt.Sprintf("it is cut short or garbled at line %d", at.Line()))
	}
	version, _ := head.Version.Float64()
	switch {
	case head.Format != savedFormat:
		return nil, diag.Problem("%s is not a saved game", name).Hintf("One is started by --game, as in: rulesrun run marchon --game friday.game")
	case version > savedVersion:
		return nil, diag.Problem("%s was saved by a newer rulesrun: it has format version %s, and this one reads up to %d", name, head.Version, savedVersion).
			Hintf("It has been left as it is. Install the newer rulesrun to open it.")
	}
	var saved savedGame
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields() // a misspelt one would be lost at the next save
	if err := decoder.Decode(&saved); err != nil || version != savedVersion || saved.Seed == nil || saved.Commands == nil ||
		slices.ContainsFunc(saved.Files, func(k source.Kept) bool { return len(k.Text) > 3*source.Scenario.Limit }) {
		return nil, damaged(name, "a part of it is missing, unknown or of the wrong kind")
	}
	return &saved, nil
}

// Choosing returns the game at the same position, with other defaults for some choices, as in
// lang.Options. It is for weighing a tactic, and cannot be saved.
func (g *Game) Choosing(tactics map[string]string) (*Game, error) {
	rules, diags := lang.Load(g.rules.Name, lang.Options{With: g.rules.With, Files: g.rules.Files, Choose: tactics})
	if diags.Failed() {
		return nil, diags
	}
	other := newGame(loaded.Open(rules), g.setup, &diags)
	other.world, other.records = g.world, slices.Clip(g.records)
	return other, diags.Err()
}

// SetMaxSteps changes the bound on each command from now on.
func (g *Game) SetMaxSteps(steps int64) { g.setup.MaxSteps = cmp.Or(steps, limit.Steps) }
