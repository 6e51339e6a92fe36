// Package safefile writes files so that a crash, a full disk or a second writer loses nothing.
package safefile

import (
	"context"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/robustio"
)

// resolve follows links, so that the file itself is written and locked, not a name for it.
func resolve(path string) string {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	return path
}

// beside returns the name of a hidden file in the same folder.
func beside(path, ending string) string {
	return filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+ending)
}

const draftMark = ".draft-"

// A Place is where names lead: the whole disk, or an [os.Root].
type Place interface {
	OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error)
	Stat(name string) (fs.FileInfo, error)
	Lstat(name string) (fs.FileInfo, error)
	Link(old, name string) error
	Rename(old, name string) error
	Remove(name string) error
}

type disk struct{}

func (disk) OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error) {
	return os.OpenFile(name, flag, perm)
}
func (disk) Stat(name string) (fs.FileInfo, error)  { return os.Stat(name) }
func (disk) Lstat(name string) (fs.FileInfo, error) { return os.Lstat(name) }
func (disk) Link(old, name string) error            { return os.Link(old, name) }
func (disk) Rename(old, name string) error          { return robustio.Rename(old, name) }
func (disk) Remove(name string) error               { return os.Remove(name) }

// Write replaces a file, or makes it, in one step: whatever happens, it is either as it was or complete and on the
// disk. On Windows a reader or a virus scanner can hold a file, so that step is tried again for two seconds.
func Write(path string, data []byte) error {
	path = resolve(path)
	if old, err := os.Stat(path); err == nil && !old.Mode().IsRegular() {
		return os.WriteFile(path, data, 0o666) // such as a terminal, which cannot be replaced
	}
	return WriteIn(disk{}, path, data)
}

// WriteIn is Write for an ordinary file in some place.
func WriteIn(in Place, path string, data []byte) error {
	old, err := in.Stat(path)
	if err == nil && old.Mode().Perm()&0o200 == 0 {
		return errors.New("it is read-only")
	}
	return publish(in, path, data, old, in.Rename)
}

// Create is Write for a new file. If the name has been taken, it fails with fs.ErrExist.
func Create(path string, data []byte) error { return CreateIn(disk{}, path, data) }

// CreateIn is Create in some place.
func CreateIn(in Place, path string, data []byte) error {
	return publish(in, path, data, nil, func(draft, path string) error {
		if in.Link(draft, path) == nil {
			return nil
		}
		if _, err := in.Lstat(path); err == nil {
			return fs.ErrExist
		}
		return in.Rename(draft, path) // some file systems have no links
	})
}

// publish writes a draft, with the permissions of any old file, and has it put in place once it is on the disk.
func publish(in Place, path string, data []byte, old fs.FileInfo, put func(draft, path string) error) error {
	name := beside(path, draftMark+strconv.FormatUint(rand.Uint64(), 36))
	draft, err := in.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer in.Remove(name)
	if old != nil {
		_ = draft.Chmod(old.Mode().Perm()) // some file systems have no permissions to keep
	}
	if _, err = draft.Write(data); err == nil {
		err = draft.Sync()
	}
	if closing := draft.Close(); err == nil {
		err = closing
	}
	if err == nil {
		err = put(name, path)
	}
	if err == nil {
		syncFolder(in, filepath.Dir(path))
	}
	return err
}

// syncFolder makes a rename last, on the systems where a folder can be synced.
func syncFolder(in Place, path string) {
	if folder, err := in.OpenFile(path, os.O_RDONLY, 0); err == nil {
		_ = folder.Sync()
		folder.Close()
	}
}

// Lock waits until no other process holds a file, which need not exist. It calls waiting, once, if that takes a while.
func Lock(ctx context.Context, path string, waiting func()) (unlock func(), err error) {
	path = resolve(path)
	name := beside(path, ".lock")
	patience := time.Now().Add(time.Second)
	for {
		lock := flock.New(name, flock.SetPermissions(0o666))
		locked, err := lock.TryLock()
		switch {
		case err != nil:
			return nil, err
		case locked && isStillThere(lock):
			sweep(path)
			return func() { release(lock) }, nil
		case waiting != nil && time.Now().After(patience):
			waiting()
			waiting = nil
		}
		lock.Close()
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(10 * time.Millisecond):
		}
	}
}

// LockIn is Lock for a file under a root. The lock is taken by its full name, so the way there is checked first.
func LockIn(ctx context.Context, root *os.Root, path string, waiting func()) (unlock func(), err error) {
	if _, err := root.Stat(filepath.Dir(path)); err != nil {
		return nil, err
	}
	for _, name := range []string{path, beside(path, ".lock")} {
		if info, err := root.Lstat(name); err == nil && !info.Mode().IsRegular() {
			return nil, errors.New("it or its lock is not an ordinary file")
		}
	}
	return Lock(ctx, filepath.Join(root.Name(), path), waiting)
}

// isStillThere reports whether the file that was locked has not since been removed by its last holder.
func isStillThere(lock *flock.Flock) bool {
	held, err := lock.Stat()
	var named fs.FileInfo
	if err == nil {
		named, err = os.Stat(lock.Path())
	}
	return err == nil && os.SameFile(held, named)
}

// release removes the lock's file while it is still held or, on Windows, once nobody has it open.
func release(lock *flock.Flock) {
	err := os.Remove(lock.Path())
	if lock.Close(); err != nil {
		os.Remove(lock.Path())
	}
}

// sweep removes the drafts left by writers that were killed. The caller holds the lock, so there is no other.
func sweep(path string) {
	entries, _ := os.ReadDir(filepath.Dir(path))
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), filepath.Base(beside(path, draftMark))) {
			os.Remove(filepath.Join(filepath.Dir(path), entry.Name()))
		}
	}
}
