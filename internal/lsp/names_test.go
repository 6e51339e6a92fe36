package lsp

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"rulesrun/internal/ide"
)

func TestCompletion(t *testing.T) {
	e := newEditor(t)
	text := crlf(strings.Replace(base, "u.figures", "u.fi", 1))
	club := e.open(e.uri("club.rules"), text)
	items := ask[completionList](e, "textDocument/completion", cursor(club, text, " + bonus")).Items
	i := slices.IndexFunc(items, func(item completionItem) bool { return item.Label == "figures" })
	if i < 0 {
		t.Fatalf("figures is not among %+v", items)
	}
	same(t, items[i].Kind, itemField)
	same(t, applied(text, []textEdit{items[i].TextEdit}), crlf(base))
}

func TestHover(t *testing.T) {
	e := newEditor(t)
	e.save("club.rules", base)
	mine := e.open(e.uri("mine.rules"), variant)
	got := ask[hover](e, "textDocument/hover", cursor(mine, variant, "volley"))
	same(t, got.Range, spanOf(variant, "volley"))
	holds(t, got.Contents.Value, "**Volley**", `How a \*volley\* falls.`, "| 5-6 | 1    | 33.33%", "From club.rules")
	same(t, ask[*hover](e, "textDocument/hover", positionParams{about(mine), &position{Line: 1}}), nil)
}

func TestUsersTextStaysText(t *testing.T) {
	h := &ide.Hover{Signature: "```", Help: "![x](y) <b>"}
	same(t, explain(h, true).Value, "````rules\n```\n````\n\n!\\[x\\](y) \\<b\\>")
	same(t, explain(h, false), markup{"plaintext", "```\n\n![x](y) <b>"})
}

func TestDefinitionUsesAndRename(t *testing.T) {
	e := newEditor(t)
	mine := e.save("mine.rules", crlf(variant)) // it is never opened
	club := e.open(e.uri("club.rules"), base)
	at := cursor(club, base, "bonus")

	declared := location{club, span{position{2, 8}, position{2, 13}}}
	same(t, ask[location](e, "textDocument/definition", cursor(mine, variant, "bonus")), declared)

	uses := referenceParams{positionParams: at}
	found := ask[[]location](e, "textDocument/references", uses)
	if len(found) != 2 || !slices.Contains(found, location{mine, spanOf(variant, "bonus")}) {
		t.Errorf("the uses are %+v", found)
	}
	uses.Context.IncludeDeclaration = true
	same(t, slices.Contains(ask[[]location](e, "textDocument/references", uses), declared), true)

	same(t, ask[span](e, "textDocument/prepareRename", at), spanOf(base, "bonus"))
	edits := ask[workspaceEdit](e, "textDocument/rename", renameParams{at, "extra"}).Changes
	same(t, applied(base, edits[club]), strings.ReplaceAll(base, "bonus", "extra"))
	same(t, applied(crlf(variant), edits[mine]), crlf(strings.ReplaceAll(variant, "bonus", "extra")))
	holds(t, refused(e, "textDocument/rename", renameParams{at, "two words"}).Message, "cannot be a name", "_")
	same(t, refused(e, "textDocument/prepareRename", cursor(club, base, "say")).Code, codeFailed)
}

func TestABuiltinBaseIsReadAndCopied(t *testing.T) {
	e := newEditor(t)
	text := crlf("ruleset mine \"Mine\" extends simon\n\n" +
		"procedure try\n  let n = casualty_filter()\n  say \"{n}\"\nend\n")
	mine := e.open(e.uri("mine.rules"), text)
	at := ask[location](e, "textDocument/definition", cursor(mine, text, "casualty_filter"))
	path, _ := pathOf(at.URI, onWindows)
	saved, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(path); err != nil || info.Mode()&0o222 != 0 {
		t.Errorf("the copy can be changed: %v", err)
	}
	holds(t, applied(string(saved), []textEdit{{at.Range, "HERE"}}), "table HERE ")
	e.marks(e.open(at.URI, string(saved)), 0)
	same(t, refused(e, "textDocument/prepareRename", positionParams{about(at.URI), &at.Range.Start}).Code, codeFailed)

	for _, from := range []location{at, {mine, spanOf(text, "casualty_filter")}} {
		asked := codeActionParams{documentParams: about(from.URI), Range: &from.Range}
		actions := ask[[]codeAction](e, "textDocument/codeAction", asked)
		if len(actions) != 1 {
			t.Fatalf("%s offers %+v", from.URI, actions)
		}
		copied := applied(text, actions[0].Edit.Changes[mine])
		holds(t, copied, "\r\nreplace table casualty_filter")
		same(t, strings.Count(copied, "\n"), strings.Count(copied, "\r\n"))
		asked.Context.Only = []string{quickFix}
		same(t, len(ask[[]codeAction](e, "textDocument/codeAction", asked)), 0)
	}
}

func TestTokensAndSymbols(t *testing.T) {
	e := newEditor(t)
	club := e.open(e.uri("club.rules"), crlf(base))
	kinds := map[span]string{}
	var at position
	for token := range slices.Chunk(ask[semanticTokens](e, "textDocument/semanticTokens/full", about(club)).Data, 5) {
		if token[0] > 0 {
			at = position{Line: at.Line + token[0]}
		}
		at.Character += token[1]
		kinds[span{at, position{at.Line, at.Character + token[2]}}] = fmt.Sprint(tokenTypes[token[3]], token[4])
	}
	for words, want := range map[string]string{
		"say": "keyword0", "figures": "property0", "bonus": "variable2", "fire": "function1", "5-6": "number0",
	} {
		same(t, kinds[spanOf(base, words)], want)
	}
	for _, kind := range ide.Kinds {
		same(t, slices.Contains(tokenTypes, lookOf(kind).token), true)
	}

	var outline []string
	for _, found := range ask[[]symbol](e, "textDocument/documentSymbol", about(club)) {
		outline = append(outline, found.Name)
	}
	holds(t, strings.Join(outline, " "), "bonus unit volley fire")
}
