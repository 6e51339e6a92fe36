// Build bundles the workbench's page into internal/web/bundle, which is committed so that Go alone builds the program.
//
// Run `npm ci` in web/ first, and then: go -C web run ./build
package main

import (
	"os"

	"github.com/evanw/esbuild/pkg/api"
)

func main() {
	result := api.Build(api.BuildOptions{
		EntryPoints:       []string{"src/workbench.tsx"},
		Outdir:            "../internal/web/bundle",
		Bundle:            true,
		Write:             true,
		Format:            api.FormatESModule,
		Target:            api.ES2022,
		MinifyWhitespace:  true,
		MinifyIdentifiers: true,
		MinifySyntax:      true,
		LineLimit:         200,
		PreserveSymlinks:  true,
		LogLevel:          api.LogLevelWarning,
	})
	if len(result.Errors)+len(result.Warnings) > 0 {
		os.Exit(1)
	}
}
