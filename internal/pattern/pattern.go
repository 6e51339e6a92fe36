// Package pattern puts off compiling a regular expression until it is used. The program has some
// hundred of them, of which a command uses few, and compiling them all would double its start-up.
package pattern

import (
	"regexp"
	"sync"
)

// A Pattern gives its expression, compiled. Its methods are those of [regexp.Regexp].
type Pattern func() *regexp.Regexp

// New stands for [regexp.MustCompile].
func New(expr string) Pattern {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

func (p Pattern) MatchString(s string) bool { return p().MatchString(s) }

func (p Pattern) FindString(s string) string { return p().FindString(s) }

func (p Pattern) FindStringIndex(s string) []int { return p().FindStringIndex(s) }

func (p Pattern) FindStringSubmatch(s string) []string { return p().FindStringSubmatch(s) }

func (p Pattern) FindStringSubmatchIndex(s string) []int { return p().FindStringSubmatchIndex(s) }

func (p Pattern) FindAllString(s string, n int) []string { return p().FindAllString(s, n) }

func (p Pattern) FindAllStringIndex(s string, n int) [][]int { return p().FindAllStringIndex(s, n) }

func (p Pattern) ReplaceAllString(s, with string) string { return p().ReplaceAllString(s, with) }

func (p Pattern) ReplaceAllStringFunc(s string, with func(string) string) string {
	return p().ReplaceAllStringFunc(s, with)
}

func (p Pattern) FindAllStringSubmatchIndex(s string, n int) [][]int {
	return p().FindAllStringSubmatchIndex(s, n)
}

func (p Pattern) ReplaceAllLiteralString(s, with string) string {
	return p().ReplaceAllLiteralString(s, with)
}
