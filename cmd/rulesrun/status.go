package main

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"rulesrun/internal/names"
	"rulesrun/internal/render"
	"rulesrun/internal/render/terminal"
	"rulesrun/internal/service"
)

// status says where a saved game stands, and what can be run.
func (a *app) status(ctx context.Context, o *runOptions, session *service.Session) error {
	status, err := session.Status(ctx)
	if err != nil {
		return err
	}
	defer a.publicNote(session)
	return a.write(&o.output, func(s terminal.Screen) error {
		if o.format != textFormat {
			return drawResult(s, o, *status.Latest)
		}
		drawStatus(s, status)
		usage := "rulesrun run " + names.Shell(session.File()) + " COMMAND"
		if o.As != "" {
			usage += " --as " + names.Shell(o.As)
		}
		s.Line()
		s.Line(s.Paint(terminal.Strong, "To go on: "+usage))
		for _, group := range session.ByPart(session.Commands()) {
			headGroup(s, group)
			drawCommands(s, group.Entries)
		}
		return nil
	})
}

func drawStatus(s terminal.Screen, status *service.Status) {
	titles := slices.DeleteFunc([]string{status.Rules, status.Scenario}, func(title string) bool { return title == "" })
	s.Line(s.Paint(terminal.Strong, names.Join(titles, "·")))
	if status.Commands == 0 {
		s.Say("Nothing has happened yet.")
		return
	}
	s.Say("%s so far. The last was %s", names.Count(status.Commands, "command"), status.Last)
	if len(status.State) > 0 {
		state := names.Of(status.State, func(v service.NamedValue) string { return v.Name + "=" + names.Shell(v.Value.String()) })
		s.Wrap("", "State: "+strings.Join(state, ", "))
	}
	if len(status.Latest.Events) > 0 {
		s.Line()
		(&terminal.Working{Screen: s, MarkSecrets: true}).Write(status.Latest.Events)
	}
}

// headGroup says whose commands come next. The game's own come first, and need no heading.
func headGroup(s terminal.Screen, group service.Group) {
	if group.Name != "" {
		s.Line(" ", s.Paint(terminal.Strong, group.Heading()))
	}
}

// drawCommands lists commands beside their titles. One that is too long has its title on the next line.
func drawCommands(s terminal.Screen, commands []service.Entry) {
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
func neededArguments(e service.Entry) (usage string) {
	for _, p := range e.Params {
		if !p.Optional {
			usage += " " + p.Name + "=…"
		}
	}
	return usage
}
