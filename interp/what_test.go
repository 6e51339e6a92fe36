package interp_test

import (
	"testing"

	"rulesrun/interp"
)

func TestARuleIsFoundByItsOwnNameFirst(t *testing.T) {
	game := gameOf(t, t.TempDir(), "formula to_hit = 1\nformula to__hit = 2\nformula save_ = 3\nformula save = 4\nformula to_wound = 5", interp.Setup{})
	for what, want := range map[string]string{"to_hit": "1", "to__hit": "2", "Save_": "3", "save": "4", "to-wound": "5"} {
		if report, err := game.Run(interp.Command{What: what}); err != nil || report.Result.String() != want {
			t.Errorf("%s gives %v, %v; want %s", what, report.Result, err, want)
		}
	}
}
