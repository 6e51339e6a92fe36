package document

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"testing"

	"rulesrun/internal/grid"
	"rulesrun/internal/render"
	"rulesrun/internal/value"
	"rulesrun/interp"
)

const controls = "\x01\x1b\x7f\u0085\u009b\u061c\u200e\u200f\u202a\u202e\u2066\u2069"

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// reports returns an odds report and a comparison in which every text of the user's is the one given.
func reports(text string) []render.Report {
	answers := []interp.Odds{{
		Name: text, Title: text, Sweep: text, Method: interp.Exact,
		Outcomes: []interp.Outcome{{Value: value.Heap(nil).Export(value.Text, value.TextOf(text)), P: 1}},
	}}
	differences := []interp.Difference{{Kind: "table", Name: text, Part: text, First: text}}
	return []render.Report{
		render.OddsReport{Rules: text, Title: text, Questions: answers},
		render.Compare([2]string{text, text}, differences, [2][]interp.Odds{answers, answers}, 1),
	}
}

func TestNoDocumentHoldsControlCharacters(t *testing.T) {
	text := "<b>mark" + controls
	cells := []string{text, text}
	rows := []interp.Row{{Cells: cells}}
	sheet := interp.Sheet{Title: text, About: text, Settings: rows, Charts: []interp.Chart{
		{Title: text, Help: text, On: text, Across: text, Note: text, Headings: cells, Rows: rows},
	}}
	handout := render.Handout{Title: text, Scenario: text, Side: text, Result: text, Events: []interp.Event{
		{Kind: interp.HeadingEvent, Text: text},
		{Kind: interp.SayEvent, Text: text},
		{Kind: interp.GridEvent, Text: text, Headings: cells, Rows: [][]string{cells}},
	}}
	check := func(format string, write func(io.Writer) error) {
		got := written(t, write)
		isMarkup := format == "html" && strings.Contains(got, "<b>")
		if strings.ContainsAny(got, controls) || !strings.Contains(got, "mark") || isMarkup {
			t.Errorf("as %s: %+q", format, got)
		}
	}
	for _, format := range []string{"html", "markdown"} {
		check(format, func(out io.Writer) error { return Sheet(out, format, sheet) })
		check(format, func(out io.Writer) error { return Handout(out, format, handout) })
	}
	for _, format := range []string{"html", "markdown", "csv", "json"} {
		for _, report := range reports(text) {
			check(format, func(out io.Writer) error { return Report(out, format, report) })
		}
	}
}

func TestJSONLosesNothing(t *testing.T) {
	const want = "é\n" + controls
	var got string
	data := written(t, func(out io.Writer) error { return JSON(out, want) })
	if err := json.Unmarshal([]byte(data), &got); err != nil || got != want {
		t.Errorf("got %+q (%v)", got, err)
	}
}

func TestTextStaysTextInASpreadsheet(t *testing.T) {
	guarded := []string{
		"1-2", "3/4", "3:2", "007", "120", "1e3", "1E+3", "1,5", "1 1/2", "(5)", "5%", "$5", "£5", "5 €",
		"Mar 5", "5-mar",
		"March 1815", "Sept 5", "5. März", "9 pm", "9 a", "2026-12-25T10:00", "TRUE", " false", "WAHR", "#N/A", "=1+1",
		" +1", "-x", "@a", "＝1",
	}
	plain := []string{"12", "March", "yes", "2 hits", "d6", "a=1", "Row 1", "1st Guards", "True grit", "5 men", "a; b"}
	for _, text := range slices.Concat(guarded, plain) {
		want := text
		if slices.Contains(guarded, text) {
			want = "'" + text
		}
		for i, report := range reports(text) {
			data := written(t, func(out io.Writer) error { return Report(out, "csv", report) })
			records, err := csv.NewReader(strings.NewReader(data)).ReadAll()
			if err != nil {
				t.Fatal(err)
			}
			cells := records[1][:3] // the title, the sweep and the outcome
			if i == 1 {
				cells = slices.Concat(cells, records[0][3:5]) // the rulesets' names
			}
			if slices.ContainsFunc(cells, func(cell string) bool { return cell != want }) {
				t.Errorf("got %q, want each to be %q", cells, want)
			}
		}
	}
	if got := grid.Inert("a;=1+1"); got != "a;'=1+1" {
		t.Errorf("after a semicolon: %q", got)
	}
}

func TestForSpreadsheet(t *testing.T) {
	for text, want := range map[string]string{"": "", "a,b\n": "a,b\n", "mêlée\n": "\ufeffmêlée\n"} {
		if got := string(ForSpreadsheet([]byte(text))); got != want {
			t.Errorf("got %+q, want %+q", got, want)
		}
	}
}
