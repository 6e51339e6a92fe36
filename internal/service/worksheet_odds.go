package service

import (
	"cmp"
	"context"

	"rulesrun/internal/render"
	"rulesrun/internal/worksheet"
	"rulesrun/interp"
)

// An answerKey is a question, and a digest of every file that its answer rests on.
type answerKey struct {
	files string
	worksheet.Question
}

// oddsOf weighs a version that a draft is compared with. With no answer, the question is the draft's alone.
func (m *SheetMemory) oddsOf(ctx context.Context, v *version, q worksheet.Question) []interp.Odds {
	const most = 200
	key := answerKey{v.digest(), q}
	m.lock.Lock()
	odds, known := m.odds[key]
	m.lock.Unlock()
	if known {
		return odds
	}
	if odds, _ = v.weigh(ctx, q); ctx.Err() != nil {
		return nil
	}
	m.lock.Lock()
	defer m.lock.Unlock()
	if m.odds == nil || len(m.odds) == most {
		m.odds = map[answerKey][]interp.Odds{}
	}
	m.odds[key] = odds
	return odds
}

// sheetSeed is that of every simulation beside the sheet, so that figures move only when the rules do.
const sheetSeed = 1

func (v *version) weigh(ctx context.Context, q worksheet.Question) ([]interp.Odds, error) {
	odds, err := v.game.Odds(ctx, interp.Query{What: q.Ask, Seed: sheetSeed})
	for i := range odds {
		odds[i].Title = cmp.Or(q.Title, odds[i].Title)
		odds[i].MeanFraction = "" // there is no room for fractions beside a sheet
		for j := range odds[i].Outcomes {
			odds[i].Outcomes[j].Fraction = ""
		}
	}
	return odds, err
}

// questions returns first those that an edit to some chart or setting may move. A chart that none uses is
// tried by itself, and so is the first chart of rules that have no questions.
func (v *version) questions(edited string) []worksheet.Question {
	var near, far []worksheet.Question
	for _, q := range v.cells.Questions {
		if v.cells.Uses(q, edited) {
			near = append(near, q)
		} else {
			far = append(far, q)
		}
	}
	charts := []*worksheet.Chart{v.cells.Chart(edited)}
	if len(v.cells.Questions) == 0 {
		charts = append(charts, v.cells.Charts...)
	}
	for _, c := range charts {
		if len(near) == 0 && c != nil && c.Trial.Ask != "" {
			near = append(near, c.Trial)
		}
	}
	return append(near, far...)
}

// A Weighing asks what a draft does to the odds.
type Weighing struct {
	Draft
	// Edited names the chart or the setting that was last changed.
	Edited string `json:"edited"`
}

// A Weighed is one question, before and after, or else why it has no answer.
type Weighed struct {
	Question string
	Chart    *render.Chart
	Err      error
}

// WeighSheet tells each answer as it is found. It returns the questions that it asked.
func (s *Service) WeighSheet(ctx context.Context, r Weighing, tell func(Weighed)) ([]string, error) {
	now, before, err := s.versions(ctx, r.Draft)
	if err != nil {
		return nil, err
	}
	defer s.Sheets.keep(now, before)
	asked, memory := []string{}, cmp.Or(s.Sheets, &SheetMemory{})
	for _, q := range now.questions(r.Edited) {
		asked = append(asked, q.Ask)
		after, err := now.weigh(ctx, q)
		charts := render.OddsReport{Questions: after}.Charts()
		if before != nil && err == nil {
			if old := memory.oddsOf(ctx, before, q); len(old) > 0 {
				both := [2][]interp.Odds{old, after}
				charts = render.Compare([2]string{"before", "after"}, nil, both, sheetSeed).Charts()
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
