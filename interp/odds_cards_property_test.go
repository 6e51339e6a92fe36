package interp_test

import (
	"testing"

	"pgregory.net/rapid"
)

const cardRules = `
record card
  rank = 1
  red = no
  used = no
end
record player
  deck: list of card
end
formula pack = [card(1, yes), card(2), card(1), card(3, yes)]
state pile = pack()
state me = player(pack())
formula worth(c: card) = if c.red then 2 else min(c.rank, 2)
procedure one_card
  return draw(pile)
end
procedure play
let joker = first(pile)
let a = 1
let b = 0
let held: list of card = []
let chits = [30, 10, 30, 20]
`

// Each program takes cards in one or two ways from packs of four, and asks more or less about them.
var cardForms = grammar{
	"<bag>":  {"own", "own", "pile", "me.deck"},
	"<pack>": {"pack()", "pack()", "pile", "[joker, card(2), joker]"},
	"<few>":  {"2", "2", "1", "3", "a + 1", "a - 2", "5"},
	"<trait>": {
		".rank", ".rank", ".rank * 2", ".rank / 2",
	},
	"<ask>": {
		"c.rank", "c.rank", "min(c.rank, 2)", "worth(c)", "mod(c.rank, 2)", "(if c.red then 1 else 0)",
		"(if c.rank is 1 then 1 else 0)", "(if c.rank > a then 1 else 0)", "(if c is joker then 1 else 0)",
		"(if c.used then 1 else 0)", "[5, 6][c.rank]", "[5, 6, 5][c.rank]", "floor(c.rank / 2)",
	},
	"<use>": {
		"set b += <ask>", "set b += <ask>", "set b = 4 * b + <ask>", "set b = max(b, <ask>)", "set held += [c]",
		"set held += [c]", "set held = [c] + held", "set total += <ask>", "set c.used = yes\nset b += <ask>",
		"let w = <ask>\nset b += w * w", "set held += [c] when c.red", "return 9 when <ask> is 2",
	},
	"<take>": {
		"let c = draw(<bag>)", "let c = draw(<bag>)", "let c = one_card()", "let c = pick(own)",
		"let c = pick(own)\nset own = without(own, c)", "let c = pick(pile)\nset a += 1\nset pile = without(pile, c)",
		"let c = pick(own)\nset b += count(own)\nset own = without(own, c)",
		"let c = first(own)\nset own = without(own, c)", "let c = own[1]\nset own = own[2..count(own)]",
		"let c = last(own)\nset own = without(own, first(own))", "let c = own[2]\nset own = without(own, c)",
		"let c = own[a]\nset a += 1",
	},
	"<own>": {
		"let own = <pack>", "let own = shuffle(<pack>)", "let own = shuffle(<pack>)", "let own = <pack>\nset own = shuffle(own)",
		"let own = shuffle(<pack>)\nlet idle = shuffle(chits)", "let own = <pack>\nlet idle = shuffle(chits)",
		"set pile = shuffle(pile)\nlet own = [joker, card(2), card(3)]",
	},
	"<deal>": {
		"repeat <few> times\n<take>\n<use>\nend", "repeat <few> times\n<take>\n<use>\nend", "if yes\n<take>\n<use>\nend",
		"repeat 3 times\n<take>\n<use>\nstop when b > 1\nend", "while b < 2 and count(own) > 1 and a < 3\nset a += 1\n<take>\n<use>\nend",
		"repeat <few> times\nset a += draw(<bag>)<trait>\nset b += draw(<bag>)<trait>\nend",
		"repeat 2 times\nset a += draw(own).rank\nset b += draw(own).rank * a\nend",
		"repeat 2 times\nset held += [draw(own)]\nset b += count(own)\nend",
		"set held = draw(<bag>, <few>)", "set held = map(1..<few>, draw(<bag>))", "set held = own[1..<few>]",
		"set held = [draw(own), draw(own), draw(own)]", "set held = shuffle(own)[2..3]",
		"set b += sum(1..<few>, draw(<bag>)<trait>)", "for c in own\n<use>\nstop when b > 1\nend",
		"for c in shuffle(own)\n<use>\nstop when c.red\nend", "for c in draw(own, 2)\n<use>\nend",
		"for i in 1..<few>\nlet c = own[i]\n<use>\nend", "for i in 1..2\nset a += own[i].rank\nset b += own[i + 2].rank\nend",
		"for i in 1..2\nset b += own[i].rank * own[a + i].rank\nend", "set b += own[1].rank - own[3].rank",
		"set held = c in draw(own, 2) where c.red\nset held += draw(own, 2 - count(held))",
		"set b += position(shuffle(chits), 30)", "set b += position(own, joker)",
		"set b += own[2].rank * own[2].rank", "set own += held", "set own = shuffle(own + held)",
		"repeat <few> times\nset b += 1 when draw(chits) > 10\nend", "set b += draw(chits) * 10 + first(chits)",
	},
	"<look>": {
		"0", "count(held)", "sum(c in held, <ask>)", "sum(c in own, <ask>)", "sum(c in <bag>, <ask>)", "first(held).rank",
		"last(<bag>).rank", "count(sets(held, it.rank))", "count(sets(held, it.red)) * first(sets(held, it.rank) + [0])",
		"max(map(c in held, <ask>) + [0])", "count(unique(held))", "count(own - held)", "(if joker in held then 1 else 0)",
		"max(map(held, it.rank)) + count(sets(held, it.red)) + sum(map(held, it.rank))",
		"count(unique(map(held, mod(it.rank, 2)))) + first(reverse(sort(map(held, it.rank))))",
		"sum(c in held, count(held, it.rank is c.rank))",
	},
	"<last>": {"", "", "<deal>", "for c in held\nset b += <ask>\nend", "for c in held\nset b = 2 * b + <ask>\nend"},
}

func TestCardsTakenAnyWayHaveTheOddsOfEveryDiceSequence(t *testing.T) {
	folder := t.TempDir()
	property(t, func(t *rapid.T) {
		const text = "<own>\n<deal>\n<last>\nreturn <look> + 10 * b + 1000 * (a + total)\nend"
		agree(t, folder, cardRules+cardForms.fill(t, text, 9))
	})
}
