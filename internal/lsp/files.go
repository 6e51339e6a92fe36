package lsp

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"unicode/utf8"

	"rulesrun/internal/diag"
	"rulesrun/internal/ide"
	"rulesrun/internal/safefile"
	"rulesrun/internal/source"
)

const onWindows = runtime.GOOS == "windows"

// pathOf returns the path in an address, if it is that of a file.
func pathOf(address uri, windows bool) (string, bool) {
	parsed, err := url.Parse(string(address))
	if err != nil || parsed.Scheme != "file" || strings.Trim(parsed.Path, "/") == "" {
		return "", false
	}
	path := parsed.Path
	switch {
	case parsed.Host != "" && parsed.Host != "localhost":
		path = "//" + parsed.Host + path
	case windows && len(path) > 2 && path[2] == ':':
		path = strings.ToUpper(path[1:2]) + path[2:] // editors differ over the drive's case
	}
	if windows {
		path = strings.ReplaceAll(path, "/", `\`)
	}
	return path, true
}

// uriOf undoes pathOf, for a full path.
func uriOf(path string, windows bool) uri {
	address := url.URL{Scheme: "file", Path: path}
	if windows {
		path = strings.ReplaceAll(path, `\`, "/")
		if shared, found := strings.CutPrefix(path, "//"); found {
			address.Host, path, _ = strings.Cut(shared, "/")
		}
		address.Path = "/" + path
	}
	return uri(address.String())
}

// idOf is the same for every way to write one file's name.
func idOf(name string) string { return source.Library{}.ID(name) }

// readText returns a file that is not open, as an editor would hold it.
func readText(path string) (text, error) {
	data, err := source.Library{}.Read(path, source.Rules)
	if err != nil {
		return text{}, err
	}
	if utf8.Valid(data) {
		return textOf(strings.TrimPrefix(string(data), "\ufeff")), nil
	}
	decoded, err := source.Decode(data)
	return textOf(decoded), err
}

// copyBuiltin returns the path of a read-only copy of a built-in file. Its folder is named after its
// text, so that two releases of the program do not disturb one another.
func (s *server) copyBuiltin(p ide.Place) (string, error) {
	name := p.File
	if filepath.Ext(name) == "" {
		name += ".rules"
	}
	sum := sha256.Sum256([]byte(p.Text))
	path := filepath.Join(s.Cache, fmt.Sprintf("%x", sum[:6]), name)
	if saved, err := os.ReadFile(path); err == nil && string(saved) == p.Text {
		return path, nil
	}
	_ = os.Remove(path) // someone may have insisted on changing it
	err := os.MkdirAll(filepath.Dir(path), 0o700)
	if err == nil {
		err = safefile.Create(path, []byte(p.Text))
	}
	if err == nil || errors.Is(err, fs.ErrExist) { // another editor may have got there first
		err = os.Chmod(path, 0o444)
	}
	if err != nil {
		return "", diag.Unwritable.Problem("cannot put a copy of %s in %s: %s", name, s.Cache, source.Plain(err))
	}
	return path, nil
}

// builtinAt returns the name of the built-in ruleset that a file is a copy of, if it is one.
func (s *server) builtinAt(path string) (string, bool) {
	name, isRules := strings.CutSuffix(filepath.Base(path), ".rules")
	return name, isRules && idOf(filepath.Dir(filepath.Dir(path))) == idOf(s.Cache)
}

// An atlas turns places into locations for one reply, and measures each file once.
type atlas struct {
	server *server
	files  map[string]measured
}

type measured struct {
	uri uri
	ruler
}

func (s *server) atlas() atlas { return atlas{s, map[string]measured{}} }

func (a atlas) file(p ide.Place) (measured, error) {
	if known, found := a.files[p.File]; found {
		return known, nil
	}
	path := p.File
	if p.Builtin {
		var err error
		if path, err = a.server.copyBuiltin(p); err != nil {
			return measured{}, err
		}
	}
	address, held := uriOf(path, onWindows), textOf(p.Text)
	if d := a.server.withID(idOf(path)); d != nil {
		address, held = d.uri, d.text
	} else if saved, err := readText(path); err == nil {
		held = saved
	}
	a.files[p.File] = measured{address, newRuler(held, p.Text)}
	return a.files[p.File], nil
}

func (a atlas) location(p ide.Place) (location, error) {
	file, err := a.file(p)
	if err != nil {
		return location{}, err
	}
	return location{file.uri, file.span(p.Range)}, nil
}

func (a atlas) edits(edits ...ide.Edit) (workspaceEdit, error) {
	changes := map[uri][]textEdit{}
	for _, edit := range edits {
		file, err := a.file(edit.Place)
		if err != nil {
			return workspaceEdit{}, err
		}
		changes[file.uri] = append(changes[file.uri], file.edit(edit.Range, edit.NewText))
	}
	return workspaceEdit{changes}, nil
}
