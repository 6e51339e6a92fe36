package lsp

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/sourcegraph/jsonrpc2"

	"rulesrun/internal/ide"
	"rulesrun/internal/source"
)

// A document is a file that the editor has open.
type document struct {
	uri     uri
	id      string
	name    string // as ide knows it: a full path, or the bare name of a built-in ruleset
	builtin bool
	version int
	text    text

	analysis *ide.Analysis // nil until it is needed
	ruler    ruler         // for the analysis
	checked  bool          // its diagnostics have been sent since anything changed
}

// isData reports whether it is a scenario or a roster, which is read only when rules name it.
func (d *document) isData() bool { return source.Scenario.Fits(d.name) || source.Roster.Fits(d.name) }

func (s *server) newDocument(address uri, held text) *document {
	path, isFile := pathOf(address, onWindows)
	if !isFile {
		// It looks for its base in the editor's folder, which is where it is likely to be saved.
		s.untitled++
		path, _ = filepath.Abs(filepath.Join(s.root, fmt.Sprintf("(untitled %d).rules", s.untitled)))
	}
	d := &document{uri: address, id: idOf(path), name: path, text: held}
	if name, found := s.builtinAt(path); found {
		d.name = name
		d.builtin = true
	}
	return d
}

func (s *server) find(matches func(*document) bool) *document {
	if i := slices.IndexFunc(s.documents, matches); i >= 0 {
		return s.documents[i]
	}
	return nil
}

func (s *server) withID(id string) *document {
	return s.find(func(d *document) bool { return d.id == id })
}

func (s *server) withURI(address uri) *document {
	return s.find(func(d *document) bool { return d.uri == address })
}

func (s *server) didOpen(_ context.Context, p documentParams) error {
	if p.Document.URI == "" {
		return missing("textDocument.uri")
	}
	s.keep(s.newDocument(p.Document.URI, textOf(p.Document.Text)), p.Document.Version)
	return nil
}

func (s *server) didChange(_ context.Context, p changeParams) error {
	d := s.withURI(p.Document.URI)
	if d == nil {
		return notOpen(p.Document.URI)
	}
	for _, c := range p.Changes {
		d.text = d.text.changed(c)
	}
	s.keep(d, p.Document.Version)
	return nil
}

func (s *server) didClose(ctx context.Context, p documentParams) error {
	s.forget(p.Document.URI)
	return s.publish(ctx, diagnosticsParams{URI: p.Document.URI, Diagnostics: []diagnostic{}})
}

func notOpen(address uri) error {
	return failure(jsonrpc2.CodeInvalidParams, fmt.Sprintf("the document %q is not open", address))
}

// keep puts a document first in line to be checked.
func (s *server) keep(d *document, version int) {
	d.version = version
	d.analysis = nil
	d.checked = false
	s.forget(d.uri)
	s.documents = slices.Insert(s.documents, 0, d)
}

func (s *server) forget(address uri) {
	s.documents = slices.DeleteFunc(s.documents, func(d *document) bool { return d.uri == address })
	s.outdate()
}

// outdate drops what is known of every document, since any may be built on a file that has changed.
func (s *server) outdate() {
	for _, d := range s.documents {
		if !d.builtin {
			d.checked = false
			d.analysis = nil
		}
	}
}

// analyse brings a document's analysis up to date.
func (s *server) analyse(ctx context.Context, d *document) error {
	if d.analysis != nil {
		return nil
	}
	request := ide.Request{Name: d.name, Text: d.text.lines, Unsaved: map[string]string{}, Advise: s.Advise}
	for _, other := range s.documents {
		if !other.builtin {
			request.Unsaved[other.name] = other.text.lines
		}
	}
	request.Others = s.ruleFiles(d)
	analysis, err := ide.Analyse(ctx, request)
	if err != nil {
		return err
	}
	d.analysis = analysis
	d.ruler = newRuler(d.text, analysis.Text())
	return nil
}

// ruleFiles names the user's rule files that might be built on a document: those that are open,
// those beside them, and those in the editor's folder.
func (s *server) ruleFiles(d *document) []string {
	var files []string
	folders := []string{s.root}
	for _, open := range append([]*document{d}, s.documents...) {
		if !open.builtin {
			files = append(files, open.name)
			folders = append(folders, filepath.Dir(open.name))
		}
	}
	slices.Sort(folders)
	for _, folder := range slices.Compact(folders) {
		entries, _ := os.ReadDir(folder) // one that cannot be read has nothing to offer
		for _, entry := range entries {
			files = append(files, filepath.Join(folder, entry.Name()))
		}
	}
	files = slices.DeleteFunc(files, func(name string) bool { return name == d.name || !source.Rules.Fits(name) })
	slices.Sort(files)
	return slices.Compact(files)
}

// asked returns the document that a request is about, analysed. One that is not open is read from the disk.
func (s *server) asked(ctx context.Context, p documentParams) (*document, error) {
	address := p.Document.URI
	d := s.withURI(address)
	if d == nil {
		path, isFile := pathOf(address, onWindows)
		if !isFile || !source.Rules.Fits(path) {
			return nil, notOpen(address)
		}
		if d = s.withID(idOf(path)); d == nil {
			saved, err := readText(path)
			if err != nil {
				return nil, notOpen(address)
			}
			d = s.newDocument(address, saved)
		}
	}
	return d, s.analyse(ctx, d)
}

// askedAt is asked for a request that has a position, which it returns as an offset.
func (s *server) askedAt(ctx context.Context, p positionParams) (*document, int, error) {
	if p.Position == nil {
		return nil, 0, missing("position")
	}
	d, err := s.asked(ctx, p.documentParams)
	if err != nil {
		return nil, 0, err
	}
	return d, d.ruler.offset(*p.Position), nil
}
