package ide

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"rulesrun/internal/diag"
)

var (
	// cellsPattern finds a line with a tab between cells, and not merely before them.
	cellsPattern = regexp.MustCompile(`(?m)^.*\S.*\t.*\S`)
	// gridPattern finds a top row that could head a grid: a corner that is no number, and two cells more.
	gridPattern = regexp.MustCompile(`\A\n*[^\d\t\n]*\t.*\t`)
	// wrappedPattern finds a cell of several lines, which a spreadsheet puts in quotes.
	wrappedPattern = regexp.MustCompile(`(?m)(^|\t)"((?:[^"\t\n]|"")+(?:\n(?:[^"\t\n]|"")*)+)"(\t|$)`)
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
		name := "pasted"
		for n := 2; strings.Contains(text, name); n++ {
			name = fmt.Sprint("pasted_", n)
		}
		made = TableOf(ctx, name, made)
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
	for { // a match takes the tab that its neighbour needs
		at := wrappedPattern.FindStringSubmatchIndex(cells)
		if at == nil {
			return cells
		}
		cell := strings.Join(strings.Fields(strings.ReplaceAll(cells[at[4]:at[5]], `""`, `"`)), " ")
		cells = cells[:at[3]] + cell + cells[at[6]:]
	}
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

const gridHead = "(row: 0.., column: 0..) on row across column"

// heads are the first lines that a pasted table may need, the likeliest first.
var heads = []string{
	" on d6", " on 2d6", " on d10", " on d100", " on d20", " on d8", " on d12", " on 3d6", " on d4", " on d3",
	gridHead, "(value: 0..) on value", "(name: text) on name",
}

// TableOf makes a table of some rows. Its first line is the one that the checker finds least wrong with.
func TableOf(ctx context.Context, name, rows string) string {
	const file = "pasted.rules"
	best, least := rows, -1
	for _, head := range heads {
		if head == gridHead && !gridPattern.MatchString(rows) {
			continue
		}
		table := "table " + name + head + "\n" + strings.Trim(rows, "\n") + "\nend\n"
		tried, err := Analyse(ctx, Request{Name: file, Text: table})
		if err != nil {
			break
		}
		faults := 0
		for _, d := range tried.found {
			faults++
			if d.Severity == diag.Error {
				faults++
			}
		}
		if least < 0 || faults < least {
			best, least = table, faults
		}
		if faults == 0 {
			break
		}
	}
	if laid, err := Format(file, best); err == nil {
		return laid
	}
	return best
}
