// Package rulesets holds the rule files, variants and scenarios that ship inside the program.
package rulesets

import "embed"

// Files holds NAME.rules, variants/NAME.rules and scenarios/NAME.yaml, and released_names.txt.
//
//go:embed *.rules */* released_names.txt
var Files embed.FS
