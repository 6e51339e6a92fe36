package web

import (
	"net/http"
	"path"

	"rulesrun/docs"
	"rulesrun/internal/manual"
)

// manualPage lists the manual's pages. The one that is named, or with no name the first, has its body.
func manualPage(_ *call, r fileRequest) ([]manual.Page, error) {
	var pages []manual.Page
	for i, page := range manual.Pages() {
		if wanted := page.Name == r.Name || r.Name == "" && i == 0; !wanted {
			page.Body = nil
		}
		pages = append(pages, page)
	}
	return pages, nil
}

type searchRequest struct {
	Words string `json:"words"`
}

func searchManual(_ *call, r searchRequest) ([]manual.Hit, error) { return manual.Search(r.Words), nil }

// servePicture gives one of the manual's pictures.
func servePicture(w http.ResponseWriter, r *http.Request) {
	switch file := r.URL.Query().Get("file"); path.Ext(file) {
	case ".png", ".jpg", ".webp", ".svg":
		http.ServeFileFS(w, r, docs.Files, file)
	default:
		http.NotFound(w, r)
	}
}
