// Package docs holds the manual, so that the workbench can show it without the internet.
package docs

import "embed"

// Files are the manual's pages and pictures.
//
//go:embed *
var Files embed.FS
