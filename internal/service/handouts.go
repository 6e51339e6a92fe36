package service

import (
	"context"
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/loaded"
	"rulesrun/internal/names"
	"rulesrun/internal/render"
	"rulesrun/internal/value"
	"rulesrun/interp"
)

// Handouts returns the commands that only show lists, such as rosters, and that have something to show
// as the game stands. It is the umpire's, since it tries each.
func (s *Session) Handouts(ctx context.Context) ([]Entry, error) {
	game, err := s.asUmpire()
	if err != nil {
		return nil, err
	}
	return s.entries(func(e Entry) bool {
		if !s.onlyLooks(e.Name) {
			return false
		}
		command := interp.Command{What: e.Name}
		for _, p := range e.Params {
			if !p.Optional {
				command.Args = append(command.Args, p.Name+"="+p.Sample)
			}
		}
		report, err := game.RunContext(ctx, command)
		if err != nil {
			return len(command.Args) > 0 // other arguments may suit it
		}
		return slices.ContainsFunc(report.Events, func(e Event) bool { return len(e.Rows) > 0 })
	}), ctx.Err()
}

// onlyLooks reports whether a name is that of a command that throws no dice and changes nothing.
func (s *Session) onlyLooks(name string) bool {
	return slices.ContainsFunc(loaded.Open(s.game.Rules()).Program.Rules, func(f *ir.Func) bool {
		return f.Name == name && f.IsCommand() && f.Effects&(ir.Throws|ir.Changes|ir.Chooses|ir.Creates) == 0
	})
}

// Handout lays out what one of Handouts shows, without its working. It leaves the game as it was.
func (s *Session) Handout(ctx context.Context, command string, args []string) (render.Handout, error) {
	if !s.onlyLooks(command) {
		return render.Handout{}, diag.UnknownName.Usagef("the rules have no hand-out called %s", names.Quote(command))
	}
	result, err := s.Run(ctx, RunRequest{What: command, Args: args})
	if err != nil {
		return render.Handout{}, err
	}
	result.Events = render.Output(result.Events)
	return result.Handout(), nil
}

// ArmyList lays out every input that is a list of records. It is the umpire's.
func (s *Session) ArmyList() (render.Handout, error) {
	game, err := s.asUmpire()
	if err != nil {
		return render.Handout{}, err
	}
	var list render.Handout
	list.Title, list.Scenario = game.Title()
	state := game.State()
	for _, e := range s.entries(func(e Entry) bool { return e.Kind == string(ir.Input) }) {
		columns := value.Tabulate(state[e.Name])
		if len(columns) == 0 {
			continue
		}
		table := Event{Kind: interp.TableEvent, Text: names.Label(e.Bare()), Rows: make([][]string, len(columns[0].Cells))}
		if e.Part != "" {
			table.Text += " (" + names.Spaced(e.Part) + ")"
		}
		for _, column := range columns {
			table.Headings = append(table.Headings, column.Heading)
			table.Numeric = append(table.Numeric, column.Numeric)
			for i, cell := range column.Cells {
				table.Rows[i] = append(table.Rows[i], cell)
			}
		}
		list.Events = append(list.Events, table)
	}
	return list, nil
}
