package document

import (
	"embed"
	"html/template"
	"io"
	"strconv"
	"sync"

	"rulesrun/internal/render"
)

//go:embed pages
var pageFiles embed.FS

var pages = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"percent": func(share float64) string { return strconv.FormatFloat(100*share, 'f', 2, 64) + "%" },
		"clean":   render.CleanLines,
		"times":   func(a, b int) int { return a * b },
	}).ParseFS(pageFiles, "pages/*"))
})

// page writes one self-contained HTML page.
func page[T any](out io.Writer, name string, data T) error {
	return pages().ExecuteTemplate(out, name, data)
}
