package ide

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
	"rulesrun/internal/starter"
)

var (
	// cellsPattern finds a line with a tab between cells, and not merely before them.
	cellsPattern = pattern.New(`(?m)^.*\S.*\t.*\S`)
	// wrappedPattern finds a cell of several lines, which a spreadsheet puts in quotes.
	wrappedPattern = pattern.New(`(?m)(^|\t)"((?:[^"\t\n]|"")+(?:\n(?:[^"\t\n]|"")*)+)"(\t|$)`)
)

// Pasted returns the edit that makes rules of cells that have just been pasted from a spreadsheet or a word
// processor, or nil if none is needed. Each row is put on one line, and rows that are in no table are given one.
func (a *Analysis) Pasted(ctx context.Context, at Range) *Edit {
	text := a.Text()
	at.End = max(at.Start, at.End)
	pasted := text[at.Start:at.End]
	if len(cellsPattern.FindAllString(pasted, 2)) < 2 {
		return nil
	}
	made := unwrapped(pasted)
	if a.isAstray(at) {
		title := "Pasted"
		for n := 2; strings.Contains(text, names.FromHeading(title)); n++ {
			title = fmt.Sprint("Pasted ", n)
		}
		made = a.tableOf(ctx, title, made)
		if at.Start > 0 && text[at.Start-1] != '\n' {
			made = "\n" + made
		}
	}
	if made == pasted {
		return nil
	}
	return &Edit{Place{Range: at, File: a.request.Name, Text: text}, made}
}

func unwrapped(cells string) string {
	join := func(match string) string {
		parts := wrappedPattern.FindStringSubmatch(match)
		return parts[1] + strings.Join(strings.Fields(strings.ReplaceAll(parts[2], `""`, `"`)), " ") + parts[3]
	}
	// It takes two passes, since a match has the tab that its neighbour needs.
	return wrappedPattern.ReplaceAllStringFunc(wrappedPattern.ReplaceAllStringFunc(cells, join), join)
}

// isAstray reports whether a range has a mistake, and nothing in it was read as a row or declares anything.
func (a *Analysis) isAstray(at Range) bool {
	read := func(t Token) bool {
		return at.Start <= t.Start && t.End <= at.End && (t.Declares || t.Kind == Key || t.Kind == Cell || t.Kind == Heading)
	}
	wrong := func(d *diag.Diagnostic) bool {
		return d.Severity == diag.Error && a.isHere(d.Span) && at.holds(d.Span.Start)
	}
	return slices.ContainsFunc(a.found, wrong) && !slices.ContainsFunc(a.Tokens(), read)
}

// tableOf makes a table of some rows as a first file would have it, or returns them if it cannot.
func (a *Analysis) tableOf(ctx context.Context, title, rows string) string {
	plain, err := starter.NewPlain(title, a.request.library())
	if err != nil {
		return rows
	}
	reading, err := plain.Table(ctx, rows, "")
	if err != nil {
		return rows
	}
	_, table, _ := strings.Cut(reading.Files[0].Text, "\n\n") // the file's header goes
	return table
}
