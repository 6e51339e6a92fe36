package service

import (
	"path/filepath"
	"slices"
	"sync"

	"rulesrun/internal/source"
	"rulesrun/interp"
)

// A SheetMemory keeps the versions of drafts that were last loaded, and the odds of those that drafts are compared
// with. So an edit loads and weighs only what it makes. The zero SheetMemory is empty. Goroutines may share one.
type SheetMemory struct {
	lock     sync.Mutex
	versions []*version // those not in use, the latest last
	odds     map[answerKey][]interp.Odds
}

// take returns a version that a draft's files would give again, or nil. No one else has it until it is kept again.
func (m *SheetMemory) take(d Draft, files *standIns) *version {
	if m == nil {
		return nil
	}
	m.lock.Lock()
	defer m.lock.Unlock()
	for i, v := range slices.Backward(m.versions) {
		if v.Name == d.Rules && v.scenario == d.Scenario && !slices.ContainsFunc(v.opened, files.differs) {
			m.versions = slices.Delete(m.versions, i, i+1)
			return v
		}
	}
	return nil
}

func (m *SheetMemory) keep(versions ...*version) {
	const most = 4
	if m == nil {
		return
	}
	m.lock.Lock()
	defer m.lock.Unlock()
	for _, v := range versions {
		if v != nil {
			m.versions = append(m.versions, v)
		}
	}
	m.versions = slices.Delete(m.versions, 0, max(0, len(m.versions)-most))
}

// standIns opens the user's files with other texts in some of them, and notes what it was asked.
type standIns struct {
	library source.Library
	texts   []map[string]string // the later win
	opened  []opening
}

// An opening is one request for a file, and the file that it gave, or nil.
type opening struct {
	from *source.File
	name string
	kind source.Kind
	file *source.File
}

func (o *standIns) Open(from *source.File, name string, kind source.Kind) (*source.File, error) {
	file, err := o.open(from, name, kind)
	o.opened = append(o.opened, opening{from, name, kind, file})
	return file, err
}

func (o *standIns) open(from *source.File, name string, kind source.Kind) (*source.File, error) {
	file, err := o.library.Open(from, name, kind)
	if err != nil || file.Origin != source.Disk {
		return file, err
	}
	for _, texts := range o.texts {
		if text, found := texts[filepath.ToSlash(file.Name)]; found {
			file.Text = text
		}
	}
	return file, nil
}

// differs reports whether an opening may not give what it once did.
func (o *standIns) differs(old opening) bool {
	file, err := o.open(old.from, old.name, old.kind)
	return err != nil || old.file == nil || file.Text != old.file.Text
}
