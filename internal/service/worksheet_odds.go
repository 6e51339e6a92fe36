package service

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"rulesrun/internal/render"
	"rulesrun/internal/worksheet"
	"rulesrun/interp"
)

// Answers remembers the odds of the versions that drafts are compared with, so that an edit weighs only the draft.
// The zero Answers is empty. It may be shared by goroutines.
type Answers struct {
	lock  sync.Mutex
	known map[answerKey][]interp.Odds
}

// An answerKey is a question, and a digest of every file that its answer rests on.
type answerKey struct {
	files string
	worksheet.Question
}

func (a *Answers) of(ctx context.Context, v *version, q worksheet.Question) []interp.Odds {
	const most = 200
	key := answerKey{v.digest(), q}
	a.lock.Lock()
	odds, known := a.known[key]
	a.lock.Unlock()
	if known {
		return odds
	}
	if odds, _ = v.weigh(ctx, q); ctx.Err() != nil { // with no answer, the question is the draft's alone
		return nil
	}
	a.lock.Lock()
	defer a.lock.Unlock()
	if a.known == nil || len(a.known) == most {
		a.known = map[answerKey][]interp.Odds{}
	}
	a.known[key] = odds
	return odds
}

// sheetSeed is that of every simulation beside the sheet, so that figures move only when the rules do.
const sheetSeed = 1

func (v *version) weigh(ctx context.Context, q worksheet.Question) ([]interp.Odds, error) {
	odds, err := v.game.Odds(ctx, interp.Query{What: q.Ask, Seed: sheetSeed})
	for i := range odds {
		odds[i].Title = cmp.Or(q.Title, odds[i].Title)
	}
	return odds, err
}

// questions returns the rules' own or, if they have none, a trial of one chart: that named, or else the first.
func (v *version) questions(chart string) []worksheet.Question {
	if len(v.cells.Questions) > 0 {
		return v.cells.Questions
	}
	for _, c := range slices.Concat([]*worksheet.Chart{v.cells.Chart(chart)}, v.cells.Charts) {
		if c != nil && c.Trial.Ask != "" {
			return []worksheet.Question{c.Trial}
		}
	}
	return nil
}

// A Weighing asks what a draft does to the odds.
type Weighing struct {
	Draft
	// Chart is the one that was last edited.
	Chart string `json:"chart"`
	// First are the questions that the last edit changed, which the next is likeliest to.
	First []string `json:"first"`
}

// A Weighed is one question, before and after, or else why it has no answer.
type Weighed struct {
	Question string
	Chart    *render.Chart
	Err      error
}

// WeighSheet tells each answer as it is found. It returns the questions, in their own order.
func (s *Service) WeighSheet(ctx context.Context, r Weighing, known *Answers, tell func(Weighed)) ([]string, error) {
	now, before, err := s.versions(ctx, r.Draft)
	if err != nil {
		return nil, err
	}
	asked := []string{}
	var early, late []worksheet.Question
	for _, q := range now.questions(r.Chart) {
		if asked = append(asked, q.Ask); slices.Contains(r.First, q.Ask) {
			early = append(early, q)
		} else {
			late = append(late, q)
		}
	}
	for _, q := range append(early, late...) {
		after, err := now.weigh(ctx, q)
		charts := render.OddsReport{Questions: after}.Charts()
		if before != nil && err == nil {
			if old := known.of(ctx, before, q); len(old) > 0 {
				charts = render.Compare([2]string{"before", "after"}, nil, [2][]interp.Odds{old, after}, sheetSeed).Charts()
			}
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		answer := Weighed{Question: q.Ask, Err: err}
		if len(charts) > 0 {
			answer.Chart = &charts[0]
		}
		tell(answer)
	}
	return asked, nil
}
