package render

import (
	"strings"
	"unicode"

	"charm.land/lipgloss/v2"
)

// IsControl reports whether a character could drive a terminal, or change the order in which text is shown.
func IsControl(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }

// Clean makes one line of text with no such character.
func Clean(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || r == '\n' || r == '\u2028' || r == '\u2029':
			return ' '
		case IsControl(r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// CleanLines is Clean for text whose lines and tabs are to be kept.
func CleanLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		cells := strings.Split(line, "\t")
		for j := range cells {
			cells[j] = Clean(cells[j])
		}
		lines[i] = strings.Join(cells, "\t")
	}
	return strings.Join(lines, "\n")
}

// Width returns how many columns text takes.
func Width(text string) int {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return lipgloss.Width(text)
		}
	}
	return len(text)
}

// Pad returns the spaces that fill text out to a width.
func Pad(text string, width int) string { return strings.Repeat(" ", max(width-Width(text), 0)) }
