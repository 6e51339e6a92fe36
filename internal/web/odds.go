package web

import (
	"bytes"
	"errors"
	"slices"
	"time"

	"rulesrun/internal/diag"
	"rulesrun/internal/render"
	"rulesrun/internal/render/document"
	"rulesrun/internal/service"
)

// An oddsRequest asks for odds, or for a comparison.
type oddsRequest struct {
	rulesRequest
	// Against is the ruleset to show as "before", if there is to be one.
	Against string `json:"against"`
	// What, Args and Runs are as in a service.Query. First are the calls to make beforehand.
	What  string   `json:"what"`
	Args  []string `json:"args"`
	First []string `json:"first"`
	Runs  int64    `json:"runs"`
	// These too are as in a service.Query.
	Given       string `json:"given"`
	Outcome     string `json:"outcome"`
	Sensitivity bool   `json:"sensitivity"`
	// ToSave asks for the answers as files too.
	ToSave bool `json:"to_save"`
}

// weighed is some odds, laid out.
type weighed struct {
	Charts  []render.Chart      `json:"charts"`
	Changes []render.RuleChange `json:"changes,omitempty"`
	// Problems say why there are no more charts than these, and what is doubtful in them.
	Problems []render.DiagnosticJSON `json:"problems,omitempty"`
	CSV      string                  `json:"csv,omitempty"`
	Page     string                  `json:"page,omitempty"`
}

// oddsProgress is how far a job has got.
type oddsProgress struct {
	// Share is how much of it is done, from 0 to 1.
	Share float64 `json:"share"`
	Doing string  `json:"doing"`
	// SoFar is given whenever there is more of it.
	SoFar *weighed `json:"so_far,omitempty"`
}

// steadySeed keeps simulated figures from moving when nothing that they rest on has changed.
const steadySeed = 1

func weigh(c *call, r oddsRequest) (weighed, error) {
	if r.Runs < 0 {
		return weighed{}, diag.BadRequest.Usagef("the number of runs must be 1 or more")
	}
	job := &oddsJob{}
	defer job.reportTo(c)()
	answers, err := job.run(c, r)
	if answers == nil || c.Err() != nil {
		return weighed{}, err
	}
	result := layOutOdds(answers)
	if problems := append(render.Warnings(answers), diag.From(err)...); len(problems) > 0 {
		result.Problems = render.DiagnosticsJSON(advise(problems))
	}
	if !r.ToSave {
		return result, nil
	}
	var csv, page bytes.Buffer
	err = errors.Join(document.Report(&csv, "csv", answers), document.Report(&page, "html", answers))
	result.CSV = string(document.ForSpreadsheet(csv.Bytes()))
	result.Page = page.String()
	return result, err
}

func layOutOdds(r render.Report) weighed {
	w := weighed{Charts: append([]render.Chart{}, r.Charts()...)}
	if comparison, ok := r.(render.Comparison); ok {
		w.Changes = comparison.RuleChanges()
	}
	return w
}

// An oddsJob is some odds that the page is waiting for.
type oddsJob struct{ service.Meter }

// run returns the answers, if there are any, and why there are no more.
func (j *oddsJob) run(c *call, r oddsRequest) (render.Report, error) {
	q := service.Query{What: r.What, Args: r.Args, Then: r.First, Runs: r.Runs, Seed: steadySeed}
	j.Follow(&q)
	q.Given, q.Outcome = r.Given, r.Outcome
	if r.Against != "" {
		return j.compare(c, r, q)
	}
	q.Sensitivity = r.Sensitivity
	session, err := c.open(r.rulesRequest)
	if err != nil {
		return nil, err
	}
	odds, err := session.WatchOdds(c, q, j.Reach)
	if odds == nil {
		return nil, err
	}
	return *odds, err
}

func (j *oddsJob) compare(c *call, r oddsRequest, q service.Query) (render.Report, error) {
	first := service.OpenRequest{Source: rulesRequest{r.Against, r.Scenario}.source()}
	comparison, err := c.service.Compare(c, service.CompareRequest{
		OpenRequest: first, Second: r.Rules, Query: q, PreferSecond: true, Watch: j.Reach,
	})
	if unanswered, ok := errors.AsType[*service.CompareError](err); ok {
		problems := slices.Clone(diag.From(unanswered.Err))
		for i, d := range problems {
			problems[i] = new(*d)
			problems[i].Message = "With " + unanswered.Rules + ": " + d.Message
		}
		return nil, problems
	}
	if comparison == nil {
		return nil, err
	}
	return *comparison, err
}

// reportTo keeps the page told, until what it returns is called.
func (j *oddsJob) reportTo(c *call) (stop func()) {
	sent := 0
	return j.Tell(100*time.Millisecond, func(stage service.Stage, share float64) {
		progress := oddsProgress{Share: share, Doing: stage.Doing()}
		if stage.Done > sent {
			progress.SoFar = new(layOutOdds(stage.Report()))
			sent = stage.Done
		}
		report(c, progress)
	})
}
