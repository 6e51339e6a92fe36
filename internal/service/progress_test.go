package service

import "testing"

func TestTheMeterOnlyGoesForward(t *testing.T) {
	var meter Meter
	expect := func(want float64) {
		t.Helper()
		if _, share := meter.now(); share != want {
			t.Errorf("the share is %v; want %v", share, want)
		}
	}
	meter.Reach(Stage{All: 2})
	meter.searching(0.5)
	expect(0.125)
	meter.searching(1)
	played := meter.simulating(1000)
	played(500)
	expect(0.375)
	played(500)
	expect(0.5)
	meter.Reach(Stage{Done: 1, All: 2})
	meter.searching(0.5)
	expect(0.625)
}
