package terminal

import (
	"strings"
	"testing"

	"rulesrun/internal/diag"
	"rulesrun/internal/source"
)

func TestTypedTextIsNamedOnlyIfItHasARole(t *testing.T) {
	for want, file := range map[string]*source.File{
		"the setting x: error: bad\n": source.ArgumentAs(source.SettingRole, "the setting x", "1"),
		"rulesrun: error: bad\n":      source.Argument("--x", "1"),
	} {
		var got strings.Builder
		Screen{Out: &got}.Diagnostics(diag.List{diag.Other.Errorf(file.Whole(), "bad")})
		if got.String() != want {
			t.Errorf("got %q, want %q", &got, want)
		}
	}
}
