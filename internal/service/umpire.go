package service

import (
	"context"
	"fmt"
	"path"
	"strings"
	"time"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
)

const gameEnding = ".game"

// SuggestGameName returns a name, without its ending, that no game has: that of the rules, with the date.
func (s *Service) SuggestGameName(rules string, day time.Time) string {
	stem := strings.TrimSuffix(path.Base(rules), path.Ext(rules)) + day.Format(" 2006-01-02")
	name := stem
	for n := 2; s.store().Has(name + gameEnding); n++ {
		name = fmt.Sprintf("%s (%d)", stem, n)
	}
	return name
}

// StartGame saves a game in which nothing has happened yet, and returns its file's name. It never writes over a file.
// It is for the umpire, who may follow any game with any rules.
func (s *Service) StartGame(ctx context.Context, src Source, name string) (string, error) {
	if s.IsSavedGame(src.Name) {
		return "", diag.WrongFile.Usagef("%s is a saved game, and not some rules", src.Name)
	}
	name = strings.TrimSpace(name)
	if name == "" || name[0] == '.' || strings.ContainsAny(name, `\/:*?"<>|`) {
		return "", diag.WrongFile.Usagef("%s cannot be the name of a game", names.Quote(name)).
			Hintf(`Start with a letter or a digit, and leave out \ / : * ? " < > |`)
	}
	if !source.Game.Fits(name) {
		name += gameEnding
	}
	session, err := s.Open(ctx, OpenRequest{Source: src, As: Umpire, SaveAs: name})
	if err != nil {
		return "", err
	}
	return name, session.Save(ctx)
}

// A Cover is what anyone may know of a game before taking a seat.
type Cover struct {
	Title    string   `json:"title"`
	Scenario string   `json:"scenario"`
	Sides    []string `json:"sides"`
	Secrets  bool     `json:"secrets"`
	// Opening is the title of the command that the rules start with, or "" if they name none.
	Opening string `json:"opening"`
}

// Cover describes the game as an onlooker sees it.
func (t *Table) Cover(ctx context.Context) (Cover, error) {
	screen, err := t.Screen(ctx, "")
	if err != nil {
		return Cover{}, err
	}
	cover := Cover{Title: screen.Title, Scenario: screen.Scenario, Sides: screen.Sides, Secrets: screen.Secrets}
	err = t.With(ctx, "", func(s *Session) error {
		name, _, _ := strings.Cut(s.Opening(), "(")
		cover.Opening = names.Label(name)
		for _, e := range s.entries(func(e Entry) bool { return e.Name == name && e.IsRule() && e.Title != "" }) {
			cover.Opening = e.Title
		}
		return nil
	})
	return cover, err
}

// Aside returns a copy of the game, in a seat's view, that is never saved. Work on it does not hold the table up.
func (t *Table) Aside(ctx context.Context, seat string) (*Session, error) {
	var aside Session
	var contents []byte
	err := t.With(ctx, seat, func(s *Session) error {
		err := s.refresh(ctx)
		aside = Session{service: s.service, source: s.source, view: s.view}
		contents = s.contents
		return err
	})
	if err != nil {
		return nil, err
	}
	if aside.game, err = aside.service.restore(ctx, aside.source, contents); err != nil {
		return nil, err
	}
	return &aside, nil
}
