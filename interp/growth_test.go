package interp_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"rulesrun/interp"
	"rulesrun/lang"
)

// numbered repeats a pattern, in which # counts from 1 and @ is one less.
func numbered(n int, pattern string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.ReplaceAll(strings.ReplaceAll(pattern, "#", strconv.Itoa(i+1)), "@", strconv.Itoa(i)))
	}
	return text.String()
}

// A growth is some work whose cost should be in step with n, a setting of its rules.
// The rules are loaded and checked, and then f is run, unless they are faulty.
type growth struct {
	name            string
	usual           int
	rules, scenario func(n int) string
	faulty          bool
}

func procedure(body string) func(int) string {
	return func(int) string { return "procedure f\n" + body + "\nend\n" }
}

var growths = []growth{
	{name: "rule file", usual: 100, rules: func(n int) string {
		return "formula f = t1()\n" + numbered(n, "setting s# = 1\nmodifiers m#\n+1 \"A\" when s# > 0\nend\ntable t# on d6 + m#()\n|n|r|\n|3 or less|Miss|\n|4+|Hit|\nend\n")
	}},
	{name: "mistakes", usual: 2000, faulty: true, rules: func(n int) string { return numbered(n, "formula f# = unknown#\n") }},
	{name: "table rows, each looked up", usual: 1000, rules: func(n int) string {
		return "formula f = sum(1..n, t(it))\ntable t(k) \"T\" on k\n|k|r|\n" + numbered(n, "|#|#|\n") + "end\n"
	}},
	{name: "ladder rungs, each looked up", usual: 1000, rules: func(n int) string {
		return "formula f = sum(1..n, t(it))\nladder t(k) \"T\" on k\n|k|\n" + numbered(n, "|#|\n") + "end\n"
	}},
	{name: "records that name others", usual: 1000, rules: func(int) string {
		return "record unit\nname: text\nleader: unit\nend\ninput units: list of unit\nformula f = count(units, it.leader is not it)\n"
	}, scenario: func(n int) string {
		return "units:\n- {name: U0, leader: U0}\n" + numbered(n, "- {name: U#, leader: U@}\n")
	}},
	{name: "loop", usual: 100_000, rules: procedure("let x = 0\nfor i in 1..n\nset x += mod(i, 7)\nend")},
	{name: "list building", usual: 10_000, rules: procedure("let xs = [0]\nfor i in 1..n\nset xs += [i]\nend")},
	{name: "setting items", usual: 10_000, rules: procedure("let xs = copies(n, 1)\nfor i in 2..n\nset xs[i] += xs[i - 1]\nend")},
	{name: "dice in a pool", usual: 1000, rules: procedure("repeat 20 times\nlet hits = count(roll(n, reroll(d6, it is 1)), it > 3)\nend")},
	{name: "lines of output", usual: 5000, rules: procedure("for i in 1..n\nlet x = d6\nsay \"Line {i} is {x}\"\nend")},
}

// at writes the files for one size, and returns the work.
func (g growth) at(b *testing.B, n int) func() {
	folder := b.TempDir()
	write := func(name, text string) string {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
			b.Fatal(err)
		}
		return filepath.Join(folder, name)
	}
	path, setup := write("a.rules", fmt.Sprintf("setting n = %d\n%s", n, g.rules(n))), interp.Setup{}
	if g.scenario != nil {
		setup.Scenario = write("a.yaml", g.scenario(n))
	}
	return func() {
		rules, _ := lang.Load(path, lang.Options{})
		game, err := interp.NewGame(rules, setup)
		if err == nil {
			_, err = game.Run(interp.Command{What: "f"})
		}
		if (err != nil) != g.faulty {
			b.Fatalf("with n = %d, the error is %.500v", n, err)
		}
	}
}

// BenchmarkGrowth sets one job of ten times the usual size against ten of the usual size, so a ratio
// near 1 is in step. One small job alone would often be over before any garbage was collected.
func BenchmarkGrowth(b *testing.B) {
	for _, g := range growths {
		b.Run(g.name, func(b *testing.B) {
			usual := g.at(b, g.usual)
			race(b, [2]string{"tenfold", "ten-usual"}, g.at(b, 10*g.usual), func() {
				for range 10 {
					usual()
				}
			})
		})
	}
}
