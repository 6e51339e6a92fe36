package main

import (
	"slices"
	"testing"

	"rulesrun/interp"
)

func TestPlayCompletesOnlyWhatTheViewMayKnow(t *testing.T) {
	game, err := new(app).newGame(&loading{}, "marchon")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		side, typed string
		want        []string
	}{
		{"", "dep", []string{"deploy ", "deploy_all "}},
		{"", "un", []string{"undo "}},
		{"", "hold_back troops=", nil},
		{"", "entry_tu", nil},
		{"umpire", "odds entry_turn r", []string{"odds entry_turn role="}},
		{"umpire", "run deploy al", []string{"run deploy Allies"}},
		{"French", "deploy army=", []string{"deploy army=French"}},
		{"French", "hold_back troops=Saxon Jäger, old g", []string{"hold_back troops=Saxon Jäger, Old Guard"}},
		{"French", "move_along troops=Old Guard ", []string{"move_along troops=Old Guard side="}},
		{"French", "move_along troops=Old Guard side=l", []string{"move_along troops=Old Guard side=left"}},
		{"Allies", "hold_back troops=Old G", nil},
	} {
		s := &sitting{game: game, view: interp.Shared()}
		if c.side != "" {
			if s.view, err = game.View(c.side); err != nil {
				t.Fatal(err)
			}
		}
		head, lines, _ := completer(s.complete).atCursor(c.typed, len([]rune(c.typed)))
		for i := range lines {
			lines[i] = head + lines[i]
		}
		if !slices.Equal(lines, c.want) {
			t.Errorf("as %s, %q becomes %q, want %q", s.view, c.typed, lines, c.want)
		}
	}
}
