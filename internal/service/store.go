package service

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"rulesrun/internal/safefile"
	"rulesrun/internal/source"
	"rulesrun/rulesets"
)

// A Store is users' files that may also be written. No other part of this package reaches the disk by name.
type Store interface {
	fs.FS
	// Write replaces a file, or makes it, in one step.
	Write(name string, data []byte) error
	// Create is Write for a new file. If the name has been taken, it fails with fs.ErrExist.
	Create(name string, data []byte) error
	Remove(name string) error
	// Lock waits until no other command holds a file. It calls waiting, once, if that takes a while.
	Lock(ctx context.Context, name string, waiting func()) (unlock func(), err error)
	// Has reports whether anything at all has a name, and HasFolder whether a folder does.
	Has(name string) bool
	HasFolder(name string) bool
}

// library reads the users' files and those built in.
func (s *Service) library() source.Library {
	return source.Library{Builtin: rulesets.Files, FS: s.Files}
}

// store returns the users' files, under names as people write them.
func (s *Service) store() Store {
	switch files := s.Files.(type) {
	case nil:
		return disk{}
	case Store:
		return tidied{files}
	default:
		return tidied{readOnly{files}}
	}
}

// IsSavedGame is [Service.IsSavedGame] for a name on the disk.
func IsSavedGame(name string) bool { return new(Service).IsSavedGame(name) }

// IsSavedGame reports whether a name is that of a saved game: by its ending or, failing that, by how the file starts.
func (s *Service) IsSavedGame(name string) bool {
	if source.Game.Fits(name) {
		return true
	}
	if source.Rules.Fits(name) || IsBuiltin(name) {
		return false
	}
	if info, err := fs.Stat(s.store(), name); err != nil || !info.Mode().IsRegular() {
		return false // opening a pipe would wait for ever
	}
	file, err := s.store().Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 200))
	return bytes.Contains(start, []byte("rulesrun saved game"))
}

type disk struct{}

func (disk) Open(name string) (fs.File, error)     { return os.Open(name) }
func (disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }
func (disk) Write(name string, data []byte) error  { return safefile.Write(name, data) }
func (disk) Create(name string, data []byte) error { return safefile.Create(name, data) }
func (disk) Remove(name string) error              { return os.Remove(name) }

func (disk) Lock(ctx context.Context, name string, waiting func()) (func(), error) {
	return safefile.Lock(ctx, name, waiting)
}

func (disk) Has(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

func (disk) HasFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// tidied spells names as an fs.FS wants them. One that leads outside is still not valid, and so is refused.
type tidied struct{ in Store }

func tidy(name string) string { return path.Clean(filepath.ToSlash(name)) }

func (t tidied) Open(name string) (fs.File, error)     { return t.in.Open(tidy(name)) }
func (t tidied) Stat(name string) (fs.FileInfo, error) { return fs.Stat(t.in, tidy(name)) }
func (t tidied) Write(name string, data []byte) error  { return t.in.Write(tidy(name), data) }
func (t tidied) Create(name string, data []byte) error { return t.in.Create(tidy(name), data) }
func (t tidied) Remove(name string) error              { return t.in.Remove(tidy(name)) }
func (t tidied) Has(name string) bool                  { return t.in.Has(tidy(name)) }
func (t tidied) HasFolder(name string) bool            { return t.in.HasFolder(tidy(name)) }

func (t tidied) Lock(ctx context.Context, name string, waiting func()) (func(), error) {
	return t.in.Lock(ctx, tidy(name), waiting)
}

// readOnly is the Store of files that cannot be written.
type readOnly struct{ fs.FS }

var errReadOnly = errors.New("it is read-only")

func (readOnly) Write(string, []byte) error                           { return errReadOnly }
func (readOnly) Create(string, []byte) error                          { return errReadOnly }
func (readOnly) Remove(string) error                                  { return errReadOnly }
func (readOnly) Lock(context.Context, string, func()) (func(), error) { return nil, errReadOnly }

func (r readOnly) Has(name string) bool {
	_, err := fs.Stat(r.FS, name)
	return err == nil
}

func (r readOnly) HasFolder(name string) bool {
	info, err := fs.Stat(r.FS, name)
	return err == nil && info.IsDir()
}
