// Command api prints the exported Go API of the module in the current folder, as one Go package without bodies.
//
// apidiff compares the types of other packages by name alone, so by itself it would miss a change behind an alias
// such as lang.Diagnostic. In the outline, every type that a caller can reach is in one package, where apidiff
// compares it in full. The tests here hold today's outline to that of each release. To add a release:
//
//	go run ./scripts/internal/api > scripts/internal/api/testdata/VERSION.api
package main

import (
	"log"
	"os"
)

func main() {
	text, err := outline(".")
	if err == nil {
		_, err = os.Stdout.Write(text)
	}
	if err != nil {
		log.Fatal(err)
	}
}
