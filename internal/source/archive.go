package source

import (
	"slices"
	"strconv"
)

// An Archive is an Opener that keeps every file that it opens, so that a saved game can open the same ones.
type Archive struct {
	// Fallback opens the files that have not been kept. It may be nil.
	Fallback Opener
	Kept     []Kept
	files    []*File // for each of Kept, once it has been opened
}

// Kept is a file, with each of the ways in which it was asked for.
type Kept struct {
	Name string `json:"name"`
	As   []Use  `json:"named"`
	Text string `json:"text"`
}

// A Use is one naming of a file.
type Use struct {
	// By is the kept file that names it, counted from 1, or 0 for the command line.
	By   int    `json:"by"`
	Name string `json:"as"`
}

// Open implements Opener.
func (a *Archive) Open(from *File, name string, kind Kind) (*File, error) {
	a.files = append(a.files, make([]*File, len(a.Kept)-len(a.files))...)
	use := Use{Name: name}
	if from != nil {
		use.By = 1 + slices.IndexFunc(a.files, func(f *File) bool { return f != nil && f.ID == from.ID })
	}
	if i := slices.IndexFunc(a.Kept, func(k Kept) bool { return slices.Contains(k.As, use) && kind.Fits(k.Name) }); i >= 0 {
		if a.files[i] == nil {
			a.files[i] = &File{Name: a.Kept[i].Name, Text: a.Kept[i].Text, ID: "kept " + strconv.Itoa(i)}
		}
		return a.files[i], nil
	}
	if a.Fallback == nil {
		return nil, ErrMissing
	}
	file, err := a.Fallback.Open(from, name, kind)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(a.files, func(f *File) bool { return f != nil && f.ID == file.ID })
	if i < 0 {
		i, a.Kept, a.files = len(a.Kept), append(a.Kept, Kept{Name: file.Name, Text: file.Text}), append(a.files, file)
	}
	a.Kept[i].As = append(a.Kept[i].As, use)
	return a.files[i], nil
}

// Outdated reports whether a file that the command line named has been kept, and has since been altered.
func (a *Archive) Outdated(name string, kind Kind) bool {
	if inner, ok := a.Fallback.(*Archive); ok {
		return inner.Outdated(name, kind)
	}
	i := slices.IndexFunc(a.Kept, func(k Kept) bool { return slices.Contains(k.As, Use{Name: name}) })
	if i < 0 || a.Fallback == nil || !kind.Fits(name) {
		return false
	}
	file, err := a.Fallback.Open(nil, name, kind)
	return err == nil && file.Text != a.Kept[i].Text
}
