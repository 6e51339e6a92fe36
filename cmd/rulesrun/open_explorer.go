package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"rulesrun/internal/source"
)

// homeFolder is where, under Documents, a double click keeps the club's files.
const homeFolder = "Rulesrun"

// fromExplorer runs the program for someone who has double-clicked it, or dropped a file on it.
// Windows closes its window as soon as it ends, so after a failure it waits to be read.
func (a *app) fromExplorer(ctx context.Context, args []string, documents func() (string, error)) int {
	status := exitFault
	if args, err := explorerArgs(args, documents); err != nil {
		fmt.Fprintf(a.err, "Rulesrun cannot make its folder under Documents: %s.\n", source.Plain(err))
		fmt.Fprintln(a.err, "Drag a folder of your own onto the program, to work in that.")
	} else {
		status = a.main(ctx, args)
	}
	if status != exitDone {
		fmt.Fprint(a.err, "\nPress Enter to close this window.")
		_, _ = bufio.NewReader(a.in).ReadString('\n') // the end of the input will do as well
	}
	return status
}

// explorerArgs returns the command that is meant. Explorer gives a dropped file's full path,
// so anything else is a command that someone has put in a shortcut.
func explorerArgs(args []string, documents func() (string, error)) ([]string, error) {
	switch {
	case len(args) > 0 && filepath.IsAbs(args[0]):
		return []string{"open", args[0]}, nil // any others that were dropped with it are in the same folder
	case len(args) > 0:
		return args, nil
	}
	dir, err := documents()
	if err != nil {
		return nil, err
	}
	dir = filepath.Join(dir, homeFolder)
	return []string{"open", dir}, os.MkdirAll(dir, 0o777)
}
