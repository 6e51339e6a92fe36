package main

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/render"
	"rulesrun/internal/render/document"
	"rulesrun/internal/render/terminal"
	"rulesrun/internal/service"
)

// The formats.
const (
	textFormat     = "text"
	jsonFormat     = "json"
	csvFormat      = "csv"
	markdownFormat = "markdown"
	htmlFormat     = "html"
)

// formatsAnnotation is where the --format flag keeps its values, for completion.
const formatsAnnotation = "formats"

var endings = map[string]string{
	".txt": textFormat, ".json": jsonFormat, ".csv": csvFormat,
	".md": markdownFormat, ".markdown": markdownFormat, ".html": htmlFormat, ".htm": htmlFormat,
}

// An output is the flags that say where results go, and in what form.
type output struct {
	format, file string
	formats      []string
}

// addFlags offers some formats besides text, and checks the choice before the command runs.
func (o *output) addFlags(command *cobra.Command, formats ...string) {
	o.formats = append([]string{textFormat}, formats...)
	command.Flags().StringVar(&o.format, "format", "", "write the results in a `FORMAT`: "+names.Join(o.formats, "or"))
	command.Flags().Lookup("format").Annotations = map[string][]string{formatsAnnotation: o.formats}
	command.Flags().StringVarP(&o.file, "output", "o", "", "write the results to `FILE`, whose ending picks the format")
	command.PreRunE = func(command *cobra.Command, _ []string) error { return o.settle(command.Name()) }
}

// settle decides on the format: the one that is named, or else the one that the file's ending stands for.
func (o *output) settle(command string) error {
	if o.file != "" {
		if err := service.CheckOutputName(o.file); err != nil {
			return err
		}
	}
	ending := strings.ToLower(filepath.Ext(o.file))
	o.format = strings.ToLower(o.format)
	switch {
	case o.format == "md":
		o.format = markdownFormat
	case o.format != "":
	case endings[ending] != "":
		o.format = endings[ending]
	case ending == ".pdf" && slices.Contains(o.formats, htmlFormat):
		return diag.BadRequest.Usagef("%s cannot write a PDF", command).
			Hintf("Give the name an .html ending, open the page in a browser, and print it to a PDF from there.")
	case ending == "":
		o.format = textFormat
	default:
		return diag.BadRequest.Usagef("the ending of %s does not say which format to write", o.file).
			Hintf("Add --format with %s.", names.Join(o.formats, "or"))
	}
	if !slices.Contains(o.formats, o.format) {
		return diag.BadRequest.Usagef("%s cannot write %s", command, o.format).
			Hintf("It can write %s.", names.Join(o.formats, "or"))
	}
	return nil
}

// A detail is the flags that say how much of the working to show.
type detail struct{ quiet, verbose bool }

func (d *detail) addFlags(command *cobra.Command) {
	command.Flags().BoolVarP(&d.quiet, "quiet", "q", false, "show the results without the working")
	command.Flags().BoolVar(&d.verbose, "verbose", false, "show every step of the working")
}

func (d detail) check() error {
	if d.quiet && d.verbose {
		return clash("--quiet", "--verbose")
	}
	return nil
}

// working returns a writer of events for a screen.
func (d detail) working(s terminal.Screen) *terminal.Working {
	return &terminal.Working{Screen: s, MarkSecrets: true, Short: !d.quiet && !d.verbose}
}

// checkOutput returns the error that write would give for a file that has been read.
func (a *app) checkOutput(o *output) error {
	if o.file == "" {
		return nil
	}
	return a.service.CheckOutput(o.file)
}

// write draws the results to standard output, or to the file once they are complete.
func (a *app) write(o *output, draw func(terminal.Screen) error) error {
	if o.file == "" {
		return draw(a.results)
	}
	var page bytes.Buffer
	if err := draw(terminal.Screen{Out: &page}); err != nil {
		return err
	}
	data := page.Bytes()
	if o.format == csvFormat {
		data = document.ForSpreadsheet(data)
	}
	if err := a.service.WriteOutput(o.file, data); err != nil {
		return err
	}
	a.messages.Say("Wrote %s.", o.file)
	return nil
}

func drawAnswers(s terminal.Screen, format string, r render.Printable) error {
	if format != textFormat {
		return document.Report(s.Out, format, r)
	}
	s.Report(r)
	return nil
}
