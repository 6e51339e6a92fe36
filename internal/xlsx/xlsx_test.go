package xlsx

import (
	"archive/zip"
	"bytes"
	"os"
	"reflect"
	"strings"
	"testing"

	"rulesrun/internal/limit"
)

func zipped(t testing.TB, parts map[string]string) []byte {
	var out bytes.Buffer
	packer := zip.NewWriter(&out)
	for name, text := range parts {
		if err := pack(packer, name, []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	if err := packer.Close(); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// bookOf wraps a sheet's XML in a workbook that has a calculation chain, as Excel's do.
func bookOf(t testing.TB, sheet string) []byte {
	chain := `<Relationship Id="c" Type="` + linkSchema + `/calcChain" Target="calcChain.xml"/></Relationships>`
	return zipped(t, map[string]string{
		"[Content_Types].xml":        typesXML,
		"_rels/.rels":                topLinksXML,
		"xl/workbook.xml":            strings.NewReplacer("%s", "S", "</sheets>", "</sheets><calcPr/>").Replace(bookXML),
		"xl/_rels/workbook.xml.rels": strings.Replace(bookLinksXML, "</Relationships>", chain, 1),
		"xl/calcChain.xml":           "<calcChain/>",
		"xl/styles.xml":              stylesXML,
		"xl/worksheets/sheet1.xml":   sheet,
	})
}

func rows(xml string) string { return "<worksheet><sheetData>" + xml + "</sheetData></worksheet>" }

func transcript(data []byte) string {
	sheets, err := Read(data)
	if err != nil {
		return err.Error()
	}
	return Transcribe(sheets)
}

// Saved games hold transcripts, so this one must never change.
const libreOffice = `sheet	Notes
1	'Bring dice
sheet	Army
1	'Order of battle
3	'Name	'Brigade	'Men	'Move	'Chance
4	'Guards	'1st	=3060	=1.125	%7%
5	'Légion d’élite		=1530	=0.3	%12.5%
6	'1-2	'2nd	=40	=1/3	%100%
merged	A1:E1
merged	B4:B5
sheet	Slips
1	'Name	'Men
2	'Date	@2026-01-02
3	'Time	@3:02
4	'Percent	%50%
5	'Error	!#DIV/0!
6	@2026-01-02	=1
`

func TestSavedByLibreOffice(t *testing.T) {
	data, err := os.ReadFile("testdata/libreoffice.xlsx")
	if got := transcript(data); err != nil || got != libreOffice {
		t.Errorf("%v\n%s", err, got)
	}
}

func TestCells(t *testing.T) {
	for xml, want := range map[string]string{
		`<c><f>A2*2</f><v/></c><c t="str"><f>""</f><v></v></c><c t="b"><v>0</v></c>`:    "?=A2*2\t\t^FALSE",
		`<c r="B1" t="inlineStr"><is><t>a_x000D_&#10;b</t><rPh><t>c</t></rPh></is></c>`: "\t'a\\nb",
		`<c><v>0.30000000000000004</v></c><c s="2"><v>7.0000000000000007E-2</v></c>`:    "=0.3\t%7%",
	} {
		if got := transcript(bookOf(t, rows("<row>"+xml+"</row>"))); got != "sheet\tS\n1\t"+want+"\n" {
			t.Errorf("%s gave %q", xml, got)
		}
	}
}

func TestFormats(t *testing.T) {
	for code, want := range map[string]format{
		"General": asNumber, `0" men"`: asNumber, `0\%`: asNumber, "[Red]0.00E+00": asNumber, "[$kr-406] 0": asNumber,
		"d-mmm": asDate, "[h]": asDate, "0.0%": asPercent, "# ?/?": asFraction,
	} {
		if got := formatOf(code); got != want {
			t.Errorf("%s is format %d, not %d", code, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	const old = "\xd0\xcf\x11\xe0"
	whole := bookOf(t, rows(""))
	for want, data := range map[string][]byte{
		"empty":           nil,
		"end in .csv":     []byte("name,men\n"),
		"web page":        []byte("<html>"),
		"(.xls)":          []byte(old),
		"password":        []byte(old + strings.Join(strings.Split("EncryptedPackage", ""), "\x00")),
		"(.ods)":          zipped(t, map[string]string{"content.xml": ""}),
		"Numbers":         zipped(t, map[string]string{"Index/Document.iwa": ""}),
		"cut short":       whole[:len(whole)/2],
		"damaged":         bookOf(t, "<worksheet><sheetData><row>"),
		"unpacks to more": bookOf(t, strings.Repeat(" ", limit.Unpacked)),
		"million cells":   bookOf(t, rows(strings.Repeat(`<row><c r="XFD1"><v>1</v></c></row>`, 200))),
	} {
		if got := transcript(data); !strings.Contains(got, want) {
			t.Errorf("wanted %q, got %.200q", want, got)
		}
	}
}

func TestChangeLeavesNoBrokenFormula(t *testing.T) {
	before := bookOf(t, `<x:worksheet><x:sheetData>`+
		`<x:row r="2" spans="1:1"><x:c r="A2"><x:f t="shared" si="0">B2</x:f><x:v>1</x:v></x:c></x:row>`+
		`<x:row r="3"><x:c r="A3"><x:f t="shared" si="0"/><x:v>2</x:v></x:c></x:row><x:row r="4"/>`+
		`</x:sheetData></x:worksheet>`)
	after, err := Change(before, "S", map[Ref]Cell{
		{1, 0}: {Text, "=1+1"}, {2, 0}: {Number, "5"}, {4, 1}: {Percent, "5%"}, {9, 0}: {Text, "_x0041_<\x01"},
	})
	if got := transcript(after); err != nil || got != "sheet\tS\n1\t'=1+1\n2\t=5\n3\t=2\n4\t\t'5%\n9\t'_x0041_<\x01\n" {
		t.Fatalf("%v %q", err, got)
	}
	b, _ := openBook(after)
	sheet, _ := b.part(b.tabs[0].part)
	main, _ := b.part(b.main)
	if bytes.Contains(sheet, []byte("<x:f")) || linked(b.links, "calcChain") != "" || b.files["xl/calcchain.xml"] != nil ||
		!bytes.Contains(main, []byte(`<calcPr fullCalcOnLoad="1"/>`)) {
		t.Errorf("%s\n%s\n%v", sheet, main, b.links)
	}
}

func FuzzSheet(f *testing.F) {
	f.Add(`<worksheet><dimension/><sheetData><row r="2"><c r="B2" s="2"><f si="0">A1</f><v>1</v></c><c t="inlineStr">` +
		`<is><t>a</t></is></c></row></sheetData><mergeCells><mergeCell ref="A1:B2"/></mergeCells></worksheet>`)
	f.Fuzz(func(t *testing.T, xml string) {
		data := bookOf(t, xml)
		sheets, err := Read(data)
		if err != nil {
			return
		}
		if again, err := FromTranscript(Transcribe(sheets)); err != nil || !reflect.DeepEqual(again, sheets) {
			t.Errorf("%v came back as %v, %v", sheets, again, err)
		}
		_, _ = Change(data, "S", map[Ref]Cell{{2, 1}: {Text, "x"}})
	})
}
