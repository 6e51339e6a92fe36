package rewrite

import (
	"slices"
	"strconv"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/source"
	"rulesrun/internal/worksheet"
	"rulesrun/lang/internal/layers"
	"rulesrun/lang/internal/syntax"
)

func (w Writer) settingAttempts(setting *worksheet.Setting, edit worksheet.Edit) ([]worksheet.Attempt, error) {
	if edit.Action == worksheet.PutBack {
		if setting.Base == nil {
			return nil, gone()
		}
		edit.Typed = setting.Base.Value
	}
	written, value, err := setting.Read(edit.Typed)
	if err != nil {
		return nil, err
	}
	holds := func(s *worksheet.Sheet) bool {
		now := s.Setting(setting.Name)
		return now != nil && now.Value == value
	}
	def := w.Rules.Top(layers.Values, setting.Name)
	own := w.own(def)
	var attempts []worksheet.Attempt
	if len(own) == 1 && own[0].Mode == syntax.Reset && setting.Base != nil && setting.Base.Value == value {
		unset := worksheet.Attempt{File: w.file(), Text: removed(own[0], ""), Holds: holds}
		if edit.Action == worksheet.PutBack {
			unset.Holds = func(*worksheet.Sheet) bool { return true } // it may be worked out from one that has changed
		}
		attempts = append(attempts, unset)
	}
	if value == setting.Value {
		return append(attempts, worksheet.Attempt{File: w.file(), Text: w.file().Text, Holds: holds}), nil
	}
	attempts = append(attempts, worksheet.Attempt{File: w.file(), Text: w.set(def, own, written), Holds: holds})

	// A `set` beats the sample of a base, but not this file's own, nor a scenario that was chosen.
	given := setting.Given
	switch {
	case given.File == nil:
	case given.File.Origin == source.Disk:
		var change splices
		change.replace(given, inScenario(setting, written, value))
		text := change.apply(given.File.Text)
		attempts = append(attempts, worksheet.Attempt{File: given.File, Text: text, Holds: holds})
	case w.Rules.Main.Sample != nil:
		return nil, diag.CannotSet.Problem("this setting is given by the built-in armies that this file names").
			Hintf("Take out this file's `sample` line, or use a copy of those armies.")
	}
	return attempts, nil
}

// set returns the main file with a value for a setting: where it has one already, or else beside its other `set`s.
func (w Writer) set(def *layers.Def, own []*syntax.Decl, written string) string {
	var change splices
	text, line := w.file().Text, "set "+def.Name.Text+" = "+written
	if len(own) > 0 {
		change.replace(own[len(own)-1].Value.Span(), written)
		return change.apply(text)
	}
	for _, d := range slices.Backward(w.Rules.Main.Decls) {
		if d.Mode == syntax.Reset {
			change.insert(lines(d.Span).End, "\n"+line)
			return change.apply(text)
		}
	}
	return appended(text, line)
}

// inScenario writes a value in the manner of the scenario that gives it.
func inScenario(setting *worksheet.Setting, written, value string) string {
	json := strings.HasSuffix(strings.ToLower(setting.Given.File.Name), ".json")
	_, notNumber := strconv.ParseFloat(value, 64)
	switch {
	case json && setting.YesNo:
		return strconv.FormatBool(value == "yes")
	case strings.HasPrefix(written, `"`), json && notNumber != nil && !strings.HasPrefix(written, "["):
		return strconv.Quote(value)
	}
	return written
}
