package service

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"rulesrun/internal/diag"
	"rulesrun/internal/render"
)

func TestAReactionGoesToTheOtherSide(t *testing.T) {
	n := clubNight(t)
	before, order := n.screen(south), n.fire()
	n.same(n.give(south, order).Done, false)
	wait := n.asked(north, "11th Vermont: return fire")
	n.same([]any{wait.Prompt.Options, wait.Prompt.Default, wait.MayGiveUp}, []any{[]string{"yes", "no"}, "yes", false})
	n.shows(wait.Working, "9th Georgia fires at 11th Vermont.")
	n.asked(Umpire, "return fire")
	for _, seat := range []string{south, ""} {
		seen := n.screen(seat).Waiting
		n.same([]any{seen.Whom, seen.Prompt, seen.MayGiveUp}, []any{north, nil, seat == south})
		n.refusesReply(diag.NotYours, seat, Reply{Prompt: wait.ID, Text: "no"})
	}
	n.refusesReply(diag.NotAnOption, north, Reply{Prompt: wait.ID, Text: "perhaps"})
	n.refusesOrder(diag.GameInUse, Umpire, n.order(Umpire, "next_phase"))
	n.refused(diag.GameInUse, n.table.Undo(t.Context(), Umpire, before.Position))

	n.same(n.answer(north, "return fire", "yes").Number, before.Commands+1)
	after := n.screen(south)
	n.same([]any{after.Waiting, after.Outcome.ID, after.Outcome.Number}, []any{nil, order.ID, after.Commands})
	n.same(after.Log[len(after.Log)-1].As, south)
	n.same([]bool{after.MayUndo, n.screen(north).MayUndo, n.screen("").MayUndo}, []bool{true, false, false})

	// A table that is opened afresh has only the file to go by.
	fresh, err := new(Service).OpenTable(t.Context(), tableFile)
	if err != nil {
		t.Fatal(err)
	}
	for _, seat := range []string{Umpire, south, north, ""} {
		want := (&night{T: t, table: fresh}).screen(seat)
		n.same([]any{n.screen(seat).Log, n.screen(seat).Standing}, []any{want.Log, want.Standing})
	}
}

func TestASideIsStillBoundByItsOwnBy(t *testing.T) {
	n := clubNight(t)
	n.endedWith(diag.NotYours, n.give(north, n.fire()))
	n.refusesOrder(diag.NotYours, "", n.fire())
	n.refused(diag.NotYours, n.table.Undo(t.Context(), "", n.screen("").Position))
	_, err := n.table.Screen(t.Context(), "Prussia")
	n.refused(diag.UnknownSide, err)
}

func TestRealDiceFollowADecision(t *testing.T) {
	n := clubNight(t)
	n.give(south, withDice(n.fire()))
	n.answer(north, "return fire", "")
	wait := n.asked(north, "11th Vermont")
	n.shows(wait.Prompt.Text, "d100")
	n.same([]any{wait.Prompt.Dice, n.screen(south).Waiting.Whom}, []any{1, north})
	n.refusesReply(diag.WrongDice, north, Reply{Prompt: wait.ID, Text: "6 6"})
	n.shows(n.answer(north, "11th Vermont", "6"), "d100 6")
}

func TestEachPromptGoesToItsSeat(t *testing.T) {
	n := duel(t)
	n.give("Red", withDice(n.order("Red", "everything")))
	for _, turn := range [][3]string{
		{"Red", "Press on?", "Red"}, {"Red", "d4", "Red"},
		{"Blue", "Parry?", "Blue"}, {"Blue", "d6", "Blue"}, {"Red", "d8", "Red"},
		{"Blue", "Feint?", ""}, {"Blue", "d10", ""}, {Umpire, "Meddle?", ""},
		{Umpire, "Rain?", ""}, {Umpire, "d12", ""}, {"Red", "d20", "Red"},
	} {
		seat, words, public := turn[0], turn[1], turn[2]
		n.same([]string{n.screen(Umpire).Waiting.Whom, n.screen("").Waiting.Whom}, []string{seat, public})
		for _, side := range []string{"Red", "Blue"} {
			n.same(n.screen(side).Waiting.Prompt != nil, side == seat)
		}
		n.answer(seat, words, "")
	}
	n.same(n.screen("Red").Log[1].As, "Red")
}

func TestSecretPromptsCannotBeCounted(t *testing.T) {
	n := duel(t)
	n.give("Red", withDice(n.order("Red", "probe")))
	next := n.watch("Red")
	red, public := next(), n.screen("")
	n.same([]any{red.Waiting.Whom, red.Waiting.MayGiveUp}, []any{"", true})
	n.answer("Blue", "Feint?", "yes")
	n.answer("Blue", "d10", "7")
	n.same([]any{n.screen("Red"), n.screen("")}, []any{red, public})
	n.refusesReply(diag.NotYours, "Red", Reply{Prompt: red.Waiting.ID})
	n.answer(Umpire, "Meddle?", "")
	n.same(next().Outcome.Number, 2)
}

func TestASecretOrderIsNotNamedWhileItWaits(t *testing.T) {
	n := duel(t)
	n.give("Blue", n.order("Blue", "lurk"))
	n.same(n.asked("Blue", "Feint?").Command, "lurk")
	n.same(n.screen("Red").Waiting, Wait{Command: "a secret order", Working: []render.Line{}})
}

func TestEachSeatIsToldOfAFailureInItsOwnWords(t *testing.T) {
	n := duel(t)
	n.give("Red", n.order("Red", "trap"))
	n.shows(n.answer("Blue", "Spring it?", "yes").Problems, "The pit is not dug.")
	n.endedWith(diag.HiddenFault, n.screen("Red").Outcome)
	n.same(n.give(Umpire, n.order(Umpire, "turn + 41")).Working, []render.Line{{Kind: render.ResultLine, Text: "42"}})
}

func TestGivingUpChangesNothing(t *testing.T) {
	n := clubNight(t)
	saved, before := read(t, tableFile), n.screen(north)
	for _, seat := range []string{south, Umpire} {
		order := withDice(n.fire())
		n.give(south, order)
		n.answer(north, "return fire", "yes")
		prompt := n.screen(north).Waiting.ID
		n.refused(diag.NotYours, n.table.GiveUp(north, prompt))
		n.same(n.table.GiveUp(seat, n.screen(seat).Waiting.ID), nil)
		n.refusesReply(diag.NotWaiting, north, Reply{Prompt: prompt})
		n.endedWith(diag.GivenUp, n.give(south, order))
		n.same([]any{read(t, tableFile), n.screen(north)}, []any{saved, before})
	}
	n.endedWith(diag.GivenUp, n.screen(south).Outcome)
}

func TestWhatIsSentTwiceIsPlayedOnce(t *testing.T) {
	n := clubNight(t)
	order, before := withDice(n.fire()), n.screen(south).Commands
	n.same(n.give(south, order), n.give(south, order))
	for n.screen(north).Waiting != nil {
		reply := Reply{Prompt: n.screen(north).Waiting.ID}
		first := n.answer(north, "", "")
		screen := n.screen(north)
		again, err := n.table.Reply(t.Context(), north, reply)
		n.same([]any{again, err, n.screen(north)}, []any{first, nil, screen})
		n.refusesReply(diag.NotWaiting, north, Reply{Prompt: reply.Prompt, Text: "1"})
	}
	n.same(n.give(south, order), n.screen(south).Outcome)
	n.same(n.commandLine().game.Commands(), before+1)
}

func TestAStaleScreenIsRefused(t *testing.T) {
	n := duel(t)
	stale := n.order("Red", "step")
	n.give("Blue", n.order("Blue", "step"))
	n.refusesOrder(diag.GameMovedOn, "Red", stale)
	n.refused(diag.GameMovedOn, n.table.Undo(t.Context(), "Blue", stale.Position))

	// As many commands, but not the same ones.
	stale = n.order("Red", "step")
	n.refused(diag.NotYours, n.table.Undo(t.Context(), "Red", stale.Position))
	n.same(n.table.Undo(t.Context(), "Blue", stale.Position), nil)
	n.give(Umpire, n.order(Umpire, "set turn = 9"))
	n.refusesOrder(diag.GameMovedOn, "Red", stale)
	n.same(n.screen("Red").Log[1].Command, "(the umpire)")

	stale.Position = n.screen("Red").Position
	n.same(n.give("Red", stale).Number, 3)
}

func TestTwoSeatsAtOnceLoseNothing(t *testing.T) {
	const each = 10
	n := duel(t)
	var players sync.WaitGroup
	for _, seat := range []string{"Red", "Blue"} {
		n.watch(seat)
		players.Go(func() {
			for played := 0; played < each; {
				screen, err := n.table.Screen(t.Context(), seat)
				if err == nil {
					order := Order{ID: fmt.Sprint(played), Position: screen.Position, What: "step"}
					_, err = n.table.Order(t.Context(), seat, order)
				}
				if err == nil {
					played++
				} else if diag.From(err)[0].Code != diag.GameMovedOn {
					t.Error(err)
					return
				}
			}
		})
	}
	players.Wait()
	n.same(n.commandLine().game.State()["turn"], 1+2*each)
}

func TestTheTableFollowsTheCommandLine(t *testing.T) {
	n := duel(t)
	next := n.watch("Blue")
	stale := n.order("Red", "step")
	next()
	n.typeIn("step")
	n.shows(next().Standing, "Turn 2")
	n.refusesOrder(diag.GameMovedOn, "Red", stale)

	n.give("Red", n.order("Red", "probe"))
	prompt := n.asked("Blue", "Feint?").ID
	n.typeIn("step") // so the command that waits holds no lock
	n.refusesReply(diag.NotWaiting, "Blue", Reply{Prompt: prompt})
	n.endedWith(diag.GameMovedOn, n.screen("Red").Outcome)
	n.same(n.give("Red", n.order("Red", "step")).Number, 4)
}

func TestTheTableKeepsToTheFilesLock(t *testing.T) {
	n := duel(t)
	n.table.session.patience = time.Millisecond
	order := n.order("Red", "step")
	err := n.commandLine().change(t.Context(), func() error {
		n.refusesOrder(diag.GameInUse, "Red", order)
		return nil
	})
	n.table.session.patience = tablePatience
	n.same([]any{err, n.give("Red", order).Number}, []any{nil, 2})
}

func TestADamagedOrRemovedFileIsReportedAndLeft(t *testing.T) {
	n := duel(t)
	saved := read(t, tableFile)
	n.give("Blue", n.order("Blue", "lurk"))
	reply := Reply{Prompt: n.asked("Blue", "Feint?").ID}

	write(t, tableFile, saved[:len(saved)/2])
	n.same([]diag.Code{n.screen(Umpire).Problems[0].Code, n.screen("Red").Problems[0].Code},
		[]diag.Code{diag.DamagedGame, diag.HiddenFault})
	n.refusesReply(diag.DamagedGame, Umpire, reply)
	n.same(read(t, tableFile), saved[:len(saved)/2])

	n.same(os.Remove(tableFile), nil)
	n.refusesReply(diag.Unreadable, Umpire, reply)
	n.same(disk{}.Has(tableFile), false)

	write(t, tableFile, saved)
	n.same(len(n.screen(Umpire).Problems), 0)
	n.same(n.answer("Blue", "Feint?", "no").Number, 2)
}

// fullDisk is a Store that cannot be written while it is full.
type fullDisk struct {
	disk
	full bool
}

func (d *fullDisk) Write(name string, data []byte) error {
	if d.full {
		return os.ErrPermission
	}
	return d.disk.Write(name, data)
}

func TestACommandThatCannotBeSavedIsNotPlayed(t *testing.T) {
	n, store := duel(t), &fullDisk{full: true}
	n.table.session.service.Files = store
	before := n.screen("Red")
	n.endedWith(diag.Unwritable, n.give("Red", n.order("Red", "step")))
	n.refused(diag.Unwritable, n.table.Undo(t.Context(), Umpire, before.Position))
	n.same(n.screen("Red"), before)
	store.full = false
	n.shows(n.give("Red", n.order("Red", "step")), "Turn 2")
}

func TestScreensFollowAReload(t *testing.T) {
	n := duel(t)
	next := n.watch(Umpire)
	next()
	write(t, "duel.rules", strings.Replace(read(t, "duel.rules"), "Turn {turn}", "Bound {turn}", 1))
	n.same([]any{next().RulesChanged, n.screen("Red").RulesChanged}, [][]string{{"duel.rules"}, {}})
	reload := func(s *Session) error {
		_, err := s.Reload(t.Context(), ReloadRequest{})
		return err
	}
	n.refused(diag.UmpiresCommand, n.table.With(t.Context(), "Red", reload))
	n.give("Red", n.order("Red", "probe"))
	n.same(n.table.With(t.Context(), Umpire, reload), nil)
	n.same(n.screen(Umpire).RulesChanged, []string{})
	n.endedWith(diag.GameMovedOn, n.screen("Red").Outcome)
	n.shows(n.give("Red", n.order("Red", "step")), "Bound 2")
}

func TestARequestThatIsDroppedLeavesThePrompt(t *testing.T) {
	n := duel(t)
	n.give("Blue", n.order("Blue", "lurk"))
	dropped, drop := context.WithCancel(t.Context())
	drop()
	if _, err := n.table.Reply(dropped, "Blue", Reply{Prompt: n.asked("Blue", "Feint?").ID}); err == nil {
		t.Fatal("a dropped request was played")
	}
	n.asked("blue", "Feint?")
}

func TestTheLogIsReadInPages(t *testing.T) {
	rules := read(t, "testdata/duel.rules")
	t.Chdir(t.TempDir())
	write(t, "duel.rules", rules)
	n := openNight(t, "duel.rules", slices.Repeat([]string{"step"}, 34)...)
	n.screen("Red")
	n.give("Red", n.order("Red", "step"))
	onScreen := n.screen("Red").Log
	n.same([]int{len(onScreen), onScreen[0].Number}, []int{30, 7})
	for _, page := range [][4]int{{0, 2, 35, 36}, {7, 4, 3, 6}, {3, 30, 1, 2}, {99, 0, 7, 36}} {
		log, err := n.table.Log(t.Context(), "Red", page[0], page[1])
		n.same([]any{log[0].Number, log[len(log)-1].Number, err}, []any{page[2], page[3], nil})
		n.shows(log[len(log)-1], fmt.Sprint("Turn ", page[3]))
	}
	log, err := n.table.Log(t.Context(), "Red", 1, 30)
	n.same([]any{log, err}, []any{[]Logged{}, nil})
}

// However its prompts are shared out, a start that is left to the seed and the defaults comes out as it does unasked.
func TestBuiltinRulesPlayAlikeAtATable(t *testing.T) {
	for _, rules := range []string{"bivouac", "club_night", "marchon", "nbscale", "scouting", "simon"} {
		t.Run(rules, func(t *testing.T) {
			t.Chdir(t.TempDir())
			n := openNight(t, rules)
			want := read(t, tableFile)
			n.same(n.table.Undo(t.Context(), Umpire, n.screen(Umpire).Position), nil)
			n.give(Umpire, withDice(n.order(Umpire, "")))
			for wait := n.screen(Umpire).Waiting; wait != nil; wait = n.screen(Umpire).Waiting {
				n.answer(wait.Whom, "", "")
			}
			n.same(read(t, tableFile), want)
		})
	}
}
