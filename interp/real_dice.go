package interp

import (
	"slices"
	"strconv"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
)

// ParseDice reads numbered faces with commas or spaces between them, where 00 is 100.
func ParseDice(list string) ([]int64, error) {
	faces := []int64{}
	for _, w := range wordsOfDice(list) {
		face, err := faceNumber(w.text)
		if err != nil {
			return nil, err
		}
		faces = append(faces, face)
	}
	return faces, nil
}

func faceNumber(word string) (int64, error) {
	face, err := value.ParseNumber(word)
	if err != nil || !face.Plain() {
		return 0, diag.WrongDice.Usagef("%s is not the face of a die", names.Short(word)).
			Hintf("Give one number for each die, as in 62,5,00.")
	}
	if word == "00" {
		return 100, nil
	}
	return face.N, nil
}

// realDice are faces as a person gave them. Only the throw that takes a face can say what it
// means, or even where it ends: "direct hit" may be one face, and "3 4" two.
type realDice []diceWord

type diceWord struct {
	text string
	last bool // a comma follows, so no face runs on past it
}

func wordsOfDice(list string) realDice {
	var words realDice
	gap := func(r rune) bool { return r == '+' || source.IsSpace(r) }
	for entry := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == ';' }) {
		parts := strings.FieldsFunc(entry, gap)
		for i, part := range parts {
			words = append(words, diceWord{part, i == len(parts)-1})
		}
	}
	return words
}

// add appends one whole face.
func (r *realDice) add(face string) { *r = append(*r, diceWord{face, true}) }

// listedDice returns the real dice that come with a command.
func listedDice(c Command) realDice {
	var listed realDice
	for _, face := range c.Dice {
		listed.add(strconv.FormatInt(face, 10))
	}
	for _, faces := range c.Faces {
		listed = append(listed, wordsOfDice(faces)...)
	}
	return listed
}

func (r realDice) texts() []string { return names.Of(r, func(w diceWord) string { return w.text }) }

// take reads the next face, of which there must be one, for the throw at hand.
func (r *realDice) take(m *machine.Machine) (int, error) {
	if die := m.Die(); die != nil {
		place, err := r.takeOwn(die)
		if err == nil {
			return place, nil
		}
		if place = die.Position((*r)[0].text); place == 0 {
			return 0, err
		}
		*r = (*r)[1:]
		return place, nil
	}
	face, err := faceNumber((*r)[0].text)
	if err != nil {
		return 0, err
	}
	*r = (*r)[1:]
	return m.Throw().Read(face)
}

// takeOwn takes the longest run of words that is one of a die's own faces.
func (r *realDice) takeOwn(die *machine.Die) (int, error) {
	const mostWords = 12
	run := (*r)[:min(len(*r), mostWords)]
	if end := slices.IndexFunc(run, func(w diceWord) bool { return w.last }); end >= 0 {
		run = run[:end+1]
	}
	if die.Type.IsAmount() {
		run = run[:1]
	}
	for n := len(run); n > 0; n-- {
		if place := die.Find(strings.Join(run[:n].texts(), " ")); place > 0 {
			*r = (*r)[n:]
			return place, nil
		}
	}
	return 0, die.CannotShow(strings.Join(run.texts(), " "))
}

// readFaces reads the reply to a prompt for the throw at hand. An empty one gives nil.
func readFaces(m *machine.Machine, reply string) ([]int, error) {
	t, typed := m.Throw(), wordsOfDice(reply)
	if len(typed) == 0 {
		return nil, nil
	}
	if m.Die() == nil {
		numbers, err := ParseDice(reply)
		if err != nil {
			return nil, err
		}
		if len(numbers) == 1 && t.Style == ir.Digits && numbers[0] > 10 {
			typed = listedDice(Command{Dice: []int64{numbers[0] / 10, numbers[0] % 10}})
		}
		if len(typed) != t.Count {
			return nil, diag.WrongDice.Problem("%s needs %s, one for each die", t, names.Count(t.Count, "face"))
		}
	}
	faces := make([]int, t.Count)
	for i := range faces {
		var err error
		if faces[i], err = typed.take(m); err != nil {
			return nil, err
		}
	}
	if len(typed) > 0 {
		return nil, diag.WrongDice.Problem("give just one face").Hintf("Each is asked for in its turn.")
	}
	return faces, nil
}
