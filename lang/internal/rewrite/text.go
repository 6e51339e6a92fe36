package rewrite

import (
	"cmp"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/source"
	"rulesrun/lang/internal/syntax"
)

// A splice puts some text in place of the bytes from start up to end.
type splice struct {
	start, end int
	text       string
}

type splices []splice

func (s *splices) replace(at source.Span, text string) {
	*s = append(*s, splice{at.Start, at.End, text})
}

func (s *splices) insert(at int, text string) { *s = append(*s, splice{at, at, text}) }

// removeLines takes out the lines that a span is on.
func (s *splices) removeLines(at source.Span) {
	at = lines(at)
	*s = append(*s, splice{at.Start, min(at.End+1, len(at.File.Text)), ""})
}

// apply makes the splices. Those at one place keep their order, and what is inserted there comes first.
func (s splices) apply(text string) string {
	slices.SortStableFunc(s, func(a, b splice) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	var out strings.Builder
	done := 0
	for _, next := range s {
		out.WriteString(text[done:max(done, next.start)])
		out.WriteString(next.text)
		done = max(done, next.end)
	}
	return out.String() + text[done:]
}

// lines widens a span to whole lines, less the last one's ending.
func lines(at source.Span) source.Span {
	text := at.File.Text
	rest, _, _ := strings.Cut(text[at.End:], "\n")
	return at.File.Span(strings.LastIndexByte(text[:at.Start], '\n')+1, at.End+len(rest))
}

// headOf returns the line that starts a declaration, under its comments.
func headOf(d *syntax.Decl) source.Span { return lines(d.Name.Span) }

// commentsOver returns the comment lines over a declaration, with their endings.
func commentsOver(d *syntax.Decl) source.Span {
	return d.Span.File.Span(lines(d.Span).Start, headOf(d).Start)
}

// appended adds a declaration to a file, after a blank line. Removing it again leaves the file as it was.
func appended(text, declaration string) string {
	if strings.HasSuffix(text, "\n") {
		return text + "\n" + declaration + "\n"
	}
	return text + "\n\n" + declaration
}

// removed returns a file without a declaration. Its comments stay, apart from whatever comes next,
// unless they start with some that were only copied.
func removed(d *syntax.Decl, copied string) string {
	at := lines(d.Span)
	before, after := at.File.Text[:at.Start], at.File.Text[at.End:]
	var comments []string
	for line := range strings.Lines(strings.TrimPrefix(at.File.Text[at.Start:d.Span.End], copied)) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "#") {
			comments = append(comments, line)
		}
	}
	if beside := at.File.Span(d.Span.End, at.End).Trim().Text(); strings.HasPrefix(beside, "#") {
		comments = append(comments, beside)
	}
	last := after == "" || after == "\n" || strings.HasPrefix(after, "\n\n")
	switch {
	case len(comments) > 0 && last:
		return before + strings.Join(comments, "\n") + after
	case len(comments) > 0:
		return before + strings.Join(comments, "\n") + "\n" + after
	case last && strings.HasSuffix(before, "\n\n"):
		return strings.TrimSuffix(before, "\n\n") + after
	}
	return strings.TrimSuffix(before, "\n") + after
}

// tidied lays out one declaration, unless it has a mistake.
func (w Writer) tidied(declaration string) string {
	var diags diag.List
	laid := syntax.Format((&source.File{Text: declaration + "\n"}).InPart("", w.file().HasPart), &diags)
	if diags.Failed() {
		return declaration
	}
	return strings.TrimSuffix(laid, "\n")
}

// spliced changes the main file within a declaration, which is lined up again if its author had it so.
func (w Writer) spliced(d *syntax.Decl, changes splices) string {
	old := w.file().Text
	text, at := changes.apply(old), lines(d.Span)
	before, after := old[:at.Start], old[at.End:]
	if !strings.HasPrefix(text, before) || !strings.HasSuffix(text, after) || w.tidied(at.Text()) != at.Text() {
		return text
	}
	return before + w.tidied(text[len(before):len(text)-len(after)]) + after
}
