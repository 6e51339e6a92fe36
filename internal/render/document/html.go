package document

import (
	"embed"
	"fmt"
	"html/template"
	"io"
	"math"
	"strconv"
	"strings"
	"sync"

	"rulesrun/internal/pattern"
	"rulesrun/internal/render"
)

//go:embed pages
var pageFiles embed.FS

var pages = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"percent": func(share float64) string { return strconv.FormatFloat(100*share, 'f', 2, 64) + "%" },
		"boxed":   boxed,
		"shade":   shade,
		"times":   func(a, b int) int { return a * b },
	}).ParseFS(pageFiles, "pages/*"))
})

// shade returns the colour of a cell of a grid: that of the first series, or of the second for a fall.
// At its deepest it is half clear, so that the figure can still be read.
func shade(heat float64) string {
	colour := "#27598c"
	if heat < 0 {
		colour = "#e08a2e"
	}
	return fmt.Sprintf("%s%02x", colour, int(128*math.Abs(heat)))
}

// boxGroup matches a group of the squares that tick_boxes gives.
var boxGroup = pattern.New(`[□■]{1,5}`)

var boxTags = strings.NewReplacer("□", "<i>□</i>", "■", `<i class="gone">■</i>`)

// boxed escapes a text, and marks up its tick boxes, since a font's squares are too small for a pencil.
func boxed(text string) template.HTML {
	return template.HTML(boxGroup().ReplaceAllStringFunc(template.HTMLEscapeString(text), func(group string) string {
		return `<span class="boxes">` + boxTags.Replace(group) + "</span>"
	}))
}

// page writes one self-contained HTML page. It is cleaned as a whole, so that no template can forget a value.
func page[T any](out io.Writer, name string, data T) error {
	var filled strings.Builder
	if err := pages().ExecuteTemplate(&filled, name, data); err != nil {
		return err
	}
	_, err := io.WriteString(out, render.CleanLines(filled.String()))
	return err
}
