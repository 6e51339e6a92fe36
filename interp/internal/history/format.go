package history

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/source"
)

// The form of a saved game, which docs/saved-games.md describes. A game saved by any release
// must open in every later one, so a change here needs a new version and a migration.
const (
	formatName    = "rulesrun saved game"
	latestVersion = 2
)

type header struct {
	Format  string  `json:"format"`
	Version int     `json:"version"`
	Seed    *uint64 `json:"seed"`
}

// A File is a saved game that has been read, but not yet played through.
type File struct {
	header
	Chapters []savedChapter `json:"chapters"`

	name string // for messages
}

type savedChapter struct {
	chapterHead
	Commands []Command `json:"commands"`
}

type chapterHead struct {
	Sources
	Reading source.Reading `json:"reading"`
	Files   []source.Kept  `json:"files"`
	Digest  string         `json:"digest"` // of the position at its start
}

// firstFormat is version 1, which had one chapter and no digests.
type firstFormat struct {
	header
	Sources
	Files    []source.Kept `json:"files"`
	Commands []Command     `json:"commands"`
}

func (old *firstFormat) migrate() File {
	head := chapterHead{Sources: old.Sources, Reading: source.FirstReading, Files: old.Files}
	return File{header: old.header, Chapters: []savedChapter{{head, old.Commands}}}
}

// Read reads a saved game of any format up to the latest. Name is the file's, for messages.
func Read(name string, data []byte) (*File, error) {
	text, err := source.Decode(data)
	if err != nil {
		return nil, damaged(name, "it is not text")
	}
	version, err := versionOf(name, text)
	if err != nil {
		return nil, err
	}
	var file File
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields() // a misspelt one would be lost at the next save
	if version == 1 {
		var old firstFormat
		err = decoder.Decode(&old)
		file = old.migrate()
	} else {
		err = decoder.Decode(&file)
	}
	if err != nil || !file.whole() {
		return nil, damaged(name, "a part of it is missing, unknown or of the wrong kind")
	}
	if slices.ContainsFunc(file.Chapters, func(c savedChapter) bool { return c.Reading > source.LatestReading }) {
		return nil, newer(name, "its tables are read in a way that this one does not know")
	}
	file.name = name
	return &file, nil
}

// versionOf looks at no more than every format has, so that a later one is not called damaged.
func versionOf(name, text string) (float64, error) {
	var head struct {
		Format  string
		Version json.Number
	}
	err := json.Unmarshal([]byte(text), &head)
	if mistake, ok := errors.AsType[*json.SyntaxError](err); ok {
		at := (&source.File{Text: text}).Span(min(int(mistake.Offset), len(text)), len(text))
		return 0, damaged(name, fmt.Sprintf("it is cut short or garbled at line %d", at.Line()))
	}
	version, _ := head.Version.Float64() // anything but a number is 0, which no format is
	switch {
	case head.Format != formatName:
		return 0, diag.NotASavedGame.Problem("%s is not a saved game", name).Offer(diag.StartGame, "")
	case version > latestVersion:
		why := fmt.Sprintf("it has format version %s, and this one reads up to %d", head.Version, latestVersion)
		return 0, newer(name, why)
	}
	return version, nil
}

// whole reports whether the file has all that its version needs.
func (f *File) whole() bool {
	if f.Version < 1 || f.Seed == nil || len(f.Chapters) == 0 {
		return false
	}
	oversized := func(k source.Kept) bool { return len(k.Text) > 3*source.Scenario.Limit }
	// Format 1 has no digests, and every later one has them all.
	astray := func(digest string) bool { return (digest == "") != (f.Version == 1) }
	return !slices.ContainsFunc(f.Chapters, func(c savedChapter) bool {
		return c.Commands == nil || c.Reading < source.FirstReading || slices.ContainsFunc(c.Files, oversized) ||
			astray(c.Digest) || slices.ContainsFunc(c.Commands, func(c Command) bool { return astray(c.Digest) })
	})
}

// damaged gives no details of the rules or scenario, since whoever opened the game may not be its umpire.
func damaged(name, why string) *diag.Diagnostic {
	return diag.DamagedGame.Problem("%s is damaged: %s", name, why).
		Hintf("It has been left as it is. Use a copy, if you have one.")
}

func newer(name, why string) *diag.Diagnostic {
	return diag.NewerGame.Problem("%s was saved by a newer rulesrun: %s", name, why).
		Hintf("It has been left as it is. Install the newer rulesrun to open it.")
}

// Write returns a game in the latest format. Last is the chapter that it has reached.
func Write(seed uint64, last *Chapter, log Log) ([]byte, error) {
	w := newWriter()
	w.object(header{formatName, latestVersion, &seed}, "", "chapters")
	for i, chapter := range last.Story() {
		if i > 0 {
			log = log[1:] // the reload that began it
		}
		end := slices.IndexFunc(log, func(e Entry) bool { return e.Reload })
		if end < 0 {
			end = len(log)
		}
		w.item(i, "    ")
		w.chapter(chapter, log[:end])
		log = log[end:]
	}
	w.out.WriteString("\n  ]\n}\n")
	if w.out.Len() > source.Game.Limit {
		const over = "the game would be over the limit of %d MB for a saved game"
		return nil, diag.OverLimit.Problem(over, source.Game.Limit>>20)
	}
	return w.out.Bytes(), w.err
}

// A writer indents JSON for a reader, but keeps each command to one line.
type writer struct {
	out     bytes.Buffer
	encoder *json.Encoder
	err     error // the first
}

func newWriter() *writer {
	w := &writer{}
	w.encoder = json.NewEncoder(&w.out)
	w.encoder.SetEscapeHTML(false)
	return w
}

func (w *writer) chapter(c *Chapter, commands Log) {
	head := chapterHead{
		Sources: c.Sources,
		Reading: cmp.Or(c.Files.Reading, source.LatestReading),
		Files:   c.Files.Kept,
		Digest:  c.Digest(c.Start.World),
	}
	// An empty list is written [], and not null.
	head.With = append([]string{}, head.With...)
	head.Set = append([]string{}, head.Set...)
	w.object(head, "    ", "commands")
	w.encoder.SetIndent("", "")
	for i := range commands {
		w.item(i, "        ")
		w.encode(&commands[i].Command, "\n")
	}
	w.out.WriteString("\n      ]\n    }")
}

// object writes the fields of a struct, and leaves it open at the start of one more, which is a list.
func (w *writer) object(fields any, indent, list string) {
	w.encoder.SetIndent(indent, "  ")
	w.encode(fields, "\n"+indent+"}\n")
	fmt.Fprintf(&w.out, ",\n%s  %q: [", indent, list)
}

func (w *writer) item(index int, indent string) {
	if index > 0 {
		w.out.WriteString(",")
	}
	w.out.WriteString("\n" + indent)
}

// encode writes a value, less an ending that it is known to have.
func (w *writer) encode(v any, ending string) {
	if err := w.encoder.Encode(v); err != nil {
		w.err = cmp.Or(w.err, err)
		return
	}
	w.out.Truncate(w.out.Len() - len(ending))
}
