package web

import (
	"context"
	"slices"
	"sync"
	"time"

	"rulesrun/internal/service"
	"rulesrun/internal/source"
)

type nothing struct{}

// builtinSummaries never change, and take a moment to make.
var builtinSummaries = sync.OnceValues(func() ([]service.Summary, error) {
	return summaries(context.Background(), new(service.Service), service.Builtin(), false)
})

func listBuiltin(*call, nothing) ([]service.Summary, error) { return builtinSummaries() }

func summaries(ctx context.Context, s *service.Service, names []string, checked bool) ([]service.Summary, error) {
	list := []service.Summary{}
	for _, name := range names {
		summary, err := s.Summarise(ctx, name, checked)
		if err != nil {
			return nil, err
		}
		list = append(list, summary)
	}
	return list, nil
}

// holdings are what the club has in its folder.
type holdings struct {
	Folder string            `json:"folder"`
	Rules  []service.Summary `json:"rules"`
	Games  []heldGame        `json:"games"`
}

type heldGame struct {
	Name   string    `json:"name"`
	Played time.Time `json:"played"`
}

func listOwn(c *call, _ nothing) (own holdings, err error) {
	own = holdings{Folder: c.folder.Path(), Games: c.games()}
	rules := slices.DeleteFunc(c.folder.List(), func(name string) bool { return !source.Rules.Fits(name) })
	own.Rules, err = summaries(c, c.service, rules, true)
	return own, err
}

// games lists the folder's saved games, the latest first.
func (c *call) games() []heldGame {
	games := []heldGame{}
	for _, name := range c.folder.List() {
		if info, err := c.folder.Stat(name); err == nil && source.Game.Fits(name) {
			games = append(games, heldGame{name, info.ModTime()})
		}
	}
	slices.SortStableFunc(games, func(a, b heldGame) int { return b.Played.Compare(a.Played) })
	return games
}

func summarise(c *call, r fileRequest) (service.Summary, error) {
	return c.service.Summarise(c, r.Name, false)
}

func startRules(c *call, r service.RulesRequest) (fileRequest, error) {
	name, err := c.service.StartRules(c, r)
	return fileRequest{name}, err
}

type pasteRequest struct {
	Table string `json:"table"`
	On    string `json:"on"`
}

func readPaste(c *call, r pasteRequest) (*service.TableReading, error) {
	return c.service.ReadTable(c, r.Table, r.On)
}
