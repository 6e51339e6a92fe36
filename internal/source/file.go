// Package source reads users' files and names places in them.
package source

import (
	"sort"
	"strings"
	"sync"
	"unicode/utf8"
)

// Origin says where a file's text came from.
type Origin uint8

// The origins of a file.
const (
	Disk    Origin = iota
	Builtin        // shipped inside the program
	Typed          // given on the command line or at a prompt
)

// A File is decoded text whose lines end in "\n". A workbook's text is the transcript of its cells.
type File struct {
	Name   string // as shown in messages
	Text   string
	Origin Origin
	ID     string // equal for two openings of one file
	Path   string // where it is on disk, in full, if that is where this process read it
	Role   Role   // what typed text is for
	// Reading is how its tables and rosters are to be read. With 0, it is the latest.
	Reading Reading
	// Part is the part of a game whose names the text uses, or is empty for the game's own.
	Part string
	// HasPart, unless it is nil, reports whether a folded name is that of a part that the text can speak of.
	HasPart func(name string) bool `json:"-"`
	// Form is how a roster was saved.
	Form Form
	// Sheet names the sheet of a workbook that the text is a drawing of, if it is one.
	Sheet string

	once  sync.Once
	lines []int // the offset of each line
}

// InPart returns a copy of a file for one part of a game, so that every place in it tells that part.
func (f *File) InPart(part string, hasPart func(string) bool) *File {
	return &File{
		Name: f.Name, Text: f.Text, Origin: f.Origin, ID: f.ID, Path: f.Path, Role: f.Role, Reading: f.Reading,
		Form: f.Form, Sheet: f.Sheet, Part: part, HasPart: hasPart,
	}
}

// Argument wraps text that the user typed, so that a message can point into it.
func Argument(name, text string) *File {
	return &File{Name: name, Text: text, Origin: Typed}
}

// A Role says what some typed text was given as, so that a front end can name its place in its own terms.
type Role uint8

// The roles. Text with none is a command, or a value that follows one.
const (
	SettingRole Role = iota + 1 // the value of a setting or an input
	TacticRole                  // another default for a choice
	AnswerRole                  // an answer to a choice
)

// ArgumentAs is Argument for text that has a role. Name is that of the setting or choice, and may be empty.
func ArgumentAs(role Role, name, text string) *File {
	return &File{Name: name, Text: text, Origin: Typed, Role: role}
}

// Span returns the bytes from start up to end.
func (f *File) Span(start, end int) Span { return Span{f, start, end} }

// Whole returns the span of all the text.
func (f *File) Whole() Span { return Span{f, 0, len(f.Text)} }

func (f *File) lineStarts() []int {
	f.once.Do(func() {
		f.lines = []int{0}
		for i := range len(f.Text) {
			if f.Text[i] == '\n' {
				f.lines = append(f.lines, i+1)
			}
		}
	})
	return f.lines
}

// Line returns line n, counted from 1, without its ending.
func (f *File) Line(n int) Span {
	starts := f.lineStarts()
	n = min(max(n, 1), len(starts))
	if n == len(starts) {
		return Span{f, starts[n-1], len(f.Text)}
	}
	return Span{f, starts[n-1], starts[n] - 1}
}

// A Span is a stretch of a file, in bytes. The zero Span is no place at all.
type Span struct {
	File       *File
	Start, End int
}

// Text returns what is written there.
func (s Span) Text() string {
	if s.File == nil {
		return ""
	}
	return s.File.Text[s.Start:s.End]
}

// To returns the span from the start of s to the end of last.
func (s Span) To(last Span) Span { return Span{s.File, s.Start, max(s.End, last.End)} }

// After returns the empty span at the end of s.
func (s Span) After() Span { return Span{s.File, s.End, s.End} }

// Slice returns part of s, by offsets into its text.
func (s Span) Slice(from, to int) Span { return Span{s.File, s.Start + from, s.Start + to} }

// From returns s less its first n bytes.
func (s Span) From(n int) Span { return Span{s.File, s.Start + n, s.End} }

// Trim returns s less the white space at its ends.
func (s Span) Trim() Span {
	text := strings.TrimLeftFunc(s.Text(), IsSpace)
	start := s.End - len(text)
	return Span{s.File, start, start + len(strings.TrimRightFunc(text, IsSpace))}
}

// Line returns the line on which s starts, from 1, or 0 for no place.
func (s Span) Line() int {
	if s.File == nil {
		return 0
	}
	return sort.SearchInts(s.File.lineStarts(), s.Start+1)
}

// Column returns the character at which s starts, from 1, or 0 for no place.
func (s Span) Column() int {
	if s.File == nil {
		return 0
	}
	return utf8.RuneCountInString(s.File.Text[s.File.Line(s.Line()).Start:s.Start]) + 1
}
