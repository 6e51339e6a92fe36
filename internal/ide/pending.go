package ide

import (
	"context"

	"rulesrun/internal/diag"
)

// Completions are what may be written at a place.
type Completions struct {
	// Range is the word at the cursor, which an item's text takes the place of. It may be empty.
	Range
	// Items are the likeliest first. They are not narrowed by what has been typed: editors do that as one types.
	Items []Completion
}

// A Completion is one thing that may be written.
type Completion struct {
	// Label is the name, and Insert what to write: the same, or with such as "(" or ": " after it.
	Label, Insert string
	Kind          Kind
	// Detail is a short signature or type, and Help plain text whose lines are paragraphs.
	Detail, Help string
}

// Complete returns what may be written at an offset. It loads the rules once more.
func (a *Analysis) Complete(ctx context.Context, offset int) Completions { return Completions{} }

// A Hover explains a name. All its text is plain.
type Hover struct {
	Range
	Kind Kind
	// Signature is one line in the language, such as: table hit(range: number): number
	Signature string
	// Title and Help may be empty. Each line of Help is a paragraph.
	Title, Help string
	// From names the file that declares it, if that is another.
	From string
	// Headings and Rows are a table's, if the rules have no mistakes.
	Headings []string
	Rows     []Row
	// CanCopy says that CopyToVariant has something to copy here.
	CanCopy bool
}

// A Row is a row of a table.
type Row struct {
	Cells []string
	// Chance is how often it comes up, such as "16.7%", or is empty if plain dice do not decide that.
	Chance string
}

// Hover explains the name at an offset, and returns nil if there is none.
func (a *Analysis) Hover(ctx context.Context, offset int) *Hover { return nil }

// Definition returns where the name at an offset is declared, or nil. From a change to a base's
// declaration it goes to the version beneath, and from the name of a base or a part to that file.
func (a *Analysis) Definition(offset int) *Place { return nil }

// Uses returns every place that names the same thing as the name at an offset, its declaration among them.
func (a *Analysis) Uses(ctx context.Context, offset int) []Place { return nil }

// Renamable returns the name at an offset, or a diagnostic that says why it cannot be renamed.
func (a *Analysis) Renamable(offset int) (Range, error) {
	return Range{}, diag.BadRequest.Problem("there is no name here")
}

// Rename returns the edits, in any of the user's files, that give the thing at an offset another name.
// Its error is the context's, or a diagnostic that says why not.
func (a *Analysis) Rename(ctx context.Context, offset int, name string) ([]Edit, error) {
	return nil, diag.BadRequest.Problem("there is no name here")
}

// CopyToVariant returns the edit that adds a `replace` or `set` of a base's or a part's declaration to the
// analysed file. File is that file's name, for the name at an offset there, or the File of a Place in a base,
// for the declaration around an offset there. Its error is a diagnostic that says why not.
func (a *Analysis) CopyToVariant(file string, offset int) (Edit, error) {
	return Edit{}, diag.BadRequest.Problem("there is no name here")
}
