//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
)

const spyRules = `ruleset spies "Spies"
words side = Red, Blue
state moves = 0

procedure hide(place: text) "Hide"
  secret Red
    require place is not "well" "The well is watched."
    choose hour from [dawn, dusk] "When?" by Red default dawn
    say "Red hides in the {place} at {hour}."
  end
  secret Blue
    say "Blue hears an owl."
  end
  advance()
end

words hour = dawn, dusk

procedure advance "Advance"
  set moves += 1
  say "Move {moves} is over."
end
`

// The keys that have no letter.
const (
	enter, tab, up      = "\r", "\t", "\x1b[A"
	ctrlC, ctrlD, ctrlU = "\x03", "\x04", "\x15"
	ctrlY               = "\x19"
)

func TestOnATerminal(t *testing.T) {
	program := filepath.Join(t.TempDir(), "rulesrun")
	if out, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for name, test := range map[string]func(*pseudoTerminal){
		"history and completion": historyAndCompletion,
		"hand-over":              handOverClears,
		"secret refusal":         secretRefusalClears,
		"as":                     sidesKeepTheirTyping,
		"Ctrl-C":                 interruptionChangesNothing,
		"another command":        idlePromptHoldsNoLock,
		"run":                    runHandsOver,
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			writeFile(t, "spies.rules", spyRules)
			test(&pseudoTerminal{T: t, program: program})
		})
	}
}

func historyAndCompletion(t *pseudoTerminal) {
	t.play()
	t.press("adv"+tab+enter, "Move 1 is over.", "everyone> ")
	t.press(up+enter, "Move 2 is over.", "everyone> ")
	t.press("hi"+tab+tab, "hide place=")
	t.press("barn"+enter, "Hand over to Red")
	t.press("y"+enter, "(Enter for dawn): ")
	t.press("du"+tab+enter, "at dusk.", "clear the screen. ")
}

func handOverClears(t *pseudoTerminal) {
	t.play()
	t.press("hide barn"+enter, "Hand over to Red", "can see: ")
	t.lacks("barn", "When?")
	t.press("y"+enter, "When?", "(Enter for dawn): ")
	t.press("dusk"+enter, "Red hides in the barn at dusk.", "clear the screen. ")
	t.lacks("owl")
	t.press(enter, "Hand over to Blue", "can see: ")
	t.press(enter, "can see: ") // one press too many
	t.lacks("barn", "dusk", "owl")
	t.press("y"+enter, "Blue hears an owl.", "clear the screen. ")
	t.lacks("barn", "dusk")
	t.press(enter, clearScreen, "Move 1 is over.", "everyone> ")
	t.press(up+enter, "Place (text): ")
	t.lacks("barn", "dusk", "owl")
	t.press("loft"+enter, "Hand over to Red", "can see: ")
	t.lacks("loft")
}

func secretRefusalClears(t *pseudoTerminal) {
	t.play()
	t.press("hide well"+enter, "Hand over to Red", "can see: ")
	t.lacks("well")
	t.press("y"+enter, "The well is watched.", "clear the screen. ")
	t.press(enter, "for Red only", "everyone> ")
	t.lacks("well")
	t.press(`hide("c" + "rypt")`+enter, clearScreen, "clear the screen. ")
	t.press(enter, "nothing has changed", "everyone> ")
	t.lacks("rypt")
}

func sidesKeepTheirTyping(t *pseudoTerminal) {
	t.play()
	t.press("as Red"+enter, "Hand over to Red", "can see: ")
	t.press("y"+enter, "Red> ")
	t.press("hide well"+enter, "watched", "Red> ")
	t.press("hide crypt"+ctrlU+"as Blue"+enter, "Hand over to Blue", "can see: ")
	t.press("y"+enter, "Blue> ")
	t.press(up+up+ctrlY+"advance"+enter, "Move 1 is over.", "Blue> ")
	t.lacks("well", "crypt")
	t.press(ctrlD, clearScreen, "The game is saved")
	t.exits(exitDone)
}

func interruptionChangesNothing(t *pseudoTerminal) {
	t.play()
	before := readFile(t, "spies.game")
	for _, atLastPrompt := range []bool{false, true} {
		t.press("hide barn"+enter, "can see: ")
		t.press("y"+enter, "(Enter for dawn): ")
		if atLastPrompt {
			t.press(enter, "clear the screen. ")
		}
		t.interrupt("Given up.", "everyone> ")
		t.lacks("barn", "When?")
		if readFile(t, "spies.game") != before {
			t.Fatal("the file has changed")
		}
	}
	t.press("advance"+enter, "Move 1 is over.", "everyone> ")
	t.press("hide cave", "cave")
	t.press(ctrlC, "type quit", "everyone> ")
	t.lacks("cave")
	t.press("quit" + enter)
	t.exits(exitDone)
}

func idlePromptHoldsNoLock(t *pseudoTerminal) {
	t.play()
	t.press("advance"+enter, "Move 1 is over.", "everyone> ")
	if r := rulesrun(t, "", "run", "spies.game", "advance"); r.status != exitDone {
		t.Fatal(r.both)
	}
	t.press("advance"+enter, "changed from elsewhere", "Move 3 is over.")
}

func runHandsOver(t *pseudoTerminal) {
	t.start("run", "spies.rules", "hide", "place=barn", "--game", "spies.game")
	t.press("", "Hand over to Red", "can see: ")
	t.press("y"+enter, "When?", "(Enter for dawn): ")
	t.interrupt("given up")
	t.lacks("When?")
	t.exits(exitFault)
}

// A pseudoTerminal is the program, running on a pseudo-terminal.
type pseudoTerminal struct {
	*testing.T
	program string
	process *exec.Cmd
	keys    *os.File
	chunks  chan string
	output  string
	matched int // how much of the output has been waited for
}

func (t *pseudoTerminal) start(args ...string) {
	t.process = exec.CommandContext(t.Context(), t.program, args...)
	t.process.Env = append(os.Environ(), "TERM=xterm", "NO_COLOR=1")
	var err error
	if t.keys, err = pty.StartWithSize(t.process, &pty.Winsize{Rows: 24, Cols: 100}); err != nil {
		t.Fatal(err)
	}
	t.chunks = make(chan string)
	go func() {
		defer close(t.chunks)
		for buffer := make([]byte, 4096); ; {
			n, err := t.keys.Read(buffer)
			if err != nil {
				return
			}
			t.chunks <- string(buffer[:n])
		}
	}()
	t.Cleanup(func() {
		_ = t.wait() // the test's context has ended it
		t.keys.Close()
	})
}

func (t *pseudoTerminal) play() {
	t.start("play", "spies.rules", "--game", "spies.game")
	t.press("", "everyone> ")
}

// press types some keys, and waits for some texts to appear in order.
func (t *pseudoTerminal) press(keys string, texts ...string) {
	t.Helper()
	if _, err := t.keys.WriteString(keys); err != nil {
		t.Fatal(err)
	}
	for _, text := range texts {
		for !strings.Contains(t.output[t.matched:], text) {
			select {
			case chunk, open := <-t.chunks:
				if t.output += chunk; !open {
					t.Fatalf("it ended without showing %q:\n%s", text, t.screen())
				}
			case <-time.After(time.Minute):
				t.Fatalf("it never showed %q:\n%s", text, t.screen())
			}
		}
		t.matched += strings.Index(t.output[t.matched:], text) + len(text)
	}
}

// interrupt presses Ctrl-C, once an echo has shown that the prompt is reading keys.
func (t *pseudoTerminal) interrupt(texts ...string) {
	t.Helper()
	t.press("~", "~")
	t.press(ctrlC, texts...)
}

// screen returns all that could be seen, or scrolled back to.
func (t *pseudoTerminal) screen() string {
	return t.output[max(strings.LastIndex(t.output, clearScreen), 0):]
}

func (t *pseudoTerminal) lacks(secrets ...string) {
	t.Helper()
	for _, secret := range secrets {
		if strings.Contains(t.screen(), secret) {
			t.Fatalf("%q can be seen:\n%q", secret, t.screen())
		}
	}
}

func (t *pseudoTerminal) wait() error {
	for chunk := range t.chunks {
		t.output += chunk
	}
	return t.process.Wait()
}

func (t *pseudoTerminal) exits(status int) {
	t.Helper()
	if err := t.wait(); t.process.ProcessState.ExitCode() != status {
		t.Fatalf("it ended with %v, want status %d:\n%s", err, status, t.screen())
	}
}
