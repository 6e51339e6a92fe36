package service

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestNewRulesAreSoundAndSafelyNamed(t *testing.T) {
	s := inFolder(t, t.TempDir())
	write(t, "base.rules", "formula hits = d6\n")
	write(t, "1815 rules.rules", "formula hits = d6\n")
	write(t, "army.csv", "Side,Role,Brigade,Regiment\nUnion,centre,Iron,2nd Wisconsin\nRebel,centre,Texas,4th Texas\n")
	for _, c := range []struct {
		RulesRequest
		file, holds string
	}{
		{RulesRequest{Title: "Bob's Crimea: 1854?", From: []string{"marchon"}}, "bobs_crimea_1854", "extends marchon\n"},
		{RulesRequest{Title: "CON"}, "club_con", `"CON"`},
		{RulesRequest{Title: "Simon", From: []string{"simon"}}, "club_simon", "extends simon"},
		{RulesRequest{Title: `../a {b} "c"` + "\nend", From: []string{"base.rules"}},
			"a_b_c_end", `extends "base.rules"`},
		{RulesRequest{Title: "1066.rules"}, "1066", "ruleset club_1066"},
		{RulesRequest{Title: "Table", Table: "1-3 a\n4-6 b"}, "table", "on d6"},
		{RulesRequest{Title: "Ours", From: []string{"marchon"}, Army: "army.csv"}, "ours", `sample "ours.yaml"`},
		{RulesRequest{Title: "Odd", From: []string{"base.rules", "1815 rules.rules"}}, "odd", "as part_base"},
		{RulesRequest{Title: "All", From: []string{"marchon", "marchon_acw", "simon"}}, "all", "use simon\n"},
	} {
		name, err := s.StartRules(t.Context(), c.RulesRequest)
		if err != nil || name != c.file+".rules" {
			t.Errorf("%s gave %s, %v", c.Title, name, err)
			continue
		}
		text := read(t, name)
		if found, _ := s.Check(t.Context(), Source{Name: name}, ""); found.Failed() || !strings.Contains(text, c.holds) {
			t.Errorf("%s has %v in:\n%s", name, found, text)
		}
		if _, err := s.StartRules(t.Context(), RulesRequest{Title: c.Title}); err == nil || read(t, name) != text {
			t.Errorf("%s was written over", name)
		}
	}
	if _, err := s.StartRules(t.Context(), RulesRequest{Title: " ?* "}); err == nil {
		t.Error("a name with no letters was taken")
	}
	ours, _ := s.Summarise(t.Context(), "ours.rules", true)
	if ours.Extends != "marchon" || ours.Mistakes != 0 || !slices.Contains(ours.Reads, "army.csv") {
		t.Errorf("the summary is %+v", ours)
	}
	if odd, _ := s.Summarise(t.Context(), "odd.rules", true); fmt.Sprint(odd.Uses) != "[base.rules 1815 rules.rules]" {
		t.Errorf("the summary is %+v", odd)
	}
}

func TestAPastedTablesDieIsGuessed(t *testing.T) {
	for _, c := range []struct {
		table, on string
		rows      int
	}{
		{"1-2 Rain\n3-4 Fog\n5+ Sun", "d6", 3},
		{"Roll\tResult\r\n2-5\tRain\r\n6-8\tFog\r\n9-12\tSun\r\n", "2d6", 3},
		{"D10\tResult\n4 or less\tRain\n5-7\tFog\n8+\tSun", "d10", 3},
		{"01-33 Clear\n34-98 Fog\n99-00 Snow", "d100", 3},
		{"3-8 a\n9-18 b", "3d6", 2},
		{"11-36 a\n41-66 b", "d66", 2},
		{"1-10 a\n11-30 b", "d30", 2},
		{"0-4 a\n5-9 b", "d10 - 1", 2},
		{"1\t2\t3\t4\t5\t6\nMiss\tMiss\tMiss\tHit\tHit\tKill", "d6", 6},
		{"Range\tHits\nup to 6\"\t3\nup to 12\"\t1", "number", 2},
		{"Troops\tMove\nFoot\t6\nLight horse\t12", "word", 2},
		{"Crows gather\nA wheel comes off\nNothing stirs", "lot", 3},
		{"weight\tprize\n3\tGrain\n1\tGold", "lot", 2},
		{"2-5 a\n7-12 b", "2d6", 0}, // its gap is reported
	} {
		got, err := new(Service).ReadTable(t.Context(), c.table, "")
		if err != nil || got.On != c.on || len(got.Rows) != c.rows || c.rows == 0 && len(got.Problems) == 0 {
			t.Errorf("%q was read as %+v, %v", c.table, got, err)
		}
	}
}
