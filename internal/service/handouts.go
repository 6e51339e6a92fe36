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
// as the game stands. Each has only the parameters that must be given.
// It is the umpire's, since it tries each.
func (s *Session) Handouts(ctx context.Context) ([]Entry, error) {
	game, err := s.asUmpire()
	if err != nil {
		return nil, err
	}
	var handouts []Entry
	for _, e := range s.entries(func(e Entry) bool { return s.onlyLooks(e.Name) }) {
		command := interp.Command{What: e.Name}
		e.Params = slices.DeleteFunc(e.Params, func(p Param) bool { return p.Optional })
		for i := range e.Params {
			p := &e.Params[i]
			if len(p.Options) == 0 {
				p.Options = s.valuesOfField(e.Part, p.Name)
			}
			if len(p.Options) > 0 {
				p.Sample = p.Options[0]
			}
			command.Args = append(command.Args, p.Name+"="+p.Sample)
		}
		report, err := game.RunContext(ctx, command)
		shows := err == nil && slices.ContainsFunc(report.Events, func(e Event) bool { return len(e.Rows) > 0 })
		if shows {
			handouts = append(handouts, e)
		}
	}
	return handouts, ctx.Err()
}

// valuesOfField returns the texts that a part's armies have in fields of some name. They are what a
// parameter of that name, such as side, is likely to take. The caller is the umpire.
func (s *Session) valuesOfField(part, name string) (values []string) {
	state := s.game.State()
	seen := map[string]bool{"": true}
	for _, e := range s.entries(func(e Entry) bool { return e.Kind == string(ir.Input) && e.Part == part }) {
		for _, column := range value.Tabulate(state[e.Name]) {
			for _, cell := range column.Cells {
				if column.Heading == names.Label(name) && !column.Numeric && !seen[cell] {
					seen[cell] = true
					values = append(values, cell)
				}
			}
		}
	}
	return values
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

// StandingPage lays out where the game stands, for the view.
func (s *Session) StandingPage(ctx context.Context) (render.Handout, error) {
	status, err := s.Status(ctx)
	if err != nil {
		return render.Handout{}, err
	}
	return status.Latest.Handout(), nil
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
		table := Event{Kind: interp.TableEvent, Text: names.Label(e.Bare())}
		table.Rows = make([][]string, len(columns[0].Cells))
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
