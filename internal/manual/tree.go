package manual

import (
	"fmt"
	"html"
	"path"
	"strings"
	"unicode"

	"github.com/gomarkdown/markdown/ast"
	"github.com/gomarkdown/markdown/parser"

	"rulesrun/internal/pattern"
)

// A Node is an element, or with no Tag a piece of text.
type Node struct {
	Tag string `json:"tag,omitempty"`
	// Text is also what stands for a picture.
	Text     string `json:"text,omitempty"`
	Children []Node `json:"children,omitempty"`
	// ID is a heading's anchor.
	ID string `json:"id,omitempty"`
	// A link leads to a Page, and perhaps a Heading in it, or else to a URL on the web.
	Page    string `json:"page,omitempty"`
	Heading string `json:"heading,omitempty"`
	URL     string `json:"url,omitempty"`
	// File is a picture's path in docs, or the name that a listing is to be saved under.
	File  string `json:"file,omitempty"`
	Start int    `json:"start,omitempty"` // of a numbered list
}

func (n Node) isHeading() bool { return n.ID != "" }

// plain returns the words in a node.
func (n Node) plain() string {
	text := n.Text
	for _, child := range n.Children {
		text += child.plain()
	}
	switch n.Tag {
	case "p", "li", "td", "th", "pre":
		text += " "
	}
	return text
}

// A reader makes the nodes of one page.
type reader struct {
	page    string
	anchors map[string]int
}

func parse(name string, text []byte) Page {
	const extensions = parser.Tables | parser.FencedCode | parser.NoIntraEmphasis | parser.SpaceHeadings |
		parser.OrderedListStart
	r := reader{page: name, anchors: map[string]int{}}
	page := Page{Name: name, Title: name}
	page.Body = r.nodes(parser.NewWithExtensions(extensions).Parse(parser.NormalizeNewlines(text)))
	if len(page.Body) > 0 && page.Body[0].isHeading() {
		page.Title = page.Body[0].plain()
	}
	return page
}

func (r reader) nodes(parent ast.Node) (nodes []Node) {
	for _, child := range parent.GetChildren() {
		if n := r.node(child); n.Tag != "" || n.Text != "" || len(n.Children) > 0 {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

func (r reader) node(from ast.Node) Node {
	n := Node{Children: r.nodes(from)}
	if leaf := from.AsLeaf(); leaf != nil {
		n.Text = string(leaf.Literal)
	}
	switch from := from.(type) {
	case *ast.Text:
		n.Text = html.UnescapeString(n.Text)
	case *ast.HTMLBlock, *ast.HTMLSpan:
		if strings.HasPrefix(n.Text, "<!--") {
			return Node{}
		}
	case *ast.Heading:
		n.ID = r.anchor(n.plain())
		n.Tag = fmt.Sprint("h", from.Level)
	case *ast.Link:
		return r.link(n, string(from.Destination))
	case *ast.Image:
		return Node{Tag: "img", Text: n.plain(), File: path.Join(path.Dir(r.page), string(from.Destination))}
	case *ast.Code:
		n.Tag = "code"
		if _, inCell := from.Parent.(*ast.TableCell); inCell {
			n.Text = strings.ReplaceAll(n.Text, `\|`, "|")
		}
	case *ast.CodeBlock:
		n.Tag = "pre"
		if title := listingTitle.FindStringSubmatch(string(from.Info)); title != nil {
			n.File = title[1]
		}
	case *ast.List:
		n.Tag = "ul"
		if from.ListFlags&ast.ListTypeOrdered != 0 {
			n.Tag = "ol"
			n.Start = from.Start
		}
	case *ast.TableCell:
		n.Tag = "td"
		if from.IsHeader {
			n.Tag = "th"
		}
	default:
		n.Tag = tagOf(from)
	}
	return n
}

var listingTitle = pattern.New(`title="([^"]+)"`)

func tagOf(n ast.Node) string {
	switch n.(type) {
	case *ast.Paragraph:
		return "p"
	case *ast.Emph:
		return "em"
	case *ast.Strong:
		return "strong"
	case *ast.ListItem:
		return "li"
	case *ast.BlockQuote:
		return "blockquote"
	case *ast.Table:
		return "table"
	case *ast.TableHeader:
		return "thead"
	case *ast.TableBody:
		return "tbody"
	case *ast.TableRow:
		return "tr"
	case *ast.Hardbreak:
		return "br"
	}
	return ""
}

// link leaves a link as plain words if it leads neither to a page nor to the web, as one to a source file does.
func (r reader) link(n Node, to string) Node {
	file, heading, _ := strings.Cut(to, "#")
	page, isPage := strings.CutSuffix(path.Join(path.Dir(r.page), file), ".md")
	switch {
	case strings.HasPrefix(to, "https://"):
		return Node{Tag: "a", Children: n.Children, URL: to}
	case file == "":
		return Node{Tag: "a", Children: n.Children, Page: r.page, Heading: heading}
	case isPage && !strings.HasPrefix(page, "../"):
		return Node{Tag: "a", Children: n.Children, Page: page, Heading: heading}
	}
	return n
}

// anchor names a heading as GitHub does, so that the same links work in both places.
func (r reader) anchor(heading string) string {
	anchor := strings.Map(func(c rune) rune {
		switch {
		case c == ' ':
			return '-'
		case c == '-' || c == '_' || unicode.IsLetter(c) || unicode.IsDigit(c):
			return unicode.ToLower(c)
		}
		return -1
	}, heading)
	repeats := r.anchors[anchor]
	r.anchors[anchor]++
	if repeats > 0 {
		return fmt.Sprint(anchor, "-", repeats)
	}
	return anchor
}
