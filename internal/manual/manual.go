// Package manual turns the pages in docs into trees for the workbench to draw, and searches them.
// A tree holds only text and a few known tags, so no HTML in a page is ever taken for HTML.
package manual

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"rulesrun/docs"
)

// A Page is one page of the manual.
type Page struct {
	// Name is its path in docs, less the ending.
	Name  string `json:"name"`
	Title string `json:"title"`
	Body  []Node `json:"body,omitempty"`
}

// readingOrder is that of the first pages. The rest follow by name, with the rulesets' last.
var readingOrder = []string{
	"workbench", "tutorial", "adapt", "odds", "armies", "game-night", "campaign", "language", "saved-games", "commands",
}

// Pages returns every page, in the order for reading. They are parsed when they are first asked for.
var Pages = sync.OnceValue(func() (pages []Page) {
	top, _ := fs.Glob(docs.Files, "*.md") // the patterns are sound
	inner, _ := fs.Glob(docs.Files, "*/*.md")
	for _, file := range append(top, inner...) {
		text, _ := docs.Files.ReadFile(file)
		pages = append(pages, parse(strings.TrimSuffix(file, path.Ext(file)), text))
	}
	place := func(p Page) int { return cmp.Or(slices.Index(readingOrder, p.Name)+1, len(readingOrder)+1) }
	slices.SortStableFunc(pages, func(a, b Page) int { return place(a) - place(b) })
	return pages
})

// A Hit is a section that has all the words that were sought.
type Hit struct {
	Page    string `json:"page"`
	Title   string `json:"title"`
	Heading string `json:"heading"` // its anchor
	Section string `json:"section"`
	Excerpt string `json:"excerpt"`
	score   int
}

const (
	mostHits    = 30
	mostWords   = 10
	excerptSize = 30 // words
)

// Search returns the sections that have every word, with those that have them in their headings first.
func Search(query string) []Hit {
	words := strings.Fields(strings.ToLower(query))
	words = words[:min(len(words), mostWords)]
	hits := []Hit{}
	for _, page := range Pages() {
		for body := page.Body; len(body) > 0 && len(words) > 0; {
			end := 1 + slices.IndexFunc(body[1:], Node.isHeading)
			if end == 0 {
				end = len(body)
			}
			hit := Hit{Page: page.Name, Title: page.Title, Heading: body[0].ID, Section: body[0].plain()}
			if hit.weigh(Node{Children: body[1:end]}.plain(), words) {
				hits = append(hits, hit)
			}
			body = body[end:]
		}
	}
	slices.SortStableFunc(hits, func(a, b Hit) int { return b.score - a.score })
	return hits[:min(len(hits), mostHits)]
}

// weigh scores a section's text, and reports whether it has every word.
func (h *Hit) weigh(text string, words []string) bool {
	const inHeading, mostInText = 20, 5
	heading, lower := strings.ToLower(h.Section), strings.ToLower(text)
	for _, word := range words {
		score := inHeading*min(strings.Count(heading, word), 1) + min(strings.Count(lower, word), mostInText)
		if score == 0 {
			return false
		}
		h.score += score
	}
	all := strings.Fields(text)
	first := slices.IndexFunc(all, func(w string) bool { return strings.Contains(strings.ToLower(w), words[0]) })
	from := max(first-excerptSize/3, 0)
	to := min(from+excerptSize, len(all))
	h.Excerpt = strings.Join(all[from:to], " ")
	if from > 0 {
		h.Excerpt = "… " + h.Excerpt
	}
	if to < len(all) {
		h.Excerpt += " …"
	}
	return true
}
