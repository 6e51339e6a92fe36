package check

// When the checker comes to the name at an editor's cursor, it lists what it would have accepted there.
// So completion has the very scope and type that checking has.

import (
	"slices"
	"strings"

	"rulesrun/internal/ir"
	"rulesrun/internal/loaded"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/lang/internal/layers"
	"rulesrun/lang/internal/syntax"
	"rulesrun/stdlib"
)

type offer struct {
	loaded.Offer
	rank rank
}

// A rank says how likely an offer is to be wanted. The likeliest is first.
type rank uint8

const (
	expected rank = iota
	nearby
	parameter
	own
	builtIn
	unlikely
	inPart
)

func (c *Checker) holdsCursor(at source.Span) bool {
	n := c.notes
	return n != nil && at.File == n.Main && at.Start <= n.Cursor && n.Cursor < at.End
}

// asked reports whether offers are wanted for what is at a place, and if so clears the way for them.
func (s *scope) asked(at source.Span) bool {
	if !s.holdsCursor(at) || !s.noting() || s.salvaging && s.notes.offered {
		return false
	}
	s.notes.offers, s.notes.offered = nil, true
	return true
}

func (n *notes) offer(r rank, text, suffix string, symbol *loaded.Symbol) {
	n.offers = append(n.offers, offer{loaded.Offer{Text: text, Suffix: suffix, Symbol: symbol}, r})
}

// offerFull offers a full name, less whatever part's name has been typed already.
func (n *notes) offerFull(typed syntax.Name, r rank, full, suffix string, symbol *loaded.Symbol) {
	if part, _ := names.Split(typed.Text); part != "" {
		if !strings.HasPrefix(names.Fold(full), names.Fold(part)+".") {
			return
		}
		segments := strings.Split(full, ".")
		full = strings.Join(segments[strings.Count(part, ".")+1:], ".")
	}
	if strings.Contains(full, ".") {
		r = inPart
	}
	n.offer(r, full, suffix, symbol)
}

func (n *notes) offerKeywords(r rank, words ...string) {
	for _, word := range words {
		symbol := &loaded.Symbol{Kind: loaded.Keyword, Name: word}
		if n.Spot != nil {
			symbol.Usage = n.Spot.Usage(word)
		}
		n.offer(r, word, "", symbol)
	}
}

func (n *notes) sortedOffers() (list []loaded.Offer) {
	slices.SortStableFunc(n.offers, func(a, b offer) int { return int(a.rank) - int(b.rank) })
	given := map[string]bool{}
	for _, o := range n.offers {
		if key := names.Fold(o.Text) + o.Suffix; !given[key] {
			given[key] = true
			list = append(list, o.Offer)
		}
	}
	return list
}

// offerDefs offers the declarations that are wanted, and the parts that have any.
func (s *scope) offerDefs(typed syntax.Name, called bool, wanted func(*layers.Def) bool) {
	for _, def := range s.merged.Defs {
		if !wanted(def) || strings.HasPrefix(names.Within(def.Part, def.Name.Text), "base.") {
			continue
		}
		suffix := ""
		if called && (def.Space() == layers.Called || def.Keyword == "record") {
			suffix = "("
			if len(def.Params)+len(def.Fields) == 0 {
				suffix = "()"
			}
		}
		s.notes.offerFull(typed, own, def.Name.Text, suffix, s.notes.symbolOf(def))
		if part := s.partCalled(def.Part); part != nil && !strings.HasPrefix(typed.Key(), names.Fold(part.Name)+".") {
			s.notes.offerFull(typed, own, part.Name, ".", s.partSymbol(part))
		}
	}
}

func (s *scope) offerLocals(hint *value.Type) {
	for _, local := range slices.Backward(s.bound) {
		r := nearby
		if hint != nil && !hint.IsUnknown() && !local.Type.IsUnknown() && value.Common(hint, local.Type) != nil {
			r = expected
		}
		if lent, found := s.notes.lent[local]; found {
			s.notes.offer(r, lent.Text, "", s.notes.localSymbol(newLocal(lent, local.Type)))
		}
		if local.Name != "" {
			s.notes.offer(r, local.Name, "", s.notes.localSymbol(local))
		}
	}
}

func (s *scope) offerWords(r rank, set *value.Type) {
	if set.Kind == value.BoolKind {
		s.notes.offerKeywords(r, "yes", "no")
	} else if set.Words != nil {
		for _, word := range set.Words.Words {
			s.notes.offer(r, word, "", s.notes.wordSymbol(set, word))
		}
	}
}

func (s *scope) offerBuiltins(suffix string) {
	builtins := stdlib.All()
	if s.example != nil {
		builtins = append(builtins, specials["odds"], specials["mean"])
	}
	for _, builtin := range builtins {
		s.notes.offer(builtIn, builtin.Name, suffix, builtinSymbol(builtin))
	}
}

// offerValues is for the start of an expression. The hint, which may be nil, is the type that its place would like.
func (s *scope) offerValues(typed syntax.Name, hint *value.Type) {
	if !s.asked(typed.Span) {
		return
	}
	wanted := hint
	if hint != nil && hint.Item != nil {
		wanted = hint.Item
	}
	if !strings.Contains(typed.Text, ".") {
		if wanted != nil && wanted.Words != nil {
			s.offerWords(expected, wanted)
		}
		s.offerLocals(hint)
		s.offerBuiltins("(")
		s.notes.offerKeywords(builtIn, "yes", "no", "not", "if")
		if len(s.merged.Main.Extends) > 0 {
			s.notes.offer(builtIn, "base", ".", &loaded.Symbol{Kind: loaded.Keyword, Name: "base", Help: otherValues["base"]})
		}
	}
	s.offerDefs(typed, true, func(def *layers.Def) bool { return def.Space() != layers.Questions })
	for _, set := range s.Program.Words {
		if set.Words == nil || wanted != nil && !wanted.IsUnknown() && set != wanted {
			continue
		}
		for _, word := range set.Words.Words {
			if set != wanted || strings.Contains(typed.Text, ".") {
				s.notes.offerFull(typed, unlikely, names.Full(set.Words.Part, word), "", s.notes.wordSymbol(set, word))
			}
		}
	}
}

// offerRules is for a name that has its brackets already.
func (s *scope) offerRules(typed syntax.Name) {
	if !s.asked(typed.Span) {
		return
	}
	s.offerDefs(typed, false, func(def *layers.Def) bool {
		return def.Space() == layers.Called || def.Keyword == "record"
	})
	if !strings.Contains(typed.Text, ".") {
		s.offerBuiltins("")
	}
}

// offerBeneath is for what follows `base.`.
func (s *scope) offerBeneath(typed syntax.Name, space layers.Space) {
	if s.asked(typed.Span) {
		s.offerDefs(typed, space == layers.Values, func(def *layers.Def) bool {
			return def.Below(s.merged.Main) != nil && (def.Space() == layers.Called || def.Keyword == "setting")
		})
		s.preferOwnName()
	}
}

// preferOwnName puts first the declaration that the cursor is in.
func (s *scope) preferOwnName() {
	for i, o := range s.notes.offers {
		if slices.ContainsFunc(o.Symbol.Written, s.holdsCursor) {
			s.notes.offers[i].rank = expected
		}
	}
}

func (s *scope) offerFields(at source.Span, owner *value.Type) {
	if !s.asked(at) || owner.Record == nil {
		return
	}
	for _, field := range owner.Record.Fields {
		s.notes.offer(expected, field.Name, "", s.notes.fieldSymbol(owner, field))
	}
}

// offerOnTurn is for what follows an arrival's name and a dot. It reports whether the cursor is there.
func (s *scope) offerOnTurn(owner, typed syntax.Name) bool {
	if !s.holdsCursor(typed.Span) || s.isValue(owner) {
		return false
	}
	def := s.merged.Find(layers.Called, owner)
	if def == nil || def.Keyword != "arrival" || !s.asked(typed.Span) {
		return false
	}
	s.notes.offer(expected, "on_turn", "(", builtinSymbol(specials["on_turn"]))
	return true
}

// offerWordsOf is for a place that takes only the words of a type, if it has any.
func (s *scope) offerWordsOf(at source.Span, t *value.Type, keywords ...string) {
	if s.asked(at) && !strings.Contains(at.Text(), "{") {
		s.offerWords(expected, t)
		s.notes.offerKeywords(own, keywords...)
	}
}

// offerParameters adds those that a call has not given, if the cursor is where one could be named.
func (s *scope) offerParameters(x *syntax.Call, params []*ir.Local) {
	if !s.noting() || !s.holdsCursor(x.Span()) {
		return
	}
	for i, arg := range x.Args {
		suffix := ": "
		if _, bare := arg.Value.(*syntax.Ident); s.asked(arg.Name.Span) {
			suffix = ""
		} else if !bare || arg.Name.Text != "" || !s.holdsCursor(arg.Value.Span()) {
			continue
		} else if s.salvage(arg.Value); i > 0 && x.Args[i-1].Name.Text != "" {
			s.notes.offers = nil // only another name can follow a named one
		}
		for j, p := range params {
			named := func(other syntax.Arg) bool { return other.Name.Key() == names.Fold(p.Name) }
			if given := j < i && x.Args[j].Name.Text == ""; !given && !slices.ContainsFunc(x.Args, named) {
				s.notes.offer(parameter, p.Name, suffix, s.notes.localSymbol(p))
			}
		}
	}
}

func (s *scope) offerTypes(typed syntax.Name) {
	s.offerDefs(typed, false, func(def *layers.Def) bool { return s.types[def] != nil })
	if !strings.Contains(typed.Text, ".") {
		for _, name := range []string{"number", "text", "yes/no", "list of", "percent", "ratio", "dice"} {
			s.notes.offer(own, name, "", &loaded.Symbol{Kind: loaded.Type, Name: name})
		}
	}
}

// offerAtSpot goes by the cursor's place in its line. That settles the keywords, and the names outside expressions.
func (s *scope) offerAtSpot() {
	n := s.notes
	spot := n.Spot
	if spot == nil {
		return
	}
	typed := spot.Name
	switch want := spot.Wants(); want {
	case syntax.WantsValue:
		if !n.offered {
			s.offerValues(typed, nil)
		}
	case syntax.WantsPlace:
		if !n.offered {
			s.offerValues(typed, nil)
		}
		n.offers = slices.DeleteFunc(n.offers, func(o offer) bool {
			return !slices.Contains([]loaded.Kind{loaded.Local, loaded.Parameter, loaded.State, loaded.Part}, o.Symbol.Kind)
		})
	case syntax.WantsField: // only the checker can know
	default:
		n.offers = nil
		s.offerNames(spot, want)
	}
	if !strings.Contains(typed.Text, ".") {
		n.offerKeywords(expected, spot.Keywords()...)
	}
}

func (s *scope) offerNames(spot *syntax.Spot, want syntax.Want) {
	n, typed := s.notes, spot.Name
	switch want {
	case syntax.WantsCall:
		s.offerDefs(typed, true, func(def *layers.Def) bool {
			return def.Keyword == "procedure" || def.Keyword == "table"
		})
	case syntax.WantsType:
		s.offerTypes(typed)
	case syntax.WantsChanged:
		mode, keyword := spot.Change()
		s.offerDefs(typed, false, func(def *layers.Def) bool {
			mayAmend := mode != syntax.Amend || slices.Contains(syntax.Amendable, keyword)
			return def.Keyword == keyword && def.Layer != s.merged.Main && mayAmend
		})
	case syntax.WantsGiven:
		s.offerDefs(typed, false, func(def *layers.Def) bool { return def.Keyword == "setting" || def.Keyword == "input" })
	case syntax.WantsChoice:
		for _, choice := range s.Program.Choices {
			n.offerFull(typed, own, choice.Name, "", n.member(loaded.Local, choice.Name, choice.Span))
		}
	case syntax.WantsCarried:
		s.offerCarried(spot)
	case syntax.WantsRuleset:
		for _, name := range n.Rulesets {
			n.offer(own, name, "", &loaded.Symbol{Kind: loaded.Part, Name: name})
		}
	}
}

func (s *scope) offerCarried(spot *syntax.Spot) {
	owner := spot.Owner()
	if owner == "" {
		s.offerDefs(spot.Name, false, func(def *layers.Def) bool {
			return def.Keyword == "input" || def.Keyword == "record"
		})
	} else if t := s.types[s.merged.Find(layers.Types, syntax.Name{Text: owner, Span: spot.Name.Span})]; t != nil {
		s.offerFields(spot.Name.Span, t)
	}
}
