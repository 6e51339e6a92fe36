package main

import (
	"cmp"
	"context"
	"net/netip"
	"strings"
	"time"

	"rulesrun/internal/diag"
	"rulesrun/internal/folder"
	"rulesrun/internal/source"
	"rulesrun/internal/web"
)

// share lets phones join a saved game, or with "" the one that was played last.
func share(ctx context.Context, server *web.Server, files *folder.Folder, game string) (web.Sharing, error) {
	const how = "Leave out --share, start a game in the workbench, and share it from there."
	if game == "" {
		game = lastPlayed(files)
	}
	switch {
	case game == "":
		return web.Sharing{}, diag.BadRequest.Usagef("there is no saved game in %s to share", files.Path()).Hintf(how)
	case !source.Game.Fits(game):
		return web.Sharing{}, diag.WrongFile.Usagef("only a saved game can be shared, and %s is not one", game).Hintf(how)
	}
	return server.Share(ctx, game, netip.Addr{})
}

func lastPlayed(files *folder.Folder) (game string) {
	var latest time.Time
	for _, name := range files.List() {
		if info, err := files.Stat(name); err == nil && source.Game.Fits(name) && info.ModTime().After(latest) {
			game = name
			latest = info.ModTime()
		}
	}
	return game
}

func (a *app) showLinks(shared web.Sharing) {
	a.note("Phones can join " + shared.Game + " by these links. The workbench shows each as a code to scan.")
	for _, link := range shared.Links {
		a.results.Line(cmp.Or(link.Seat, "Onlookers") + ": " + cmp.Or(link.URL, "withdrawn"))
	}
	a.buffer.Flush() // the program runs on, and a failure is reported at its end
	if shared.Moved {
		a.note("The address is not the one that this game last had, so everyone needs their link again.")
	}
	var others []string
	for _, network := range shared.Networks {
		if network.Address != shared.Address {
			others = append(others, "--listen "+network.Address.String()+" ("+network.Name+")")
		}
	}
	if len(others) > 0 {
		a.note("If the phones are on another of this computer's networks, use " + strings.Join(others, " or ") + ".")
	}
}
