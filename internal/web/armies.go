package web

// The calls that edit a scenario save nothing. Each returns what some files are to hold, and the page saves that as
// it does any edit, and keeps what they held so that it can be put back.

import (
	"bytes"
	"encoding/base64"
	"errors"
	"path"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/folder"
	"rulesrun/internal/render"
	"rulesrun/internal/service"
	"rulesrun/internal/source"
)

type armies struct {
	*service.Outline
	Problems []render.DiagnosticJSON `json:"problems"`
	// Files are the folder's scenarios and spreadsheets.
	Files []string `json:"files"`
}

func showArmies(c *call, r rulesRequest) (armies, error) {
	outline, err := c.service.Outline(c, r.source())
	if err != nil {
		return armies{}, err
	}
	files := slices.DeleteFunc(append([]string{}, c.folder.List()...), func(name string) bool {
		return !source.Scenario.Fits(name) && !source.Roster.Fits(name)
	})
	return armies{outline, render.DiagnosticsJSON(outline.Problems), files}, nil
}

func listScenarios(c *call, r rulesRequest) ([]service.Scenario, error) {
	return c.service.Scenarios(c, r.source(), c.folder.List())
}

// A rewrite is a change to a file at some version. A workbook's contents are in base 64.
type rewrite struct {
	Name     string         `json:"name"`
	Workbook bool           `json:"workbook"`
	Version  folder.Version `json:"version"`
	Was      string         `json:"was"`
	Now      string         `json:"now"`
}

func changedElsewhere(name string) error {
	return diag.ChangedElsewhere.Problem("%s has been changed from elsewhere", name)
}

// versioned finds the version of the file that a change was worked out from, which must be the one that is there.
func (c *call) versioned(r service.Rewrite, err error) (rewrite, error) {
	if err != nil {
		return rewrite{}, err
	}
	data, version, err := c.folder.Read(r.Name)
	if err != nil && !errors.Is(err, source.ErrMissing) {
		return rewrite{}, diag.Unreadable.Problem("cannot read %s: %s", r.Name, err)
	}
	isWorkbook, spell := source.IsWorkbook(r.Name), base64.StdEncoding.EncodeToString
	if !isWorkbook {
		text, _ := source.Decode(data) // if it cannot be, it is not what was read
		data = []byte(text)
		spell = func(text []byte) string { return string(text) }
	}
	if !bytes.Equal(data, r.Was) {
		return rewrite{}, changedElsewhere(r.Name)
	}
	return rewrite{r.Name, isWorkbook, version, spell(r.Was), spell(r.Now)}, nil
}

// armiesEdit has one of the ways to change a scenario.
type armiesEdit struct {
	rulesRequest
	Table *service.TableEdit `json:"table"`
	Blank *struct {
		Key  string `json:"key"`
		Text string `json:"text"`
	} `json:"blank"`
	Sheet *service.SheetChoice `json:"sheet"`
}

func editArmies(c *call, r armiesEdit) (rewrite, error) {
	outline, err := c.service.Outline(c, r.source())
	switch {
	case err != nil:
		return rewrite{}, err
	case r.Table != nil:
		return c.versioned(outline.Edit(*r.Table))
	case r.Blank != nil:
		return c.versioned(outline.Fill(r.Blank.Key, r.Blank.Text))
	case r.Sheet != nil:
		return c.versioned(outline.Accept(*r.Sheet))
	}
	return rewrite{}, diag.BadRequest.Usagef("the request has nothing to change")
}

type ownCopy struct {
	Rewrites []rewrite `json:"rewrites"`
	Scenario string    `json:"scenario"`
}

func copyScenario(c *call, r rulesRequest) (ownCopy, error) {
	files, chosen, err := c.service.OwnScenario(c, r.source(), c.folder.List())
	copied := ownCopy{Scenario: chosen}
	for _, file := range files {
		one, err := c.versioned(file, nil)
		if err != nil {
			return ownCopy{}, err
		}
		copied.Rewrites = append(copied.Rewrites, one)
	}
	return copied, err
}

type matchRequest struct {
	rulesRequest
	Sheet service.SheetChoice `json:"sheet"`
}

func matchSheet(c *call, r matchRequest) (*service.SheetMatch, error) {
	outline, err := c.service.Outline(c, r.source())
	if err != nil {
		return nil, err
	}
	return outline.Match(r.Sheet)
}

type spreadsheet struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
	// Replaces is the version that was edited.
	Replaces folder.Version `json:"replaces"`
}

func (s spreadsheet) check() error {
	if !source.Roster.Fits(s.Name) {
		return diag.WrongFile.Usagef("%s is not a kind of spreadsheet that can be read", s.Name).
			Hintf("Save it as an Excel workbook (.xlsx) or as CSV, and choose that.")
	}
	if _, err := source.FromBytes(s.Name, s.Data); err != nil {
		return diag.Unreadable.Problem("cannot read %s: %s", s.Name, err)
	}
	return nil
}

func saveWorkbook(c *call, r spreadsheet) (folder.Version, error) {
	if err := r.check(); err != nil {
		return "", err
	}
	version, err := c.folder.Save(r.Name, r.Data, r.Replaces)
	if errors.Is(err, folder.ErrChanged) {
		return "", changedElsewhere(r.Name)
	} else if err != nil {
		return "", diag.Unwritable.Problem("cannot save %s: %s", r.Name, err).Hintf("If it is open in Excel, close it.")
	}
	return version, nil
}

// bringSpreadsheet copies a file into the folder, and returns its name there. It writes over nothing.
func bringSpreadsheet(c *call, r spreadsheet) (string, error) {
	if err := r.check(); err != nil {
		return "", err
	}
	wanted := strings.TrimLeft(path.Base(r.Name), ".~$")
	for taken := []string{}; ; {
		name := service.FreeName(wanted, taken)
		_, err := c.folder.Save(name, r.Data, "") // which accepts the very same file, if it is there already
		if err == nil {
			return name, nil
		} else if !errors.Is(err, folder.ErrChanged) {
			return "", diag.Unwritable.Problem("cannot save %s: %s", name, err)
		}
		taken = append(taken, name)
	}
}
