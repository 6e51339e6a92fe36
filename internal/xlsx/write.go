package xlsx

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	schemas      = "http://schemas.openxmlformats.org/"
	mainSchema   = schemas + "spreadsheetml/2006/main"
	linkSchema   = schemas + "officeDocument/2006/relationships"
	contentTypes = "application/vnd.openxmlformats-officedocument.spreadsheetml."

	typesXML = `<Types xmlns="` + schemas + `package/2006/content-types">` +
		`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
		`<Default Extension="xml" ContentType="application/xml"/>` +
		`<Override PartName="/xl/workbook.xml" ContentType="` + contentTypes + `sheet.main+xml"/>` +
		`<Override PartName="/xl/styles.xml" ContentType="` + contentTypes + `styles+xml"/>` +
		`<Override PartName="/xl/worksheets/sheet1.xml" ContentType="` + contentTypes + `worksheet+xml"/></Types>`
	linksXML    = `<Relationships xmlns="` + schemas + `package/2006/relationships">`
	topLinksXML = linksXML +
		`<Relationship Id="rId1" Type="` + linkSchema + `/officeDocument" Target="xl/workbook.xml"/></Relationships>`
	bookLinksXML = linksXML +
		`<Relationship Id="rId1" Type="` + linkSchema + `/worksheet" Target="worksheets/sheet1.xml"/>` +
		`<Relationship Id="rId2" Type="` + linkSchema + `/styles" Target="styles.xml"/></Relationships>`
	bookXML = `<workbook xmlns="` + mainSchema + `" xmlns:r="` + linkSchema + `">` +
		`<sheets><sheet name="%s" sheetId="1" r:id="rId1"/></sheets></workbook>`
	stylesXML = `<styleSheet xmlns="` + mainSchema + `">` +
		`<fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>` +
		`<fills count="2"><fill><patternFill patternType="none"/></fill>` +
		`<fill><patternFill patternType="gray125"/></fill></fills>` +
		`<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>` +
		`<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>` +
		`<cellXfs count="4"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>` +
		`<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>` +
		`<xf numFmtId="9" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>` +
		`<xf numFmtId="10" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/></cellXfs></styleSheet>`
)

// styleFor returns a place in stylesXML. Text is formatted as such, so that it is still text after an edit.
func styleFor(cell Cell) int {
	switch {
	case cell.Kind == Text:
		return 1
	case cell.Kind == Percent && strings.Contains(cell.Text, "."):
		return 3
	case cell.Kind == Percent:
		return 2
	}
	return 0
}

// New returns a workbook of one sheet.
func New(name string, rows []Row) ([]byte, error) {
	sheet, err := sheetXML(rows)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	packer := zip.NewWriter(&out)
	for _, part := range [][2]string{
		{"[Content_Types].xml", typesXML},
		{"_rels/.rels", topLinksXML},
		{"xl/workbook.xml", fmt.Sprintf(bookXML, textXML(name))},
		{"xl/_rels/workbook.xml.rels", bookLinksXML},
		{"xl/styles.xml", stylesXML},
		{"xl/worksheets/sheet1.xml", sheet},
	} {
		if err := pack(packer, part[0], []byte(xml.Header+part[1])); err != nil {
			return nil, err
		}
	}
	err = packer.Close()
	return out.Bytes(), err
}

// pack dates every part alike, so that the same cells give the same bytes.
func pack(packer *zip.Writer, name string, data []byte) error {
	modified := time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC)
	part, err := packer.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified})
	if err == nil {
		_, err = part.Write(data)
	}
	return err
}

func sheetXML(rows []Row) (string, error) {
	const narrowest, widest = 8, 40
	var body, columns strings.Builder
	var widths []int
	for _, row := range rows {
		fmt.Fprintf(&body, `<row r="%d">`, row.Number)
		for i, cell := range row.Cells {
			if err := fits(Ref{row.Number, i}, cell); err != nil {
				return "", err
			}
			if i == len(widths) {
				widths = append(widths, narrowest)
			}
			if cell.Text != "" {
				widths[i] = max(widths[i], min(utf8.RuneCountInString(cell.Text), widest))
				body.WriteString(cellXML("", Ref{row.Number, i}, styleFor(cell), cell))
			}
		}
		body.WriteString("</row>")
	}
	for i, width := range widths {
		fmt.Fprintf(&columns, `<col min="%d" max="%[1]d" width="%d" customWidth="1"/>`, i+1, width+2)
	}
	head := `<worksheet xmlns="` + mainSchema + `">`
	if len(widths) > 0 {
		head += "<cols>" + columns.String() + "</cols>"
	}
	return head + "<sheetData>" + body.String() + "</sheetData></worksheet>", nil
}

// fits refuses what Excel would cut off.
func fits(at Ref, cell Cell) error {
	const mostLetters = 1<<15 - 1
	if !at.valid() || len(cell.Text) > mostLetters && len(utf16.Encode([]rune(cell.Text))) > mostLetters {
		return fmt.Errorf("cell %s is more than a workbook can hold: write a .csv", at)
	}
	return nil
}

// cellXML never writes a formula, and writes as text whatever a spreadsheet's number would not hold exactly.
func cellXML(prefix string, at Ref, style int, cell Cell) string {
	digits := strings.TrimSuffix(cell.Text, "%")
	n, err := strconv.ParseFloat(digits, 64)
	exact := err == nil && decimal(n) == digits
	kind, inside := "n", ""
	value := func(text string) string { return fmt.Sprintf("<%sv>%s</%[1]sv>", prefix, text) }
	switch {
	case cell.Text == "":
	case cell.Kind == Number && exact:
		inside = value(digits)
	case cell.Kind == Percent && exact:
		inside = value(decimal(n / 100))
	case cell == Cell{Truth, "TRUE"}:
		kind, inside = "b", value("1")
	case cell == Cell{Truth, "FALSE"}:
		kind, inside = "b", value("0")
	default:
		kind = "inlineStr"
		inside = fmt.Sprintf(`<%sis><%[1]st xml:space="preserve">%s</%[1]st></%[1]sis>`, prefix, textXML(cell.Text))
	}
	return fmt.Sprintf(`<%sc r="%s" s="%d" t="%s">%s</%[1]sc>`, prefix, at, style, kind, inside)
}

// textXML undoes plainText, and escapes the result.
func textXML(text string) string {
	var spelling, out bytes.Buffer
	for i, letter := range text {
		// Any _x is guarded, since what follows it may itself come to be spelt with a closing underscore.
		if strings.HasPrefix(text[i:], "_x") || letter < ' ' && letter != '\n' && letter != '\t' ||
			letter == '\ufffe' || letter == '\uffff' {
			fmt.Fprintf(&spelling, "_x%04X_", letter)
		} else {
			spelling.WriteRune(letter)
		}
	}
	_ = xml.EscapeText(&out, spelling.Bytes()) // a buffer takes all that it is given
	return out.String()
}
