package main

import (
	"github.com/inconshreveable/mousetrap"
	"github.com/spf13/cobra"
	"golang.org/x/sys/windows"
)

// startedByExplorer also stops cobra from turning such a user away.
func startedByExplorer() bool {
	cobra.MousetrapHelpText = ""
	return mousetrap.StartedByExplorer()
}

// documentsFolder asks Windows, since the folder may have another name, or have been moved into OneDrive.
func documentsFolder() (string, error) {
	return windows.KnownFolderPath(windows.FOLDERID_Documents, windows.KF_FLAG_CREATE)
}
