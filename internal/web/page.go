package web

import (
	"crypto/rand"
	"embed"
	"fmt"
	"net/http"
)

// bundle is built from web/ by `go -C web run ./build`.
//
//go:embed bundle
var bundle embed.FS

// page holds nothing of the user's. The nonce is for the styles that the editor adds.
const page = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="style-nonce" content="%[2]s">
<title>Rulesrun</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/bundle/%[3]s.css?token=%[1]s">
<script type="module" src="/bundle/%[3]s.js?token=%[1]s"></script>
</head>
<body><noscript>Rulesrun needs JavaScript, which this browser has turned off.</noscript></body>
</html>
`

const pagePolicy = "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-%s'; img-src 'self' data:; " +
	"connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

func (s *Server) servePage(w http.ResponseWriter, _ *http.Request) {
	writePage(w, "workbench", s.token)
}

// writePage writes the page that loads one of the bundles.
func writePage(w http.ResponseWriter, name, token string) {
	nonce := rand.Text()
	w.Header().Set("Content-Security-Policy", fmt.Sprintf(pagePolicy, nonce))
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	fmt.Fprintf(w, page, token, nonce, name)
}
