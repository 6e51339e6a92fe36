package web

import (
	"slices"

	"rulesrun/internal/ide"
	"rulesrun/internal/source"
)

// A textRequest is a question about a rule file's present text, which need not have been saved.
// Here and in the answers, positions count UTF-16 units, as the page does.
type textRequest struct {
	rulesRequest
	Text string `json:"text"`
	At   int    `json:"at"`
	// From is where a paste starts, which ends at At.
	From int `json:"from"`
	// Name is the new name for a rename, or the file that At is in for a copy.
	Name string `json:"name"`
}

// A draft is a textRequest with its analysis.
type draft struct {
	*ide.Analysis
	textRequest
	positions *ide.Positions
}

func (c *call) draft(r textRequest) (draft, error) {
	others := slices.DeleteFunc(c.folder.List(), func(name string) bool { return !source.Rules.Fits(name) })
	analysis, err := ide.Analyse(c, ide.Request{
		Name: r.Rules, Text: r.Text, Files: c.folder, Others: others, Scenario: r.Scenario, Advise: advise,
	})
	if err != nil {
		return draft{}, err
	}
	return draft{analysis, r, ide.NewPositions(analysis.Text())}, nil
}

func (d draft) offset() int { return d.positions.FromUTF16(d.At) }

// analysing makes a call of a question about a draft.
func analysing[Result any](answer func(*call, draft) (Result, error)) func(*call, textRequest) (Result, error) {
	return func(c *call, r textRequest) (none Result, err error) {
		d, err := c.draft(r)
		if err != nil {
			return none, err
		}
		return answer(c, d)
	}
}

type textAnalysis struct {
	// Text is what positions refer to, if that is not the request's.
	Text  *string    `json:"text,omitempty"`
	Kinds []ide.Kind `json:"kinds"`
	// Tokens has three numbers for each: its start, its end, and an index into Kinds.
	Tokens []int      `json:"tokens"`
	Marks  []textMark `json:"marks"`
}

func analyseText(_ *call, d draft) (textAnalysis, error) {
	tokens := d.Tokens()
	found := textAnalysis{Kinds: ide.Kinds, Tokens: make([]int, 0, 3*len(tokens)), Marks: d.marks(d.Diagnostics())}
	if text := d.Analysis.Text(); text != d.textRequest.Text {
		found.Text = &text
	}
	for _, token := range tokens {
		at := rangeIn(d.positions, token.Range)
		found.Tokens = append(found.Tokens, at.From, at.To, slices.Index(ide.Kinds, token.Kind))
	}
	return found, nil
}

type textExample struct {
	textRange
	Line    int        `json:"line"`
	Title   string     `json:"title"`
	Outcome string     `json:"outcome"`
	Marks   []textMark `json:"marks"`
}

func runExamples(c *call, d draft) ([]textExample, error) {
	examples, err := d.Examples(c)
	return converted(examples, func(e ide.Example) textExample {
		outcome := "failed"
		if !e.Ran {
			outcome = "waiting"
		} else if e.Passed {
			outcome = "passed"
		}
		return textExample{
			rangeIn(d.positions, e.Range), lineIn(d.positions, e.Start), e.Title, outcome, d.marks(e.Diagnostics),
		}
	}), err
}

type textCompletions struct {
	textRange
	Items []textCompletion `json:"items"`
}

type textCompletion struct {
	Label  string `json:"label"`
	Insert string `json:"insert"`
	Detail string `json:"detail"`
	Help   string `json:"help"`
}

func completeWord(c *call, d draft) (textCompletions, error) {
	found := d.Complete(c, d.offset())
	items := converted(found.Items, func(item ide.Completion) textCompletion {
		return textCompletion{item.Label, item.Insert, item.Detail, item.Help}
	})
	return textCompletions{rangeIn(d.positions, found.Range), items}, nil
}

type textExplanation struct {
	textRange
	Signature string         `json:"signature"`
	Title     string         `json:"title"`
	Help      string         `json:"help"`
	Source    string         `json:"source"`
	Headings  []string       `json:"headings,omitempty"`
	Rows      []explainedRow `json:"rows,omitempty"`
	CanCopy   bool           `json:"can_copy"`
}

type explainedRow struct {
	Cells  []string `json:"cells"`
	Chance string   `json:"chance"`
}

func explainName(c *call, d draft) (*textExplanation, error) {
	h := d.Hover(c, d.offset())
	if h == nil {
		return nil, nil
	}
	rows := converted(h.Rows, func(row ide.Row) explainedRow { return explainedRow(row) })
	return &textExplanation{
		rangeIn(d.positions, h.Range), h.Signature, h.Title, h.Help, h.From, h.Headings, rows, h.CanCopy,
	}, nil
}

func findDefinition(_ *call, d draft) (*textPlace, error) {
	if place := d.Definition(d.offset()); place != nil {
		return new(textIndex{}.place(*place)), nil
	}
	return nil, nil
}

func findUses(c *call, d draft) ([]textPlace, error) {
	return converted(d.Uses(c, d.offset()), textIndex{}.place), nil
}

func findRenamable(_ *call, d draft) (textRange, error) {
	name, err := d.Renamable(d.offset())
	return rangeIn(d.positions, name), err
}

func renameName(c *call, d draft) ([]textEdit, error) {
	edits, err := d.Rename(c, d.offset(), d.Name)
	return converted(edits, textIndex{}.edit), err
}

func copyToVariant(c *call, d draft) (textEdit, error) {
	offset := d.offset()
	if d.Name != d.Rules {
		// The position is in the other file, whose text is needed to convert it.
		other := textRequest{rulesRequest: rulesRequest{Rules: d.Name}, At: d.At}
		if source.Rules.Fits(d.Name) {
			file, err := readFile(c, fileRequest{d.Name})
			if err != nil {
				return textEdit{}, err
			}
			other.Text = file.Text
		}
		base, err := c.draft(other)
		if err != nil {
			return textEdit{}, err
		}
		offset = base.offset()
	}
	edit, err := d.CopyToVariant(d.Name, offset)
	return textIndex{}.edit(edit), err
}

func mendPaste(c *call, d draft) (*textEdit, error) {
	if d.Analysis.Text() != d.textRequest.Text {
		return nil, nil // the positions are of another text
	}
	if edit := d.Pasted(c, ide.Range{Start: d.positions.FromUTF16(d.From), End: d.offset()}); edit != nil {
		return new(textIndex{}.edit(*edit)), nil
	}
	return nil, nil
}

func tidyText(_ *call, r textRequest) (string, error) { return ide.Format(r.Rules, r.Text) }
