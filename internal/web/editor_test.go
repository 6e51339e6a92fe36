package web

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"rulesrun/internal/ide"
)

func drafting(name, text string) textRequest {
	return textRequest{rulesRequest: rulesRequest{Rules: name}, Text: text}
}

// cut takes a range out of a text as the page would.
func (r textRange) cut(text string) string {
	return string(utf16.Decode(utf16.Encode([]rune(text))[r.From:r.To]))
}

func TestTheEditorCountsAsThePageDoes(t *testing.T) {
	const text = "# 🎲 Légère\nsetting bonus = 1\nformula hits = d6 + bonsu\n"
	found, problems := ask[textAnalysis](t, serving(t), "editor/analyse", drafting("new.rules", text))
	if len(problems) > 0 || found.Text != nil || len(found.Marks) != 1 {
		t.Fatalf("got %+v and %v", found, problems)
	}
	mark := found.Marks[0]
	if mark.cut(text) != "bonsu" || mark.Line != 3 || mark.Fix == nil {
		t.Fatalf("the mark is %+v", mark)
	}
	if fix := mark.Fix; fix.cut(text) != fix.Old || fix.Insert != "bonus" || fix.File != "new.rules" {
		t.Errorf("the fix is %+v", fix)
	}
	var dice []string
	for token := range slices.Chunk(found.Tokens, 3) {
		if found.Kinds[token[2]] == ide.Dice {
			dice = append(dice, textRange{token[0], token[1]}.cut(text))
		}
	}
	if !slices.Equal(dice, []string{"d6"}) {
		t.Errorf("the dice are %q", dice)
	}
}

func TestTheEditorIsGivenABuiltInText(t *testing.T) {
	found, _ := ask[textAnalysis](t, serving(t), "editor/analyse", drafting("simon", ""))
	if found.Text == nil || !strings.Contains(*found.Text, "ruleset simon") || len(found.Marks) > 0 {
		t.Errorf("got the text %v, and the marks %v", found.Text, found.Marks)
	}
}

func TestTheEditorTakesAnyPosition(t *testing.T) {
	s := serving(t)
	for _, name := range []string{"complete", "explain", "definition", "uses", "renamable", "rename", "copy", "pasted"} {
		for _, at := range []int{-5, 3, 1 << 30} {
			r := drafting("new.rules", "# 🎲\nformula f = u.")
			r.At = at
			r.Name = "new.rules"
			ask[any](t, s, "editor/"+name, r) // it fails the test if there is no reply
		}
	}
}

func TestAFolderKeepsItsPortWhileThatIsFree(t *testing.T) {
	files := serving(t).folder
	listen := func() *Server {
		s, err := ListenAsUsual(files)
		must(t, err)
		t.Cleanup(func() { s.listener.Close() })
		return s
	}
	first, second := listen(), listen()
	first.listener.Close()
	usual := first.listener.Addr().String()
	if again := listen(); again.listener.Addr().String() != usual || again.token == first.token {
		t.Errorf("%s came back as %s, with %s beside it", first.Address(), again.Address(), second.Address())
	}
}
