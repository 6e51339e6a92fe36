package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"rulesrun/internal/limit"
	"rulesrun/internal/xlsx"
)

// A Kind is a sort of file that may be opened.
type Kind struct {
	Name    string
	Endings []string
	Limit   int
}

// The only kinds of file that are ever opened.
var (
	Rules    = Kind{"a rule file", []string{".rules"}, limit.RuleFile}
	Scenario = Kind{"a scenario", []string{".yaml", ".yml", ".json"}, limit.DataFile}
	Game     = Kind{"a saved game", []string{".game"}, limit.GameFile}
	Roster   = Kind{"a list from a spreadsheet", []string{".csv", ".tsv", ".xlsx"}, limit.DataFile}
)

// Fits reports whether name has one of the kind's endings.
func (k Kind) Fits(name string) bool {
	return slices.Contains(k.Endings, strings.ToLower(filepath.Ext(name)))
}

// An Opener finds the file that another one names, or the command line does when from is nil.
// Its errors finish the sentence "cannot read NAME: ".
type Opener interface {
	Open(from *File, name string, kind Kind) (*File, error)
}

// ErrMissing says that there is no such file.
var ErrMissing = errors.New("there is no such file")

// A Library opens the user's own files and those built in.
type Library struct {
	Builtin fs.FS
	FS      fs.FS // holds the user's files; with nil, the disk does
	// Unsaved has texts that stand in for the user's files, by their IDs.
	Unsaved map[string]string
}

// Open implements Opener. A name with no folder or ending is a built-in one, and so is
// any name in a built-in file.
func (l Library) Open(from *File, name string, kind Kind) (*File, error) {
	if from != nil && from.Origin == Typed {
		from = nil
	}
	if !strings.ContainsAny(name, `./\`) {
		return l.openBare(from, name, kind)
	}
	if !kind.Fits(name) && kind.Name == Roster.Name && IsOtherSpreadsheet(name) {
		return nil, fmt.Errorf("%s files are not read: %s", strings.ToLower(filepath.Ext(name)), xlsx.SaveAs)
	}
	if !kind.Fits(name) {
		return nil, fmt.Errorf("the name of %s must end in %s", kind.Name, strings.Join(kind.Endings, " or "))
	}
	if from != nil && from.Origin == Builtin {
		return l.openBuiltin(path.Join(path.Dir(from.ID), name))
	}
	if from != nil {
		name = filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
		if !filepath.IsAbs(name) {
			name = filepath.Join(filepath.Dir(from.Name), name)
		}
	}
	return l.openOwn(name, kind)
}

// openBare falls back on a file of that name with its ending left off. That file comes first if the first release
// had no such built-in, since the user's may be the older. It can still build on its namesake.
func (l Library) openBare(from *File, name string, kind Kind) (*File, error) {
	if (from == nil || from.Origin != Builtin) && l.cameLater(name) {
		own, err := l.Open(from, name+kind.Endings[0], kind)
		if err == nil && (from == nil || own.ID != l.ID(from.Name)) {
			return own, nil
		}
	}
	for _, folder := range []string{".", "variants", "scenarios"} {
		if file, err := l.openBuiltin(path.Join(folder, strings.ToLower(name)+kind.Endings[0])); err == nil {
			return file, nil
		}
	}
	return l.Open(from, name+kind.Endings[0], kind)
}

// cameLater reports whether a name is that of a built-in ruleset or variant which the first release lacked.
func (l Library) cameLater(name string) bool {
	name = strings.ToLower(name)
	_, noRuleset := fs.Stat(l.Builtin, name+".rules")
	_, noVariant := fs.Stat(l.Builtin, "variants/"+name+".rules")
	if noRuleset != nil && noVariant != nil {
		return false
	}
	released, err := fs.ReadFile(l.Builtin, "released_names.txt")
	return err == nil && !strings.Contains(string(released), "\n"+name+":")
}

func (l Library) openBuiltin(name string) (*File, error) {
	data, err := fs.ReadFile(l.Builtin, name)
	if err != nil {
		return nil, ErrMissing
	}
	return &File{Name: name, Text: string(data), Origin: Builtin, ID: name}, nil
}

func (l Library) openOwn(name string, kind Kind) (*File, error) {
	data, err := l.Read(name, kind)
	if errors.Is(err, ErrMissing) {
		if _, hidden := fs.Stat(l.own(), name+".txt"); hidden == nil {
			return nil, fmt.Errorf("it was saved as %s.txt; take the .txt off its name", filepath.Base(name))
		}
	}
	if err != nil {
		return nil, err
	}
	file, err := FromBytes(name, data)
	if err != nil {
		return nil, err
	}
	file.ID = l.ID(name)
	if l.FS == nil {
		file.Path = file.ID
	}
	return file, nil
}

// ID returns the ID of one of the user's files.
func (l Library) ID(name string) string {
	if l.FS != nil {
		return "/" + withinFS(name) // the slash keeps it apart from a built-in file of the same name
	}
	return fullPath(name)
}

func fullPath(name string) string {
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		name = resolved
	}
	if absolute, err := filepath.Abs(name); err == nil {
		name = absolute
	}
	return name
}

// Read returns the bytes of one of the user's files, which must be regular and no larger than its kind allows.
func (l Library) Read(name string, kind Kind) ([]byte, error) {
	if len(l.Unsaved) > 0 {
		if text, found := l.Unsaved[l.ID(name)]; found {
			return readWithin(strings.NewReader(text), kind)
		}
	}
	info, err := fs.Stat(l.own(), name)
	switch {
	case err != nil:
		return nil, Plain(err)
	case info.IsDir():
		return nil, errors.New("it is a folder")
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not an ordinary file")
	}
	file, err := l.own().Open(name)
	if err != nil {
		return nil, Plain(err)
	}
	defer file.Close()
	return readWithin(file, kind)
}

func readWithin(file io.Reader, kind Kind) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(file, int64(kind.Limit)+1))
	if len(data) > kind.Limit {
		return nil, fmt.Errorf("it is over the limit of %d MB for %s", kind.Limit>>20, kind.Name)
	}
	return data, Plain(err)
}

// Plain strips a file system's error down to its cause.
func Plain(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return ErrMissing
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return cause.Err
	}
	if cause, ok := errors.AsType[*os.LinkError](err); ok {
		return cause.Err
	}
	return err
}
