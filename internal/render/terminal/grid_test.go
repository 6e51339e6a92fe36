package terminal

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"rulesrun/internal/render"
)

func TestGridsFitWithoutBreakingWords(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 60 {
		var words []string
		rows := make([][]string, 2+random.IntN(3))
		columns := 2 + random.IntN(14)
		for y := range rows {
			for range columns {
				cell := ""
				for range random.IntN(5) {
					word := fmt.Sprint(strings.Repeat("é", random.IntN(9)), "-", len(words))
					words = append(words, word)
					cell += word + []string{" ", " ", "\n"}[random.IntN(3)]
				}
				rows[y] = append(rows[y], strings.TrimSpace(cell))
			}
		}
		var page strings.Builder
		screen := Screen{Out: &page, Width: []int{0, 60, 80, 200}[random.IntN(4)]}
		screen.Grid("  ", rows[0], rows[1:])
		for line := range strings.SplitSeq(page.String(), "\n") {
			if render.Width(line) > min(100, cmp.Or(screen.Width, 100)) {
				t.Fatalf("this is too wide for %d columns:\n%s", screen.Width, &page)
			}
		}
		shown := strings.Fields(page.String())
		for _, word := range words {
			if !slices.Contains(shown, word) {
				t.Fatalf("%s is not whole in:\n%s", word, &page)
			}
		}
	}
}
