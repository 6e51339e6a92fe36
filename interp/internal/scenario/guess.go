package scenario

import (
	"cmp"
	"slices"
	"strings"

	"rulesrun/internal/grid"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
)

// A Guess is how a sheet most likely fits some rules.
type Guess struct {
	Columns []ColumnGuess // one for each heading
	Words   []WordGuess
	// Lacking has the fields that need a column, and that none looks like.
	Lacking []string
}

// A ColumnGuess is the fields that a column would fill. A spare one has none.
type ColumnGuess struct {
	Heading string
	Fields  []string
	// ByName says that the heading fills just those fields without being told to.
	ByName bool
}

// A WordGuess is a cell that is not one of its field's words.
type WordGuess struct {
	Cell, Meaning string
	// Others are the words that it might as well mean. There are none if its spelling settles it.
	Others []string
}

// Headings that clubs use, by which a guess is helped along.
var (
	nameHeadings      = []string{"unit", "regiment", "battalion", "unit_name", "title", "ship", "squadron", "company"}
	sideHeadings      = []string{"side", "army", "nation", "faction", "country", "nationality"}
	formationHeadings = []string{"brigade", "division", "corps", "wing", "group", "column", "command", "bde", "div"}
	sizeHeadings      = []string{"men", "strength", "size", "troops", "stands", "bases", "figures"}
)

// surveyedRows is how many rows a guess goes by.
const surveyedRows = 2000

// guess fits a sheet to some records by its headings and cells. It goes on from layouts that have been
// matched to a block, and alters them.
func guess(layouts []*layout, b *block, header grid.Row, rows []grid.Row) *Guess {
	sums := newTotals(header)
	rows = slices.DeleteFunc(slices.Clone(rows[:min(len(rows), surveyedRows)]), func(row grid.Row) bool {
		return isFiller(row, header) || sums.isTotal(row, func(int, bool) bool { return true })
	})
	columns := make([]*column, len(header))
	for i, heading := range header {
		columns[i] = survey(rows, i)
		columns[i].heading = headingKey(heading.Text)
		columns[i].settled = heading.Text == "" || b.byHeading[columns[i].heading] != nil
	}
	for _, l := range layouts {
		for _, one := range l.filledAnywhere() {
			columns[one.column()].named = true
		}
	}
	g := &Guess{Columns: make([]ColumnGuess, len(header))}
	for i, heading := range header {
		g.Columns[i] = ColumnGuess{Heading: heading.Text, ByName: true}
	}
	for _, l := range layouts {
		(&guesser{l, columns, len(rows), rows}).guessAll()
		g.take(l, b, columns)
	}
	for i := range g.Columns {
		g.Columns[i].ByName = g.Columns[i].ByName && len(g.Columns[i].Fields) > 0
	}
	return g
}

// take adds what has been guessed for one kind of record.
func (g *Guess) take(l *layout, b *block, columns []*column) {
	add := func(list *[]string, name string) {
		if !slices.Contains(*list, name) {
			*list = append(*list, name)
		}
	}
	for _, one := range l.lacking(l.own()) {
		add(&g.Lacking, l.spell(one))
	}
	for _, one := range l.slots() {
		if one.column() == noColumn {
			continue
		}
		c := &g.Columns[one.column()]
		add(&c.Fields, l.spell(one))
		if named, _ := l.byHeading(c.Heading); named != one {
			c.ByName = false
		}
		texts := columns[one.column()].texts
		if t := one.field.Type; t.Kind == value.WordKind {
			for _, text := range texts[:min(len(texts), 40)] {
				_, told := b.meaning(text, t)
				same := func(w WordGuess) bool { return names.Loose(w.Cell) == names.Loose(text) && holds(t, w.Meaning) }
				if !told && !holds(t, text) && !slices.ContainsFunc(g.Words, same) {
					g.Words = append(g.Words, guessWord(text, t.Words, texts))
				}
			}
		}
	}
}

// A column is what a guess knows of one.
type column struct {
	index   int
	heading string
	settled bool     // the scenario has said what it fills
	named   bool     // its heading is that of a field, in some part
	texts   []string // each once
	filled  int
	runs    int // of rows with one text, counting the empty cells below it
}

func survey(rows []grid.Row, index int) *column {
	c := &column{index: index}
	seen := map[string]bool{}
	above := ""
	for _, row := range rows {
		if index >= len(row) || row[index].Text == "" {
			continue
		}
		key := names.Loose(row[index].Text)
		c.filled++
		if key != above {
			c.runs++
		}
		if above = key; !seen[key] {
			seen[key] = true
			c.texts = append(c.texts, row[index].Text)
		}
	}
	return c
}

// share returns how much of a column's texts pass a test, from 0 to 1.
func (c *column) share(test func(string) bool) float64 {
	passed := 0
	for _, text := range c.texts {
		if test(text) {
			passed++
		}
	}
	return float64(passed) / float64(max(1, len(c.texts)))
}

func (c *column) isNumeric() bool {
	return c.share(func(text string) bool { return holds(value.Number, text) }) > 0.5
}

func (c *column) headed(headings []string) bool { return slices.Contains(headings, c.heading) }

// A guesser gives columns to the slots of one layout, from the surest signs to the least sure.
type guesser struct {
	*layout
	columns []*column
	rows    int
	cells   []grid.Row
}

func (g *guesser) guessAll() {
	told := g.filledAnywhere()
	for _, one := range g.slots() {
		if t := one.field.Type; t.Kind == value.WordKind {
			g.give(one, func(c *column) float64 {
				if c.named && g.program.Defaults[one.field] != nil { // it is another part's, unless every cell fits
					return weight(c.share(func(text string) bool { return holds(t, text) }) == 1)
				}
				return c.share(func(text string) bool { return len(wordsLike(text, t.Words)) > 0 }) - 0.49
			})
		}
	}
	for _, one := range g.slots() {
		g.give(one, func(c *column) float64 {
			misspelt := len(c.heading) > 3 && names.Nearest(c.heading, []string{g.spell(one)}) != ""
			t := one.field.Type
			return weight(misspelt && t.Item == nil && c.share(func(text string) bool { return holds(t, text) }) > 0.9)
		})
	}
	for _, one := range g.lacking(g.own()) { // "Hull points" for hull
		g.give(one, func(c *column) float64 {
			return weight(!one.namesParent() && one.field != one.level.kind.NameField() &&
				strings.Contains("_"+c.heading+"_", "_"+names.Loose(one.field.Name)+"_"))
		})
	}
	if name := g.own().kind.NameField(); name != nil {
		g.give(slot{g.own(), name}, func(c *column) float64 {
			if c.isNumeric() {
				return 0
			}
			telling := weight(c.headed(nameHeadings)) - weight(c.headed(sideHeadings) || c.headed(formationHeadings))/2
			return 1 + telling + float64(len(c.texts))/float64(max(1, g.rows))
		})
	}
	g.guessParents()
	for _, one := range g.filled() {
		if one.level.child != nil && !slices.Contains(told, one) && g.variesWithinParent(one) {
			one.level.columns[one.field.Index] = noColumn
		}
	}
	for _, one := range g.lacking(g.own()) {
		if t := one.field.Type; t.IsAmount() {
			g.give(one, func(c *column) float64 {
				fits := c.filled == g.rows && c.share(func(text string) bool { return holds(t, text) }) == 1
				return weight(fits && c.headed(sizeHeadings) && slices.Contains(sizeHeadings, one.field.Name) &&
					isSmall(c.heading) == isSmall(one.field.Name))
			})
		}
	}
}

// filledAnywhere lists the slots that have a column, even at a level that no column names as yet.
func (l *layout) filledAnywhere() []slot {
	return slices.DeleteFunc(l.slots(), func(one slot) bool { return one.column() == noColumn })
}

// variesWithinParent reports whether a column changes from one row to the next where no parent does.
func (g *guesser) variesWithinParent(one slot) bool {
	groupings := slices.DeleteFunc(g.filled(), func(s slot) bool { return !s.namesParent() && s.field != s.level.side() })
	above := map[int]string{}
	changes := func(row grid.Row, column int) bool {
		if column >= len(row) || row[column].Text == "" {
			return false
		}
		was := above[column]
		above[column] = names.Loose(row[column].Text)
		return was != "" && was != above[column]
	}
	for _, row := range g.cells {
		fresh := false
		for _, grouping := range groupings {
			fresh = changes(row, grouping.column()) || fresh
		}
		if fresh && !slices.Contains(groupings, one) {
			delete(above, one.column())
		}
		if changes(row, one.column()) {
			return true
		}
	}
	return false
}

// isSmall tells a count of stands or figures from a count of men.
func isSmall(size string) bool { return size == "stands" || size == "bases" || size == "figures" }

func weight(yes bool) float64 {
	if yes {
		return 1
	}
	return 0
}

// free returns the columns that fill nothing yet.
func (g *guesser) free() []*column {
	taken := map[int]bool{}
	for _, at := range g.levels {
		for _, column := range at.columns {
			taken[column] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(g.columns), func(c *column) bool { return c.settled || taken[c.index] })
}

// give fills an empty slot with the free column that scores highest, if any scores above 0.
func (g *guesser) give(one slot, score func(*column) float64) {
	if one.column() != noColumn {
		return
	}
	best := 0.0
	for _, c := range g.free() {
		if s := score(c); s > best {
			best = s
			one.level.columns[one.field.Index] = c.index
		}
	}
}

// guessParents deals the columns that group the rows among the parents and sides that need one. The
// widest grouping goes to the side or the furthest parent, and the others go in order from the nearest.
func (g *guesser) guessParents() {
	groupings := slices.DeleteFunc(g.free(), func(c *column) bool {
		return !c.headed(sideHeadings) && !c.headed(formationHeadings)
	})
	if len(groupings) == 0 {
		groupings = slices.DeleteFunc(g.free(), func(c *column) bool {
			return c.isNumeric() || c.runs == 0 || c.runs == g.rows || c.runs > 2*len(c.texts)
		})
	}
	for _, one := range g.slots() {
		if isGrouping := one.namesParent() || one.field == one.level.side(); isGrouping && one.column() != noColumn {
			if c := g.columns[one.column()]; !c.settled {
				groupings = append(groupings, c)
			}
		}
	}
	if len(groupings) == 0 {
		return
	}
	slices.SortStableFunc(groupings, func(a, b *column) int {
		return cmp.Or(cmp.Compare(weight(a.headed(sideHeadings)), weight(b.headed(sideHeadings))), b.runs-a.runs)
	})
	last := len(groupings) - 1
	for _, one := range g.lacking(g.own()) {
		hasMore := one.level.side() != nil ||
			slices.ContainsFunc(one.level.parents, func(at *level) bool { return at != nil })
		switch {
		case one.namesParent() && (hasMore || !groupings[last].headed(sideHeadings) && len(one.level.path) == 1):
			one.level.columns[one.field.Index] = groupings[min(len(one.level.path)-1, last)].index
		case one.namesParent() || one.field == one.level.side():
			one.level.columns[one.field.Index] = groupings[last].index
		}
	}
}

// wordsLike returns the words that some text is, or looks meant for.
func wordsLike(text string, set *value.WordSet) []string {
	if word, ok := set.Find(text); ok {
		return []string{set.Words[word.N]}
	}
	key := names.FromHeading(text)
	like := slices.DeleteFunc(slices.Clone(set.Words), func(word string) bool {
		word = names.Loose(word)
		within := strings.Contains("_"+word+"_", "_"+key+"_") || strings.Contains("_"+key+"_", "_"+word+"_")
		return len(key) < 3 || !within && !strings.HasPrefix(word, strings.TrimSuffix(key, "y")) // Inf, Arty
	})
	if near := names.Nearest(text, set.Words); len(like) == 0 && near != "" && len(key) > 3 {
		return []string{near}
	}
	return like
}

// guessWord goes by a cell's spelling, or else takes a word that the column does not otherwise use.
func guessWord(text string, set *value.WordSet, column []string) WordGuess {
	like := wordsLike(text, set)
	if len(like) > 0 {
		return WordGuess{Cell: text, Meaning: like[0], Others: like[1:]}
	}
	used := map[string]bool{}
	for _, other := range column {
		if word, ok := set.Find(other); ok {
			used[set.Words[word.N]] = true
		}
	}
	like = slices.Clone(set.Words)
	slices.SortStableFunc(like, func(a, b string) int { return cmp.Compare(weight(used[a]), weight(used[b])) })
	if len(like) == 0 {
		return WordGuess{Cell: text}
	}
	return WordGuess{Cell: text, Meaning: like[0], Others: like[1:]}
}
