package service

import (
	"context"
	"fmt"
	"slices"

	"rulesrun/internal/render"
	"rulesrun/interp"
)

// Offers are the commands that a view may give.
type Offers struct {
	Offers []Offer
	// Members are the lists that their fields name. Fields that offer the same records share a list.
	Members map[string][]interp.Member
}

// An Offer is a command, with the form that asks for its values.
type Offer struct {
	render.Form
	// Refused is why it cannot be given as things stand, or "".
	Refused string `json:"refused"`
}

// Offers returns what the view may do now. If ctx is cancelled, some are missing.
func (s *Session) Offers(ctx context.Context) Offers {
	all := Offers{Offers: []Offer{}, Members: map[string][]interp.Member{}}
	for _, offered := range s.game.Offers(ctx, s.view, s.Commands()) {
		form := render.LayOutOffer(offered)
		for i, field := range form.Fields {
			if field.Records != "" {
				form.Fields[i].Records = all.keyFor(field.Records, offered.Members[i])
			}
		}
		all.Offers = append(all.Offers, Offer{form, render.Clean(offered.Refused)})
	}
	return all
}

// keyFor returns the key of a list of some kind of record, which it adds unless it has the same already.
func (o *Offers) keyFor(kind string, members []interp.Member) string {
	for n, key := 1, kind; ; n++ {
		if listed, taken := o.Members[key]; !taken || slices.Equal(listed, members) {
			o.Members[key] = members
			return key
		}
		key = fmt.Sprint(kind, " ", n+1)
	}
}

// Seats returns the game's sides, each of which can be given a view.
func (s *Session) Seats() []string { return s.game.Seats(s.view) }
