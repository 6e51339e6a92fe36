package folder

import (
	"io"
	"io/fs"
	"os"
	"path"

	"rulesrun/internal/safefile"
)

// A game's links are kept in a hidden file beside it. That is none of our kinds, so nothing else here reaches it.
func linksFile(game string) (string, error) {
	_, err := KindOf(game)
	return path.Join(path.Dir(game), "."+path.Base(game)+".links"), err
}

// ReadLinks returns what WriteLinks last kept for a game.
func (f *Folder) ReadLinks(game string) ([]byte, error) {
	const longest = 1 << 20
	name, err := linksFile(game)
	if err != nil {
		return nil, err
	}
	if info, err := f.root.Lstat(name); err == nil && !info.Mode().IsRegular() {
		return nil, ErrNotOurs
	}
	file, err := f.root.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, longest))
}

// WriteLinks keeps the links by which players join a game, where other users of the computer cannot read them.
func (f *Folder) WriteLinks(game string, data []byte) error {
	name, err := linksFile(game)
	if err != nil {
		return err
	}
	return safefile.WriteIn(private{f.root}, name, data)
}

// private makes files for their owner alone.
type private struct{ *os.Root }

func (p private) OpenFile(name string, flag int, _ fs.FileMode) (*os.File, error) {
	return p.Root.OpenFile(name, flag, 0o600)
}
