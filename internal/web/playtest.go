package web

import (
	"time"

	"rulesrun/internal/render"
	"rulesrun/internal/service"
)

type playtestRequest struct {
	rulesRequest
	// Games is how many to play, or 0 for as many as take a few seconds.
	Games int    `json:"games"`
	Seed  uint64 `json:"seed"`
}

type playtestProgress struct {
	Games int     `json:"games"`
	Share float64 `json:"share"`
}

// playtested is what a playtest found, with the working of each failure.
type playtested struct {
	*render.Playtest
	Replays [][]render.Line `json:"replays"`
}

func playtest(c *call, r playtestRequest) (playtested, error) {
	session, err := c.open(r.rulesRequest)
	if err != nil {
		return playtested{}, err
	}
	var told time.Time
	progress := func(games int, share float64) {
		if time.Since(told) > 100*time.Millisecond || share == 1 {
			told = time.Now()
			report(c, playtestProgress{games, share})
		}
	}
	found, err := session.Playtest(c, service.PlaytestRequest{Games: r.Games, Seed: r.Seed, Progress: progress})
	if err != nil {
		return playtested{}, err
	}
	result := playtested{found, [][]render.Line{}}
	for _, f := range found.Failures {
		result.Replays = append(result.Replays, append([]render.Line{}, render.Lines(render.Condense(f.Events))...))
	}
	return result, nil
}
