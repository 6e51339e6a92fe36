package scenario

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

// checkFit reports, in one message, that the sheet lacks columns that the rules need.
func (s *roster) checkFit() {
	lacking := s.spellAll(func(l *layout) []slot { return l.lacking(l.own()) })
	if len(lacking) == 0 && s.Grid.Recognised {
		return
	}
	at := s.Grid.File.Line(1)
	if len(s.Grid.Header) > 0 {
		at = s.Grid.RowSpan(s.Grid.Header)
	}
	if !s.Grid.Recognised && (len(s.Rows) == 0 || slices.ContainsFunc(s.Grid.Header.Texts(), isNumber)) {
		s.diags.Add(diag.MissingHeader.Errorf(s.Grid.File.Line(1),
			"no row near the top of this file names the fields of %s", s.kinds())).
			Hintf("Add a row of headings: %s", strings.Join(s.layouts[0].own().kind.FieldNames(), ","))
		return
	}
	d := s.diags.Add(diag.MissingField.Errorf(at, "there is no column for %s", names.Some(lacking, "or")))
	if len(lacking) == 0 {
		d.Message = "none of these headings is a field of " + s.kinds()
	}
	spare := false
	for i, heading := range s.Grid.Header {
		spare = spare || heading.Text != "" && len(s.filled[i]) == 0
	}
	g := guess(s.layouts, s.block, s.Grid.Header, s.Rows)
	if !spare && len(g.Lacking) == len(lacking) {
		d.Hintf("Add one, or give the field a default in the rules.")
		return
	}
	for _, word := range slices.Backward(s.words) {
		g.Words = slices.Insert(g.Words, 0, WordGuess{Cell: word.key.text, Meaning: strings.Join(word.texts(), ", ")})
	}
	sheet := ""
	if s.sheet != nil {
		sheet = s.sheet.text
	}
	d.Paste = strings.TrimSuffix(g.Block(s.list, s.from.text, sheet), "\n")
	where := "put it in the scenario, in place of what it has for " + s.list
	if s.whole || s.from.span.File == nil || s.from.span.File.Origin == source.Typed {
		where = "save it as a scenario, in a file whose name ends in .yaml"
	}
	d.Hintf("Say which heading fills which field. This is guessed from the cells; check it, and %s:", where)
}

func isNumber(text string) bool { return holds(value.Number, text) }

// Block writes a guess as a scenario would have it, for some list and file. Sheet may be empty.
func (g *Guess) Block(list, from, sheet string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s:\n  from: %s\n", list, yamlText(from))
	if sheet != "" {
		fmt.Fprintf(&text, "  sheet: %s\n", yamlText(sheet))
	}
	if lines := g.columnLines(); len(lines) > 0 {
		text.WriteString("  columns:\n    " + strings.Join(lines, "\n    ") + "\n")
	}
	if lines := g.wordLines(); len(lines) > 0 {
		text.WriteString("  words:\n    " + strings.Join(lines, "\n    ") + "\n")
	}
	return text.String()
}

func (g *Guess) columnLines() (lines []string) {
	seen := map[string]bool{"": true}
	for _, c := range g.Columns {
		fields := strings.Join(c.Fields, ", ")
		if fields == "" {
			fields = ignore
		}
		if !c.ByName && !seen[headingKey(c.Heading)] {
			lines = append(lines, yamlText(c.Heading)+": "+fields)
		}
		seen[headingKey(c.Heading)] = true
	}
	if len(g.Lacking) > 0 {
		lines = append(lines, "# Still needed: a column for "+names.Some(g.Lacking, "and")+".")
	}
	return lines
}

// wordLines has one line for each cell, since parts may each have their own word for it.
func (g *Guess) wordLines() (lines []string) {
	var order []string
	byCell := map[string]*WordGuess{}
	for _, w := range g.Words {
		key := names.Loose(w.Cell)
		if first := byCell[key]; first != nil {
			first.Meaning += ", " + w.Meaning
			continue
		}
		byCell[key] = &w
		order = append(order, key)
	}
	for _, key := range order {
		w := byCell[key]
		line := yamlText(w.Cell) + ": " + w.Meaning
		if len(w.Others) > 0 {
			line += "  # or " + names.Some(w.Others, "or")
		}
		lines = append(lines, line)
	}
	return lines
}

var plainPattern = pattern.New(`^[\pL\pN]([\pL\pN_ ./\\()'-]*[\pL\pN.)])?$`)

// yamlText quotes text unless it reads the same without.
func yamlText(text string) string {
	if plainPattern.MatchString(text) && !strings.EqualFold(text, "null") {
		return text
	}
	return strconv.Quote(text)
}
