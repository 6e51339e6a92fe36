//go:build limits

// These tests take the program to each of its limits, which is slow: go test -tags limits ./cmd/rulesrun

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// A job is a command line, with the files that it needs.
type job struct {
	line  string
	files map[string]string
}

// on is a job for the rules in a.rules.
func on(rules, line string) job { return job{line, map[string]string{"a.rules": rules}} }

// running is a job that runs f.
func running(rules string) job { return on(rules, "run a.rules f --quiet --seed 1") }

// steps is a job that runs some statements.
func steps(body string) job { return running("procedure f\n" + body + "\nend\n") }

func (j job) with(name, text string) job {
	j.files[name] = text
	return j
}

// reading is a job that works out an expression on a scenario.
func reading(rules, expression, name, text string) job {
	return on(rules+"\nformula f = "+expression+"\n", "run a.rules f --quiet -s "+name).with(name, text)
}

func (j job) run(t *testing.T) result {
	folder := t.TempDir()
	for name, text := range j.files {
		writeFile(t, filepath.Join(folder, name), text)
	}
	return capped(t, folder, shellWords(j.line)...)
}

func (j job) gives(t *testing.T, want string) {
	t.Helper()
	if r := j.run(t); r.status != exitDone || !strings.Contains(r.out, want) {
		t.Errorf("want %q, got exit %d\n%.600s\n%.600s", want, r.status, r.out, r.err)
	}
}

func (j job) isRefused(t *testing.T, want string) {
	t.Helper()
	if r := j.run(t); r.status == exitDone || !strings.Contains(r.err, want) || len(r.err) > 100_000 {
		t.Errorf("want a short refusal with %q, got exit %d and %d bytes\n%.600s\n%.600s", want, r.status, len(r.err), r.out, r.err)
	}
}

// numbered repeats a pattern, in which # counts from 1 and @ is one less.
func numbered(n int, pattern string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.ReplaceAll(strings.ReplaceAll(pattern, "#", strconv.Itoa(i+1)), "@", strconv.Itoa(i)))
	}
	return text.String()
}

func nested(n int, open, inside, shut string) string {
	return strings.Repeat(open, n) + inside + strings.Repeat(shut, n)
}

// padded fills a file out to a size with a comment.
func padded(text string, size int) string { return text + "#" + strings.Repeat("x", size-len(text)-1) }

const (
	megabyte = 1 << 20
	roster   = "record unit\nname: text\nend\ninput units: list of unit\n"
)

// Each limit is tried at the most that it allows, and at one more.
var limits = []struct {
	name           string
	most           int
	job            func(n int) job
	gives, refusal string
}{
	{"rule file", megabyte, func(n int) job { return running(padded("formula f = 7\n", n)) }, "7", "limit of 1 MB"},
	{"scenario", 10 * megabyte, func(n int) job { return reading("input x: number", "x", "a.yaml", padded("x: 7\n", n)) }, "7", "limit of 10 MB"},
	{"CSV", 10 * megabyte, func(n int) job {
		const last = "\nGuards"
		rows := "name\n" + numbered(10, "#"+strings.Repeat("a", 1_000_000)+"\n")
		return on(roster+"formula f = last(units)", "run a.rules f --set units=a.csv").with("a.csv", rows+strings.Repeat("a", n-len(rows)-len(last))+last)
	}, "Guards", "limit of 10 MB"},
	{"values", 2_000_000, func(n int) job {
		return reading("input x: number", "x", "a.yaml", "x: 7\n#"+strings.Repeat(",", n-1))
	}, "7", "limit of 2,000,000 values"},
	{"blocks", 100, func(n int) job { return steps(nested(n, "if yes\n", "return 7\n", "end\n") + "return 0") }, "7", "limit of 100"},
	{"brackets", 100, func(n int) job { return running("formula f = " + nested(n, "(", "7", ")")) }, "7", "limit of 100"},
	{"parts, as terms of a sum", 5000, func(n int) job { return running("formula f = 1" + strings.Repeat(" + 1", n-1)) }, "5000", "limit of 10,000 parts"},
	{"calls", 1000, func(n int) job {
		return on("formula f(n): number = if n is 1 then 7 else f(n - 1)", fmt.Sprint("run a.rules f --quiet n=", n))
	}, "7", "limit of 1,000"},
	{"extends", 20, func(n int) job {
		j := running(fmt.Sprintf("ruleset a extends \"v%d.rules\"", n)).with("v1.rules", "formula f = 7")
		for i := 2; i <= n; i++ {
			j.with(fmt.Sprintf("v%d.rules", i), fmt.Sprintf("ruleset v%d extends \"v%d.rules\"", i, i-1))
		}
		return j
	}, "7", "limit of 20"},
	{"dice", 10_000, func(n int) job { return running(fmt.Sprintf("formula f = %dd6 > 9999", n)) }, "yes", "limit of 10,000 dice"},
	{"pool", 10_000, func(n int) job { return running(fmt.Sprintf("formula f = count(roll(%d, d6))", n)) }, "10000", "limit of 10,000 dice"},
	{"sides", 1_000_000, func(n int) job { return running(fmt.Sprintf("formula f = d%d > 0", n)) }, "yes", "limit of 1,000,000 sides"},
	{"sides worked out", 1_000_000, func(n int) job { return steps(fmt.Sprintf("let n = %d\nreturn die(n) > 0", n)) }, "yes", "limit of 1,000,000 sides"},
	{"copies", 1_000_000, func(n int) job { return running(fmt.Sprintf("formula f = count(copies(%d, 1))", n)) }, "1000000", "limit of 1,000,000 items"},
	{"range", 1_000_000, func(n int) job { return steps(fmt.Sprintf("let xs = 1..%d\nreturn last(xs)", n)) }, "1000000", "limit of 1,000,000 items"},
	{"joined list", 1_000_000, func(n int) job { return running(fmt.Sprintf("formula f = last(copies(%d, 1) + [7])", n-1)) }, "7", "limit of 1,000,000 items"},
	{"text", megabyte, func(n int) job {
		return reading("input x: text", `"{x}!" is x`, "a.yaml", "x: "+strings.Repeat("a", n-1))
	}, "no", "limit of 1 MB"},
	{"text in a scenario", megabyte, func(n int) job {
		return reading("input x: text", `x is "a"`, "a.yaml", "x: "+strings.Repeat("a", n))
	}, "no", "limit of 1 MB"},
	{"number", 7, func(n int) job { return running(fmt.Sprint("formula f = 9223372036854775800 + ", n)) }, "9223372036854775807", "up to about 9,000"},
	{"number below zero", 7, func(n int) job { return running(fmt.Sprint("formula f = -9223372036854775801 - ", n)) }, "-9223372036854775808", "up to about 9,000"},
	{"grid", 1000, func(n int) job {
		return steps(fmt.Sprintf("show [1] \"Map\" across it over 1..100 down it over 1..%d", n))
	}, "1000", "limit of 100,000 cells"},
	{"steps, in millions", 9, func(n int) job { return steps(fmt.Sprintf("repeat %d000001 times\nend\nreturn 7", n)) }, "7", "limit of 10,000,000 steps"},
	{"steps, raised", 19, func(n int) job {
		return on(fmt.Sprintf("procedure f\nrepeat %d000001 times\nend\nreturn 7\nend", n), "run a.rules f --max-steps 20000000")
	}, "7", "limit of 20,000,000 steps"},
	{"states, as a power of ten", 2, func(n int) job {
		return on("formula f = d1"+strings.Repeat("0", n)+" * d6", "odds a.rules f --exact --max-states 900")
	}, "xact", "900 states"},
	{"sweep", 1000, func(n int) job { return on("formula f(n) = d6 > n", fmt.Sprint("odds a.rules f n=1..", n)) }, "1000", "limit of 1,000 rows"},
}

func TestLimits(t *testing.T) {
	for _, l := range limits {
		t.Run(l.name, func(t *testing.T) {
			t.Parallel()
			l.job(l.most).gives(t, l.gives)
			l.job(l.most+1).isRefused(t, l.refusal)
		})
	}
}

// A shape is a job that is awkward for its size, and a part of what it must print.
type shape struct {
	name string
	job  func() job
	want string
}

var largeShapes = []shape{
	{"chain of formulas", func() job {
		return on("formula f0 = 1\n"+numbered(10_000, "formula f# = f@()\n")+"formula f = f10000()", "check a.rules")
	}, "no mistakes"},
	{"chain of formulas, last first", func() job {
		return on(numbered(10_000, "formula f@ = f#()\n")+"formula f10000 = d6", "check a.rules")
	}, "no mistakes"},
	{"chain of settings", func() job {
		return running(numbered(10_000, "setting s@ = s# + 1\n") + "setting s10000 = 0\nformula f = s0")
	}, "10000"},
	{"chain of else if", func() job {
		return steps("let x = 10000\nif x is 0\n" + numbered(10_000, "else if x is #\nreturn #\n") + "end\nreturn 0")
	}, "10000"},
	{"odds of a chain of else if", func() job {
		return on("procedure f\nlet x = d6\nif x is 0\n"+numbered(10_000, "else if x is #\nreturn #\n")+"end\nreturn 0\nend", "odds a.rules f --exact")
	}, "16.6"},
	{"chain of lets", func() job { return steps("let x0 = 0\n" + numbered(10_000, "let x# = x@ + 1\n") + "return x10000") }, "10000"},
	{"line of text", func() job { return running(`formula f = "` + strings.Repeat("a", megabyte-20) + `"`) }, "aaa"},
	{"line of words", func() job { return running("words w = w0" + numbered(50_000, ", w#") + "\nformula f = last(w)") }, "w50000"},
	{"odds of a table", func() job {
		return on("table f on d10000\n|n|r|\n"+numbered(10_000, "|#|Row #|\n")+"end", "odds a.rules f --exact --format csv")
	}, "1 in 10000"},
	{"each row of a table", func() job {
		return running("table t(n) \"T\" on n\n|n|r|\n" + numbered(30_000, "|#|#|\n") + "end\nformula f = sum(1..30000, t(it))")
	}, "450015000"},
	{"each item set", func() job {
		return steps("let xs = copies(500000, 1)\nfor i in 2..count(xs)\nset xs[i] += xs[i - 1]\nend\nreturn last(xs)")
	}, "500000"},
	{"ladder", func() job {
		return running("ladder t(n) on n\n|n|\n" + numbered(40_000, "|#|\n") + "end\nformula f = t(39999.5)")
	}, "39999"},
	{"modifiers", func() job { return running("modifiers f\n" + numbered(10_000, "+1 \"Line #\"\n") + "end") }, "10000"},
	{"fields", func() job {
		return reading("record r\n"+numbered(10_000, "x#: number\n")+"end\ninput v: r", "v.x10000", "a.yaml", "v:\n"+numbered(10_000, "  x#: #\n"))
	}, "10000"},
	{"records", func() job {
		return reading(roster, "last(units)", "a.yaml", "units:\n"+numbered(50_000, "- name: U#\n"))
	}, "U50000"},
	{"working", func() job {
		return on("procedure f\nrepeat 200010 times\nlet x = d6\nend\nend", "run a.rules f")
	}, "cut short"},
}

func TestLargeShapesWork(t *testing.T) {
	for _, s := range largeShapes {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			s.job().gives(t, s.want)
		})
	}
}

var refusedShapes = []shape{
	{"400,000 blocks", func() job { return steps(strings.Repeat("if a\n", 400_000)) }, "limit of 1 MB"},
	{"200,000 blocks", func() job { return steps(strings.Repeat("if a\n", 200_000)) }, "limit of 100"},
	{"400,000 brackets", func() job { return running("formula f = " + nested(400_000, "(", "1", ")")) }, "limit of 100"},
	{"400,000 lists", func() job { return running("formula f = " + nested(400_000, "[", "1", "]")) }, "limit of 100"},
	{"texts inside texts", func() job { return running("formula f = " + nested(200_000, `"{`, "1", `}"`)) }, "limit of 100"},
	{"types inside types", func() job { return running("input x: " + strings.Repeat("list of ", 100_000) + "number") }, "limit of 100"},
	{"line of sums", func() job { return running("formula f = 1" + strings.Repeat("+1", 500_000)) }, "limit of 10,000 parts"},
	{"line of signs", func() job { return running("formula f = " + strings.Repeat("not ", 250_000) + "yes") }, "limit"},
	{"line of else if", func() job { return running("formula f = " + strings.Repeat("if no then 1 else ", 50_000) + "1") }, "limit"},
	{"line of digits", func() job { return running("formula f = " + strings.Repeat("9", 1_000_000)) }, "limit"},
	{"unknown names", func() job { return running(numbered(20_000, "formula f# = unknown#\n")) }, "limit of 100 at once"},
	{"unknown rules", func() job { return running(numbered(20_000, "formula f# = unknown#()\n")) }, "limit of 100 at once"},
	{"unknown places", func() job { return steps(numbered(10_000, "let a# = 1\nset b# = 1\n")) }, "limit of 100 at once"},
	{"unknown types", func() job { return running(numbered(10_000, "words a# = x\ninput b#: c#\n")) }, "limit of 100 at once"},
	{"rows that all overlap", func() job { return running("table f on d6\n|n|r|\n" + numbered(30_000, "|1-6|#|\n") + "end") }, "error"},
	{"circle of settings", func() job { return running(numbered(20_000, "setting s@ = s#\n") + "setting s20000 = s0") }, "itself"},
	{"circle of files", func() job {
		return running(`ruleset a extends "b.rules"`).with("b.rules", `ruleset b extends "a.rules"`)
	}, "circle"},
	{"aliases", func() job {
		return reading("input x: number", "x", "a.yaml", "a0: &a0 [1, 1]\n"+numbered(60, "a#: &a# [*a@, *a@]\n"))
	}, "1,000,000 values repeated by aliases"},
	{"merged aliases", func() job {
		return reading("input x: number", "x", "a.yaml", "a0: &a0 {x: 1}\n"+numbered(60, "a#: &a# {<<: [*a@, *a@]}\n"))
	}, "1,000,000 values repeated by aliases"},
	{"aliases of a long text", func() job {
		return reading(roster, `units["a"]`, "a.yaml", "units:\n- &a {name: "+strings.Repeat("A", 1_000_000)+"}\n"+strings.Repeat("- *a\n", 50_000))
	}, "limit"},
	{"alias of itself", func() job { return reading("input x: number", "x", "a.yaml", "x: &a [*a]") }, "aliases"},
	{"nested YAML", func() job { return reading("input x: number", "x", "a.yaml", "x: "+nested(400_000, "[", "", "]")) }, "100 levels"},
	{"nested JSON", func() job { return reading("input x: number", "x", "a.json", nested(400_000, `{"x":`, "1", "}")) }, "100 levels"},
	{"list in a scenario", func() job {
		return reading("input x: list of number", "x", "a.json", `{"x": [`+strings.Repeat("1,", 1_000_000)+"1]}")
	}, "limit of 1,000,000 items"},
	{"densest YAML", func() job {
		return reading("input x: list of number", "x", "a.yaml", "x: ["+strings.Repeat("1,", 5_000_000)+"1]")
	}, "limit of 2,000,000 values"},
	{"densest JSON", func() job {
		return reading("input x: list of number", "x", "a.json", `{"x": [`+strings.Repeat("1,", 5_000_000)+"1]}")
	}, "limit of 2,000,000 values"},
	{"densest CSV", func() job {
		return on(roster+"formula f = count(units)", "run a.rules f --set units=a.csv").with("a.csv", "name\n"+strings.Repeat("a\n", 5_000_000))
	}, "limit of 2,000,000 values"},
	{"widest CSV", func() job {
		return on(roster+"formula f = count(units)", "run a.rules f --set units=a.csv").with("a.csv", "name,note\n"+strings.Repeat("a,", 5_000_000))
	}, "limit of 2,000,000 values"},
	{"doubling list", func() job { return steps("let xs = [1]\nwhile yes\nset xs = xs + xs\nend") }, "limit of 1,000,000 items"},
	{"doubling lists of lists", func() job { return steps("let x0 = [1]\n" + numbered(60, "let x# = [x@, x@]\n") + "return x60") }, "limit of 1,000,000 items"},
	{"doubling text", func() job { return steps("let x = \"a\"\nwhile yes\nset x = \"{x}{x}\"\nend") }, "limit of 1 MB"},
	{"doubling calls", func() job {
		return running("formula f0 = 1\n" + numbered(60, "formula f# = f@() * f@()\n") + "formula f = f60()")
	}, "limit of 10,000,000 steps"},
	{"ever finer fraction", func() job { return steps("let x = 1/3\nwhile yes\nset x = x * x\nend") }, "too fine"},
	{"endless loop", func() job { return steps("while yes\nend") }, "limit of 10,000,000 steps"},
	{"endless records", func() job { return running(roster + "procedure f\nwhile yes\nlet u = unit(name: \"a\")\nend\nend") }, "limit of 10,000,000 steps"},
	{"endless long lines", func() job {
		return steps("let x = \"a\"\nrepeat 19 times\nset x = \"{x}{x}\"\nend\nwhile yes\nsay x\nend")
	}, "limit of 10,000,000 steps"},
	{"endless short lines", func() job { return steps("while yes\nsay \"a\"\nend") }, "limit of 10,000,000 steps"},
	{"endless table", func() job { return running("table f on d6\n|n|r: number|\n|1-6|{f()}|\nend") }, "limit of 1,000"},
	{"endless explosion", func() job { return on("formula f = explode(d6, it > 0)", "run a.rules f -q --max-steps 100000") }, "limit of 100,000 steps"},
	{"huge dice", func() job { return running("formula f = 9999999d999999999") }, "limit of 10,000 dice"},
	{"huge dice, typed", func() job { return on("formula f = 1", "odds a.rules 9999999d999999999") }, "limit of 10,000 dice"},
	{"odds of the largest throw", func() job { return on("formula f = 10000d1000000", "odds a.rules f --exact") }, "1,000,000 states"},
	{"odds of a shuffle", func() job { return on("formula f = shuffle(1..52)", "odds a.rules f --exact --max-states 20000") }, "20,000 states"},
	{"outcomes", func() job {
		return on("formula f = d1000000 * 1000000 + d1000000", "odds a.rules f --runs 1001000 --seed 1")
	}, "limit of 1,000,000 different outcomes"},
	{"folder as rules", func() job { return on("", "check b.rules").with("b.rules/x", "") }, "it is a folder"},
	{"folder as a base", func() job { return running(`ruleset a extends "b.rules"`).with("b.rules/x", "") }, "it is a folder"},
	{"folder as a sample", func() job { return running("sample \"b.yaml\"\nformula f = 1").with("b.yaml/x", "") }, "it is a folder"},
	{"sample of another kind", func() job { return running("sample \"b.txt\"\nformula f = 1").with("b.txt", "") }, "must end in .yaml"},
}

func TestNastyShapesAreRefused(t *testing.T) {
	for _, s := range refusedShapes {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			s.job().isRefused(t, s.want)
		})
	}
}

func TestASavedGameHasALimit(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "a.game")
	writeFile(t, path, "")
	if err := os.Truncate(path, 100*megabyte+1); err != nil {
		t.Fatal(err)
	}
	if r := capped(t, folder, "log", "a.game"); r.status == exitDone || !strings.Contains(r.err, "limit of 100 MB") {
		t.Errorf("exit %d\n%s", r.status, r.err)
	}
}

func init() { shippedGames = 1000 }
