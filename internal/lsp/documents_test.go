package lsp

import (
	"strings"
	"testing"
)

const base = `ruleset club "Club"

setting bonus = 1

record unit
  name: text
  figures: number
end

# How a *volley* falls.
table volley "Volley" on d6
  | d6  | hits |
  | 1-4 | 0    |
  | 5-6 | 1    |
end

procedure fire(u: unit)
  say "🎲 é {u.figures + bonus}"
end
`

const variant = `ruleset mine "Mine" extends "club.rules"

procedure twice
  let hits = volley()
  say "🎲 {hits + bonus}"
end
`

func crlf(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }

func TestAMistakeIsMarkedAndFixed(t *testing.T) {
	broken := strings.Replace(base, "+ bonus", "+ bonsu", 1)
	for name, c := range map[string]struct {
		address uri
		text    string
	}{
		"plain":     {text: broken},
		"CRLF":      {text: crlf(broken)},
		"BOM":       {text: "\ufeff" + broken},
		"fenced":    {text: "```rules\n" + broken + "```\n"},
		"from Word": {text: strings.Replace(broken, "\n", "\u2028", 2)},
		"untitled":  {"untitled:Untitled-1", broken},
		"Windows":   {"file:///c%3A/My%20Club/club.rules", crlf(broken)},
	} {
		t.Run(name, func(t *testing.T) {
			e := newEditor(t)
			if c.address == "" {
				c.address = e.uri("club.rules")
			}
			mark := e.marks(e.open(c.address, c.text), 1)[0]
			same(t, mark.Range, spanOf(c.text, "bonsu"))
			same(t, mark.Code, "unknown-name")
			same(t, mark.Severity, severityError)

			asked := codeActionParams{documentParams: about(c.address), Range: &mark.Range}
			fix := ask[[]codeAction](e, "textDocument/codeAction", asked)[0]
			same(t, fix.Title, "Change bonsu to bonus")
			edits := fix.Edit.Changes[c.address]
			same(t, applied(c.text, edits), strings.Replace(c.text, "bonsu", "bonus", 1))
			e.change(c.address, change{&edits[0].Range, edits[0].NewText})
			e.marks(c.address, 0)
		})
	}
}

func TestChangesApplyInOrder(t *testing.T) {
	held := textOf("a🎲b\r\nc\r\n")
	for _, c := range []change{
		{&span{position{0, 3}, position{1, 0}}, "é\r\n\r\n"},
		{&span{position{0, 99}, position{0, 99}}, "!"},
		{&span{position{99, 0}, position{99, 0}}, "z"},
	} {
		held = held.changed(c)
	}
	same(t, held, text{"a🎲é!\n\nc\nz", true})
	same(t, held.changed(change{Text: "x\n"}), text{"x\n", false})
}

func TestAVariantFollowsItsBase(t *testing.T) {
	e := newEditor(t)
	club := e.open(e.save("club.rules", base), base)
	mine := e.open(e.uri("mine.rules"), variant)
	e.marks(mine, 0)

	e.change(club, change{Text: strings.ReplaceAll(base, "bonus", "extra")})
	same(t, e.marks(mine, 1)[0].Range, spanOf(variant, "bonus"))

	tell(e, "textDocument/didClose", about(club))
	e.marks(mine, 0)

	broken := strings.Replace(base, "u.figures", "u.figs", 1)
	e.save("club.rules", broken)
	tell(e, "workspace/didChangeWatchedFiles", struct{}{})
	mark := e.marks(mine, 1)[0]
	holds(t, mark.Message, "club.rules, line 18: ")
	same(t, mark.Related[0].Location, location{club, spanOf(broken, "figs")})

	tell(e, "textDocument/didClose", about(mine))
	e.marks(mine, 0)
}

func TestFormatting(t *testing.T) {
	e := newEditor(t)
	untidy := strings.Replace(base, "  | 1-4 | 0    |", "|1-4|0|", 1)
	for text, want := range map[string]string{
		base: base, untidy: base, crlf(untidy): crlf(base), strings.TrimSpace(base): base, "\n\n" + base + "\n": base,
		untidy + "table (": untidy + "table (",
	} {
		club := e.open(e.uri("club.rules"), text)
		same(t, applied(text, ask[[]textEdit](e, "textDocument/formatting", about(club))), want)
	}
}

func TestTextThatCannotBeReadIsMarked(t *testing.T) {
	for text, want := range map[string]string{"a\x00b": "NUL", strings.Repeat("#\n", 1<<20): "over the limit"} {
		e := newEditor(t)
		club := e.open(e.uri("club.rules"), text)
		holds(t, e.marks(club, 1)[0].Message, want)
		same(t, len(ask[[]textEdit](e, "textDocument/formatting", about(club))), 0)
		same(t, len(ask[completionList](e, "textDocument/completion", positionParams{about(club), &position{}}).Items), 0)
	}
}

func TestAnOpenScenarioIsReadButNotMarked(t *testing.T) {
	e := newEditor(t)
	e.save("club.yaml", "bonus: 2\n")
	club := e.open(e.uri("club.rules"), strings.Replace(base, "\n", "\nsample \"club.yaml\"\n", 1))
	e.marks(club, 0)
	e.open(e.uri("club.yaml"), "bonus: many\n")
	holds(t, e.marks(club, 1)[0].Message, "club.yaml, line 1: ")
	ask[[]symbol](e, "textDocument/documentSymbol", about(club))
	same(t, len(e.published), 0)
}
