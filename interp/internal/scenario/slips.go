package scenario

import (
	"slices"
	"strings"
	"unicode"

	"rulesrun/internal/diag"
	"rulesrun/internal/grid"
	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
	"rulesrun/internal/value"
)

// mostSpellings bounds the names in a column that are compared.
const mostSpellings = 10_000

// A spelling is one way in which a column writes a name.
type spelling struct {
	first grid.Cell
	rows  int
}

// warnOfSlips looks through the columns where a slip would silently make one more parent or side.
func (s *roster) warnOfSlips() {
	makes := func(one slot) bool {
		isSide := one.field == one.level.side() && one.field.Type.Kind == value.TextKind
		return !one.level.listed && (one.namesParent() || isSide)
	}
	for column, slots := range s.filled {
		if s.printed() && slices.ContainsFunc(slots, makes) {
			s.warnOfSlipsIn(column)
		}
	}
}

func (s *roster) warnOfSlipsIn(column int) {
	var all []*spelling
	byKey := map[string]*spelling{}
	for _, cells := range s.eachRow() {
		key := value.NameKey(cells[column].Text)
		if byKey[key] == nil && key != "" && len(key) < 60 && len(all) < mostSpellings {
			byKey[key] = &spelling{first: cells[column]}
			all = append(all, byKey[key])
		}
		if known := byKey[key]; known != nil {
			known.rows++
		}
	}
	// Two names are one slip apart if they come to the same when each loses at most a letter. Looking
	// those forms up keeps the cost in step with the names. The commoner name is taken to be right.
	slices.SortStableFunc(all, func(a, b *spelling) int { return b.rows - a.rows })
	byForm := map[string]*spelling{}
	for _, this := range all {
		forms := slipForms(this.first.Text)
		if i := slices.IndexFunc(forms, func(form string) bool { return byForm[form] != nil }); i >= 0 {
			s.warnOfSlip(this.first, byForm[forms[i]].first)
			continue
		}
		for _, form := range forms {
			byForm[form] = this
		}
	}
}

func (s *roster) warnOfSlip(slip, meant grid.Cell) {
	if s.diags.Full() {
		return
	}
	d := diag.LikelySlip.Warnf(s.Grid.Span(slip), "%s looks like a slip for %s, but is taken as another name",
		names.Quote(slip.Text), names.Quote(meant.Text))
	s.diags.Add(d).See(s.Grid.Span(meant), "the other spelling").Hintf("If they are one, spell them alike.")
}

var (
	wordPattern  = pattern.New(`\pN+(?:[^\pL\pN]+\pN+)+|[\pL\pN]+`) // "1/11" is not "11/1"
	romanPattern = pattern.New(`^[ivxlc]+$`)
)

// slipForms returns a name without its spaces and stops, and then without each letter that may be a slip.
// Numbers, short words and first letters are what tell real names apart: II and III, Russia and Prussia.
func slipForms(name string) []string {
	words := wordPattern.FindAllString(names.Fold(name), -1)
	if len(words) == 0 {
		return nil
	}
	forms := []string{strings.Join(words, "")}
	for i, word := range words {
		letters := []rune(word)
		if len(letters) < 5 || romanPattern.MatchString(word) || strings.ContainsFunc(word, unicode.IsDigit) {
			continue
		}
		before, after := strings.Join(words[:i], ""), strings.Join(words[i+1:], "")
		for j := 1; j < len(letters); j++ {
			forms = append(forms, before+string(letters[:j])+string(letters[j+1:])+after)
		}
	}
	return forms
}
