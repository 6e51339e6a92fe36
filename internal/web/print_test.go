package web

import (
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"rulesrun/internal/names"
)

func fetch(t *testing.T, s *Server, path string) (*http.Response, string) {
	t.Helper()
	response, err := http.DefaultClient.Do(request(t, s, "GET", path, nil))
	must(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(t, err)
	return response, string(body)
}

func TestEveryPaperOfTheBuiltInRulesPrints(t *testing.T) {
	s := serving(t)
	for _, rules := range []string{"simon", "marchon", "nbscale", "bivouac", "scouting", "club_night"} {
		papers, problems := ask[[]paper](t, s, "print/list", rulesRequest{Rules: rules})
		commands := names.Of(papers, func(p paper) string { return p.Command })
		if len(papers) < 2 || rules == "simon" &&
			(!slices.Contains(commands, "rosters") || slices.Contains(commands, "hit")) {
			t.Errorf("%s has %v, %v", rules, papers, problems)
		}
		for _, p := range papers {
			query := url.Values{"rules": {rules}, "kind": {p.Kind}, "command": {p.Command}}
			for _, blank := range p.Asks {
				query.Add("arg", blank.Name+"="+blank.Sample)
			}
			response, page := fetch(t, s, "/print?"+query.Encode())
			if response.StatusCode != http.StatusOK || !strings.Contains(page, "<table") ||
				strings.Contains(page, " style=") {
				t.Errorf("%v gave %s: %s", query, response.Status, page[strings.Index(page, "<body>"):])
			}
		}
	}
}

func TestPaperHasOnlyItsOwnStyleAndOnlyOurFrame(t *testing.T) {
	s := serving(t, "a.rules", `ruleset a "<style>p</style><script>x</script>"`+"\n")
	response, page := fetch(t, s, "/print?kind=sheet&rules=a.rules")
	policy := response.Header.Get("Content-Security-Policy")
	if strings.Count(policy, "'sha256-") != 2 || strings.Contains(policy, "script") ||
		strings.Contains(page, "<script") ||
		!strings.Contains(policy, "default-src 'none'") || !strings.Contains(policy, "frame-ancestors 'self'") {
		t.Errorf("under %s came:\n%s", policy, page)
	}
	if _, page := fetch(t, s, "/print?rules=simon&command=start_bound"); !strings.Contains(page, "no hand-out called") {
		t.Errorf("a command that changes the game gave:\n%s", page)
	}
}
