// Build bundles the workbench's page into internal/web/bundle, which is committed so that Go alone builds the program.
//
// Run `npm ci` in web/ first, and then: go -C web run ./build
package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

const bundle = "../internal/web/bundle"

func main() {
	result := api.Build(api.BuildOptions{
		EntryPoints:       []string{"src/workbench.tsx", "src/phone.tsx"},
		Outdir:            bundle,
		Bundle:            true,
		Write:             true,
		Format:            api.FormatESModule,
		Target:            api.ES2022,
		MinifyWhitespace:  true,
		MinifyIdentifiers: true,
		MinifySyntax:      true,
		LineLimit:         200,
		PreserveSymlinks:  true,
		Metafile:          true,
		LogLevel:          api.LogLevelWarning,
	})
	if len(result.Errors)+len(result.Warnings) > 0 {
		os.Exit(1)
	}
	if err := writeLicences(result.Metafile); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

var libraryPattern = regexp.MustCompile(`^node_modules/(@[^/]+/)?[^/]+`)

// writeLicences gathers those of the libraries in the bundle, which ask to go wherever it does.
func writeLicences(metafile string) error {
	var built struct{ Inputs map[string]json.RawMessage }
	if err := json.Unmarshal([]byte(metafile), &built); err != nil {
		return err
	}
	libraries := map[string]bool{}
	for input := range built.Inputs {
		if folder := libraryPattern.FindString(input); folder != "" {
			libraries[folder] = true
		}
	}
	var all []byte
	for _, folder := range slices.Sorted(maps.Keys(libraries)) {
		text, err := os.ReadFile(filepath.Join(folder, "LICENSE"))
		if err != nil {
			return err
		}
		all = fmt.Appendf(all, "==== %s: LICENSE ====\n\n%s\n", strings.TrimPrefix(folder, "node_modules/"), text)
	}
	return os.WriteFile(filepath.Join(bundle, "LICENSES"), all, 0o666)
}
