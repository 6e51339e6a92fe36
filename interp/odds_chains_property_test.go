package interp_test

import (
	"testing"

	"pgregory.net/rapid"
)

const chainRules = `
formula passes(n) = count(roll(n, d2), it is 2)
procedure few(n: 0..1)
  return n
end
procedure scored(n, bonus)
  let needs = 2
  set needs = 1 when bonus > 1
  let dice = roll(n, d2)
  return count(dice, it >= needs) when bonus > 0
  return count(dice)
end
procedure moving(n, moved: yes/no)
  let dice = n
  let hits = 1
  if moved
    set dice = 1
    set hits += passes(dice)
    return hits
  end
  return hits + passes(dice)
end
procedure play
let a = 1
set a = d2 when total is 0
let b = 0
let x = 0
let y = a - 1
`

// A chain has only a few dice, so that its sequences can all be played.
var chainForms = grammar{
	"<seed>": {"2", "2", "a", "a + 1", "total + 2", "d2", "a - 2", "a * 3 / 2"},
	"<die>":  {"d2", "d2", "d2 + a - 1"},
	"<test>": {"it is 2", "it > a", "it is 1", "it < 3"},
	"<when>": {"a is 1", "total is 0", "y > 0", "x > 0"},
	"<start>": {
		"let p = roll(<seed>, <die>)\nset x = count(p, <test>)",
		"let p = [2]\nset x = passes(<seed>)",
		"let p = roll(<seed>, d2)\nset x += sum(p, it - 1) when <when>",
		"let p = roll(a, d2) + roll(1, d2)\nset x = count(p, <test>)",
		"let p = z in roll(2, <die>) where z > 1\nset x = count(p)",
		"let p = [1]\nrepeat <seed> times\nset x += 1 when d2 is 2\nend",
		"let p = roll(2, d2)\nfor z in p\nlet w = z - 1\nset x += w\nend",
		"let p = [2]\nset x = moving(<seed>, <when>)",
		"let p = map(1..2, d2)\nset x = count(p, <test>)",
	},
	"<count>": {
		"x", "x", "x", "count(p, it is 1)", "2 - x", "x - 1", "few(x)", "min(x, 1)", "x / 2", "y",
		"(if <when> then x else y)", "x - count(p, <test>)", "floor(x / 2) + y",
	},
	"<link>": {
		"set x = count(roll(<count>, <die>), <test>)", "set x = passes(<count>)", "set x = scored(<count>, a)",
		"set y = passes(<count>) when <when>", "set b += sum(roll(<count>, d2))",
		"set p = roll(<count>, d2)\nset x = count(p, <test>)\nset y = count(p, it is 1)",
		"set p = p + roll(<count>, d2)\nset b += count(p, <test>)",
		"repeat <count> times\nset b += d2\nend", "repeat <count> times\nset b = 2 * b + d2\nend",
		"repeat <count> times\nset b += 1\nstop when d2 is 1\nend", "set b += sum(1..<count>, d2 * a)",
		"if <when>\nset x = passes(<count>)\nelse\nlet w = a + 1\nset b = x * w\nend",
		"set total += passes(<count>)", "set x = passes(passes(min(a, 1) + y))",
	},
	"<step>": {
		"", "", "", "set a = 3 - a", "set b += x * a", "set b -= x + 1", "set b = 5", "set total += 1", "set b += x * x",
		"return 9 when x is 1", `require x < 2 "No"`, "set y = x", "set b += 6 / max(x, 1)", "set b += max(p + [0])",
	},
	"<result>": {"x", "b", "b + x", "x + 10 * b + 100 * y", "(if x > b then 1 else 0)", "b + 10 * a + total", "b * x"},
}

func TestChainsOfPoolsHaveTheOddsOfEveryDiceSequence(t *testing.T) {
	folder := t.TempDir()
	property(t, func(t *rapid.T) {
		text := "<start>\n<step>\n<link>\n<step>\n"
		if rapid.Bool().Draw(t, "goes on") {
			text += "<link>\n"
		}
		agree(t, folder, chainRules+chainForms.fill(t, text+"return <result>\nend", 3))
	})
}
