package interp_test

import (
	"encoding/json"
	"strings"
	"testing"
	"testing/fstest"

	"rulesrun/internal/diag"
	"rulesrun/interp"
	"rulesrun/lang"
)

// A club is a game, with the files that it is played from.
type club struct {
	testing.TB
	*interp.Game
	files fstest.MapFS
}

// clubOf starts a game of club.rules. It is given that file's text, and then any other files' names and texts.
func clubOf(t *testing.T, rules string, others ...string) *club {
	t.Helper()
	c := &club{TB: t, files: fstest.MapFS{}}
	c.write("club.rules", rules)
	for i := 0; i < len(others); i += 2 {
		c.write(others[i], others[i+1])
	}
	loaded, diags := lang.Load("club.rules", lang.Options{FS: c.files})
	c.must(diags.Err())
	game, err := interp.NewGame(loaded, interp.Setup{Seed: 7})
	c.must(err)
	c.Game = game
	return c
}

func (c *club) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *club) write(name, text string) { c.files[name] = &fstest.MapFile{Data: []byte(text)} }

func (c *club) edit(name, old, text string) {
	c.Helper()
	c.write(name, c.replaced(string(c.files[name].Data), old, text))
}

func (c *club) replaced(whole, old, text string) string {
	c.Helper()
	if !strings.Contains(whole, old) {
		c.Fatalf("there is no %s in:\n%s", old, whole)
	}
	return strings.Replace(whole, old, text, 1)
}

// do runs a command as the umpire, and returns its result.
func (c *club) do(what string, args ...string) string {
	c.Helper()
	report, err := c.Run(interp.Command{What: what, Args: args})
	c.must(err)
	return report.Result.String()
}

func (c *club) expect(what, want string) {
	c.Helper()
	if got := c.do(what); got != want {
		c.Errorf("%s is %s; want %s", what, got, want)
	}
}

func (c *club) side(name string) interp.View {
	c.Helper()
	view, err := c.View(name)
	c.must(err)
	return view
}

func (c *club) saved() string {
	c.Helper()
	data, err := c.Save()
	c.must(err)
	return string(data)
}

func (c *club) open(name, text string) (*interp.Game, error) {
	return interp.Open(c.Context(), name, []byte(text), interp.OpenOptions{FS: c.files})
}

// reopen goes on with the game as it comes back from its file, which must be as it was in every way.
func (c *club) reopen() {
	c.Helper()
	saved, was := c.saved(), c.everything()
	game, err := c.open("club.game", saved)
	c.must(err)
	c.Game = game
	if c.saved() != saved || c.everything() != was {
		c.Fatalf("it opened as:\n%s\nbut was:\n%s", c.everything(), was)
	}
}

// everything returns the game's settings, state and log.
func (c *club) everything() string {
	c.Helper()
	log, err := c.Game.Log(interp.View{}, 0)
	c.must(err)
	return c.json(c.Settings()) + c.json(c.State()) + c.json(log)
}

func (c *club) json(v any) string {
	c.Helper()
	data, err := json.Marshal(v)
	c.must(err)
	return string(data)
}

// fails checks an error's code, and that its message has some words.
func (c *club) fails(err error, code diag.Code, words ...string) {
	c.Helper()
	if err == nil || diag.From(err)[0].Code != code {
		c.Fatalf("got %v; want %s", err, code)
	}
	for _, part := range words {
		if !strings.Contains(err.Error(), part) {
			c.Errorf("%q is missing from: %v", part, err)
		}
	}
}
