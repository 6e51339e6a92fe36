package lsp

import (
	"strings"

	"rulesrun/internal/ide"
)

// A text is a file as an editor holds it, but with "\n" for its line ends, which moves no position.
type text struct {
	lines string
	crlf  bool
}

func textOf(raw string) text {
	lines := strings.ReplaceAll(raw, "\r\n", "\n")
	return text{strings.ReplaceAll(lines, "\r", "\n"), len(lines) < len(raw)}
}

// changed returns the text after a change.
func (t text) changed(c change) text {
	put := textOf(c.Text)
	if c.Range == nil {
		return put
	}
	positions := ide.NewPositions(t.lines)
	start, end := offsetIn(positions, c.Range.Start), offsetIn(positions, c.Range.End)
	return text{t.lines[:min(start, end)] + put.lines + t.lines[max(start, end):], t.crlf || put.crlf}
}

func offsetIn(positions *ide.Positions, at position) int {
	return positions.Offset(int(at.Line), int(at.Character))
}

// A ruler converts between positions in an editor's text and offsets in that text as the language read it.
//
// Reading drops a byte-order mark or a Markdown fence from the start, and takes a few more characters for
// line ends than editors do. Each of those is one unit, like "\n", so in units the two differ only by a shift.
type ruler struct {
	held, read *ide.Positions
	shift      int
	crlf       bool
}

func newRuler(held text, read string) ruler {
	r := ruler{read: ide.NewPositions(read), crlf: held.crlf}
	r.held = r.read
	if held.lines == read {
		return r
	}
	r.held = ide.NewPositions(held.lines)
	plain := strings.NewReplacer("\u2028", "\n", "\u2029", "\n", "\u0085", "\n").Replace(held.lines)
	body := strings.TrimLeft(read, " \t\n")
	if at := strings.Index(plain, body); at >= 0 {
		r.shift = ide.NewPositions(plain).ToUTF16(at) - (len(read) - len(body))
	}
	return r
}

func (r ruler) position(offset int) position {
	line, column := r.held.LineColumn(r.held.FromUTF16(r.read.ToUTF16(offset) + r.shift))
	return position{uint32(line), uint32(column)}
}

func (r ruler) offset(at position) int {
	return r.read.FromUTF16(r.held.ToUTF16(offsetIn(r.held, at)) - r.shift)
}

func (r ruler) span(of ide.Range) span { return span{r.position(of.Start), r.position(of.End)} }

// edit returns an edit whose lines end as the file's do.
func (r ruler) edit(of ide.Range, put string) textEdit {
	if r.crlf {
		put = strings.ReplaceAll(put, "\n", "\r\n")
	}
	return textEdit{r.span(of), put}
}
