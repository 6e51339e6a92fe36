package web

import "testing"

func TestASimulationsProgressGoesOnFromTheSearchs(t *testing.T) {
	var job oddsJob
	expect := func(want float64) {
		t.Helper()
		if _, share := job.now(); share != want {
			t.Errorf("the share is %v; want %v", share, want)
		}
	}
	job.searching(0.5)
	expect(0.25)
	job.searching(1)
	played := job.simulating(1000)
	played(500)
	expect(0.75)
	played(500)
	expect(1)
}
