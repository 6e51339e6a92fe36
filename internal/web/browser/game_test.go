package browser

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// A commandLine runs the program itself, in a bench's folder.
type commandLine func(args ...string) string

func (b *bench) commandLine() commandLine {
	b.t.Helper()
	program := filepath.Join(b.t.TempDir(), "rulesrun.exe")
	run := func(command *exec.Cmd) string {
		b.t.Helper()
		out, err := command.Output()
		if failed, ok := err.(*exec.ExitError); ok {
			b.t.Fatalf("%s: %s", command, failed.Stderr)
		}
		must(b.t, err)
		return string(out)
	}
	run(exec.Command("go", "build", "-o", program, "rulesrun/cmd/rulesrun"))
	return func(args ...string) string {
		b.t.Helper()
		command := exec.Command(program, args...)
		command.Dir = b.dir
		return run(command)
	}
}

// sameGames fails unless two saved games have the same log and stand alike, secrets and all.
func (cli commandLine) sameGames(t *testing.T, played, typed string) {
	t.Helper()
	for _, command := range []string{"log", "run"} {
		got := strings.ReplaceAll(cli(command, played, "--as", "umpire"), played, typed)
		want := cli(command, typed, "--as", "umpire")
		// The command line notes which choices it was left to make, where the page has someone press the default.
		if got, want = withoutDefaults(got), withoutDefaults(want); got != want {
			at := 0
			for at < min(len(got), len(want)) && got[at] == want[at] {
				at++
			}
			at = strings.LastIndex(got[:at], "\n") + 1
			t.Errorf("%s %s goes on:\n%.400s\nbut typed:\n%.400s", command, played, got[at:], want[at:])
		}
	}
}

func withoutDefaults(text string) string { return strings.ReplaceAll(text, " (default)", "") }

// give taps a command, and fills in its form if it is given any labels, each followed by a value.
func (p *page) give(title string, form ...string) {
	p.t.Helper()
	p.click(title)
	if len(form) > 0 {
		p.fillIn(form...)
		p.click("Do it")
	}
}

func (p *page) fillIn(form ...string) {
	p.t.Helper()
	for i := 0; i < len(form); i += 2 {
		p.fill(form[i], form[i+1])
		eval[bool](p, `!document.activeElement.blur()`)
	}
}

const hasEntry = `[...document.querySelectorAll(".game-entry h3")].some((e) => e.innerText.startsWith(%s))`

func (p *page) seeEntry(number int) {
	p.t.Helper()
	p.until(hasEntry, fmt.Sprintf("%d. ", number))
}

// takeDefaults presses the marked button of each prompt, until the log has an entry. It does not wait between them.
func (p *page) takeDefaults(number int) {
	p.t.Helper()
	p.until(`(document.querySelector(".prompt .primary")?.click(), `+hasEntry+`)`, fmt.Sprintf("%d. ", number))
}

func TestEachRulesetIsPlayed(t *testing.T) {
	type move struct{ title, form, typed string } // the last two are divided by bars
	games := []struct {
		rules   string
		secrets bool
		moves   []move
	}{
		{"marchon", true, []move{
			{"Deploy both armies", "", "deploy_all"},
			{"Start the next turn", "", "next_turn"},
			{"Start the next turn", "", "next_turn"},
			{"Enter, wait or move", "Army|Allies", "march_on|army=Allies"},
		}},
		{"bivouac", true, []move{
			{"Pitch camp", "", "camp"},
			{"Sound reveille", "", "reveille"},
			{"Play the next move", "", "next_move"},
			{"The first shot is fired", "", "first_shot"},
			{"Play the next move", "", "next_move"},
		}},
		{"scouting", true, []move{
			{"Scout, and then give battle", "", "campaign_day"},
			{"Rest and rally overnight", "", "overnight"},
		}},
		{"nbscale", false, []move{
			{"Fire with the house dice", "Firer|Foot battery|Target|Landwehr|Distance|12",
				"trial_fire|firer=Foot battery|target=Landwehr|distance=12"},
			{"Mark combat losses", "Unit|Musketeers|Losses|1", "combat_losses|unit=Musketeers|losses=1"},
			{"Start the next turn", "", "next_turn"},
		}},
		{"simon", false, []move{
			{"Start the bound", "", "start_bound"},
			{"Take hits", "Unit|Lead Brigade|Hits|2", "hit|unit=Lead Brigade|hits=2"},
			{"Next phase", "", "next_phase"},
			{"Next phase", "", "next_phase"},
			{"Next phase", "", "next_phase"},
			{"End the bound", "", "end_bound"},
		}},
	}
	bars := func(text string) []string { return strings.FieldsFunc(text, func(r rune) bool { return r == '|' }) }
	b := newBench(t)
	cli := b.commandLine()
	p := b.open("/")
	for _, game := range games {
		file := game.rules + ".game"
		cli("run", game.rules, "0", "--seed", "1", "--game", file, "--as", "umpire") // a sum saves it with nothing done
		b.write("typed.game", b.read(file))
		eval[string](p, `location.hash = %s`, "/game/"+file)
		if game.secrets {
			p.click("Umpire")
		}
		p.see("Nothing has happened yet")
		for i, m := range game.moves {
			p.give(m.title, bars(m.form)...)
			p.takeDefaults(i + 1)
			cli(append([]string{"run", "typed.game", "--as", "umpire", "--defaults"}, bars(m.typed)...)...)
		}
		cli.sameGames(t, file, "typed.game")
		p.inspect("game-" + game.rules)
		p.resize(phoneWidth, phoneHeight)
		p.click("Position")
		p.auditPhone("game-" + game.rules + "-phone")
		p.resize(1280, 900)
	}

	p.click("Data sheets") // it only looks
	p.see("This changed nothing")
	for i := range 28 {
		cli("run", "simon.game", "set phase = "+strconv.Itoa(2+i%2), "--as", "umpire")
	}
	p.seeEntry(34)
	p.seeNo("1. Start the bound")
	p.click("Show earlier")
	p.see("1. Start the bound")
	p.seeNo("Show earlier")
	p.see("This changed nothing")
	p.click("Dismiss")
	p.seeNo("This changed nothing")
}
