package main

import (
	"cmp"
	"runtime/debug"
	"strings"
)

// version is given to the linker by scripts/release.
var version string

// programVersion returns the release's version, or else the one that Go took from the repository.
func programVersion() string {
	built := ""
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" {
		built = strings.TrimPrefix(info.Main.Version, "v")
	}
	return cmp.Or(version, built, "unreleased")
}
