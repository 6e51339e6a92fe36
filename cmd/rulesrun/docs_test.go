package main

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rulesrun/stdlib"
)

// TestDocs follows each page of the manual as a reader would, in an empty folder: it saves every
// fenced block that has a title="FILE", and runs every `$ rulesrun` line of a console block.
//
// The output must be what the page shows, where a line of `...` stands for any lines. A command
// with nothing under it need only succeed. With -update, stale output that has no `...` is rewritten.
func TestDocs(t *testing.T) {
	for _, p := range manual(t) {
		t.Run(p.name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			var fresh []docCommand
			for _, b := range p.blocks {
				if title := titlePattern.FindStringSubmatch(b.info); title != nil {
					writeFile(t, title[1], strings.Join(b.lines, "\n")+"\n")
				}
				for _, c := range b.commands() {
					printed, stale := c.try(t, p.name)
					switch {
					case stale && updatingDocs() && !slices.Contains(c.shown, anyLines):
						c.printed = printed
						fresh = append(fresh, c)
					case stale:
						t.Errorf("%s:%d: $ %s\nthe page shows:\n%s\n\nbut it prints:\n%s",
							p.name, c.line, c.text, strings.Join(c.shown, "\n"), strings.Join(printed, "\n"))
					}
				}
			}
			p.rewrite(t, fresh)
		})
	}
}

func TestDocsLinksResolve(t *testing.T) {
	for _, p := range manual(t) {
		for _, link := range linkPattern.FindAllStringSubmatch(codePattern.ReplaceAllString(p.prose, ""), -1) {
			file, anchor, _ := strings.Cut(link[1], "#")
			if strings.Contains(file, ":") {
				continue
			}
			target := p.path
			if file != "" {
				target = filepath.Join(filepath.Dir(p.path), file)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which is not there", p.name, link[1])
			} else if anchor != "" && filepath.Ext(target) == ".md" && !slices.Contains(readPage(t, target).anchors(), anchor) {
				t.Errorf("%s links to %s, but there is no such heading", p.name, link[1])
			}
		}
	}
}

func TestDocsPatternsMatch(t *testing.T) {
	for _, c := range []struct {
		shown, printed string
		want           bool
	}{
		{"a b", "a b", true},
		{"a", "a b", false},
		{"b", "a b", false},
		{"a b c", "a b", false},
		{"a ... b", "a b", true},
		{"... b c ...", "a b b c d", true},
		{"... b", "a b c", false},
		{"b ... a", "a b", false},
	} {
		if got := showsLines(strings.Fields(c.shown), strings.Fields(c.printed)); got != c.want {
			t.Errorf("%q against %q: got %v", c.shown, c.printed, got)
		}
	}
}

const anyLines = "..."

var (
	titlePattern   = regexp.MustCompile(`title="([^"]+)"`)
	fencePattern   = regexp.MustCompile("^( *)(```+)([^`]*)$")
	codePattern    = regexp.MustCompile("`[^`]*`")
	linkPattern    = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	headingPattern = regexp.MustCompile(`(?m)^#+ +(.*)$`)
	notInAnchor    = regexp.MustCompile(`[^\pL\pN _-]`)
	stderrMark     = regexp.MustCompile(`(?m)^!( |$)`)
)

func updatingDocs() bool { return flag.Lookup("update").Value.String() == "true" }

// A docPage is a Markdown file, split into its fenced blocks and the rest.
type docPage struct {
	name, path string
	lines      []string
	blocks     []docBlock
	prose      string
}

type docBlock struct {
	info, indent string
	line         int // of the opening fence, from 1
	lines        []string
}

type docCommand struct {
	text, indent   string
	line           int
	shown, printed []string
}

// manual reads the README and every page under docs.
func manual(t *testing.T) []docPage {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	var pages []docPage
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if name == "README.md" || strings.HasPrefix(name, "docs/") && strings.HasSuffix(name, ".md") {
			p := readPage(t, filepath.Join(root, name))
			p.name = name
			pages = append(pages, p)
		}
		if err == nil && entry.IsDir() && name != "." && !strings.HasPrefix(name, "docs") {
			return fs.SkipDir
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return pages
}

func readPage(t *testing.T, path string) docPage {
	p := docPage{path: path, lines: strings.Split(readFile(t, path), "\n")}
	for i := 0; i < len(p.lines); i++ {
		fence := fencePattern.FindStringSubmatch(p.lines[i])
		if fence == nil {
			p.prose += p.lines[i] + "\n"
			continue
		}
		b := docBlock{indent: fence[1], info: strings.TrimSpace(fence[3]), line: i + 1}
		for i++; i < len(p.lines) && strings.TrimSpace(p.lines[i]) != fence[2]; i++ {
			b.lines = append(b.lines, strings.TrimPrefix(p.lines[i], b.indent))
		}
		if i == len(p.lines) {
			t.Fatalf("%s:%d: this block is never closed", path, b.line)
		}
		p.blocks = append(p.blocks, b)
	}
	return p
}

// anchors names the page's headings as GitHub does.
func (p docPage) anchors() []string {
	var anchors []string
	for _, heading := range headingPattern.FindAllStringSubmatch(p.prose, -1) {
		anchors = append(anchors, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return anchors
}

// rewrite puts what each command printed in place of what the page showed.
func (p docPage) rewrite(t *testing.T, commands []docCommand) {
	if len(commands) == 0 {
		return
	}
	for _, c := range slices.Backward(commands) {
		for i, line := range c.printed {
			c.printed[i] = strings.TrimRight(c.indent+line, " ")
		}
		p.lines = slices.Replace(p.lines, c.line, c.line+len(c.shown), c.printed...)
	}
	writeFile(t, p.path, strings.Join(p.lines, "\n"))
}

func (b docBlock) commands() []docCommand {
	if b.info != "console" {
		return nil
	}
	var commands []docCommand
	for i, line := range b.lines {
		if text, ok := strings.CutPrefix(line, "$ "); ok {
			commands = append(commands, docCommand{text: text, indent: b.indent, line: b.line + i + 1})
		} else if n := len(commands); n > 0 {
			commands[n-1].shown = append(commands[n-1].shown, line)
		}
	}
	for i := range commands {
		commands[i].shown = trimLineEnds(commands[i].shown)
	}
	return commands
}

// try runs the command, and says whether the page shows something else.
func (c docCommand) try(t *testing.T, page string) (printed []string, stale bool) {
	words, input := shellWords(c.text), ""
	if len(words) == 0 || words[0] != "rulesrun" {
		t.Fatalf("%s:%d: a console block runs only rulesrun; put %q in an sh block", page, c.line, c.text)
	}
	if n := len(words); n > 2 && words[n-2] == "<" {
		words, input = words[:n-2], readFile(t, words[n-1])
	}
	r := rulesrun(t, input, words[1:]...)
	printed = trimLineEnds(strings.Split(stderrMark.ReplaceAllString(r.both, ""), "\n"))
	if slices.ContainsFunc(c.shown, func(line string) bool { return line != anyLines }) {
		return printed, !showsLines(c.shown, printed)
	}
	if r.status != 0 {
		t.Errorf("%s:%d: $ %s\nexit %d\n%s", page, c.line, c.text, r.status, r.both)
	}
	return printed, false
}

// trimLineEnds drops the spaces that end each line, and the blank lines that end them all.
func trimLineEnds(lines []string) []string {
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	for len(lines) > 0 && lines[len(lines)-1] == "" {
		lines = lines[:len(lines)-1]
	}
	return lines
}

func showsLines(shown, printed []string) bool {
	pattern := ""
	for _, line := range shown {
		if strings.TrimSpace(line) == anyLines {
			pattern += `(?:\n.*)*`
		} else {
			pattern += `\n` + regexp.QuoteMeta(line)
		}
	}
	return regexp.MustCompile(`\A` + pattern + `\z`).MatchString("\n" + strings.Join(printed, "\n"))
}

func TestDocsNameEveryBuiltin(t *testing.T) {
	reference := readFile(t, "../../docs/language.md")
	for _, b := range stdlib.All() {
		if !strings.Contains(reference, "| `"+b.Name+"(") {
			t.Errorf("docs/language.md has no row for %s", b.Usage)
		}
	}
}
