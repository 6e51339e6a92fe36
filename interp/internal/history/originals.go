package history

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"rulesrun/internal/source"
)

// CarriedFrom starts the name of the scenario that one game hands to the next, which is never a file on the disk.
const CarriedFrom = "carried from "

// Originals is an Opener that finds afresh the files of which a chapter keeps copies, and any others.
// Where a scenario or a roster has gone, it gives the copy.
type Originals struct {
	// Changed names the files opened so far whose text is not that of their copies.
	Changed []string
	// Missing names those that were not found, so that their copies were given.
	Missing []string

	kept    []source.Kept
	library source.Opener
	folder  string         // the saved game's
	copies  map[string]int // by the ID of each file opened, the place of its copy, counted from 1
}

// Originals returns an opener for the chapter's files. Game is the path of the saved game, or "".
func (c *Chapter) Originals(library source.Opener, game string) *Originals {
	return &Originals{kept: c.Files.Kept, library: library, folder: filepath.Dir(game), copies: map[string]int{}}
}

// Open implements source.Opener.
func (o *Originals) Open(from *source.File, name string, kind source.Kind) (*source.File, error) {
	if from != nil && from.Origin == source.Typed {
		from = nil
	}
	i := o.copyOf(from, name, kind)
	if i < 0 {
		return o.library.Open(from, name, kind)
	}
	file, err := o.find(from, name, kind)
	if errors.Is(err, source.ErrMissing) && !source.Rules.Fits(o.kept[i].Name) {
		file = o.kept[i].File("copy " + strconv.Itoa(i))
		if !strings.HasPrefix(file.Name, CarriedFrom) && !slices.Contains(o.Missing, file.Name) {
			o.Missing = append(o.Missing, file.Name)
		}
	} else if err != nil {
		return nil, err
	}
	o.copies[file.ID] = i + 1
	if file.Text != o.kept[i].Text && !slices.Contains(o.Changed, file.Name) {
		o.Changed = append(o.Changed, file.Name)
	}
	return file, nil
}

// copyOf returns the place of the copy that was kept when a file was last asked for in this way, or -1.
func (o *Originals) copyOf(from *source.File, name string, kind source.Kind) int {
	use := source.Use{Name: name}
	if from != nil {
		if use.By = o.copies[from.ID]; use.By == 0 {
			return -1
		}
	}
	return slices.IndexFunc(o.kept, func(k source.Kept) bool { return slices.Contains(k.As, use) && kind.Fits(k.Name) })
}

// find opens a file again. A name from the command line was taken from the folder that the game was
// started in, which may not be the present one, so it is looked for beside the game too.
func (o *Originals) find(from *source.File, name string, kind source.Kind) (*source.File, error) {
	asTyped, err := o.library.Open(from, name, kind)
	if from != nil || err == nil && asTyped.Origin == source.Builtin {
		return asTyped, err
	}
	name = strings.ReplaceAll(name, `\`, "/") // the game may have come from Windows
	if !kind.Fits(name) {
		name += kind.Endings[0]
	}
	// A file of the same name in the present folder is less likely to be the game's than one beside it.
	if !path.IsAbs(name) {
		if file, err := o.library.Open(nil, filepath.Join(o.folder, name), kind); !errors.Is(err, source.ErrMissing) {
			return file, err
		}
	}
	if !errors.Is(err, source.ErrMissing) {
		return asTyped, err
	}
	return o.library.Open(nil, filepath.Join(o.folder, path.Base(name)), kind)
}

// All opens every file of some kinds that the chapter keeps, and returns those that can be found.
func (o *Originals) All(kinds ...source.Kind) []*source.File {
	files := make([]*source.File, 1+len(o.kept)) // counted from 1, as a Use does, after the command line
	for i, kept := range o.kept {
		k := slices.IndexFunc(kinds, func(kind source.Kind) bool { return kind.Fits(kept.Name) })
		if k < 0 || len(kept.As) == 0 {
			continue
		}
		// A file is kept after the one that first named it.
		if use := kept.As[0]; use.By == 0 || 0 < use.By && use.By <= i && files[use.By] != nil {
			files[i+1], _ = o.Open(files[use.By], use.Name, kinds[k])
		}
	}
	return slices.DeleteFunc(files, func(f *source.File) bool { return f == nil })
}
