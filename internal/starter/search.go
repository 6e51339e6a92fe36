package starter

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/interp"
	"rulesrun/lang"
)

// Bounds on the search, which keep it quick whatever the base does.
const (
	mostAmendments = 60
	mostSteps      = 200_000
	highestFace    = 100
	gamesToPlay    = 10
)

// A candidate is one form of the variant, loaded.
type candidate struct {
	rules *lang.Rules
	game  *interp.Game
}

// try loads the variant with body as the end of its rule file.
func (b *builder) try(body string) (*candidate, error) {
	files := b.files(body)
	rules, diags := lang.Load(files[0].Path, lang.Options{Files: overlay{files, b.library}})
	if rules == nil {
		return nil, diags
	}
	game, err := interp.NewGame(rules, interp.Setup{MaxSteps: mostSteps})
	return &candidate{rules, game}, err
}

// findLesson returns the first amendment that has an example and does no harm.
func (b *builder) findLesson(plain *candidate) lesson {
	tried := 0
	for a := range b.amendments() {
		if tried++; tried > mostAmendments {
			break
		}
		amended, err := b.try(a.text)
		if err != nil || len(amended.game.Warnings()) > len(plain.game.Warnings()) {
			continue
		}
		l := contrast(plain, amended, a)
		if l.example != "" && b.base.Start == nil && !amended.plays(0) {
			l.text += "\n# What `rulesrun run` does when told nothing else.\nstart " + l.call + "\n"
		}
		if l.example != "" && b.passes(l) && amended.playsWhenever(plain) {
			return l
		}
	}
	return b.addedTable()
}

func (b *builder) passes(l lesson) bool {
	c, err := b.try(l.String())
	faulted := func(v interp.Verdict) bool { return len(v.Diagnostics) > 0 }
	return err == nil && !slices.ContainsFunc(c.game.Test(), faulted)
}

// playsWhenever reports whether c gets through a few games, leaving out those that other cannot.
func (c *candidate) playsWhenever(other *candidate) bool {
	for seed := range uint64(gamesToPlay) {
		if !c.plays(seed) && other.plays(seed) {
			return false
		}
	}
	return true
}

func (c *candidate) plays(seed uint64) bool {
	game, err := interp.NewGame(c.rules, interp.Setup{Seed: seed, MaxSteps: mostSteps})
	if err == nil {
		_, err = game.Run(interp.Command{})
	}
	return err == nil
}

// contrast looks for an example in which some call gives another result than it did.
func contrast(plain, amended *candidate, a amendment) lesson {
	for _, call := range a.calls {
		first, err := amended.game.Run(interp.Command{What: call})
		if err != nil {
			continue
		}
		for _, dice := range throws(len(first.Dice)) {
			before, after := plain.result(call, dice), amended.result(call, dice)
			if before != after && before != "" && after != "" {
				expect := fmt.Sprintf("  expect %s is %s  # in the base, %s\n", call, after, before)
				return lesson{a, call, diceLine(dice) + expect}
			}
		}
	}
	return lesson{}
}

// throws returns dice to try on a call that once took so many. All in a throw show one face, which
// reaches both ends of a table. An arrival may need fewer than it took.
func throws(took int) [][]int64 {
	if took == 0 {
		return [][]int64{nil}
	}
	var list [][]int64
	for _, n := range slices.Compact([]int{1, min(2, took), took}) {
		for face := range int64(highestFace) {
			list = append(list, slices.Repeat([]int64{face + 1}, n))
		}
	}
	return list
}

// result returns what a call gives as a rule file writes it, or "".
func (c *candidate) result(call string, dice []int64) string {
	report, err := c.game.Run(interp.Command{What: call, Dice: dice})
	if err != nil {
		return ""
	}
	if literal, ok := value.Literal(report.Result); ok {
		return literal
	}
	return ""
}

func diceLine(dice []int64) string {
	if len(dice) == 0 {
		return ""
	}
	faces := make([]string, len(dice))
	for i, face := range dice {
		faces[i] = fmt.Sprint(face)
	}
	return "  dice " + strings.Join(faces, ", ") + "\n"
}

// An overlay opens the variant's files as though they had been saved. It is no fs.FS, because the base must
// come from wherever it was read before, which may be outside any one root.
type overlay struct {
	files   []File // the rules first
	beneath source.Opener
}

func (o overlay) Open(from *source.File, name string, kind source.Kind) (*source.File, error) {
	const unsaved = "unsaved:"
	files := o.files[:1]
	if from != nil {
		files = o.files[1:]
	}
	i := slices.IndexFunc(files, func(f File) bool { return from == nil || filepath.Base(f.Path) == name })
	if i < 0 || from != nil && !strings.HasPrefix(from.ID, unsaved) {
		return o.beneath.Open(from, name, kind)
	}
	if source.IsWorkbook(name) {
		return source.FromBytes(files[i].Path, []byte(files[i].Text))
	}
	return &source.File{Name: files[i].Path, Text: files[i].Text, ID: unsaved + files[i].Path}, nil
}
