package source

import (
	"maps"
	"slices"
	"strconv"
)

// An Archive is an Opener that keeps every file that it opens, so that a saved game can open the same ones.
type Archive struct {
	// Fallback opens the files that have not been kept. It may be nil.
	Fallback Opener
	Kept     []Kept
	// Reading marks every file that is handed out. With 0, it is the latest.
	Reading Reading

	files []*File // for each of Kept, once it has been opened
	paths []string
	uses  map[Use][]int  // the places in Kept of the files that have been so named
	ids   map[string]int // the place in Kept of each opened file, counted from 1
}

// Kept is a file, with each of the ways in which it was asked for.
type Kept struct {
	Name string `json:"name"`
	As   []Use  `json:"named"`
	Text string `json:"text"`
	Form Form   `json:"form,omitzero"`
}

// File returns the kept file, under some ID.
func (k Kept) File(id string) *File { return &File{Name: k.Name, Text: k.Text, Form: k.Form, ID: id} }

// A Use is one naming of a file.
type Use struct {
	// By is the kept file that names it, counted from 1, or 0 for the command line.
	By   int    `json:"by"`
	Name string `json:"as"`
}

// Open implements Opener.
func (a *Archive) Open(from *File, name string, kind Kind) (*File, error) {
	a.prepare()
	use := Use{Name: name}
	if from != nil {
		use.By = 1 + a.index(from)
	}
	i := a.find(use, kind)
	if i < 0 {
		file, err := a.fetch(from, name, kind)
		if err != nil {
			return nil, err
		}
		i = a.keep(file, use)
	}
	if a.files[i] == nil {
		a.files[i] = a.Kept[i].File("kept " + strconv.Itoa(i))
		a.ids[a.files[i].ID] = i + 1
	}
	if old := a.files[i]; old.Reading != a.Reading {
		// A copy is marked, since the file may be another archive's too.
		a.files[i] = &File{Name: old.Name, Text: old.Text, Origin: old.Origin, ID: old.ID, Path: old.Path, Form: old.Form}
		a.files[i].Reading = a.Reading
	}
	return a.files[i], nil
}

// prepare indexes the files that the archive started with.
func (a *Archive) prepare() {
	if a.uses != nil {
		return
	}
	a.files, a.uses, a.ids = make([]*File, len(a.Kept)), map[Use][]int{}, map[string]int{}
	for i, kept := range a.Kept {
		for _, use := range kept.As {
			a.uses[use] = append(a.uses[use], i)
		}
	}
}

// With returns a copy of the archive that also keeps a text, as a file that the command line names.
func (a *Archive) With(name, text string) *Archive {
	other := &Archive{Fallback: a.Fallback, Reading: a.Reading, paths: slices.Clone(a.paths)}
	for _, kept := range a.Kept {
		kept.As = slices.Clip(kept.As) // so that neither adds a use to the other's
		other.Kept = append(other.Kept, kept)
	}
	other.Kept = append(other.Kept, Kept{Name: name, As: []Use{{Name: name}}, Text: text})
	other.prepare()
	copy(other.files, a.files)
	maps.Copy(other.ids, a.ids)
	return other
}

// find returns the place of the kept file that has been named in some way, or -1.
func (a *Archive) find(use Use, kind Kind) int {
	for _, i := range a.uses[use] {
		if kind.Fits(a.Kept[i].Name) {
			return i
		}
	}
	return -1
}

// index returns the place of a file among those kept, or -1.
func (a *Archive) index(file *File) int { return a.ids[file.ID] - 1 }

// fetch opens a file through the fallback, and notes where on disk it was.
func (a *Archive) fetch(from *File, name string, kind Kind) (*File, error) {
	if a.Fallback == nil {
		return nil, ErrMissing
	}
	file, err := a.Fallback.Open(from, name, kind)
	if err == nil && file.Path != "" {
		a.paths = append(a.paths, file.Path)
	}
	return file, err
}

// keep records a use of a file, and returns its place among those kept.
func (a *Archive) keep(file *File, use Use) int {
	i := a.index(file)
	if i < 0 {
		i = len(a.Kept)
		a.Kept = append(a.Kept, Kept{Name: file.Name, Text: file.Text, Form: file.Form.kept()})
		a.files = append(a.files, file)
		a.ids[file.ID] = i + 1
	}
	a.uses[use] = append(a.uses[use], i)
	a.Kept[i].As = append(a.Kept[i].As, use)
	return i
}

// Paths returns, in order, the full paths of the files that this process has read from disk through the
// archive, or through one that it falls back on.
func (a *Archive) Paths() []string {
	paths := slices.Clone(a.paths)
	if inner, ok := a.Fallback.(*Archive); ok {
		paths = append(paths, inner.Paths()...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Outdated reports whether a file that the command line named has been kept, and has since been altered.
func (a *Archive) Outdated(name string, kind Kind) bool {
	if inner, ok := a.Fallback.(*Archive); ok {
		return inner.Outdated(name, kind)
	}
	i := slices.IndexFunc(a.Kept, func(k Kept) bool { return slices.Contains(k.As, Use{Name: name}) })
	if i < 0 || !kind.Fits(name) {
		return false
	}
	file, err := a.fetch(nil, name, kind)
	return err == nil && file.Text != a.Kept[i].Text
}
