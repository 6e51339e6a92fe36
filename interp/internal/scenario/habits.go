package scenario

import (
	"regexp"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
)

// lineHabits are the ways in which people who do not know YAML write a line. Each has a pattern,
// what is wrong, and the line put right.
var lineHabits = []struct {
	pattern, message, correct string
}{
	{`^((?:- +)?\pL[\pL\pN_ -]*?) *= *(.+)`, "a scenario has a colon where a rule file has =", "$1: $2"},
	{`^((?:- +)?\pL[\pL\pN_ -]+):(\S.*)`, "this colon needs a space after it", "$1: $2"},
	{`^-([\pL{].*)`, "this dash needs a space after it", "- $1"},
	{`^[*•–—]\s+(.+)`, "an item of a list starts with a plain dash", "- $1"},
	{`^(.*\{(?:.*, *)?\pL[\pL\pN_ -]*: +)([^"'{\[#,}]+ #[^",}]*?)( *[,}].*)`, "text with a # in it needs quotes", `$1"$2"$3`},
	{`^((?:- +)?\pL[\pL\pN_ -]*): +([^"'{\[#,]+: [^"#]+)$`, "text with a colon in it needs quotes", `$1: "$2"`},
}

// habitOn returns the mistake on a line that could not be read, if it is one of the usual ones.
func habitOn(line source.Span) *diag.Diagnostic {
	line = line.Trim()
	for _, h := range lineHabits {
		pattern := regexp.MustCompile(h.pattern) // compiled here, since most runs never need it
		if pattern.MatchString(line.Text()) {
			correct := pattern.ReplaceAllString(line.Text(), h.correct)
			return diag.BadYAML.Errorf(line, "%s", h.message).Hintf("Write `%s`.", names.Short(correct)).
				Replace(line, correct)
		}
	}
	return nil
}

// offerText gives a diagnostic the edit that writes other text for a node. It gives none if the
// node's place holds anything but its own text, as it may with escapes, or in a list on one line.
func (n *node) offerText(d *diag.Diagnostic, text string) *diag.Diagnostic {
	if n.span.File == nil || n.span.Text() != n.text {
		return d
	}
	return d.Replace(n.span, text)
}

// offerNearest gives a diagnostic the edit that goes with "Did you mean", if any candidate is near.
func (n *node) offerNearest(d *diag.Diagnostic, candidates []string) *diag.Diagnostic {
	if near := names.Nearest(n.text, candidates); near != "" {
		return n.offerText(d, near)
	}
	return d
}

// unnamed adds advice, where it has none, to the error for a name that no record has.
func unnamed(name *node, err error) *diag.Diagnostic {
	d := diag.At(name.span, err)
	if d.Hint == "" {
		return d.Hintf("To make one here, write {name: %s}, with its other fields after commas.",
			names.Short(name.text))
	}
	return d
}
