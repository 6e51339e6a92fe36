package main

import (
	"cmp"
	"slices"
	"strings"

	"rulesrun/internal/names"
	"rulesrun/internal/render"
	"rulesrun/internal/render/terminal"
	"rulesrun/interp"
)

// recentCommands is how far back a game is searched for what still stands.
const recentCommands = 50

// standing says where a saved game stands, and what can be run.
func (a *app) standing(o *runOptions, file string) error {
	game, view, err := a.viewed(&o.loading, file)
	if err != nil {
		return err
	}
	log, err := game.Log(view, recentCommands)
	if err != nil {
		return err
	}
	defer a.publicNote(view)
	return a.write(&o.output, func(s terminal.Screen) error {
		if o.format != textFormat {
			return drawReport(s, o, game, view, &interp.Report{Events: latestOutput(log)})
		}
		drawStanding(s, game, view, log)
		usage := "rulesrun run " + names.Shell(file) + " COMMAND"
		if o.as != "" {
			usage += " --as " + names.Shell(o.as)
		}
		s.Line()
		s.Line(s.Paint(terminal.Strong, "To go on: "+usage))
		drawCommands(s, runnable(game, view))
		return nil
	})
}

func drawStanding(s terminal.Screen, game *interp.Game, view interp.View, log []interp.LogEntry) {
	rules, scenario := game.Title()
	s.Line(s.Paint(terminal.Strong, names.Join(slices.DeleteFunc([]string{rules, scenario}, func(t string) bool { return t == "" }), "·")))
	if len(log) == 0 {
		s.Say("Nothing has happened yet.")
		return
	}
	s.Say("%s so far. The last was %s", names.Count(game.Commands(), "command"), log[len(log)-1].Command)
	if view.IsUmpire() {
		s.Wrap("", plainState(game))
	}
	if latest := latestOutput(log); len(latest) > 0 {
		s.Line()
		(&terminal.Working{Screen: s, MarkSecrets: true}).Write(latest)
	}
}

// latestOutput returns what the last command said and showed. For each audience that it
// showed nothing to, it goes back to the last command that did.
func latestOutput(log []interp.LogEntry) (latest []interp.Event) {
	served := map[string]bool{}
	audience := func(e interp.Event) string { return render.AudienceLabel(&e) }
	for i, entry := range slices.Backward(log) {
		output, showing := render.Output(entry.Events), map[string]bool{}
		for _, e := range output {
			showing[audience(e)] = showing[audience(e)] || e.Kind != interp.SayEvent && len(e.Rows) > 0
		}
		output = slices.DeleteFunc(output, func(e interp.Event) bool { return i < len(log)-1 && (served[audience(e)] || !showing[audience(e)]) })
		for who, shown := range showing {
			served[who] = served[who] || shown
		}
		latest = append(output, latest...)
	}
	return latest
}

// plainState gives the umpire each piece of state that is a single value, such as the turn.
func plainState(game *interp.Game) string {
	var parts []string
	state := game.State()
	for _, e := range game.Catalog(interp.View{}) {
		if e.Kind == "state" && !strings.HasPrefix(e.Type, "list") {
			parts = append(parts, e.Name+"="+names.Shell(state[e.Name].String()))
		}
	}
	if len(parts) == 0 {
		return ""
	}
	return "State: " + strings.Join(parts, ", ")
}

// runnable returns the rules' commands. If they have none, the umpire is offered every rule.
func runnable(game *interp.Game, view interp.View) []interp.Entry {
	entries := game.Catalog(view)
	wanted := interp.Entry.IsCommand
	if view.IsUmpire() && !slices.ContainsFunc(entries, wanted) {
		wanted = interp.Entry.IsRule
	}
	return slices.DeleteFunc(entries, func(e interp.Entry) bool { return !wanted(e) })
}

// drawCommands lists commands beside their titles. One that is too long has its title on the next line.
func drawCommands(s terminal.Screen, commands []interp.Entry) {
	const widest = 36
	var rows [][]string
	for _, e := range commands {
		usage, title := e.Name+neededArguments(e), render.Clean(cmp.Or(e.Title, e.Kind))
		if render.Width(usage) <= widest {
			rows = append(rows, []string{s.Paint(terminal.Accent, usage), title})
		} else {
			rows = append(rows, []string{s.Paint(terminal.Accent, usage)}, []string{"", title})
		}
	}
	width := 0
	for _, row := range rows {
		if len(row) > 1 {
			width = max(width, render.Width(row[0]))
		}
	}
	for _, row := range rows {
		s.Line("  ", strings.Join(row, render.Pad(row[0], width)+"  "))
	}
}

// neededArguments returns what must follow a command's name.
func neededArguments(e interp.Entry) (usage string) {
	for _, p := range e.Params {
		if !p.Optional {
			usage += " " + p.Name + "=…"
		}
	}
	return usage
}
