package xlsx

import (
	"math"
	"strconv"
	"strings"

	"rulesrun/internal/limit"
)

// Read returns every sheet of a workbook.
func Read(data []byte) ([]Sheet, error) {
	b, err := openBook(data)
	if err != nil {
		return nil, err
	}
	if !b.withinLimit() {
		return nil, errUnpacked()
	}
	r := &reader{book: b, left: fullRoom()}
	if err := r.readTexts(); err != nil {
		return nil, err
	}
	sheets := make([]Sheet, len(b.tabs))
	for i, tab := range b.tabs {
		if sheets[i], err = r.sheet(tab); err != nil {
			return nil, err
		}
	}
	return sheets, nil
}

// withinLimit adds up the parts that hold cells, so that too many are refused before any is read.
func (b *book) withinLimit() bool {
	total := b.unpacked
	for _, l := range b.links {
		if file := b.files[l.part]; file != nil && (l.kind == "worksheet" || l.kind == "sharedStrings") {
			total += min(file.UncompressedSize64, limit.Unpacked)
		}
	}
	return total <= limit.Unpacked
}

type reader struct {
	*book
	texts []string // which cells give by number
	left  room
}

func (r *reader) readTexts() error {
	part := linked(r.links, "sharedStrings")
	if part == "" {
		return nil
	}
	var text richText
	return r.walk(part, func(t *tag) error {
		text.see(t)
		if t.ends("si") {
			r.texts = append(r.texts, text.take())
		}
		return nil
	})
}

// richText gathers a text from its runs, each of which has a font of its own.
type richText struct {
	runs     []byte
	phonetic bool // within a guide to saying it
}

func (r *richText) see(t *tag) {
	if t.name == "rPh" {
		r.phonetic = !t.closes
	} else if t.ends("t") && !r.phonetic {
		r.runs = append(r.runs, t.text...)
	}
}

func (r *richText) take() string {
	text := plainText(string(r.runs))
	r.runs = r.runs[:0]
	return text
}

// plainText reads the _x000D_ by which a workbook spells what XML cannot, and makes every line end "\n".
func plainText(text string) string {
	var out strings.Builder
	for i := strings.Index(text, "_x"); i >= 0; i = strings.Index(text, "_x") {
		out.WriteString(text[:i])
		if letter, ok := spelt(text[i:]); ok {
			out.WriteRune(letter)
			text = text[i+speltSize:]
		} else {
			out.WriteByte('_')
			text = text[i+1:]
		}
	}
	text = strings.ReplaceAll(out.String()+text, "\r\n", "\n")
	return strings.ReplaceAll(text, "\r", "\n")
}

const speltSize = len("_x000D_")

// spelt returns the letter that the start of a text spells, if it does.
func spelt(text string) (rune, bool) {
	if len(text) < speltSize || !strings.HasPrefix(text, "_x") || text[speltSize-1] != '_' {
		return 0, false
	}
	code, err := strconv.ParseUint(text[2:speltSize-1], 16, 16)
	return rune(code), err == nil
}

func (r *reader) sheet(tab tab) (Sheet, error) {
	sheet := Sheet{Name: tab.name, Hidden: tab.hidden}
	data, err := r.part(tab.part)
	if err != nil {
		return sheet, err
	}
	found, err := scanSheet(data, func(stored *storedRow) error {
		row, err := r.row(stored)
		if len(row.Cells) > 0 {
			sheet.Rows = append(sheet.Rows, row)
		}
		return err
	})
	if err != nil {
		return sheet, err
	}
	sheet.Merged = found.merged
	return sheet, r.left.take(1+len(sheet.Merged), len(sheet.Name))
}

func (r *reader) row(stored *storedRow) (Row, error) {
	row := Row{Number: stored.number}
	for _, c := range stored.cells {
		cell, err := r.cell(c)
		if err != nil {
			return row, err
		}
		if cell.Text == "" {
			continue
		}
		gap := c.column - len(row.Cells)
		if err := r.left.take(gap+1, len(cell.Text)); err != nil {
			return row, err
		}
		row.Cells = append(row.Cells, make([]Cell, gap)...)
		row.Cells = append(row.Cells, cell)
	}
	return row, nil
}

func (r *reader) cell(c storedCell) (Cell, error) {
	value := strings.TrimSpace(c.value)
	switch {
	case c.formula.end > 0 && value == "" && !(c.kind == "str" && c.saved): // a formula may give empty text
		return Cell{Unsaved, "=" + plainText(c.source)}, nil
	case value == "":
		return Cell{}, nil
	case c.kind == "str", c.kind == "inlineStr":
		return Cell{Text, c.value}, nil
	case c.kind == "s":
		i, err := strconv.Atoi(value)
		if err != nil || i < 0 || i >= len(r.texts) {
			return Cell{}, errDamaged
		}
		return Cell{Text, r.texts[i]}, nil
	case c.kind == "b" && (value == "0" || value == "false"):
		return Cell{Truth, "FALSE"}, nil
	case c.kind == "b":
		return Cell{Truth, "TRUE"}, nil
	case c.kind == "e":
		return Cell{Failed, value}, nil
	case c.kind == "d":
		return Cell{Date, value}, nil
	}
	n, err := strconv.ParseFloat(value, 64)
	if err != nil || math.IsNaN(n) || math.IsInf(100*n, 0) {
		return Cell{Failed, "#NUM!"}, nil
	}
	return r.number(n, r.formatOf(c.style)), nil
}
