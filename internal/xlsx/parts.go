package xlsx

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"rulesrun/internal/limit"
)

// SaveAs is the cure for a spreadsheet in any other form.
const SaveAs = "open it, choose Save As (or Export), and save it as an Excel workbook (.xlsx) or as CSV"

var errDamaged = errors.New("it is damaged, or was cut short: " + SaveAs)

// A book is a workbook's zip file, with the small parts that say where its cells are and what they mean.
type book struct {
	zip      *zip.Reader
	files    map[string]*zip.File // by name, in lower case
	unpacked uint64

	main     string // the name of the part that lists the sheets
	links    []link // from that part
	tabs     []tab
	from1904 bool     // dates count from then, and not from 1900
	formats  []format // for each style
}

type link struct{ id, kind, part string }

type tab struct {
	name, part string
	hidden     bool
}

// IsPacked reports whether some bytes start as a spreadsheet's or a word processor's own file does.
func IsPacked(data []byte) bool { return isZip(data) || isOldOffice(data) }

func isZip(data []byte) bool { return bytes.HasPrefix(data, []byte("PK\x03\x04")) }

func isOldOffice(data []byte) bool { return bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) }

func openBook(data []byte) (*book, error) {
	if !isZip(data) {
		return nil, notZip(data)
	}
	packed, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, errDamaged
	}
	b := &book{zip: packed, files: map[string]*zip.File{}}
	for _, file := range packed.File {
		b.files[partName(file.Name)] = file
	}
	if err := b.otherProgram(); err != nil {
		return nil, err
	}
	top, err := b.linksFrom("")
	if err != nil {
		return nil, err
	}
	b.main = linked(top, "officeDocument")
	if b.links, err = b.linksFrom(b.main); err != nil {
		return nil, err
	}
	if err := b.readTabs(); err != nil {
		return nil, err
	}
	return b, b.readFormats()
}

func partName(name string) string {
	return strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "/"))
}

// notZip says what a file is that has only the name of a workbook.
func notZip(data []byte) error {
	start := bytes.TrimLeft(data, "\ufeff \r\n\t")
	switch {
	case len(data) == 0:
		return errors.New("it is empty: save it again")
	case isOldOffice(data) && bytes.Contains(data, []byte("E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00")):
		return errors.New("it has a password: open it, and save a copy with none")
	case isOldOffice(data):
		return errors.New("it is an older Office file (.xls) under another name: " + SaveAs)
	case bytes.HasPrefix(start, []byte("<")):
		return errors.New("it is a web page or XML under a workbook's name: " + SaveAs)
	case bytes.HasPrefix(start, []byte("%PDF-")):
		return errors.New("it is a PDF: use the spreadsheet that it was made from")
	}
	return errors.New("it is not a workbook: if it is CSV, change its name to end in .csv")
}

// otherProgram knows the zip files that are not workbooks by a part that each has.
func (b *book) otherProgram() error {
	switch {
	case b.files["content.xml"] != nil:
		return errors.New("it is a LibreOffice file (.ods) under another name: " + SaveAs)
	case b.files["index/document.iwa"] != nil:
		return errors.New("it is a Numbers file under another name: " + SaveAs)
	case b.files["xl/workbook.bin"] != nil:
		return errors.New("it is a binary workbook (.xlsb) under another name: " + SaveAs)
	case b.files["word/document.xml"] != nil:
		return errors.New("it is a Word document: copy its table into a spreadsheet")
	}
	return nil
}

// part unpacks one part. The zip reader gives no more than the size that the file declares, so that is what counts.
func (b *book) part(name string) ([]byte, error) {
	file := b.files[name]
	if file == nil {
		return nil, errDamaged
	}
	if file.UncompressedSize64 > limit.Unpacked-b.unpacked {
		return nil, errUnpacked()
	}
	b.unpacked += file.UncompressedSize64
	in, err := file.Open()
	if err != nil {
		return nil, errDamaged
	}
	defer in.Close()
	data := bytes.NewBuffer(make([]byte, 0, file.UncompressedSize64+bytes.MinRead))
	if _, err := data.ReadFrom(in); err != nil { // reading to the end tests the checksum
		return nil, errDamaged
	}
	return data.Bytes(), nil
}

func errUnpacked() error {
	return fmt.Errorf("it unpacks to more than the limit of %d MB for a workbook: %s", limit.Unpacked>>20, copyOut)
}

// A tag opens or closes an element.
type tag struct {
	name, prefix string
	closes       bool
	attrs        []xml.Attr
	text         []byte // what stands between the last tag and this one, until the next
	extent
}

// An extent is a stretch of a part, in bytes.
type extent struct{ start, end int }

func (t *tag) opens(name string) bool { return !t.closes && t.name == name }

func (t *tag) ends(name string) bool { return t.closes && t.name == name }

func (t *tag) attr(name string) string {
	for _, a := range t.attrs {
		if a.Name.Local == name && a.Name.Space != "xmlns" {
			return a.Value
		}
	}
	return ""
}

// walk visits each tag of some XML. An element that closes itself has a closing tag of no length.
func walk(data []byte, visit func(*tag) error) error {
	in := xml.NewDecoder(bytes.NewReader(data))
	var t tag
	for depth := 0; depth <= limit.Nesting; {
		t.start = int(in.InputOffset())
		token, err := in.RawToken()
		if err == io.EOF && depth == 0 {
			return nil
		} else if err != nil {
			break
		}
		t.end = int(in.InputOffset())
		switch token := token.(type) {
		case xml.StartElement:
			t.name, t.prefix, t.attrs, t.closes = token.Name.Local, token.Name.Space, token.Attr, false
			depth++
		case xml.EndElement:
			t.name, t.prefix, t.attrs, t.closes = token.Name.Local, token.Name.Space, nil, true
			depth--
		case xml.CharData:
			t.text = append(t.text, token...)
			continue
		default:
			continue
		}
		if err := visit(&t); err != nil {
			return err
		}
		t.text = t.text[:0]
	}
	return errDamaged
}

func (b *book) walk(part string, visit func(*tag) error) error {
	data, err := b.part(part)
	if err != nil {
		return err
	}
	return walk(data, visit)
}

// linksPart names the part that lists what another leads to.
func linksPart(from string) string {
	folder, file := path.Split(from)
	return folder + "_rels/" + file + ".rels"
}

func (b *book) linksFrom(from string) (links []link, err error) {
	err = b.walk(linksPart(from), func(t *tag) error {
		if t.opens("Relationship") {
			target := t.attr("Target")
			if !strings.HasPrefix(target, "/") {
				target = path.Join(path.Dir(from), target)
			}
			links = append(links, link{t.attr("Id"), path.Base(t.attr("Type")), partName(target)})
		}
		return nil
	})
	return links, err
}

// linked returns the name of the part of some kind, or "".
func linked(links []link, kind string) string {
	for _, l := range links {
		if l.kind == kind {
			return l.part
		}
	}
	return ""
}

func (b *book) readTabs() error {
	worksheets := map[string]string{} // a tab may also be a chart
	for _, l := range b.links {
		if l.kind == "worksheet" {
			worksheets[l.id] = l.part
		}
	}
	return b.walk(b.main, func(t *tag) error {
		switch part := worksheets[t.attr("id")]; {
		case t.opens("workbookPr") && t.attr("date1904") != "":
			b.from1904 = t.attr("date1904") == "1" || t.attr("date1904") == "true"
		case t.opens("sheet") && part != "":
			hidden := t.attr("state") != "" && t.attr("state") != "visible"
			b.tabs = append(b.tabs, tab{plainText(t.attr("name")), part, hidden})
			delete(worksheets, t.attr("id"))
		}
		return nil
	})
}
