package document

import (
	"embed"
	"html/template"
	"io"
	"strconv"
	"strings"
	"sync"

	"rulesrun/internal/render"
)

//go:embed pages
var pageFiles embed.FS

var pages = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"percent": func(share float64) string { return strconv.FormatFloat(100*share, 'f', 2, 64) + "%" },
		"times":   func(a, b int) int { return a * b },
	}).ParseFS(pageFiles, "pages/*"))
})

// page writes one self-contained HTML page. It is cleaned as a whole, so that no template can forget a value.
func page[T any](out io.Writer, name string, data T) error {
	var filled strings.Builder
	if err := pages().ExecuteTemplate(&filled, name, data); err != nil {
		return err
	}
	_, err := io.WriteString(out, render.CleanLines(filled.String()))
	return err
}
