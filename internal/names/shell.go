package names

import (
	"strings"

	"rulesrun/internal/pattern"
)

// Double quotes are the only ones that PowerShell, cmd.exe and POSIX shells share, and they share no escape.
var (
	// A bare word has no comma, at which PowerShell makes a list. It does not start with =, which zsh expands, or,
	// unless it is a number, with -, after which PowerShell splits at a full stop.
	bare = pattern.New(`^([\pL\pN\pM_%.:/+][\pL\pN\pM_%.:/+=-]*|-[0-9]+%?)$`)
	// live matches what some shell acts on even between double quotes.
	live = pattern.New(strings.Join([]string{
		`["“”„]`,         // PowerShell ends a text at curly quotes too
		"`",              // an escape, or a command
		`\$[^ ]`,         // a variable, or a command
		`!([^ =]|$)`,     // a command from the history of bash or zsh
		`%[\pL_][^% ]*%`, // a variable of cmd.exe
		`\\([\\$!]|$)`,   // an escape
		`[\p{Cc}\p{Cf}]`, // what a terminal would not show as it is
	}, "|"))
	singleQuote = pattern.New(`['‘’‚‛]`)
)

// Shell spells a word of a command line, or the value after its "name=", alike for PowerShell, cmd.exe and POSIX
// shells. Double quotes within it become single ones, which mean the same in a typed expression.
//
// A word that has no such spelling is put in single quotes, where it can be read and where neither PowerShell nor a
// POSIX shell runs any of it. Ask Pasteable before offering a line to be pasted.
func Shell(word string) string {
	switch requoted := singleQuoted(word); {
	case !Pasteable(requoted):
		return "'" + singleQuote.ReplaceAllString(word, "$0$0") + "'"
	case bare.MatchString(word):
		return word
	default:
		return `"` + requoted + `"`
	}
}

// Pasteable reports whether every shell hands on exactly this word, given Shell's spelling of it.
func Pasteable(word string) bool { return !live.MatchString(word) }

// PasteableExpression is Pasteable for an expression or a statement, whose texts may change their quotes.
func PasteableExpression(typed string) bool { return Pasteable(singleQuoted(typed)) }

// singleQuoted changes an expression's double quotes for single ones, unless that could change where a text ends.
func singleQuoted(typed string) string {
	if singleQuote.MatchString(typed) || strings.Contains(typed, `\`) || strings.Count(typed, `"`)%2 != 0 {
		return typed
	}
	return strings.ReplaceAll(typed, `"`, "'")
}
