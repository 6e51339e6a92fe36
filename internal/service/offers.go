package service

import (
	"context"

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

// Offers returns what the view may do now.
func (s *Session) Offers(context.Context) Offers {
	forms := s.Forms(s.Commands())
	all := Offers{Offers: []Offer{}, Members: forms.Members}
	for _, form := range forms.Forms {
		all.Offers = append(all.Offers, Offer{Form: form})
	}
	return all
}

// Seats returns the game's sides, each of which can be given a view.
func (s *Session) Seats() []string { return s.game.Seats(s.view) }
