package main

import (
	"cmp"
	"context"
	"io"
	"net/url"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"rulesrun/internal/diag"
	"rulesrun/internal/folder"
	"rulesrun/internal/service"
	"rulesrun/internal/source"
	"rulesrun/internal/web"
)

// opening is how the workbench is to be opened.
type opening struct {
	port      int
	portGiven bool
	noBrowser bool
	share     bool
	venue     string
}

func (a *app) openCommand() *cobra.Command {
	var o opening
	command := &cobra.Command{
		Use:   "open [FOLDER|FILE]",
		Short: "Write, weigh and print house rules in your browser",
		Long: `Open the workbench in your browser, on the files of one folder. Without a name, that is this folder.

It needs no internet, and only this computer can reach it. Ctrl-C stops it.

With --share, players' phones on the same Wi-Fi can also join one saved game, each side by a link of its own.
That is the game you name, or else the one in the folder that was played last.`,
		Example: `  rulesrun open
  rulesrun open club.rules
  rulesrun open --share friday.game`,
		Args: needs(0, 1, "a folder or a file"),
		RunE: func(command *cobra.Command, args []string) error {
			o.portGiven = command.Flags().Changed("port")
			return a.openWorkbench(command.Context(), o, cmp.Or(append(args, ".")...))
		},
	}
	command.Flags().IntVar(&o.port, "port", 0, "listen on this `port`; 0 is any that is free")
	command.Flags().BoolVar(&o.noBrowser, "no-browser", false, "only print the address")
	command.Flags().BoolVar(&o.share, "share", false, "let phones join a saved game")
	command.Flags().StringVar(&o.venue, "listen", "", "listen for phones at this `address`, port, or address:port")
	return command
}

func (a *app) openWorkbench(ctx context.Context, o opening, name string) error {
	dir, first, err := placeToOpen(name)
	if err != nil {
		return err
	}
	venue, err := web.ParseVenue(o.venue)
	if err != nil {
		return err
	}
	files, err := folder.Open(dir)
	if err != nil {
		return diag.Unreadable.Usagef("cannot open %s: %s", dir, err)
	}
	defer files.Close()
	server, err := o.listen(files)
	if err != nil {
		return diag.BadRequest.Usagef("cannot listen on port %d: %s", o.port, err).
			Hintf("Leave out --port, to take any that is free.")
	}
	server.ShareAt(venue)
	var shared web.Sharing
	if o.share {
		if shared, err = share(ctx, server, files, first); err != nil {
			return err
		}
		first = shared.Game
	}
	address := server.Address()
	if first != "" {
		address += "#/open/" + url.PathEscape(first)
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	a.results.Line(address)
	a.note("The workbench is open on " + files.Path() + ". Keep this window open while you use it; Ctrl-C stops it.")
	if o.share {
		a.showLinks(shared)
	}
	if !o.noBrowser {
		browser.Stdout = io.Discard
		browser.Stderr = io.Discard
		a.note("If no browser opens, copy the first address above into one.")
		go browser.OpenURL(address) // some do not return until they are closed
	}
	return server.Serve(ctx)
}

func (o opening) listen(files *folder.Folder) (*web.Server, error) {
	if o.portGiven {
		return web.Listen(files, o.port)
	}
	return web.ListenAsUsual(files)
}

// placeToOpen returns the folder to work in, and what to show first, if anything.
func placeToOpen(name string) (dir, first string, err error) {
	info, err := os.Stat(name)
	switch {
	case err != nil && service.IsBuiltin(name):
		return ".", name, nil
	case err != nil:
		return "", "", diag.Unreadable.Usagef("cannot open %s: %s", name, source.Plain(err))
	case info.IsDir():
		return name, "", nil
	}
	if _, err := folder.KindOf(filepath.Base(name)); err != nil {
		return "", "", diag.WrongFile.Usagef("cannot open %s: %s", name, err)
	}
	return filepath.Dir(name), filepath.Base(name), nil
}
