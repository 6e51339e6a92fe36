package render

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"rulesrun/interp"
)

// A Form asks for the values of a rule.
type Form struct {
	Name  string `json:"name"`
	Kind  string `json:"kind"`
	Title string `json:"title"`
	// Part is the part of the game that it is from, if there are several.
	Part string `json:"part"`
	Help string `json:"help"`
	// Titled says that it is meant for players, and is not just a helper.
	Titled bool `json:"titled"`
	// Valued says that it gives a value, and so has odds.
	Valued bool    `json:"valued"`
	Fields []Field `json:"fields"`
}

// A Field asks for one value.
type Field struct {
	Name  string       `json:"name"`
	Label string       `json:"label"`
	Input interp.Input `json:"input"`
	List  bool         `json:"list"`
	// Words are those to choose from. Records names the kind of record, whose members are listed apart.
	Words   []string `json:"words,omitempty"`
	Records string   `json:"records,omitempty"`
	// Value is what it starts with. If it is Optional that is its default, and need not be sent.
	Value    string `json:"value"`
	Optional bool   `json:"optional"`
	Hint     string `json:"hint,omitempty"`
	// Sweep is the first and the last of some values to weigh it over, if it can be swept.
	Sweep []string `json:"sweep,omitempty"`
}

// LayOutForm makes the form of a rule or a question.
func LayOutForm(e interp.Entry) Form {
	part, short := splitPart(e.Name)
	return Form{
		Name: e.Name, Kind: e.Kind, Title: cmp.Or(e.Title, labelOf(short)), Part: part, Help: e.Help,
		Titled: e.Title != "" || e.Kind != "formula" && e.Kind != "procedure",
		Valued: e.Type != "", Fields: each(e.Params, layOutField),
	}
}

// LayOutSetting makes the field of a setting.
func LayOutSetting(e interp.Entry) Field {
	p := e.Params[0]
	p.Title, p.Default, p.Optional = e.Title, e.Value, true
	f := layOutField(p)
	if part, _ := splitPart(e.Name); part != "" && e.Title != "" {
		f.Label = labelOf(part) + ": " + f.Label
	}
	return f
}

func splitPart(name string) (part, short string) {
	dot := strings.LastIndex(name, ".")
	return name[:max(dot, 0)], name[dot+1:]
}

// labelOf turns a name such as hit_points into "Hit points".
func labelOf(name string) string {
	letters := []rune(strings.ReplaceAll(name, "_", " "))
	first := min(1, len(letters))
	return strings.ToUpper(string(letters[:first])) + string(letters[first:])
}

func layOutField(p interp.Param) Field {
	f := Field{
		Name: p.Name, Label: cmp.Or(p.Title, labelOf(p.Name)), Input: p.Input(), List: p.List,
		Value: p.Default, Optional: p.Optional,
	}
	if !p.Optional && !p.List && f.Input != interp.TextInput {
		f.Value = p.Sample
	}
	switch f.Input {
	case interp.YesNoInput:
		f.Words = p.Options
		f.Sweep = []string{"no", "yes"}
	case interp.WordInput:
		f.Words = p.Options
		f.Sweep = []string{p.Options[0], p.Options[len(p.Options)-1]}
	case interp.RecordInput:
		f.Records = p.Kind()
		if !p.Optional && len(p.Options) == 0 {
			f.Value = ""
		}
	case interp.NumberInput:
		f.Hint = boundsInWords(p.Bounds())
		f.Sweep = sweepAround(f.Value, p)
	}
	// A rule's g tells a player nothing, but the name of its type may.
	if p.Title == "" && len(p.Name) == 1 && (f.Input == interp.RecordInput || f.Input == interp.WordInput) {
		_, kind := splitPart(p.Kind())
		f.Label = labelOf(kind) + " (" + p.Name + ")"
	}
	if p.List {
		f.Sweep = nil
	}
	if p.List && f.Words == nil && f.Records == "" {
		f.Hint = "several, with commas between"
	}
	return f
}

func boundsInWords(least, most int64) string {
	switch {
	case least > math.MinInt64 && most < math.MaxInt64:
		return fmt.Sprintf("%d to %d", least, most)
	case least > math.MinInt64:
		return fmt.Sprintf("%d or more", least)
	case most < math.MaxInt64:
		return fmt.Sprintf("%d or less", most)
	}
	return ""
}

// sweepAround suggests a short run of whole numbers about a value, which does not go below 0 unless the value does.
func sweepAround(text string, p interp.Param) []string {
	const below, length = 2, 6
	least, most := p.Bounds()
	middle, _ := strconv.ParseInt(text, 10, 32) // anything else is taken as 0
	from := max(middle-below, least, min(middle, 0))
	to := min(from+length-1, most)
	return []string{strconv.FormatInt(min(from, to), 10), strconv.FormatInt(to, 10)}
}
