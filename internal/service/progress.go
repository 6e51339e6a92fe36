package service

import (
	"fmt"
	"sync"
	"time"

	"rulesrun/internal/render"
)

// A Stage is how far some odds have got.
type Stage struct {
	// Done is how many steps have been taken, of All. Next says what the one in hand is.
	Done, All int
	Next      string
	// Whole says that no figure of the answers so far will change, as one does part way through a sweep.
	Whole bool
	// Report lays out the answers so far. Any goroutine may call it, at any time.
	Report func() render.Report
}

// Doing says what is in hand and, if there are several steps, which of them that is.
func (s Stage) Doing() string {
	if s.All > 1 {
		return fmt.Sprintf("%d of %d: %s", s.Done+1, s.All, s.Next)
	}
	return s.Next
}

// A Meter notes how far some odds have got, so that a front end can show it at its own pace.
type Meter struct {
	lock  sync.Mutex
	stage Stage
	// share is how much of the step in hand is done. A search has the first half, and a simulation what is left.
	share float64
}

// Follow has a query tell the meter how each step is going.
func (m *Meter) Follow(q *Query) {
	q.Searching = m.searching
	q.Progress = m.simulating
}

// Reach notes that a step has been taken up.
func (m *Meter) Reach(stage Stage) {
	m.lock.Lock()
	defer m.lock.Unlock()
	m.stage = stage
	m.share = 0
}

func (m *Meter) searching(spent float64) {
	m.lock.Lock()
	defer m.lock.Unlock()
	m.share = spent / 2
}

func (m *Meter) simulating(runs int64) func(int64) {
	m.lock.Lock()
	defer m.lock.Unlock()
	rest := 1 - m.share
	return func(done int64) {
		m.lock.Lock()
		defer m.lock.Unlock()
		m.share = min(m.share+rest*float64(done)/float64(runs), 1)
	}
}

// now returns the stage, and how much of the whole job is done. That never falls.
func (m *Meter) now() (Stage, float64) {
	m.lock.Lock()
	defer m.lock.Unlock()
	return m.stage, (float64(m.stage.Done) + m.share) / float64(max(m.stage.All, 1))
}

// Tell calls show at intervals, from another goroutine, until what it returns is called. Share runs from 0 to 1.
func (m *Meter) Tell(interval time.Duration, show func(stage Stage, share float64)) (stop func()) {
	over := make(chan struct{})
	var telling sync.WaitGroup
	telling.Go(func() {
		for {
			select {
			case <-over:
				return
			case <-time.After(interval):
				show(m.now())
			}
		}
	})
	return func() {
		close(over)
		telling.Wait()
	}
}
