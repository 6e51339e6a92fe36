package web

import (
	"path/filepath"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ide"
)

type textRange struct {
	From int `json:"from"`
	To   int `json:"to"`
}

func rangeIn(positions *ide.Positions, r ide.Range) textRange {
	return textRange{positions.ToUTF16(r.Start), positions.ToUTF16(r.End)}
}

// lineIn returns the number of an offset's line, from 1.
func lineIn(positions *ide.Positions, offset int) int {
	line, _ := positions.LineColumn(offset)
	return line + 1
}

// A textIndex converts places in any file, and indexes each file only once.
type textIndex map[string]*ide.Positions

func (x textIndex) of(p ide.Place) *ide.Positions {
	if x[p.File] == nil {
		x[p.File] = ide.NewPositions(p.Text)
	}
	return x[p.File]
}

type textPlace struct {
	textRange
	File string `json:"file"`
	Line int    `json:"line"`
	// Excerpt is the start of that line.
	Excerpt string `json:"excerpt"`
}

func (x textIndex) place(p ide.Place) textPlace {
	const longest = 160 // units
	positions := x.of(p)
	line := lineIn(positions, p.Start)
	excerpt := strings.TrimSpace(p.Text[positions.Offset(line-1, 0):positions.Offset(line-1, longest)])
	return textPlace{rangeIn(positions, p.Range), filepath.ToSlash(p.File), line, excerpt}
}

type textEdit struct {
	textRange
	File string `json:"file"`
	// Old is what is there, so that the page can tell if the file has changed since.
	Old    string `json:"old"`
	Insert string `json:"insert"`
}

func (x textIndex) edit(e ide.Edit) textEdit {
	return textEdit{rangeIn(x.of(e.Place), e.Range), filepath.ToSlash(e.File), e.Text[e.Start:e.End], e.NewText}
}

// A textMark is a mistake or a warning.
type textMark struct {
	textRange
	Line      int           `json:"line"`
	Severity  diag.Severity `json:"severity"`
	Message   string        `json:"message"`
	Hint      string        `json:"hint"`
	Elsewhere *textPlace    `json:"elsewhere,omitempty"`
	Fix       *textEdit     `json:"fix,omitempty"`
}

func (d draft) marks(list []ide.Diagnostic) []textMark {
	index := textIndex{}
	return converted(list, func(found ide.Diagnostic) textMark {
		mark := textMark{
			textRange: rangeIn(d.positions, found.Range), Line: lineIn(d.positions, found.Start),
			Severity: found.Severity, Message: found.Message, Hint: found.Hint,
		}
		if found.Elsewhere != nil {
			mark.Elsewhere = new(index.place(*found.Elsewhere))
		}
		if found.Fix != nil {
			mark.Fix = new(index.edit(*found.Fix))
		}
		return mark
	})
}

// converted never returns nil, which the page would get as null.
func converted[From, To any](list []From, convert func(From) To) []To {
	made := make([]To, len(list))
	for i, item := range list {
		made[i] = convert(item)
	}
	return made
}
