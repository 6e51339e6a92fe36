package ide

import (
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"rulesrun/interp"
	"rulesrun/lang"
	"rulesrun/rulesets"
)

// keystroke types a number into a file, and gets its marks.
func keystroke(b *testing.B, path, text string, n int) {
	a := analyseShipped(b, path, text+"setting typed = "+strconv.Itoa(n))
	if len(a.Diagnostics()) > 0 || len(a.Tokens()) == 0 {
		b.Fatal(a.found)
	}
}

// BenchmarkKeystroke sets fresh marks on the largest shipped file against loading it, turn about, at the best
// of each. Loading is timed both as a command does it, with the sample and the proofs, and for the rules alone.
func BenchmarkKeystroke(b *testing.B) {
	var path, text string
	for name, contents := range shipped(b) {
		if len(contents) > len(text) {
			path, text = name, contents
		}
	}
	marks, loading, alone := time.Hour, time.Hour, time.Hour
	for n := 0; b.Loop(); n++ {
		runtime.GC()
		start := time.Now()
		keystroke(b, path, text, n)
		marks = min(marks, time.Since(start))

		runtime.GC()
		start = time.Now()
		rules, _ := lang.Load(path, lang.Options{FS: rulesets.Files})
		alone = min(alone, time.Since(start))
		if _, err := interp.NewGame(rules, interp.Setup{}); err != nil {
			b.Fatal(err)
		}
		loading = min(loading, time.Since(start))
	}
	b.Log(path, strings.Count(text, "\n"), "lines")
	b.ReportMetric(marks.Seconds()*1000, "ms/marks")
	b.ReportMetric(loading.Seconds()*1000, "ms/load")
	b.ReportMetric(marks.Seconds()/loading.Seconds(), "ratio")
	b.ReportMetric(marks.Seconds()/alone.Seconds(), "ratio-to-rules-alone")
}

// BenchmarkEdits gives the live heap after the first 500 of 5,000 edits, and after them all.
func BenchmarkEdits(b *testing.B) {
	live := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / 1024
	}
	for b.Loop() {
		for n := range 5000 {
			if keystroke(b, "club.rules", club, n); n == 499 {
				b.ReportMetric(live(), "KB-after-500")
			}
		}
		b.ReportMetric(live(), "KB-after-5000")
	}
}
