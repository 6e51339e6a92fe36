package syntax

import (
	"strings"

	"github.com/clipperhouse/displaywidth"
)

// A printed is one physical line of a formatted file. The zero printed is a blank line.
type printed struct {
	depth   int
	text    string
	comment string // the one that ends it
	joined  bool   // no blank line may follow

	amountEnd, labelEnd int // where in text those parts of a modifier end; 0 for any other line
}

// A page is some printed lines.
type page []printed

// A column is the width to which texts are padded so that what follows them lines up.
type column int

// widestColumn keeps one very long text from padding out all its neighbours.
const widestColumn = 120

func (c *column) fit(text string) {
	if width := displaywidth.String(text); width <= widestColumn {
		*c = max(*c, column(width))
	}
}

func (c column) pad(text string) string {
	return text + strings.Repeat(" ", max(0, int(c)-displaywidth.String(text)))
}

func (p printed) indented() string { return strings.Repeat("  ", p.depth) + p.text }

// alignModifiers lines up the labels of a list of modifiers, and the conditions after them.
func (p page) alignModifiers() {
	var amounts, labels column
	for _, l := range p {
		amounts.fit(l.text[:l.amountEnd])
		labels.fit(l.text[l.amountEnd:l.labelEnd])
	}
	for i, l := range p {
		if l.labelEnd == 0 {
			continue
		}
		label, condition := l.text[l.amountEnd:l.labelEnd], l.text[l.labelEnd:]
		if condition != "" {
			label = labels.pad(label) + " "
		}
		p[i].text = amounts.pad(l.text[:l.amountEnd]) + label + condition
	}
}

// String writes the lines out, lining up the comments that end neighbouring ones.
func (p page) String() string {
	var out strings.Builder
	for len(p) > 0 {
		var code column
		run := 0
		for ; run < len(p); run++ {
			before, commented := p[run].beforeComment()
			if !commented {
				break
			}
			code.fit(before)
		}
		run = max(run, 1)
		for _, l := range p[:run] {
			if l.comment == "" {
				out.WriteString(l.indented() + "\n")
			} else {
				out.WriteString(code.pad(l.indented()) + "  " + l.comment + "\n")
			}
		}
		p = p[run:]
	}
	return out.String()
}

// beforeComment returns a line up to the two spaces before the comment that ends it, if one does.
// A line that has been commented out may have one too, which its neighbours should stay in line with.
func (p printed) beforeComment() (string, bool) {
	if !strings.HasPrefix(p.text, "#") {
		return p.indented(), p.comment != ""
	}
	var commented bool
	p.text, _, commented = strings.Cut(p.text, "  #")
	return p.indented(), commented
}
