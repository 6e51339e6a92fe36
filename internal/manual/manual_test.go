package manual

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"rulesrun/docs"
)

func walk(nodes []Node, visit func(Node)) {
	for _, n := range nodes {
		visit(n)
		walk(n.Children, visit)
	}
}

func TestEveryLinkAndPictureLeadsSomewhere(t *testing.T) {
	places := map[string]bool{}
	for _, page := range Pages() {
		places[page.Name+"#"] = true
		walk(page.Body, func(n Node) { places[page.Name+"#"+n.ID] = true })
	}
	links := 0
	for _, page := range Pages() {
		walk(page.Body, func(n Node) {
			if n.Page != "" {
				links++
			}
			if n.Page != "" && !places[n.Page+"#"+n.Heading] {
				t.Errorf("%s links to %s#%s", page.Name, n.Page, n.Heading)
			}
			if _, err := fs.Stat(docs.Files, n.File); n.Tag == "img" && err != nil {
				t.Errorf("%s: %v", page.Name, err)
			}
			if n.Tag == "" && (strings.Contains(n.Text, "```") || strings.Contains(n.Text, "|---")) {
				t.Errorf("%s has markup that was not read: %s", page.Name, n.Text)
			}
		})
	}
	if links == 0 {
		t.Error("no links were found")
	}
}

func TestHTMLStaysText(t *testing.T) {
	const text = "# A\n\n<script>x()</script>\n\nSee <b>this</b>, [that](javascript:x) and ![a map](../map.png).\n"
	page := parse("rulesets/a", []byte(text))
	var tags []string
	walk(page.Body, func(n Node) { tags = append(tags, n.Tag+n.File) })
	tags = slices.DeleteFunc(tags, func(tag string) bool { return tag == "" })
	if want := []string{"h1", "p", "imgmap.png"}; !slices.Equal(tags, want) {
		t.Errorf("the tags are %v, not %v", tags, want)
	}
	if words := (Node{Children: page.Body}).plain(); !strings.Contains(words, "<script>x()</script>") {
		t.Errorf("the words are %q", words)
	}
}

func TestSearchPutsHeadingsFirst(t *testing.T) {
	if hits := Search("PASTED table"); len(hits) < 2 || hits[0].Page+"#"+hits[0].Heading != "language#pasted-tables" {
		t.Errorf("found %v", hits)
	}
	if hits := append(Search("pasted zeppelins"), Search(" ")...); len(hits) > 0 {
		t.Errorf("found %v", hits)
	}
}
