// Package folder is the one folder that the workbench reads and writes.
//
// Whatever a rule file or a request names, only our own kinds of file are reached, and only inside
// the folder. A save says which version it replaces, so it never overwrites what someone else wrote.
package folder

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"rulesrun/internal/safefile"
	"rulesrun/internal/source"
)

// The reasons for a refusal. Each finishes the sentence "cannot read NAME: " or "cannot save NAME: ".
var (
	ErrNotOurs = errors.New("only rules, scenarios, spreadsheets and games in the workbench's folder can be used")
	ErrChanged = errors.New("it has been changed from elsewhere")
	ErrTooLong = errors.New("it is over the limit for its kind of file")
)

// A Folder is safe for use by many goroutines. As an fs.FS it holds only our kinds of file.
type Folder struct {
	root *os.Root
	// saving keeps a save's test of the version together with its writing.
	saving sync.Mutex
}

// Open opens a folder that is on the disk.
func Open(dir string) (*Folder, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, source.Plain(err)
	}
	return &Folder{root: root}, nil
}

// Close lets the folder go.
func (f *Folder) Close() error { return f.root.Close() }

// Path says where the folder is, in full.
func (f *Folder) Path() string { return f.root.Name() }

var kinds = []source.Kind{source.Rules, source.Scenario, source.Roster, source.Game}

// KindOf returns the kind of a file that may be used. What is hidden may not.
func KindOf(name string) (source.Kind, error) {
	i := slices.IndexFunc(kinds, func(kind source.Kind) bool { return kind.Fits(name) })
	if i < 0 || !fs.ValidPath(name) || strings.ContainsAny(name, `\:`) || strings.Contains("/"+name, "/.") {
		return source.Kind{}, ErrNotOurs
	}
	return kinds[i], nil
}

// Stat implements fs.StatFS. A link is refused, since it could give one of our names to any other file.
func (f *Folder) Stat(name string) (fs.FileInfo, error) {
	if _, err := KindOf(name); err != nil {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: err}
	}
	info, err := f.root.Lstat(name)
	if err == nil && !info.Mode().IsRegular() {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: ErrNotOurs}
	}
	return info, err
}

// Open implements fs.FS.
func (f *Folder) Open(name string) (fs.File, error) {
	if _, err := f.Stat(name); err != nil {
		return nil, err
	}
	return f.root.Open(name)
}

// The bounds on a listing, for a folder that turns out to be someone's whole home.
const (
	deepest     = 3
	mostEntries = 5000
)

// List returns the names of the folder's files, the nearest first.
func (f *Folder) List() []string {
	var found []string
	seen := 0
	for dirs := []string{"."}; len(dirs) > 0 && seen < mostEntries; dirs = dirs[1:] {
		entries, _ := fs.ReadDir(f.root.FS(), dirs[0]) // what cannot be read is not offered
		seen += len(entries)
		for _, entry := range entries {
			name := path.Join(dirs[0], entry.Name())
			switch _, err := KindOf(name); {
			case entry.IsDir() && entry.Name()[0] != '.' && strings.Count(name, "/") < deepest-1:
				dirs = append(dirs, name)
			case err == nil && entry.Type().IsRegular() && !strings.HasPrefix(entry.Name(), "~$"): // Excel's lock
				found = append(found, name)
			}
		}
	}
	return found
}

// A Version stands for a file's contents. That of a file which is not there is empty.
type Version string

func versionOf(data []byte) Version {
	sum := sha256.Sum256(data)
	return Version(hex.EncodeToString(sum[:16]))
}

// Read returns a file's bytes. If there is no such file, its error is source.ErrMissing.
func (f *Folder) Read(name string) ([]byte, Version, error) {
	kind, err := KindOf(name)
	if err != nil {
		return nil, "", err
	}
	data, err := source.Library{FS: f}.Read(name, kind)
	if err != nil {
		return nil, "", err
	}
	return data, versionOf(data), nil
}

// Save puts data in the place of one version of a file, in one step. If the file is at any other
// version, it is left alone and the error is ErrChanged.
func (f *Folder) Save(name string, data []byte, replaces Version) (Version, error) {
	return f.save(name, replaces, func([]byte) []byte { return data })
}

// SaveText is Save for text, which keeps the file's encoding and line ends where its letters allow.
func (f *Folder) SaveText(name, text string, replaces Version) (Version, error) {
	return f.save(name, replaces, func(old []byte) []byte {
		if data, err := source.EncodeLike(old, text); err == nil {
			return data
		}
		return []byte("\ufeff" + text) // the mark tells Notepad and Excel that it is UTF-8
	})
}

func (f *Folder) save(name string, replaces Version, contents func(old []byte) []byte) (Version, error) {
	f.saving.Lock()
	defer f.saving.Unlock()
	old, version, err := f.Read(name)
	if err != nil && !errors.Is(err, source.ErrMissing) {
		return "", err
	}
	data := contents(old)
	switch kind, _ := KindOf(name); {
	case version == versionOf(data): // a save that is sent again has nothing to do
		return version, nil
	case version != replaces:
		return "", ErrChanged
	case len(data) > kind.Limit:
		return "", ErrTooLong
	case version == "":
		err = safefile.CreateIn(f.root, name, data)
	default:
		err = safefile.WriteIn(f.root, name, data)
	}
	if errors.Is(err, fs.ErrExist) {
		return "", ErrChanged
	} else if err != nil {
		return "", source.Plain(err)
	}
	return versionOf(data), nil
}

// Stamp stands for the names, sizes and times of all the files but games, which rules do not read as they are edited.
func (f *Folder) Stamp() Version {
	var listing []byte
	for _, name := range f.List() {
		if info, err := f.Stat(name); err == nil && !source.Game.Fits(name) {
			listing = fmt.Appendln(listing, name, info.Size(), info.ModTime().UnixNano())
		}
	}
	return versionOf(listing)
}
