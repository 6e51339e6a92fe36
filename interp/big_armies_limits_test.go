//go:build limits

package interp_test

import "testing"

func TestEveryShippedRulesetRunsAThousandUnits(t *testing.T) {
	for _, g := range bigGames {
		t.Run(g.name, func(t *testing.T) { g.at(t, 1000)() })
	}
}
