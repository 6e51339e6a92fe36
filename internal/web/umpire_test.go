package web

import (
	"bytes"
	"strings"
	"testing"

	"rulesrun/internal/service"
)

func TestAGameIsStartedUnderANameThatReplacesNothing(t *testing.T) {
	s := serving(t)
	simon := rulesRequest{Rules: "simon"}
	for range 3 {
		offered, _ := ask[makings](t, s, "umpire/makings", simon)
		game, problems := ask[fileRequest](t, s, "umpire/start", startRequest{simon, offered.Name})
		if game.Name != offered.Name+".game" || !s.folder.Has(game.Name) {
			t.Fatalf("starting %q gave %v, %v", offered.Name, game, problems)
		}
	}
	taken := s.folder.List()[0]
	for _, name := range []string{taken, "", " ", ".hidden", "../outside", "25/12", "what?"} {
		if game, problems := ask[fileRequest](t, s, "umpire/start", startRequest{simon, name}); len(problems) == 0 {
			t.Errorf("%q started %v", name, game)
		}
	}
	mistaken := startRequest{rulesRequest{Rules: taken}, "b"}
	if _, problems := ask[fileRequest](t, s, "umpire/start", mistaken); len(problems) == 0 {
		t.Error("a saved game was taken for rules")
	}
	if files := s.folder.List(); len(files) != 3 {
		t.Errorf("the folder has %v", files)
	}
}

func TestLookingAheadLeavesAGameAsItWas(t *testing.T) {
	const rules = "ruleset a \"A\"\nsetting reach = 3\n"
	s := serving(t, "a.rules", rules)
	ask[fileRequest](t, s, "umpire/start", startRequest{rulesRequest{Rules: "a.rules"}, "a"})
	before, _, err := s.folder.Read("a.game")
	must(t, err)
	must(t, s.folder.Write("a.rules", []byte(strings.Replace(rules, "3", "4", 1))))
	game := gameRequest{"a.game"}

	preview, problems := ask[reloaded](t, s, "umpire/differences", game)
	if len(preview.Changes) != 1 || preview.Changes[0].Change != "3 → 4" {
		t.Errorf("the preview is %v, %v", preview, problems)
	}
	question := oddsRequest{rulesRequest: rulesRequest{Rules: "a.game"}, What: "d6"}
	odds, problems := ask[weighed](t, s, "odds/weigh", question)
	if len(odds.Charts) != 1 {
		t.Errorf("the odds are %v, %v", odds, problems)
	}
	if after, _, _ := s.folder.Read("a.game"); !bytes.Equal(before, after) {
		t.Errorf("the game became:\n%s", after)
	}
	for _, number := range []int{1, 0} {
		if done, problems := ask[reloaded](t, s, "umpire/reload", game); done.Number != number || len(problems) > 0 {
			t.Errorf("reloading gave %v, %v", done, problems)
		}
	}
}

func TestASideCanBeginEachBuiltInGameAndTheUmpireExportIt(t *testing.T) {
	s := serving(t)
	for _, rules := range []string{"simon", "marchon", "nbscale", "bivouac", "scouting", "club_night"} {
		file, _ := ask[fileRequest](t, s, "umpire/start", startRequest{rulesRequest{Rules: rules}, rules})
		game := gameRequest{file.Name}
		cover, problems := ask[service.Cover](t, s, "umpire/cover", game)
		if cover.Opening == "" || len(cover.Sides) < 2 {
			t.Fatalf("%s has the cover %v, %v", rules, cover, problems)
		}
		seat := seatRequest{file.Name, service.Umpire}
		if cover.Secrets {
			seat.Seat = cover.Sides[0]
		}
		table, err := s.table(file.Name)
		must(t, err)
		screen, err := table.Screen(t.Context(), seat.Seat)
		must(t, err)
		begin := orderRequest{seat, service.Order{ID: "1", Position: screen.Position}}
		outcome, problems := ask[service.Outcome](t, s, "game/order", begin)
		if len(problems)+len(outcome.Problems) > 0 {
			t.Errorf("%s cannot begin %s: %v, %v", seat.Seat, rules, problems, outcome.Problems)
		}
		for _, ending := range []string{"xlsx", "csv", "yaml"} {
			file, problems := ask[survivors](t, s, "umpire/export", exportRequest{game, ending})
			if len(file.Data) == 0 {
				t.Errorf("%s has no survivors as %s: %v", rules, ending, problems)
			}
		}
	}
}
