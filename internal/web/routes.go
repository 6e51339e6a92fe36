package web

import (
	"maps"
	"net/http"
)

// calls lists what the page may ask, each as POST /api/NAME.
func (s *Server) calls() map[string]http.Handler {
	calls := map[string]http.Handler{
		// Files, in files.go.
		"files/read":     quick(s, readFile),
		"files/save":     quick(s, saveFile),
		"files/versions": quick(s, fileVersions),

		// The home page.
		"home/builtin": quick(s, listBuiltin),
		"home/own":     long(s, listOwn),
		"home/summary": quick(s, summarise),
		"home/start":   quick(s, startRules),
		"home/paste":   long(s, readPaste),

		// The sheet, in sheet.go.
		"sheet/show": quick(s, showSheet),
		"sheet/edit": quick(s, editSheet),
		"sheet/odds": long(s, weighSheet),

		// The editor.
		"editor/analyse":    quick(s, analysing(analyseText)),
		"editor/examples":   long(s, analysing(runExamples)),
		"editor/complete":   quick(s, analysing(completeWord)),
		"editor/explain":    quick(s, analysing(explainName)),
		"editor/definition": quick(s, analysing(findDefinition)),
		"editor/uses":       quick(s, analysing(findUses)),
		"editor/renamable":  quick(s, analysing(findRenamable)),
		"editor/rename":     quick(s, analysing(renameName)),
		"editor/copy":       quick(s, analysing(copyToVariant)),
		"editor/pasted":     quick(s, analysing(mendPaste)),
		"editor/tidy":       quick(s, tidyText),

		// Try it.
		"odds/weigh": long(s, weigh),
		"try/menu":   quick(s, tryMenu),
		"try/run":    long(s, tryRule),

		// Best play, in solve.go.
		"solve/choosers": quick(s, listChoosers),
		"solve/solve":    long(s, solve),

		// Playtest.
		"playtest/run": long(s, playtest),

		// Armies.
		"armies/show":      quick(s, showArmies),
		"armies/scenarios": quick(s, listScenarios),
		"armies/edit":      quick(s, editArmies),
		"armies/copy":      quick(s, copyScenario),
		"armies/match":     quick(s, matchSheet),
		"armies/save":      quick(s, saveWorkbook),
		"armies/bring":     quick(s, bringSpreadsheet),

		// Sharing a game with phones, in share.go.
		"share/show":     quick(s, showShare),
		"share/start":    quick(s, startShare),
		"share/stop":     quick(s, stopShare),
		"share/withdraw": quick(s, withdrawLink),
		"share/renew":    quick(s, renewLink),

		// Starting a game, and the umpire's tools, in umpire.go.
		"umpire/makings":     quick(s, listMakings),
		"umpire/start":       quick(s, startGame),
		"umpire/cover":       quick(s, showCover),
		"umpire/position":    quick(s, showPosition),
		"umpire/correct":     quick(s, correctValue),
		"umpire/differences": long(s, previewReload),
		"umpire/reload":      quick(s, reloadRules),
		"umpire/export":      long(s, exportSurvivors),

		// Printing, and the manual.
		"print/list":    long(s, listPapers),
		"manual/page":   quick(s, manualPage),
		"manual/search": quick(s, searchManual),
	}
	maps.Copy(calls, s.gameCalls(anySeat))
	return calls
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", s.servePage)
	mux.Handle("GET /bundle/", http.FileServerFS(bundle))
	mux.HandleFunc("GET /print", s.servePaper)
	mux.HandleFunc("GET /picture", servePicture)
	for name, handler := range s.calls() {
		mux.Handle("POST /api/"+name, handler)
	}
	return mux
}
