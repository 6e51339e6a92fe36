package source

import (
	"io/fs"
	"os"
	"path"
	"strings"
)

// own returns the user's files. Unlike a true fs.FS, it takes names as people write them.
// It has Stat because opening a pipe, to see what it is, would wait for ever.
func (l Library) own() fs.StatFS {
	if l.FS == nil {
		return disk{}
	}
	return rooted{l.FS}
}

type disk struct{}

func (disk) Open(name string) (fs.File, error) { return os.Open(name) }

func (disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

// rooted is a caller's file system, above whose root there is nothing.
type rooted struct{ files fs.FS }

func (r rooted) Open(name string) (fs.File, error) { return r.files.Open(withinFS(name)) }

func (r rooted) Stat(name string) (fs.FileInfo, error) {
	name = withinFS(name)
	if !fs.ValidPath(name) {
		return nil, fs.ErrNotExist
	}
	return fs.Stat(r.files, name)
}

// withinFS spells a name as an fs.FS wants it.
func withinFS(name string) string {
	return strings.TrimPrefix(path.Clean(strings.ReplaceAll(name, `\`, "/")), "/")
}
