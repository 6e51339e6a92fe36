package scenario

// This file reads a sheet, once, for all the lists that are to be filled from it. So a heading or a word is
// at fault only if no part of the game has a use for it. Each list is then filled by itself, in fill.go.

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/grid"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/numeral"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

// A roster is a sheet whose columns have been matched to fields.
type roster struct {
	*reader
	*block
	*Sheet
	list     string // the name of the list that it is given for
	whole    bool   // it is the whole scenario
	layouts  []*layout
	filled   [][]slot // for each column, in any layout
	roles    []role   // for each row
	notation numeral.Notation
}

// fromSheet fills a list from the sheet that a node names.
func (r *reader) fromSheet(n *node, kind *value.Record, what string, store func(value.Value)) bool {
	if r.sheetDepth++; r.sheetDepth > limit.Nesting { // a cell may name a sheet in its turn
		r.diags.Add(diag.OverLimit.Errorf(n.span, "this spreadsheet leads back to itself")).
			Hintf("Name the records in this cell, and not their file.")
	}
	defer func() { r.sheetDepth-- }()
	s, opened := r.rosters[n]
	if !opened && r.sheetDepth <= limit.Nesting {
		s = r.openRoster(n, kind, what)
		r.rosters[n] = s
	}
	if s != nil && s.fill(kind, store) {
		return true
	}
	// Nothing more is said of the records that this sheet might have given.
	r.flawed[kind] = true
	for _, at := range newLayout(r.program, kind, true).levels[1:] {
		if !r.lists.isListed(at.kind) {
			r.flawed[at.kind] = true
			r.lists.join(at.kind, nil, false)
		}
	}
	return false
}

// openRoster reads a sheet, or reports why not and returns nil.
func (r *reader) openRoster(n *node, kind *value.Record, what string) *roster {
	before := len(*r.diags)
	s := &roster{reader: r, block: r.block(n), Sheet: &Sheet{}, whole: n == r.wholeScenario}
	if s.block == nil {
		return nil
	}
	_, s.list = names.Split(what)
	kinds := r.takers[n]
	if !slices.Contains(kinds, kind) {
		kinds = append(slices.Clip(kinds), kind)
	}
	s.lay(kinds, true)
	if s.Grid = r.openGrid(s.from, s.sheet, s.known); s.Grid == nil {
		return nil
	}
	if !s.printed() {
		s.lay(kinds, false)
	}
	if s.Rows = s.Grid.Rows(r.diags); r.failedSince(before) {
		return nil
	}
	if s.matchColumns(); r.failedSince(before) {
		return nil
	}
	if s.sortRows(); r.failedSince(before) {
		return nil
	}
	s.warnIfEmpty()
	s.warnOfSlips()
	for _, word := range s.words {
		s.Words = append(s.Words, Word{Cell: word.key.text, Meanings: word.texts()})
	}
	r.sheets = append(r.sheets, s.Sheet)
	return s
}

// printed reports whether the sheet may speak of parents, and have totals.
func (s *roster) printed() bool { return s.Grid.File.ReadAs(source.PrintedReading) }

func (s *roster) lay(kinds []*value.Record, withParents bool) {
	s.layouts = nil
	for _, kind := range kinds {
		l := newLayout(s.program, kind, withParents)
		for _, at := range l.levels[1:] {
			at.listed = at.kind.NameField() != nil && s.lists.isListed(at.kind)
		}
		s.layouts = append(s.layouts, l)
	}
}

// known counts the different headings in a row that there is a use for.
func (s *roster) known(headings []string) int {
	used := map[string]bool{}
	for _, heading := range headings {
		fits := func(l *layout) bool { _, ok := l.byHeading(heading); return ok }
		if s.byHeading[headingKey(heading)] != nil || slices.ContainsFunc(s.layouts, fits) {
			used[headingKey(heading)] = true
		}
	}
	return len(used)
}

func (s *roster) matchColumns() {
	before := len(*s.diags)
	headings := s.Grid.Header.Texts()
	s.filled = make([][]slot, len(headings))
	for _, l := range s.layouts {
		for _, c := range l.match(headings, s.block) {
			s.reportClash(l, c)
		}
		for _, at := range l.levels[1:] {
			// A sheet that could not make such records speaks of those that an earlier one made.
			at.listed = at.listed || s.made[at.kind] != nil && len(l.lacking(at)) > 0
		}
		for _, filled := range l.filled() {
			s.filled[filled.column()] = append(s.filled[filled.column()], filled)
		}
	}
	if slices.ContainsFunc(s.layouts, func(l *layout) bool { return l.own().kind.Incomplete }) {
		return // the mistake in the record may hide a field, or a default
	}
	if s.checkColumns(headings); s.failedSince(before) {
		return
	}
	if s.checkFit(); !s.failedSince(before) {
		s.checkWords()
		s.warnOfSpare()
	}
}

func (s *roster) reportClash(l *layout, c clash) {
	first, second := s.Grid.Header[c.slot.column()], s.Grid.Header[c.column]
	if s.byHeading[headingKey(second.Text)] == nil {
		s.diags.Add(diag.RepeatedKey.Errorf(s.Grid.Span(second), "two columns are headed %s", l.spell(c.slot))).
			Hintf("Rename one, or take it out.")
		return
	}
	s.diags.Add(diag.RepeatedKey.Errorf(s.byHeading[headingKey(second.Text)].key.span,
		"the columns %s and %s both fill %s", names.Quote(first.Text), names.Quote(second.Text), l.spell(c.slot))).
		Hintf("Give one of them another field, or `ignore`. Two with the same heading need one renamed.")
}

// checkColumns reports the headings in `columns:` that the sheet lacks, and the fields that the rules lack.
func (s *roster) checkColumns(headings []string) {
	present := map[string]bool{}
	for _, heading := range headings {
		present[headingKey(heading)] = true
	}
	headings = slices.DeleteFunc(slices.Clone(headings), func(heading string) bool { return heading == "" })
	for _, column := range s.columns {
		if column.ignored() || s.diags.Full() {
			continue
		}
		if key := column.key; !present[headingKey(key.text)] {
			d := diag.MissingHeader.Errorf(key.span, "%s has no column headed %s", s.from.text, names.Quote(key.text))
			d.Advise(names.SuggestOrList(key.text, headings, "Its headings are"), "The sheet is empty.")
			s.diags.Add(key.offerNearest(d, headings))
		}
		for _, name := range column.values {
			if !slices.ContainsFunc(s.layouts, func(l *layout) bool { _, ok := l.find(name.text); return ok }) {
				s.diags.Add(s.unknownField(name))
			}
		}
	}
}

func (s *roster) unknownField(name *node) *diag.Diagnostic {
	fields := s.spellAll((*layout).slots)
	d := diag.UnknownField.Errorf(name.span, "no field of %s is called %s", s.kinds(), names.Short(name.text))
	full := slices.DeleteFunc(slices.Clone(fields), func(f string) bool { return !strings.HasSuffix(f, "."+name.text) })
	if len(full) > 1 {
		d = diag.UnknownField.Errorf(name.span, "%s could be more than one field", names.Short(name.text))
		return d.Hintf("Say which: %s.", names.Some(full, "or"))
	}
	fields = append(fields, ignore)
	d.Advise(names.SuggestOrList(name.text, fields, "Choose from"))
	return name.offerNearest(d, fields)
}

// kinds names the records that the rows stand for.
func (s *roster) kinds() string {
	return names.Join(names.Of(s.layouts, func(l *layout) string { return l.own().kind.Name }), "or")
}

// spellAll names some slots of each layout, each name once.
func (s *roster) spellAll(slots func(*layout) []slot) (all []string) {
	seen := map[string]bool{}
	for _, l := range s.layouts {
		for _, one := range slots(l) {
			if name := l.spell(one); !seen[name] {
				seen[name] = true
				all = append(all, name)
			}
		}
	}
	return all
}

// checkWords reports a meaning in `words:` that no field could hold.
func (s *roster) checkWords() {
	var types []*value.Type
	var words []string
	for _, l := range s.layouts {
		for _, one := range l.slots() {
			t := itemOf(one.field.Type)
			if t.Kind != value.TextKind {
				types = append(types, t)
			}
			if t.Kind == value.WordKind && one.column() != noColumn {
				words = append(words, t.Words.Words...)
			}
		}
	}
	slices.Sort(words)
	words = slices.Compact(words)
	for _, word := range s.words {
		for _, meant := range word.values {
			if !s.diags.Full() && !slices.ContainsFunc(types, func(t *value.Type) bool { return holds(t, meant.text) }) {
				d := diag.UnknownWord.Errorf(meant.span, "no field of %s has the word %s",
					s.kinds(), names.Quote(meant.text))
				d.Advise(names.SuggestOrList(meant.text, words, "Choose from"), "Take this line out.")
				s.diags.Add(meant.offerNearest(d, words))
			}
		}
	}
}

// warnOfSpare has one line for all the columns that nothing takes.
func (s *roster) warnOfSpare() {
	var spare grid.Row
	for i, cell := range s.Grid.Header {
		term := s.byHeading[headingKey(cell.Text)]
		if cell.Text != "" && len(s.filled[i]) == 0 && (term == nil || !term.ignored()) {
			spare = append(spare, cell)
		}
	}
	if len(spare) == 0 {
		return
	}
	these := "this column is"
	if len(spare) > 1 {
		these = "these columns are"
	}
	d := s.diags.Add(diag.UnusedColumn.Warnf(s.Grid.Span(spare[0]), "%s has no field called %s, so %s left out",
		s.kinds(), names.Some(names.Of(spare.Texts(), names.Quote), "or"), these))
	free := s.spellAll(func(l *layout) []slot {
		return slices.DeleteFunc(l.slots(), func(one slot) bool { return one.column() != noColumn })
	})
	for _, cell := range spare[:min(len(spare), limit.Mistakes)] {
		if near := names.Nearest(cell.Text, free); near != "" && near != names.Loose(cell.Text) {
			d.Span = s.Grid.Span(cell)
			headingNode(s.Grid, cell).offerText(d.Hintf("Did you mean %s?", near), near)
			return
		}
	}
	d.Hintf("Under `columns:` in the scenario, give a heading its field, or write `%s: ignore`.", yamlText(spare[0].Text))
}
