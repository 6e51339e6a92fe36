package scenario

import (
	"cmp"
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/internal/xlsx"
	"rulesrun/internal/yamledit"
)

// A Choice is what has been settled of how a spreadsheet is to fill a table. The rest is guessed.
type Choice struct {
	Table string `json:"table"`
	File  string `json:"file"`
	Sheet string `json:"sheet"`
	// Columns has the fields that some headings fill.
	Columns map[string][]string `json:"columns"`
	// Words has the meanings of some words, by their keys.
	Words map[string]string `json:"words"`
	// KeepParents has the sheet's parents looked up in the scenario's lists, which it would otherwise replace.
	KeepParents bool `json:"keep_parents"`
}

// A Match is how a spreadsheet would fill a table.
type Match struct {
	Sheets  []string        `json:"sheets,omitempty"`
	Sheet   string          `json:"sheet"`
	Rows    int             `json:"rows"`
	Columns []MatchedColumn `json:"columns,omitempty"`
	Words   []MatchedWord   `json:"words,omitempty"`
	// Fields are all that a column could fill, and Lacking those that still need one.
	Fields  []string `json:"fields,omitempty"`
	Lacking []string `json:"lacking,omitempty"`
	// Parents are the titles of the scenario's lists that the sheet could make.
	Parents []string `json:"parents,omitempty"`

	table   *Table
	parents []*Table
	guess   *Guess
}

// A MatchedColumn is a heading, with a few of the cells under it.
type MatchedColumn struct {
	Heading string   `json:"heading"`
	Cells   []string `json:"cells,omitempty"`
	Fields  []string `json:"fields,omitempty"`
}

// A MatchedWord is a cell that is none of its field's words.
type MatchedWord struct {
	Key     string   `json:"key"`
	Cell    string   `json:"cell"`
	Heading string   `json:"heading"`
	Meaning string   `json:"meaning"`
	Options []string `json:"options"`
}

// Match fits a spreadsheet to a table. If the table already reads it, that is where the guessing starts.
func (o *Outline) Match(c Choice) (*Match, error) {
	t, err := o.table(c.Table)
	if err != nil {
		return nil, err
	}
	m := &Match{table: t, Sheets: o.sheetNames(c.File)}
	b := o.chosenBlock(t, c)
	s := o.peek(b, t.kinds())
	if s == nil && b.sheet == nil && len(m.Sheets) > 1 { // several could be meant
		b.sheet = textNode(m.Sheets[0])
		s = o.peek(b, t.kinds())
	}
	if s == nil {
		return nil, *o.b.diags
	}
	for _, l := range s.layouts {
		l.match(s.Grid.Header.Texts(), b)
		for _, at := range l.levels {
			at.listed = at.listed && c.KeepParents
		}
	}
	m.Sheet, m.Rows = s.Grid.Sheet, len(s.Rows)
	m.guess = guess(s.layouts, b, s.Grid.Header, s.Rows)
	m.Fields, m.Lacking = s.spellAll((*layout).slots), m.guess.Lacking
	const shown = 3
	for i, column := range m.guess.Columns {
		if texts := s.textsOf(i); column.Heading != "" {
			m.Columns = append(m.Columns, MatchedColumn{column.Heading, texts[:min(len(texts), shown)], column.Fields})
		}
	}
	m.matchWords(s, c)
	for _, other := range o.Tables {
		if other != t && other.node != nil && slices.ContainsFunc(other.kinds(), s.makes) {
			m.parents = append(m.parents, other)
			m.Parents = append(m.Parents, other.Title)
		}
	}
	return m, nil
}

// makes reports whether the sheet names parents of some kind.
func (s *roster) makes(kind *value.Record) bool {
	return slices.ContainsFunc(s.layouts, func(l *layout) bool {
		return slices.ContainsFunc(l.levels[1:], func(at *level) bool { return at.kind == kind && at.reached() })
	})
}

func textNode(text string) *node { return &node{shape: scalar, text: text} }

// sheetNames lists the sheets in view that have something on them. A file that cannot be read has none.
func (o *Outline) sheetNames(name string) (found []string) {
	file, err := o.b.files.Open(nil, name, source.Roster)
	if err != nil || !source.IsWorkbook(name) {
		return nil
	}
	sheets, _ := xlsx.FromTranscript(file.Text)
	for _, sheet := range sheets {
		if !sheet.Hidden && len(sheet.Rows) > 0 {
			found = append(found, sheet.Name)
		}
	}
	return found
}

func (o *Outline) chosenBlock(t *Table, c Choice) *block {
	b := &block{}
	if t.From != "" && t.From == c.File && (c.Sheet == "" || c.Sheet == t.Sheet) {
		b = cmp.Or(o.b.block(t.node), b)
	}
	if b.from = textNode(c.File); c.Sheet != "" {
		b.sheet = textNode(c.Sheet)
	}
	if b.byHeading == nil {
		b.byHeading = map[string]*term{}
	}
	for heading, fields := range c.Columns {
		chosen := &term{key: textNode(heading)} // with no fields, it fills none
		for _, field := range fields {
			chosen.values = append(chosen.values, textNode(field))
		}
		b.byHeading[headingKey(heading)] = chosen
	}
	return b
}

// mostWords bounds the words that are asked about in one column, which may be the wrong column altogether.
const mostWords = 40

// matchWords puts what has been chosen, or what the scenario already says, in the place of the guessed words.
func (m *Match) matchWords(s *roster, c Choice) {
	m.guess.Words = nil
	for _, l := range s.layouts {
		for _, one := range l.filled() {
			t := one.field.Type
			if t.Kind != value.WordKind {
				continue
			}
			texts := s.textsOf(one.column())
			for _, text := range texts[:min(len(texts), mostWords)] {
				served := func(w MatchedWord) bool {
					return names.Loose(w.Cell) == names.Loose(text) && holds(t, w.Meaning)
				}
				heading := s.Grid.Header[one.column()].Text
				if holds(t, text) || text == heading || slices.ContainsFunc(m.Words, served) {
					continue
				}
				w := MatchedWord{Key: t.Words.Name + " " + text, Cell: text, Heading: heading, Options: t.Words.Words}
				told, _ := s.meaning(text, t)
				w.Meaning = cmp.Or(c.Words[w.Key], told, guessWord(text, t.Words, texts).Meaning)
				if word, ok := t.Words.Find(w.Meaning); ok {
					w.Meaning = t.Words.Words[word.N]
					m.Words = append(m.Words, w)
					m.guess.Words = append(m.guess.Words, WordGuess{Cell: text, Meaning: w.Meaning})
				}
			}
		}
	}
	for _, word := range s.words {
		asked := func(w MatchedWord) bool { return names.Loose(w.Cell) == names.Loose(word.key.text) }
		for _, meant := range word.texts() {
			if !slices.ContainsFunc(m.Words, asked) {
				m.guess.Words = append(m.guess.Words, WordGuess{Cell: word.key.text, Meaning: meant})
			}
		}
	}
}

// Accept works out the change to the scenario that has a table read a spreadsheet.
func (o *Outline) Accept(c Choice) (Rewrite, error) {
	m, err := o.Match(c)
	if err != nil {
		return Rewrite{}, err
	}
	sheet := ""
	if len(m.Sheets) > 1 || !slices.Contains(m.Sheets, m.Sheet) {
		sheet = m.Sheet
	}
	written := yamledit.Read(m.guess.Block("list", relative(o.File, c.File), sheet))
	if written == nil {
		return Rewrite{}, diag.Unwritable.Problem("the headings of %s cannot be written in a scenario", c.File).
			Hintf("Give them plainer names.")
	}
	done, err := o.rewrite(func(d *yamledit.Doc) { m.table.set(d, written.Content[1]) })
	for _, parent := range m.parents {
		if err == nil && !c.KeepParents {
			done.Now, err = o.changed(done.Now, func(d *yamledit.Doc) { parent.set(d, nil) })
		}
	}
	return done, err
}
