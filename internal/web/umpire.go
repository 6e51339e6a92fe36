package web

// These calls start a game, and are the umpire's tools in one. None of them is served to a phone.

import (
	"path"
	"slices"
	"strings"
	"time"

	"rulesrun/internal/render"
	"rulesrun/internal/service"
	"rulesrun/internal/source"
)

// makings are what a game can be started from.
type makings struct {
	// Name is one that no game has.
	Name string `json:"name"`
	// Scenarios are those that fit the rules. Others are the folder's spreadsheets, and the rest of its scenarios.
	Scenarios []service.Scenario `json:"scenarios"`
	Others    []string           `json:"others"`
	Games     []heldGame         `json:"games"`
}

func listMakings(c *call, r rulesRequest) (makings, error) {
	files := c.folder.List()
	fitting, err := c.service.Scenarios(c, r.source(), files)
	others := slices.DeleteFunc(append([]string{}, files...), func(name string) bool {
		listed := slices.ContainsFunc(fitting, func(s service.Scenario) bool { return s.Name == name })
		return listed || !source.Scenario.Fits(name) && !source.Roster.Fits(name)
	})
	return makings{c.service.SuggestGameName(r.Rules, time.Now()), fitting, others, c.games()}, err
}

type startRequest struct {
	rulesRequest
	Name string `json:"name"`
}

func startGame(c *call, r startRequest) (fileRequest, error) {
	name, err := c.service.StartGame(c, r.source(), r.Name)
	return fileRequest{name}, err
}

type gameRequest struct {
	Game string `json:"game"`
}

func showCover(c *call, r gameRequest) (service.Cover, error) {
	table, err := c.table(r.Game)
	if err != nil {
		return service.Cover{}, err
	}
	return table.Cover(c)
}

// asUmpire does something brief with a game itself.
func (c *call) asUmpire(game string, do func(*service.Session) error) error {
	table, err := c.table(game)
	if err != nil {
		return err
	}
	return table.With(c, service.Umpire, do)
}

// aside gives a copy of a game, for a job that may be long, or is only to see what would happen.
func (c *call) aside(game, seat string) (*service.Session, error) {
	table, err := c.table(game)
	if err != nil {
		return nil, err
	}
	return table.Aside(c, seat)
}

func showPosition(c *call, r gameRequest) (position *service.Position, err error) {
	err = c.asUmpire(r.Game, func(session *service.Session) error {
		position, err = session.Position()
		return err
	})
	return position, err
}

// A correction gives a value to a cell of the position. ID and Position are as in an order.
type correction struct {
	gameRequest
	ID       string `json:"id"`
	Position string `json:"position"`
	Target   string `json:"target"`
	Value    string `json:"value"`
}

func correctValue(c *call, r correction) (*service.Outcome, error) {
	table, err := c.table(r.Game)
	if err != nil {
		return nil, err
	}
	order := service.Order{ID: r.ID, Position: r.Position}
	err = table.With(c, service.Umpire, func(session *service.Session) error {
		order.What, err = session.Correction(r.Target, r.Value)
		return err
	})
	if err != nil {
		return nil, err
	}
	return table.Order(c, service.Umpire, order)
}

// reloaded is what reading the rules again changes.
type reloaded struct {
	Files   []string            `json:"files"`
	Changes []render.RuleChange `json:"changes"`
	Added   []string            `json:"added"`
	Dropped []string            `json:"dropped"`
	// Number is the reload's place in the log, or 0 if nothing differs.
	Number   int                     `json:"number"`
	Problems []render.DiagnosticJSON `json:"problems"`
}

func (c *call) reload(session *service.Session) (reloaded, error) {
	done, err := session.Reload(c, service.ReloadRequest{})
	if err != nil {
		return reloaded{}, err
	}
	return reloaded{
		Files:    done.Files,
		Changes:  append([]render.RuleChange{}, render.Comparison{Differences: done.Differences}.RuleChanges()...),
		Added:    done.Added,
		Dropped:  done.Dropped,
		Number:   done.Number,
		Problems: append([]render.DiagnosticJSON{}, render.DiagnosticsJSON(done.Warnings)...),
	}, nil
}

func previewReload(c *call, r gameRequest) (reloaded, error) {
	session, err := c.aside(r.Game, service.Umpire)
	if err != nil {
		return reloaded{}, err
	}
	return c.reload(session)
}

func reloadRules(c *call, r gameRequest) (done reloaded, err error) {
	err = c.asUmpire(r.Game, func(session *service.Session) error {
		done, err = c.reload(session)
		return err
	})
	return done, err
}

type exportRequest struct {
	gameRequest
	// Ending is "xlsx", "csv" or "yaml".
	Ending string `json:"ending"`
}

// survivors are a file for the page to download.
type survivors struct {
	Name     string                  `json:"name"`
	Data     []byte                  `json:"data"`
	Carried  []string                `json:"carried"`
	Problems []render.DiagnosticJSON `json:"problems"`
}

func exportSurvivors(c *call, r exportRequest) (survivors, error) {
	session, err := c.aside(r.Game, service.Umpire)
	if err != nil {
		return survivors{}, err
	}
	name := strings.TrimSuffix(path.Base(r.Game), path.Ext(r.Game)) + " survivors." + r.Ending
	exported, err := session.Export(c, name)
	if err != nil {
		return survivors{}, err
	}
	problems := append([]render.DiagnosticJSON{}, render.DiagnosticsJSON(exported.Warnings)...)
	return survivors{name, exported.Data, append([]string{}, exported.Carried...), problems}, nil
}
