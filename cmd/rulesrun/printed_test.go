package main

import (
	"strings"
	"testing"
)

func TestNewAmendsATableHoweverItWasTyped(t *testing.T) {
	for name, table := range map[string]string{
		"on its side": "t on d6\nD6|1-2|3-6\nSky|Fog|Sun",
		"spaced grid": "t(n) on d2 across n\nDie 1-3 4+\n1 No effect Falls back\n2 Falls back Runs",
		"bold":        "t on d6\n- **1-2:** Fog\n- **3-6:** Sun",
		"own lines":   "t on d6\n1-2\nFog\n3-6\nSun",
		"when":        "t(n)\n|when|save|\n|{n > 2}|4+|\n|otherwise|5+|",
		"weights":     "t\n|weight|sky|\n|**2**|Fog|\n|1|Sun|",
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			writeFile(t, "base.rules", "table "+table+"\nend\n")
			mustPass(t, "new", "club", "--from", "base.rules")
			mustPass(t, "test", "club.rules")
			if text := readFile(t, "club.rules"); !strings.Contains(text, "\namend table t\n") {
				t.Errorf("the table is not amended:\n%s", text)
			}
		})
	}
}
