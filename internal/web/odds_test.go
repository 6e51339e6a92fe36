package web

import (
	"bytes"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"rulesrun/internal/render"
)

const volleys = `setting need = 4
formula hits(figures: number) = count(roll(figures, d6), it >= need)
question three "Three figures" = hits(3)
question any_hit "Any hit" = hits(1) > 0
`

// rowsOf gives each row of a view as its label and figures.
func rowsOf(view render.ChartView) (rows []string) {
	for _, row := range view.Rows {
		words := []string{row.Label}
		for _, cell := range row.Cells {
			words = append(words, strings.TrimSpace(cell.Text+" "+cell.Detail))
		}
		rows = append(rows, strings.Join(words, " | "))
	}
	return rows
}

func TestChartsGiveEachReadingWithItsFractions(t *testing.T) {
	s := serving(t, "a.rules", volleys, "b.rules", "ruleset b extends \"a.rules\"\nset need = 5\n")
	a, b := rulesRequest{Rules: "a.rules"}, rulesRequest{Rules: "b.rules"}
	for name, test := range map[string]struct {
		request oddsRequest
		view    int
		want    []string
	}{
		"exactly": {oddsRequest{rulesRequest: a}, 0,
			[]string{"0 | 12.50% 1/8", "1 | 37.50% 3/8", "2 | 37.50% 3/8", "3 | 12.50% 1/8"}},
		"at least": {oddsRequest{rulesRequest: a}, 1, []string{
			"0 or more | 100.00%", "1 or more | 87.50% 7/8", "2 or more | 50.00% 1/2", "3 or more | 12.50% 1/8",
		}},
		"a sweep, at most": {oddsRequest{rulesRequest: a, What: "hits", Args: []string{"figures=1..2"}}, 2, []string{
			"figures = 1 | 0.50 | 50.00% 1/2 | 100.00% | 100.00%",
			"figures = 2 | 1.00 | 25.00% 1/4 | 75.00% 3/4 | 100.00%",
		}},
		"compared, at least": {oddsRequest{rulesRequest: b, Against: "a.rules", What: "hits(2)"}, 1, []string{
			"0 or more | 100.00% | 100.00% | same",
			"1 or more | 75.00% 3/4 | 55.56% 5/9 | -19.44",
			"2 or more | 25.00% 1/4 | 11.11% 1/9 | -13.89",
			"mean | 1.00 | 0.67 | -0.33",
		}},
		"a compared sweep": {
			oddsRequest{rulesRequest: b, Against: "a.rules", What: "hits", Args: []string{"figures=2..3"}},
			0, []string{"figures = 2: mean | 1.00 | 0.67 | -0.33", "figures = 3: mean | 1.50 | 1.00 | -0.50"},
		},
	} {
		got, problems := ask[weighed](t, s, "odds/weigh", test.request)
		if len(problems) > 0 {
			t.Fatalf("%s: %v", name, problems)
		}
		if rows := rowsOf(got.Charts[0].Views[test.view]); !slices.Equal(rows, test.want) {
			t.Errorf("%s gave %q", name, rows)
		}
	}
}

func TestOddsComeAsFilesToo(t *testing.T) {
	s := serving(t, "a.rules", volleys)
	got, _ := ask[weighed](t, s, "odds/weigh", oddsRequest{rulesRequest: rulesRequest{Rules: "a.rules"}, ToSave: true})
	if !strings.Contains(got.CSV, "0.375") || !strings.Contains(got.Page, "37.50%") {
		t.Errorf("got %s and %s", got.CSV, got.Page)
	}
}

func TestAnswersComeOneByOneAndLeavingStopsTheRest(t *testing.T) {
	s := serving(t, "a.rules", `question quick "Quick" = d6
question slow "Slow" = sum(1..20000, d6)
`)
	request := oddsRequest{rulesRequest: rulesRequest{Rules: "a.rules"}, Against: "a.rules", Runs: 20_000}
	replies := post(t, s, "odds/weigh", request)
	var line struct{ Progress oddsProgress }
	for lines := json.NewDecoder(replies.Body); line.Progress.SoFar == nil || len(line.Progress.SoFar.Charts) == 0; {
		must(t, lines.Decode(&line))
	}
	p := line.Progress
	if len(p.SoFar.Charts) != 1 || p.Doing != "3 of 4: Slow, with a.rules" || p.Share < 0.5 || p.Share >= 1 {
		t.Errorf("got %+v", p)
	}
	replies.Body.Close()
	for end := time.Now().Add(10 * time.Second); len(s.long) > 0; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(end) {
			t.Fatal("the job went on")
		}
	}
}

func post(t *testing.T, s *Server, name string, question oddsRequest) *http.Response {
	body, err := json.Marshal(question)
	must(t, err)
	response, err := http.DefaultClient.Do(request(t, s, "POST", "/api/"+name, bytes.NewReader(body)))
	must(t, err)
	return response
}

func TestEachChangeThatIsTriedIsAStepOfItsOwn(t *testing.T) {
	s := serving(t, "a.rules", "setting need = 4\nformula slow = count(1..5000, d6 >= need)\n")
	request := oddsRequest{rulesRequest: rulesRequest{Rules: "a.rules"}, What: "slow", Sensitivity: true, Runs: 4000}
	replies := post(t, s, "odds/weigh", request)
	defer replies.Body.Close()
	var last oddsProgress
	for lines := json.NewDecoder(replies.Body); last.Doing != "3 of 3: need 4 → 5"; {
		var line struct{ Progress oddsProgress }
		must(t, lines.Decode(&line))
		if line.Progress.Share < last.Share {
			t.Fatalf("the bar went back from %+v to %+v", last, line.Progress)
		}
		last = line.Progress
	}
}
