package ide

import (
	"cmp"
	"context"
	"strings"

	"rulesrun/internal/names"
)

// Completions are what may be written at a place.
type Completions struct {
	// Range is the word at the cursor, which an item's text takes the place of. It may be empty.
	Range
	// Items are the likeliest first. They are not narrowed by what has been typed: editors do that as one types.
	Items []Completion
}

// A Completion is one thing that may be written.
type Completion struct {
	// Label is the name, and Insert what to write: the same, or with such as "(" or ": " after it.
	Label, Insert string
	Kind          Kind
	// Detail is a short signature or type, and Help plain text whose lines are paragraphs.
	Detail, Help string
}

// probe stands in for the word at the cursor, which may be missing, or so far spell a keyword or dice.
// It is like no keyword, so the parser does not take it for one misspelt.
const probe = "zqzqzq"

// Complete returns what may be written at an offset. It loads the rules once more.
func (a *Analysis) Complete(ctx context.Context, offset int) Completions {
	text := a.Text()
	offset = min(max(offset, 0), len(text))
	found := Completions{Range: Range{
		Start: len(strings.TrimRightFunc(text[:offset], names.IsLetter)),
		End:   len(text) - len(strings.TrimLeftFunc(text[offset:], names.IsLetter)),
	}}
	if a.isBuiltin() || isNumber(text[:found.Start], text[found.Start:found.End]) {
		return found
	}
	r := a.request
	r.Text = text[:found.Start] + probe + text[found.End:]
	for _, offer := range load(ctx, r, found.Start).study.Offers {
		if offer.Text == probe { // the line that is being written has declared it
			continue
		}
		symbol := offer.Symbol
		found.Items = append(found.Items, Completion{
			Label: offer.Text, Insert: offer.Text + offer.Suffix, Kind: symbol.Kind,
			Detail: detail(symbol), Help: cmp.Or(strings.Trim(symbol.Title+"\n"+symbol.Help, "\n"), about(symbol)),
		})
	}
	return found
}

// isNumber reports whether a word is a number or dice, or is what follows a decimal point.
func isNumber(before, word string) bool {
	figures := func(text string) bool { return text != "" && '0' <= text[0] && text[0] <= '9' }
	whole, point := strings.CutSuffix(before, ".")
	return figures(word) || point && figures(whole[len(strings.TrimRightFunc(whole, names.IsLetter)):])
}
