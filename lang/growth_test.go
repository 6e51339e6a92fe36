package lang_test

import (
	"fmt"
	"testing"
	"testing/fstest"

	"rulesrun/lang"
)

// The time for each variant should be much the same however many there are.
func BenchmarkVariants(b *testing.B) {
	for _, n := range []int{100, 1000, 10_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			files := fstest.MapFS{"base.rules": {Data: []byte("setting reach = 1\nmodifiers aim\n+1 \"Near\"\nend\n" +
				"table fire on d6\n| 1-3 | 0 |\n| 4-6 | 1 |\nend")}}
			var with []string
			for i := range n {
				with = append(with, fmt.Sprintf("v%d.rules", i))
				text := fmt.Sprintf("set reach = %[1]d\nformula f%[1]d = reach + floor(%[1]d / 2)\n"+
					"amend modifiers aim\n+1 \"Line %[1]d\"\nend\namend table fire\n| 6 | %[1]d |\nend", i)
				files[with[i]] = &fstest.MapFile{Data: []byte(text)}
			}
			for b.Loop() {
				if _, diags := lang.Load("base.rules", lang.Options{FS: files, With: with}); len(diags) > 0 {
					b.Fatal(diags)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*n), "µs/variant")
		})
	}
}
