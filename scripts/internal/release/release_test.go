package main

import (
	"archive/zip"
	"bytes"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestZipHoldsThePapersAndNoCode(t *testing.T) {
	repository := fstest.MapFS{}
	for _, name := range strings.Fields("LICENSE README.md go.mod docs/.DS_Store docs/rulesets/a.md rulesets/a.rules rulesets/rulesets.go") {
		repository[name] = &fstest.MapFile{Data: []byte(name)}
	}
	files, err := papers(repository)
	if err != nil {
		t.Fatal(err)
	}
	data, err := packZip("top", files)
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, member := range archive.File {
		got = append(got, member.Name)
	}
	if want := strings.Fields("top/LICENSE top/README.md top/docs/rulesets/a.md top/rulesets/a.rules"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBadArgumentsAreRefused(t *testing.T) {
	for _, args := range [][]string{nil, {""}, {"1.0 beta"}, {"linux/amd64"}, {"1.0", "amiga/m68k"}} {
		if _, _, err := parse(args); err == nil {
			t.Errorf("%q was taken", args)
		}
	}
}
