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
	trialGames     = 10
)

// A trial is a draft, loaded.
type trial struct {
	rules *lang.Rules
	game  *interp.Game
}

// try loads the draft with body as the end of its rule file.
func (d *drafter) try(body string) (*trial, error) {
	files := d.files(body)
	rules, diags := lang.Load(files[0].Path, lang.Options{Files: overlay{files, d.library}})
	if rules == nil {
		return nil, diags
	}
	game, err := interp.NewGame(rules, interp.Setup{MaxSteps: mostSteps})
	return &trial{rules, game}, err
}

// findLesson returns the first amendment that has an example and does no harm.
func (d *drafter) findLesson(plain *trial) lesson {
	tried := 0
	for a := range d.amendments() {
		if tried++; tried > mostAmendments {
			break
		}
		amended, err := d.try(a.text)
		if err != nil || len(amended.game.Warnings()) > len(plain.game.Warnings()) {
			continue
		}
		l := contrast(plain, amended, a)
		if l.example != "" && d.base.Start == nil && !amended.plays(0) {
			l.text += "\n# What `rulesrun run` does when told nothing else.\nstart " + l.call + "\n"
		}
		if l.example != "" && d.passes(l) && amended.playsWhenever(plain) {
			return l
		}
	}
	return d.addedTable()
}

func (d *drafter) passes(l lesson) bool {
	t, err := d.try(l.String())
	return err == nil && !slices.ContainsFunc(t.game.Test(), func(v interp.Verdict) bool { return len(v.Diagnostics) > 0 })
}

// playsWhenever reports whether t gets through a few games, leaving out those that other cannot.
func (t *trial) playsWhenever(other *trial) bool {
	for seed := range uint64(trialGames) {
		if !t.plays(seed) && other.plays(seed) {
			return false
		}
	}
	return true
}

func (t *trial) plays(seed uint64) bool {
	game, err := interp.NewGame(t.rules, interp.Setup{Seed: seed, MaxSteps: mostSteps})
	if err == nil {
		_, err = game.Run(interp.Command{})
	}
	return err == nil
}

// contrast looks for an example in which some call gives another result than it did.
func contrast(plain, amended *trial, a amendment) lesson {
	for _, call := range a.calls {
		first, err := amended.game.Run(interp.Command{What: call})
		if err != nil {
			continue
		}
		for _, dice := range throws(len(first.Dice)) {
			before, after := plain.result(call, dice), amended.result(call, dice)
			if before != after && before != "" && after != "" {
				return lesson{a, call, diceLine(dice) + fmt.Sprintf("  expect %s is %s  # in the base, %s\n", call, after, before)}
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
func (t *trial) result(call string, dice []int64) string {
	report, err := t.game.Run(interp.Command{What: call, Dice: dice})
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

// An overlay opens a draft's files as though they had been saved.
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
	return &source.File{Name: files[i].Path, Text: files[i].Text, ID: unsaved + files[i].Path}, nil
}
