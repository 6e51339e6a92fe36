package main

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"rulesrun/internal/ide"
	"rulesrun/internal/names"
	"rulesrun/internal/render"
	"rulesrun/internal/render/document"
	"rulesrun/internal/render/terminal"
	"rulesrun/internal/service"
)

type describeOptions struct {
	loading
	output
}

func (a *app) describeCommand() *cobra.Command {
	var o describeOptions
	command := &cobra.Command{
		Use:   "describe RULES [NAME]",
		Short: "Show a ruleset's settings, inputs and things to run, or one rule's text",
		Example: `  rulesrun describe marchon
  rulesrun describe marchon delay_length`,
		Args: needs(1, 2, "a ruleset or a rule file"),
		RunE: func(command *cobra.Command, args []string) error { return a.describe(command.Context(), &o, args) },
	}
	o.loading.addFlags(command)
	o.output.addFlags(command, jsonFormat)
	return command
}

func (a *app) describe(ctx context.Context, o *describeOptions, args []string) error {
	session, err := a.open(ctx, &o.loading, args[0])
	if err != nil {
		return err
	}
	described := session.Describe()
	oneName := len(args) == 2
	if oneName {
		if part := session.DescribePart(args[1]); part != nil {
			described, oneName = part, false
		} else if described, err = session.DescribeName(args[1]); err != nil {
			return err
		} else if short := writeInFull(ctx, session, described.Entries); short != "" && o.format != jsonFormat {
			defer a.note("A part leaves its own name off. In your file, write each name in full, as in " + short + ".")
		}
	}
	return a.write(&o.output, func(s terminal.Screen) error {
		switch {
		case o.format == jsonFormat:
			return document.JSON(s.Out, described)
		case oneName:
			drawText(s, described.Entries)
		default:
			d := description{Screen: s, rules: names.Shell(args[0]), all: described.Entries}
			d.draw(cmp.Or(described.Title, args[0]), described.Help, session.ByPart(described.Entries))
		}
		return nil
	})
}

// drawText writes declarations as a variant would have them.
func drawText(s terminal.Screen, entries []service.Entry) {
	for i, e := range entries {
		if i > 0 {
			s.Line()
		}
		s.Line(render.CleanLines(forVariant(e)))
	}
}

// writeInFull makes the parts' declarations ready for the outer file. It returns the name of any that it could not.
func writeInFull(ctx context.Context, session *service.Session, entries []service.Entry) (short string) {
	for i, e := range entries {
		if e.Part == "" {
			continue
		}
		if text, ok := ide.InFull(ctx, session.Rules(), e.Name, e.Text); ok {
			entries[i].Text = text
		} else {
			short = e.Name
		}
	}
	return short
}

// forVariant returns a declaration with whatever a variant must put in front of it.
func forVariant(e service.Entry) string {
	lines := strings.Split(e.Text, "\n")
	i := slices.IndexFunc(lines, func(line string) bool { return !strings.HasPrefix(strings.TrimSpace(line), "#") })
	if e.Part != "" {
		opening := regexp.MustCompile(`(?i)^\s*(replace\s+)?\pL+\s+`).FindString(lines[i])
		if rest := lines[i][len(opening):]; !strings.HasPrefix(names.Fold(rest), names.Fold(e.Part)+".") {
			lines[i] = opening + e.Part + "." + rest
		}
	}
	if !strings.EqualFold(strings.Fields(lines[i])[0], "replace") {
		lines[i] = "replace " + strings.TrimSpace(lines[i])
	}
	return strings.Join(lines, "\n")
}

// A description is the overview of a ruleset.
type description struct {
	terminal.Screen
	rules   string // as it is typed
	all     []service.Entry
	entries []service.Entry // those of the part that is being drawn
}

func (d description) draw(title, help string, groups []service.Group) {
	d.Line(d.Paint(terminal.Strong, title))
	d.Wrap("", help)
	for _, group := range groups {
		if group.Name != "" {
			d.Line()
			d.PartHeading(group.Heading())
			d.Wrap("", group.Help)
		}
		d.entries = group.Entries
		d.sections()
	}
	d.Line()
	d.Say("For the text of any of these: rulesrun describe %s NAME", d.rules)
	if n := len(groups); n > 1 {
		d.Say("For one part alone: rulesrun describe %s %s", d.rules, groups[n-1].Name)
	}
}

func (d description) sections() {
	kind := func(kind string) func(service.Entry) bool {
		return func(e service.Entry) bool { return e.Kind == kind }
	}
	d.section("Commands", service.Entry.IsCommand, d.rule)
	if slices.ContainsFunc(d.entries, kind("state")) && slices.ContainsFunc(d.entries, service.Entry.IsCommand) {
		d.Wrap("  ", "Each of those lines starts afresh. To run one command after another: rulesrun play "+d.rules)
	}
	titled := slices.ContainsFunc(d.entries, func(e service.Entry) bool { return e.IsRule() && e.Title != "" })
	helper := func(e service.Entry) bool {
		return titled && e.Title == "" && (e.Kind == "procedure" || e.Kind == "formula")
	}
	d.section("Tables and other rules", func(e service.Entry) bool { return e.IsRule() && !e.IsCommand() && !helper(e) }, d.rule)
	d.section("Settings", kind("setting"), d.setting)
	d.section("Inputs, which a scenario gives", kind("input"), d.input)
	d.section("Records", kind("record"), d.record)
	d.section("Carried into the next game", carries, d.carried)
	d.section("Choices, for --answer and --choose", kind("choice"), func(e service.Entry) { d.head(e.Name, e.Title) })
	d.section("Questions", kind("question"), func(e service.Entry) {
		d.head(e.Name, e.Title)
		d.try("odds", e.Name)
	})
	d.section("Helpers, which have no title", helper, func(e service.Entry) { d.head(e.Name, summary(e)) })
}

func (d description) section(heading string, wanted func(service.Entry) bool, draw func(service.Entry)) {
	if !slices.ContainsFunc(d.entries, wanted) {
		return
	}
	d.Line()
	d.Line(d.Paint(terminal.Strong, heading))
	for _, e := range d.entries {
		if wanted(e) {
			draw(e)
		}
	}
}

// head writes a name, and beside it some words, which go on in the same column if they are long.
func (d description) head(name, words string) {
	const nameColumn = 26
	d.Beside("  "+d.Paint(terminal.Accent, name)+render.Pad(name, nameColumn)+"  ", words)
}

// summary returns the first paragraph of the comment above a declaration.
func summary(e service.Entry) string {
	paragraph, _, _ := strings.Cut(e.Help, "\n")
	return paragraph
}

// try offers a line to paste, unless one of its values cannot be spelt alike for every shell.
func (d description) try(command, words string, values ...string) {
	if !slices.ContainsFunc(values, func(v string) bool { return !names.Pasteable(v) }) {
		d.aside(fmt.Sprintf("rulesrun %s %s %s", command, d.rules, words))
	}
}

func (d description) aside(text string) { d.Line("      ", d.Paint(terminal.Faint, text)) }

func (d description) rule(e service.Entry) {
	d.head(e.Name, cmp.Or(e.Title, summary(e), e.Kind))
	if e.Title != "" && e.Help != "" {
		d.Wrap("      ", summary(e))
	}
	var samples, optional []string
	for _, p := range e.Params {
		if p.Optional {
			optional = append(optional, p.Name+"="+names.Shell(p.Default))
		} else {
			samples = append(samples, p.Sample)
		}
	}
	d.try("run", e.Try(), samples...)
	if len(optional) > 0 {
		d.aside("It can also take " + strings.Join(optional, " "))
	}
}

func (d description) setting(e service.Entry) {
	d.head(e.Name+" = "+names.Short(e.Value), e.Title)
	other := cmp.Or(e.Value, e.Params[0].Sample)
	if i := slices.IndexFunc(e.Params[0].Options, func(option string) bool { return option != e.Value }); i >= 0 {
		other = e.Params[0].Options[i]
	}
	d.try("run", "--set "+e.Name+"="+names.Shell(other), other)
}

func (d description) input(e service.Entry) {
	d.head(e.Name+": "+e.Type, e.Title)
	if e.Value != "" {
		d.aside("now " + names.Short(e.Value))
	} else if !e.Params[0].Optional {
		d.try("run", "--set "+e.Name+"="+names.Shell(e.Params[0].Sample), e.Params[0].Sample)
	}
}

func (d description) record(e service.Entry) {
	d.head(e.Name, "")
	var rows [][]string
	for _, p := range e.Params {
		t := p.Type
		if i := slices.IndexFunc(d.all, func(e service.Entry) bool { return e.Kind == "words" && e.Name == t }); i >= 0 {
			t = names.Short(d.all[i].Value)
		}
		if p.Optional {
			t += " = " + cmp.Or(names.Short(p.Default), "none")
		}
		rows = append(rows, []string{p.Name, render.Clean(t), d.Paint(terminal.Faint, p.Title)})
	}
	d.Columns("      ", rows)
}

func carries(e service.Entry) bool {
	return e.Carried || slices.ContainsFunc(e.Params, func(p service.Param) bool { return p.Carried })
}

func (d description) carried(e service.Entry) {
	if e.Carried {
		d.head(e.Name, e.Title)
	}
	for _, p := range e.Params {
		if p.Carried {
			d.head(e.Name+"."+p.Name, p.Title)
		}
	}
}
