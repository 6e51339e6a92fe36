//go:build limits

package interp_test

import "testing"

func TestBestPlayOfLargeGames(t *testing.T) { solveTable(t, true) }
