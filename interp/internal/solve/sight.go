package solve

import (
	"encoding/binary"
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
)

// An audience is who sees something: everyone, only the umpire, or one side, counted from 1.
type audience int32

const (
	everyone audience = 0
	umpire   audience = -1
)

// and returns who is in both audiences.
func (a audience) and(b audience) audience {
	switch {
	case a == everyone:
		return b
	case b == everyone || a == b:
		return a
	}
	return umpire
}

// sides numbers the sides. Two that print alike are the same.
type sides struct {
	names []string
	spelt []spelling
}

type spelling struct {
	name string
	side audience
}

func (s *sides) number(name string) audience {
	for _, known := range s.spelt {
		if known.name == name {
			return known.side
		}
	}
	i := slices.IndexFunc(s.names, func(other string) bool { return names.Loose(other) == names.Loose(name) })
	if i < 0 {
		i, s.names = len(s.names), append(s.names, name)
	}
	s.names[i] = name // the rules' spelling comes after the user's
	s.spelt = append(s.spelt, spelling{name, audience(i + 1)})
	return audience(i + 1)
}

func (s *sides) name(side audience) string {
	if side <= everyone {
		return ""
	}
	return s.names[side-1]
}

// A sight is who has seen what, on the way to a state.
type sight struct {
	secrets []audience // of the secret blocks that are open; it is shared, and never changed
	knowing audience   // who has seen every throw and choice
	// These are for messages, and tell no states apart: the first throw or choice that was not for everyone,
	// the one that left only the umpire knowing all, and the first shuffle.
	hidden, lastStraw, shuffle *ir.Node
	firstKnowing               audience // who saw the first of those
}

func (s *sight) audience() audience {
	if len(s.secrets) == 0 {
		return everyone
	}
	return s.secrets[len(s.secrets)-1]
}

func (s *sight) enter(side audience) {
	s.secrets = append(slices.Clip(s.secrets), s.audience().and(side))
}

func (s *sight) leave() { s.secrets = s.secrets[:len(s.secrets)-1] }

// witness notes a throw or a choice.
func (s *sight) witness(n *ir.Node) {
	knowing := s.knowing.and(s.audience())
	switch {
	case knowing == s.knowing:
	case s.knowing == everyone:
		s.hidden, s.firstKnowing = n, knowing
	default:
		s.lastStraw = n
	}
	s.knowing = knowing
}

func (s *sight) appendKey(key []byte) []byte {
	for _, side := range s.secrets {
		key = binary.AppendVarint(key, int64(side))
	}
	return binary.AppendVarint(key, int64(s.knowing))
}

// refusal says that a side cannot see all that has led to a choice. Best play may then need bluff, and a
// tactic found with full sight would use what the side does not know.
func (s *sight) refusal(choice *ir.Node, side audience, who string) error {
	hidden, what := s.hidden, "throw"
	if side == s.firstKnowing {
		hidden = s.lastStraw
	}
	if hidden.Op == ir.Choose {
		what = "choice"
	}
	if who == "" {
		who = "the player"
	}
	const why = "%s chooses %s after a %s that is hidden from them, so best play cannot be worked out"
	problem := diag.HiddenFromChooser.Errorf(choice.Choice.Span, why, who, choice.Choice.Name, what)
	if s.shuffle != nil && s.shuffle.Contains(func(n *ir.Node) bool { return n == hidden }) {
		problem.Hintf("In place of a secret shuffle, take one at a time with `draw`.")
	}
	return problem.See(hidden.Span, "this "+what+" is secret").Offer(diag.SeeAll, "")
}
