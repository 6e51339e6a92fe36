package web

import (
	"errors"

	"rulesrun/internal/diag"
	"rulesrun/internal/folder"
	"rulesrun/internal/source"
)

type fileRequest struct {
	Name string `json:"name"`
}

// A textFile is one version of a file. The version of one that is not there is empty.
type textFile struct {
	Text    string         `json:"text"`
	Version folder.Version `json:"version"`
}

func readFile(c *call, r fileRequest) (textFile, error) {
	data, version, err := c.folder.Read(r.Name)
	if errors.Is(err, source.ErrMissing) {
		return textFile{}, nil
	}
	var text string
	if err == nil {
		text, err = source.Decode(data)
	}
	if err != nil {
		return textFile{}, diag.Unreadable.Problem("cannot read %s: %s", r.Name, err)
	}
	return textFile{text, version}, nil
}

type saveRequest struct {
	Name string `json:"name"`
	Text string `json:"text"`
	// Replaces is the version that was edited.
	Replaces folder.Version `json:"replaces"`
}

// saved gives a file's new version or, if nothing was saved, what someone else has made of it.
type saved struct {
	Version folder.Version `json:"version"`
	Clash   *textFile      `json:"clash,omitempty"`
}

func saveFile(c *call, r saveRequest) (saved, error) {
	if source.Game.Fits(r.Name) {
		return saved{}, diag.WrongFile.Usagef("a saved game is changed only by playing it")
	}
	version, err := c.folder.SaveText(r.Name, r.Text, r.Replaces)
	if errors.Is(err, folder.ErrChanged) {
		theirs, err := readFile(c, fileRequest{r.Name})
		return saved{Clash: &theirs}, err
	} else if err != nil {
		return saved{}, diag.Unwritable.Problem("cannot save %s: %s", r.Name, err)
	}
	return saved{Version: version}, nil
}

type versionsRequest struct {
	Names []string `json:"names"`
}

// versions lets the page notice changes made elsewhere.
type versions struct {
	Files map[string]folder.Version `json:"files"`
	// Folder changes whenever any file in the folder does.
	Folder folder.Version `json:"folder"`
	// Path tells this folder from another that a later run of the program may serve at the same address.
	Path string `json:"path"`
}

func fileVersions(c *call, r versionsRequest) (versions, error) {
	found := versions{Files: map[string]folder.Version{}, Folder: c.folder.Stamp(), Path: c.folder.Path()}
	for _, name := range r.Names {
		// One that cannot be read just now is left out, and so counts as unchanged.
		if _, version, err := c.folder.Read(name); err == nil || errors.Is(err, source.ErrMissing) {
			found.Files[name] = version
		}
	}
	return found, c.Err()
}
