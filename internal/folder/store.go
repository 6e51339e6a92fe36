package folder

import (
	"context"
	"errors"
	"io/fs"

	"rulesrun/internal/safefile"
)

// The methods here make a Folder the store of a service, which does its own checking for clashes.

// Write replaces a file, or makes it, in one step.
func (f *Folder) Write(name string, data []byte) error {
	return f.alter(name, func() error { return safefile.WriteIn(f.root, name, data) })
}

// Create is Write for a new file. If the name has been taken, it fails with fs.ErrExist.
func (f *Folder) Create(name string, data []byte) error {
	return f.alter(name, func() error { return safefile.CreateIn(f.root, name, data) })
}

// Remove deletes a file.
func (f *Folder) Remove(name string) error {
	return f.alter(name, func() error { return f.root.Remove(name) })
}

func (f *Folder) alter(name string, do func() error) error {
	f.saving.Lock()
	defer f.saving.Unlock()
	if err := f.mayHold(name); err != nil {
		return err
	}
	return do()
}

// mayHold returns an error unless a name is that of one of our files, or is free for one.
func (f *Folder) mayHold(name string) error {
	if _, err := f.Stat(name); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Lock takes the same lock on a file that the command line does.
func (f *Folder) Lock(ctx context.Context, name string, waiting func()) (unlock func(), err error) {
	if err := f.mayHold(name); err != nil {
		return nil, err
	}
	return safefile.LockIn(ctx, f.root, name, waiting)
}

// Has reports whether anything has the name of one of our files.
func (f *Folder) Has(name string) bool {
	if _, err := KindOf(name); err != nil {
		return false
	}
	_, err := f.root.Lstat(name)
	return err == nil
}

// HasFolder reports whether a name is that of this folder, or of one inside it.
func (f *Folder) HasFolder(name string) bool {
	info, err := f.root.Stat(name)
	return err == nil && info.IsDir()
}
