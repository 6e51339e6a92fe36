package main

import (
	"cmp"
	"slices"

	"rulesrun/cmd/rulesrun/internal/render"
	"rulesrun/internal/names"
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
	return a.write(&o.output, func(s render.Screen) error {
		if o.format != textFormat {
			return drawReport(s, o, game, view, &interp.Report{Events: latestOutput(log)})
		}
		drawStanding(s, game, view, log)
		as := ""
		if o.as != "" {
			as = " --as " + names.Shell(o.as)
		}
		s.Line()
		s.Line(s.Paint(render.Strong, "To go on"))
		s.Columns("  ", commandRows(s, game, view, "rulesrun run "+names.Shell(file)+" ", as))
		return nil
	})
}

func drawStanding(s render.Screen, game *interp.Game, view interp.View, log []interp.LogEntry) {
	rules, scenario := game.Title()
	s.Line(s.Paint(render.Strong, names.Join(slices.DeleteFunc([]string{rules, scenario}, func(t string) bool { return t == "" }), "·")))
	if len(log) == 0 {
		s.Say("Nothing has happened yet.")
		return
	}
	s.Say("%s so far. The last was %s", names.Count(game.Commands(), "command"), log[len(log)-1].Command)
	if latest := latestOutput(log); len(latest) > 0 {
		s.Line()
		(&render.Working{Screen: s, MarkSecrets: true}).Write(latest)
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

// commandRows lists what a view can run, each as a line to type and a title.
func commandRows(s render.Screen, game *interp.Game, view interp.View, before, after string) (rows [][]string) {
	entries := game.Catalog(view)
	commands := slices.DeleteFunc(slices.Clone(entries), func(e interp.Entry) bool { return !e.IsCommand() })
	if len(commands) == 0 && view.IsUmpire() {
		commands = slices.DeleteFunc(entries, func(e interp.Entry) bool { return !e.IsRule() })
	}
	for _, e := range commands {
		rows = append(rows, []string{s.Paint(render.Accent, before+e.Try()+after), render.Clean(cmp.Or(e.Title, e.Kind))})
	}
	return rows
}
