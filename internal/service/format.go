package service

import (
	"bytes"
	"errors"

	"rulesrun/internal/diag"
	"rulesrun/internal/source"
	"rulesrun/lang"
)

// A FormatRequest asks for a rule file to be laid out.
type FormatRequest struct {
	Name string
	// OnlyCheck leaves the file as it is.
	OnlyCheck bool
}

// A Formatted says what became of a file.
type Formatted uint8

// The outcomes of Format. With any error but that of an Unparsed file, it is 0.
const (
	AlreadyLaidOut Formatted = iota + 1
	LaidOut
	NeedsLayingOut
	Unparsed // it is left as it is, and the error has its mistakes
)

// Format lays a rule file out.
func (s *Service) Format(r FormatRequest) (Formatted, error) {
	data, err := s.readToFormat(r.Name)
	if err != nil {
		return 0, err
	}
	laid, diags := lang.Format(r.Name, data)
	switch {
	case diags.Failed():
		return Unparsed, diags
	case bytes.Equal(laid, data):
		return AlreadyLaidOut, nil
	case r.OnlyCheck:
		return NeedsLayingOut, nil
	}
	if err := s.store().Write(r.Name, laid); err != nil {
		return 0, unwritable(r.Name, err)
	}
	return LaidOut, nil
}

func (s *Service) readToFormat(name string) ([]byte, error) {
	if IsBuiltin(name) {
		return nil, diag.WrongFile.Usagef("%s is built in, and fmt lays out only files", name).
			Hintf("For a file of your own, write its whole name: %s.rules", name)
	}
	if !source.Rules.Fits(name) {
		return nil, diag.WrongFile.Usagef("%s is not a rule file", name).
			Hintf("Give the whole name of a file that ends in .rules.")
	}
	data, err := s.library().Read(name, source.Rules)
	if errors.Is(err, source.ErrMissing) {
		_, err = s.library().Open(nil, name, source.Rules) // it may know what the file was saved as
	}
	if err != nil {
		return nil, diag.Unreadable.Usagef("cannot read %s: %s", name, err)
	}
	return data, nil
}
