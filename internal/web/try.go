package web

import (
	"slices"

	"rulesrun/internal/render"
	"rulesrun/internal/service"
	"rulesrun/internal/source"
)

// A menu is all that can be tried in some rules.
type menu struct {
	service.Forms
	// Settings are those that odds can be swept over.
	Settings []render.Field `json:"settings"`
	// Opening is the call that starts a game.
	Opening string `json:"opening"`
	// Base is the ruleset that these rules change, if they are a variant. Others are the rest to compare with.
	Base   string   `json:"base"`
	Others []string `json:"others"`
}

func tryMenu(c *call, r rulesRequest) (menu, error) {
	session, err := c.open(r)
	if err != nil {
		return menu{}, err
	}
	m := menu{
		Forms:    session.Forms(slices.Concat(session.Runnable(), session.Questions())),
		Settings: session.Sweepable(),
		Opening:  session.Opening(),
		Base:     session.Base(),
	}
	own := slices.DeleteFunc(c.folder.List(), func(name string) bool { return !source.Rules.Fits(name) })
	m.Others = slices.DeleteFunc(slices.Concat(own, service.Builtin()), func(name string) bool {
		return name == r.Rules || name == m.Base
	})
	return m, nil
}

type tryRequest struct {
	rulesRequest
	service.TrialRequest
	// Seed is the page's, so that it can give the same trial one more reply.
	Seed uint64 `json:"seed"`
}

func tryRule(c *call, r tryRequest) (*service.Trial, error) {
	open := service.OpenRequest{Source: r.source()}
	open.Seed = r.Seed
	session, err := c.service.Open(c, open)
	if err != nil {
		return nil, err
	}
	return session.Try(c, r.TrialRequest)
}
