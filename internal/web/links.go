package web

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"image/color"
	"net/netip"
	"slices"
	"sync"

	"github.com/boombuler/barcode/qr"

	"rulesrun/internal/diag"
	"rulesrun/internal/folder"
	"rulesrun/internal/limit"
	"rulesrun/internal/source"
)

// keptLinks are what lets a game's links outlast the program.
type keptLinks struct {
	// Identity tells the game from another that is later given its name.
	Identity string         `json:"identity"`
	Address  netip.AddrPort `json:"address"`
	// Tokens has one for each seat. It is "" where the link has been withdrawn.
	Tokens map[string]string `json:"tokens"`
}

// readLinks returns a game's links. It has none if they are another game's, or cannot be read.
func readLinks(files *folder.Folder, game, identity string) keptLinks {
	var kept keptLinks
	data, err := files.ReadLinks(game)
	if err != nil || json.Unmarshal(data, &kept) != nil || kept.Identity != identity || kept.Tokens == nil {
		return keptLinks{Identity: identity, Tokens: map[string]string{}}
	}
	return kept
}

func (k keptLinks) write(files *folder.Folder, game string) error {
	data, err := json.Marshal(k)
	if err == nil {
		err = files.WriteLinks(game, data)
	}
	if err != nil {
		return diag.Unwritable.Problem("cannot keep the links of %s in its folder: %s", game, source.Plain(err))
	}
	return nil
}

func newToken() string { return rand.Text() }

// A link lets its holders sit in one seat, until its context is cancelled.
type link struct {
	context.Context
	withdraw    context.CancelFunc
	seat, token string

	mutex   sync.Mutex
	streams []*context.CancelFunc // oldest first
}

func newLink(seat, token string) *link {
	ctx, withdraw := context.WithCancel(context.Background())
	return &link{Context: ctx, withdraw: withdraw, seat: seat, token: token}
}

func linkWithdrawn() error {
	return diag.LinkWithdrawn.Problem("this link does not work any more").Hintf("Ask the umpire for a new one.")
}

// follow counts a stream, which end ends, until leave is called.
//
// One too many ends the oldest. A phone that drops out says no goodbye, and its old streams must not keep it out.
func (l *link) follow(end context.CancelFunc) (leave func()) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if len(l.streams) == limit.Screens {
		(*l.streams[0])()
		l.streams = l.streams[1:]
	}
	l.streams = append(l.streams, &end)
	return func() {
		l.mutex.Lock()
		defer l.mutex.Unlock()
		l.streams = slices.DeleteFunc(l.streams, func(other *context.CancelFunc) bool { return other == &end })
	}
}

func (l *link) screens() int {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return len(l.streams)
}

// qrCode returns rows of "1" for dark and "0" for light, without the quiet border.
func qrCode(text string) ([]string, error) {
	code, err := qr.Encode(text, qr.M, qr.Auto)
	if err != nil {
		return nil, err
	}
	rows := make([]string, code.Bounds().Dy())
	for y := range rows {
		row := slices.Repeat([]byte{'0'}, code.Bounds().Dx())
		for x := range row {
			if color.GrayModel.Convert(code.At(x, y)) == (color.Gray{}) {
				row[x] = '1'
			}
		}
		rows[y] = string(row)
	}
	return rows, nil
}
