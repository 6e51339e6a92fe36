package service

import (
	"context"
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/render"
	"rulesrun/interp"
)

// recentCommands is how far back a game is searched for what is still on show.
const recentCommands = 50

// A Status says where a game stands.
type Status struct {
	Rules, Scenario string // their titles
	Commands        int
	Last            string // the last command
	// State has each piece of state that is a single value, such as the turn. Only the umpire is given any.
	State []NamedValue
	// Latest holds what was last said and shown, as though a command had just done so.
	Latest *RunResult
}

// A NamedValue is a piece of state.
type NamedValue struct {
	Name  string
	Value Value
}

// Status says where the game stands.
func (s *Session) Status(ctx context.Context) (*Status, error) {
	log, err := s.Log(ctx, recentCommands)
	if err != nil {
		return nil, err
	}
	status := &Status{Commands: s.game.Commands()}
	status.Rules, status.Scenario = s.game.Title()
	status.Latest = s.result(&interp.Report{Events: latestOutput(log.Commands)}, true)
	if n := len(log.Commands); n > 0 {
		status.Last = log.Commands[n-1].Command
	}
	for _, e := range s.game.Catalog(s.view) {
		if v, told := status.Latest.State[e.Name]; told && e.Kind == string(ir.State) && !e.List {
			status.State = append(status.State, NamedValue{e.Name, v})
		}
	}
	return status, nil
}

// latestOutput returns what the last command said and showed. For each audience that it
// showed nothing to, it goes back to the last command that did.
func latestOutput(log []LogEntry) (latest []Event) {
	served := map[string]bool{}
	for i, entry := range slices.Backward(log) {
		output := render.Output(entry.Events)
		showing := audiencesShown(output)
		if i < len(log)-1 {
			output = slices.DeleteFunc(output, func(e Event) bool {
				audience := render.AudienceLabel(&e)
				return served[audience] || !showing[audience]
			})
		}
		for audience := range showing {
			served[audience] = true
		}
		latest = append(output, latest...)
	}
	return latest
}

// audiencesShown returns those who are shown a table or a grid with something in it.
func audiencesShown(output []Event) map[string]bool {
	shown := map[string]bool{}
	for _, e := range output {
		if len(e.Rows) > 0 {
			shown[render.AudienceLabel(&e)] = true
		}
	}
	return shown
}
