package syntax

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"rulesrun/internal/diag"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

// layouts pairs what was typed with how it is laid out.
var layouts = map[string][2]string{
	"nothing":     {"\n \n", ""},
	"blank lines": {"\n\n# loose\n\n\n# help\nprocedure p\n\nstop\n\n\n\nstop\n\nend\n\n", "# loose\n\n# help\nprocedure p\n  stop\n\n  stop\nend\n"},
	"signs after keywords": {
		"procedure p\nchoose x from - n .. n default - 1\nreturn-x-  - 1\nend",
		"procedure p\n  choose x from -n..n default -1\n  return -x - -1\nend\n",
	},
	"brackets after keywords": {
		"procedure p\nshow(xs)\nreturn[ f ( 1 ) [ 2 ] . it [ 3 ] ]when not(a)\nend",
		"procedure p\n  show (xs)\n  return [f(1)[2].it[3]] when not (a)\nend\n",
	},
	"types": {
		"formula f ( a : 0 .. = 1,b:yes / no , c: - 3 .. + 3,d: .. 6 ) : list of .. 6\"F\"=1",
		"formula f(a: 0.. = 1, b: yes/no, c: -3..+3, d: ..6): list of ..6 \"F\" = 1\n",
	},
	"dice that may be kept":  {"formula f=g(d6+1,2D6  -  1,d6+n)", "formula f = g(d6+1, 2D6 - 1, d6 + n)\n"},
	"fractions":              {"formula f=1/2*a/b+1 /2", "formula f = 1/2 * a / b + 1 / 2\n"},
	"tokens that would fuse": {"formula f = 0 .. .5", "formula f = 0.. .5\n"},
	"text and typeset marks": {"FORMULA f=“a  {1+2}”×−1", "FORMULA f = “a  {1+2}” × −1\n"},
	"continuations": {
		"formula f = [\n\n# one\ng(1,#two\n2),\n]\nprocedure p\nif a and\nb\nstop\nend\nend",
		"formula f = [\n  # one\n  g(1,  #two\n    2),\n]\nprocedure p\n  if a and\n      b\n    stop\n  end\nend\n",
	},
	"comments by else": {
		"procedure p\nif a\n # inside\n# otherwise\nelse\n# last\nend\nend",
		"procedure p\n  if a\n    # inside\n  # otherwise\n  else\n    # last\n  end\nend\n",
	},
	"comments beside lines commented out": {"# set a = 100  # A\nset b = 1 # B", "# set a = 100  # A\nset b = 1      # B\n"},
	"modifiers": {
		"modifiers m\n+ 1\"兵力\"when a\n- { n } \"Longer\" per b\n2 \"Always\"\nlimit - 3 to + 3\nend",
		"modifiers m\n  +1   \"兵力\"    when a\n  -{n} \"Longer\"  per b\n  2    \"Always\"\n  limit -3 to +3\nend\n",
	},
	"wide and combining letters": {
		"table t on d2\n1|騎兵\n2|e\u0301\nend",
		"table t on d2\n  | 1 | 騎兵 |\n  | 2 | e\u0301    |\nend\n",
	},
	"tabs, rulers and empty cells": {
		"table t on d2\n#\ta\tb\n-----\n# why\n1\tx  y \\| z\t-\n\t\t\n2\t\t#\nend",
		"table t on d2\n  | # | a         | b |\n  |---|-----------|---|\n  # why\n  | 1 | x  y \\| z | - |\n\n  | 2 |           | # |\nend\n",
	},
	"rows without bars": {
		"table t on d100\n01 to 33 Light losses\n34-66 = Fog\n67: Rain\n68+ - Snow\nend",
		"table t on d100\n  | 01 to 33 | Light losses |\n  | 34-66    | Fog          |\n  | 67       | Rain         |\n  | 68+      | Snow         |\nend\n",
	},
	"a spreadsheet's empty corner": {
		"table t on d2 across d2\n\t1\t2\n1-2\ta\tb\nend",
		"table t on d2 across d2\n  |     | 1 | 2 |\n  | 1-2 | a | b |\nend\n",
	},
	"rows that bars would change": {"table t on d2\na\tb\n--\t--\n end", "table t on d2\na\tb\n--\t--\nend\n"},
}

func TestFormatLayouts(t *testing.T) {
	for name, pair := range layouts {
		t.Run(name, func(t *testing.T) {
			if got := formatFaithfully(t, pair[0]); got != pair[1] {
				t.Errorf("got:\n%s\nwant:\n%s", got, pair[1])
			}
		})
	}
}

func TestFormatUndoesScrambling(t *testing.T) {
	for path, text := range RuleFiles(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			want := formatFaithfully(t, text)
			for seed := range uint64(2) {
				if got := formatFaithfully(t, Scramble(text, seed)); got != want {
					t.Fatalf("seed %d: %s", seed, firstDifference(got, want))
				}
			}
		})
	}
}

func FuzzFormat(f *testing.F) {
	for _, pair := range layouts {
		f.Add(pair[0])
	}
	for _, paste := range pastes {
		f.Add(pasted(paste[0], paste[1]))
	}
	for _, text := range RuleFiles(f) {
		if len(text) < 2000 {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, typed string) {
		text, err := source.Decode([]byte(typed))
		if err != nil {
			return
		}
		var diags diag.List
		if laid := Format(&source.File{Text: text}, &diags); !diags.Failed() {
			formatFaithfully(t, text)
		} else if laid != text {
			t.Errorf("a file with errors became %q", laid)
		}
	})
}

// formatFaithfully formats text, and checks all that Format promises.
func formatFaithfully(t *testing.T, text string) string {
	t.Helper()
	var diags diag.List
	laid := Format(&source.File{Text: text}, &diags)
	again := Format(&source.File{Text: laid}, &diags)
	if diags.Failed() {
		t.Fatalf("%v, in:\n%s", diags, laid)
	}
	if again != laid {
		t.Fatalf("a second formatting differs: %s", firstDifference(again, laid))
	}
	if got, want := meaning(laid), meaning(text); got != want {
		t.Fatalf("the meaning changed: %s", firstDifference(got, want))
	}
	if got, want := comments(laid), comments(text); !keeps(got, want) {
		t.Fatalf("the comments are %q, but were %q", got, want)
	}
	return laid
}

// keeps reports whether some comments are all among others, in order. A table's title becomes one more.
func keeps(got, want []string) bool {
	for _, comment := range got {
		if len(want) > 0 && comment == want[0] {
			want = want[1:]
		}
	}
	return len(want) == 0
}

func firstDifference(got, want string) string {
	a, b := strings.Split(got+"\n(end)", "\n"), strings.Split(want+"\n(end)", "\n")
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return fmt.Sprintf("line %d is %q, not %q", i+1, a[i], b[i])
		}
	}
	return "their lengths differ"
}

// meaning writes out the syntax tree of a file, help text and cells included, less its positions.
func meaning(text string) string {
	var out strings.Builder
	dump(&out, reflect.ValueOf(Parse(&source.File{Text: text}, new(diag.List))))
	return out.String()
}

func dump(out *strings.Builder, v reflect.Value) {
	switch v.Type() {
	case reflect.TypeFor[source.Span](), reflect.TypeFor[*source.File]():
		return
	case reflect.TypeFor[*value.Type]():
		fmt.Fprintln(out, v.Pointer())
		return
	case reflect.TypeFor[Row]():
		for _, cell := range v.Interface().(Row).Cells {
			fmt.Fprintf(out, "%q\n", cell.Text())
		}
		return
	}
	fmt.Fprintf(out, "%s(", v.Type())
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if !v.IsNil() {
			dump(out, v.Elem())
		}
	case reflect.Struct:
		for i := range v.NumField() {
			dump(out, v.Field(i))
		}
	case reflect.Slice:
		for i := range v.Len() {
			dump(out, v.Index(i))
		}
	default:
		fmt.Fprintf(out, "%#v", v)
	}
	out.WriteString(")\n")
}

// rowsByLine returns the rows of a file's tables by their line numbers.
func rowsByLine(file *source.File) map[int]*Row {
	rows := map[int]*Row{}
	for _, d := range Parse(file, new(diag.List)).Decls {
		if len(d.Grids) > 0 {
			for _, row := range allRows(d) {
				rows[row.Span.Line()] = row
			}
		}
	}
	return rows
}

func comments(text string) []string {
	file := &source.File{Text: text}
	rows := rowsByLine(file)
	var found []string
	for n := 1; n <= strings.Count(text, "\n")+1; n++ {
		if tokens := lex(file.Line(n)); rows[n] == nil && len(withoutComment(tokens)) < len(tokens) {
			found = append(found, tokens[len(tokens)-1].span.Trim().Text())
		}
	}
	return found
}

// RuleFiles returns the text of the shipped rule files, and of those that test the language, by path.
func RuleFiles(t testing.TB) map[string]string {
	const root = "../../.."
	files := map[string]string{}
	for _, pattern := range []string{"rulesets/*.rules", "rulesets/variants/*.rules", "interp/testdata/language/*.rules", "interp/testdata/odds/*.rules"} {
		paths, _ := fs.Glob(os.DirFS(root), pattern)
		if len(paths) == 0 {
			t.Fatalf("no file matches %s", pattern)
		}
		for _, path := range paths {
			data, err := os.ReadFile(filepath.Join(root, path))
			if err != nil {
				t.Fatal(err)
			}
			files[filepath.Join(root, path)] = string(data)
		}
	}
	return files
}

// Scramble spoils the layout of a file, in ways that Format should wholly undo.
func Scramble(text string, seed uint64) string {
	s := scrambler{rand.New(rand.NewPCG(seed, 0))}
	file := &source.File{Text: text}
	if strings.Contains(text, "\nuse ") || strings.Contains(text, `extends "part`) {
		file = file.InPart("", anyPart) // simon.hit is one name, which has no spaces in it
	}
	rows, listed := rowsByLine(file), map[int]bool{}
	for _, d := range Parse(file, new(diag.List)).Decls {
		if len(d.Grids) > 0 && isList(d) {
			for _, row := range allRows(d) {
				listed[row.Span.Line()] = true
			}
		}
	}
	var out strings.Builder
	for n := 1; n <= strings.Count(text, "\n"); n++ {
		physical := file.Line(n)
		switch tokens := lex(physical); {
		case rows[n] != nil && listed[n]: // bars would make a heading of its first line
			out.WriteString(s.space() + rows[n].Span.Text() + s.space())
		case rows[n] != nil:
			out.WriteString(s.row(rows[n]))
		case len(tokens) == 0:
			out.WriteString(s.pick("", " ", "\n", "\t\n\n"))
		case rulerPattern.MatchString(physical.Text()):
			out.WriteString(s.pick("---", "|:--|--:|"))
		case tokens[0].kind == commentToken, tokens[0].is("else"): // their columns say which branch a comment is about
			out.WriteString(physical.Text() + s.space())
		default:
			out.WriteString(s.tokens(tokens))
		}
		out.WriteString("\n")
	}
	return out.String()
}

type scrambler struct{ *rand.Rand }

func (s scrambler) pick(options ...string) string { return options[s.IntN(len(options))] }

func (s scrambler) space() string { return s.pick("", "", " ", "    ", "\t") }

func (s scrambler) row(row *Row) string {
	var cells []string
	for _, cell := range row.Cells {
		cells = append(cells, s.pick("", " ", "   ")+cell.Text()+s.pick(" ", "   "))
	}
	if full := len(cells) > 1 && !slices.ContainsFunc(row.Cells, func(c source.Span) bool { return c.Text() == "" }); full && s.IntN(2) == 0 {
		return strings.Join(cells, s.pick("|", "\t"))
	}
	return s.space() + "|" + strings.Join(cells, "|") + "|"
}

func (s scrambler) tokens(tokens []token) string {
	text := s.space() + tokens[0].span.Text()
	asTyped := withinDice(tokens)
	for i, t := range tokens[1:] {
		last, gap := tokens[i], s.space()
		switch {
		case t.is("/"), last.is("/"), asTyped[i+1]: // 1/2 and 1 / 2 are both kept, as are d6+1 and d6 + 1
			gap = t.span.File.Text[last.span.End:t.span.Start]
		case gap == "" && (fuses(last, t) || last.is(":")):
			gap = s.pick(" ", "\u00a0")
		}
		text += gap + t.span.Text()
	}
	return text + s.space()
}
