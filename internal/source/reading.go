package source

// A Reading is a way of making sense of tables and rosters. When a release corrects how some of them
// are read, it adds a Reading, and a game that was played under an earlier one is still read in that.
// An Archive marks its files with theirs, so only the readers need know the difference.
type Reading int

// The readings. Each number is kept in saved games.
const (
	FirstReading Reading = 1
	// PrintedReading takes tables as rulebooks print them, and rosters as clubs keep them.
	PrintedReading Reading = 2

	// LatestReading is that of every file that is not part of a game already played.
	LatestReading = PrintedReading
)

// ReadAs reports whether a file is to be read with the corrections that some reading brought.
func (f *File) ReadAs(reading Reading) bool { return f.Reading == 0 || f.Reading >= reading }
