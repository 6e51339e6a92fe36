package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/render"
	"rulesrun/internal/render/document"
	"rulesrun/internal/render/terminal"
	"rulesrun/interp"
)

type describeOptions struct {
	loading
	output
}

type describedJSON struct {
	Title   string         `json:"title"`
	Help    string         `json:"help"`
	Entries []interp.Entry `json:"entries"`
}

func (a *app) describeCommand() *cobra.Command {
	var o describeOptions
	command := &cobra.Command{
		Use:   "describe RULES [NAME]",
		Short: "Show a ruleset's settings, inputs and things to run, or one rule's text",
		Example: `  rulesrun describe marchon
  rulesrun describe marchon delay_length`,
		Args: needs(1, 2, "a ruleset or a rule file"),
		RunE: func(_ *cobra.Command, args []string) error { return a.describe(&o, args) },
	}
	o.loading.addFlags(command)
	o.output.addFlags(command, jsonFormat)
	return command
}

func (a *app) describe(o *describeOptions, args []string) error {
	game, view, err := a.viewed(&o.loading, args[0])
	if err != nil {
		return err
	}
	entries := game.Catalog(view)
	if len(args) == 2 {
		if entries, err = entriesCalled(entries, args[1]); err != nil {
			return err
		}
	}
	return a.write(&o.output, func(s terminal.Screen) error {
		title, _ := game.Title()
		switch {
		case o.format == jsonFormat:
			return document.JSON(s.Out, describedJSON{title, game.Help(), entries})
		case len(args) == 2:
			drawText(s, entries)
		default:
			d := description{s, names.Shell(args[0]), entries}
			d.draw(cmp.Or(title, args[0]), game.Help())
		}
		return nil
	})
}

func entriesCalled(entries []interp.Entry, name string) ([]interp.Entry, error) {
	entries = slices.DeleteFunc(entries, func(e interp.Entry) bool { return e.Text == "" })
	known := names.Of(entries, func(e interp.Entry) string { return e.Name })
	if entries = slices.DeleteFunc(entries, func(e interp.Entry) bool { return names.Loose(e.Name) != names.Loose(name) }); len(entries) == 0 {
		return nil, diag.Usagef("the rules have nothing called %s", name).Advise(names.SuggestOrList(name, known, "They have"))
	}
	return entries, nil
}

// drawText writes declarations as a variant would have them.
func drawText(s terminal.Screen, entries []interp.Entry) {
	for i, e := range entries {
		if i > 0 {
			s.Line()
		}
		s.Line(render.CleanLines(forVariant(e)))
	}
}

// forVariant returns a declaration with whatever a variant must put in front of it.
func forVariant(e interp.Entry) string {
	lines := strings.Split(e.Text, "\n")
	i := slices.IndexFunc(lines, func(line string) bool { return !strings.HasPrefix(strings.TrimSpace(line), "#") })
	if !strings.EqualFold(strings.Fields(lines[i])[0], "replace") {
		lines[i] = "replace " + strings.TrimSpace(lines[i])
	}
	return strings.Join(lines, "\n")
}

// A description is the overview of a ruleset.
type description struct {
	terminal.Screen
	rules   string // as it is typed
	entries []interp.Entry
}

func (d description) draw(title, help string) {
	d.Line(d.Paint(terminal.Strong, title))
	d.Wrap("", help)
	kind := func(kind string) func(interp.Entry) bool { return func(e interp.Entry) bool { return e.Kind == kind } }
	d.section("Commands", interp.Entry.IsCommand, d.rule)
	if slices.ContainsFunc(d.entries, kind("state")) && slices.ContainsFunc(d.entries, interp.Entry.IsCommand) {
		d.Wrap("  ", "Each of those lines starts afresh. To run one command after another: rulesrun play "+d.rules)
	}
	titled := slices.ContainsFunc(d.entries, func(e interp.Entry) bool { return e.IsRule() && e.Title != "" })
	helper := func(e interp.Entry) bool {
		return titled && e.Title == "" && (e.Kind == "procedure" || e.Kind == "formula")
	}
	d.section("Tables and other rules", func(e interp.Entry) bool { return e.IsRule() && !e.IsCommand() && !helper(e) }, d.rule)
	d.section("Settings", kind("setting"), d.setting)
	d.section("Inputs, which a scenario gives", kind("input"), d.input)
	d.section("Records", kind("record"), d.record)
	d.section("Choices, for --answer and --choose", kind("choice"), func(e interp.Entry) { d.head(e.Name, e.Title) })
	d.section("Questions", kind("question"), func(e interp.Entry) {
		d.head(e.Name, e.Title)
		d.try("odds", e.Name)
	})
	helpers := slices.DeleteFunc(slices.Clone(d.entries), func(e interp.Entry) bool { return !helper(e) })
	if len(helpers) > 0 {
		d.Line()
		d.Line(d.Paint(terminal.Strong, "Helpers, which have no title"))
		d.Wrap("  ", strings.Join(names.Of(helpers, func(e interp.Entry) string { return e.Name }), ", "))
	}
	d.Line()
	d.Say("For the text of any of these: rulesrun describe %s NAME", d.rules)
}

func (d description) section(heading string, wanted func(interp.Entry) bool, draw func(interp.Entry)) {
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

func (d description) head(name, title string) {
	const nameColumn = 26
	d.Line("  ", d.Paint(terminal.Accent, name), render.Pad(name, nameColumn), "  ", render.Clean(title))
}

func (d description) try(command, words string) {
	d.Line("      ", d.Paint(terminal.Faint, fmt.Sprintf("rulesrun %s %s %s", command, d.rules, words)))
}

func (d description) rule(e interp.Entry) {
	d.head(e.Name, cmp.Or(e.Title, e.Kind))
	words := e.Try()
	if optional := slices.DeleteFunc(slices.Clone(e.Params), func(p interp.Param) bool { return !p.Optional }); len(optional) > 0 {
		words += "    # also " + strings.Join(names.Of(optional, func(p interp.Param) string { return p.Name + "=" + names.Shell(p.Default) }), " ")
	}
	d.try("run", words)
}

func (d description) setting(e interp.Entry) {
	d.head(e.Name+" = "+names.Short(e.Value), e.Title)
	other := cmp.Or(e.Value, e.Params[0].Sample)
	if i := slices.IndexFunc(e.Params[0].Options, func(option string) bool { return option != e.Value }); i >= 0 {
		other = e.Params[0].Options[i]
	}
	d.try("run", "--set "+e.Name+"="+names.Shell(other))
}

func (d description) input(e interp.Entry) {
	d.head(e.Name+": "+e.Type, e.Title)
	if e.Value != "" {
		d.Line("      ", d.Paint(terminal.Faint, "now "+names.Short(e.Value)))
	} else if !e.Params[0].Optional {
		d.try("run", "--set "+e.Name+"="+names.Shell(e.Params[0].Sample))
	}
}

func (d description) record(e interp.Entry) {
	d.head(e.Name, "")
	var rows [][]string
	for _, p := range e.Params {
		t := p.Type
		if i := slices.IndexFunc(d.entries, func(e interp.Entry) bool { return e.Kind == "words" && e.Name == t }); i >= 0 {
			t = names.Short(d.entries[i].Value)
		}
		if p.Optional {
			t += " = " + cmp.Or(names.Short(p.Default), "none")
		}
		rows = append(rows, []string{p.Name, render.Clean(t), d.Paint(terminal.Faint, p.Title)})
	}
	d.Columns("      ", rows)
}
