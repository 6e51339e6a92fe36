package starter

import (
	"strings"
	"testing"

	"rulesrun/internal/source"
)

func TestNumbersAlongTheTopMakeAGrid(t *testing.T) {
	for table, want := range map[string]string{
		"Roll\t1-2\t3-4\t5+\n1-3\t0\t1\t2\n4-6\t1\t2\t3":           "on d6 across factor",
		"2d6\t1\t2\t3\n2-7\tMiss\tMiss\tHit\n8-12\tHit\tHit\tRout": "on 2d6 across factor",
		"\t1:1\t2:1\t3:1\n1-3\tAE\tEX\tDR\n4-6\tEX\tDR\tDE":        "on d6 across factor",
		"Range\t1-2\t3+\nup to 6\"\t2\t3\nup to 12\"\t1\t2":        "on value across factor",
		"Troops\t1-3\t4-6\nFoot\t2\t3\nHorse\t1\t2":                "on row across factor",
		"Roll\tHits\tMorale\n1-3\t0\t1\n4-6\t1\t2":                 "on d6",
		"Roll\t1-2\t3-4\t5-6\nResult\tMiss\tHit\tRout":             "on d6",
	} {
		plain, err := NewPlain("Fire", source.Library{})
		if err != nil {
			t.Fatal(err)
		}
		got, err := plain.Table(t.Context(), table, "")
		if err != nil {
			t.Fatal(err)
		}
		if text := got.Files[0].Text; !strings.Contains(text, want+"\n") || got.Problems.Failed() {
			t.Errorf("%q is not read %s, but with %v as\n%s", table, want, got.Problems, text)
		}
	}
}
