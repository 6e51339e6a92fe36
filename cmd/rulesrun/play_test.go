package main

import (
	"slices"
	"testing"
)

func TestPlayCompletesOnlyWhatTheViewMayKnow(t *testing.T) {
	session, err := new(app).open(t.Context(), &loading{}, "marchon")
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
		seat := session.TableSeat(true)
		if c.side != "" {
			if seat, err = session.SeatOf(c.side); err != nil {
				t.Fatal(err)
			}
		}
		session.Sit(seat)
		s := &repl{session: session}
		head, lines, _ := completer(s.complete).atCursor(c.typed, len([]rune(c.typed)))
		for i := range lines {
			lines[i] = head + lines[i]
		}
		if !slices.Equal(lines, c.want) {
			t.Errorf("as %s, %q becomes %q, want %q", seat.Name, c.typed, lines, c.want)
		}
	}
}

func TestPlayCompletesByPart(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "night.rules", "use simon as north\nuse simon as south\nuse marchon\n")
	session, err := new(app).open(t.Context(), &loading{}, "night.rules")
	if err != nil {
		t.Fatal(err)
	}
	session.Sit(session.TableSeat(true))
	for typed, want := range map[string][]string{
		"no":           {"north."},
		"north.hi":     {"north.hit "},
		"hi":           nil, // two parts have it
		"force_m":      {"force_march "},
		"deploy a":     {"army="},
		"south.hit hi": {"hits="},
	} {
		if _, got := (&repl{session: session}).complete(typed); !slices.Equal(got, want) {
			t.Errorf("%q gives %q, and not %q", typed, got, want)
		}
	}
}
