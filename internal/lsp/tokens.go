package lsp

import (
	"context"
	"slices"

	"rulesrun/internal/ide"
)

// The legend has only names that the protocol defines, so that every theme has colours for them.
var (
	tokenTypes = []string{
		"keyword", "comment", "string", "number", "operator", "enumMember", "function", "variable", "property",
		"parameter", "type", "namespace",
	}
	tokenModifiers = []string{"declaration", "readonly", "defaultLibrary"}
)

// A bit for each of tokenModifiers.
const (
	declaration = 1 << iota
	readonly
	defaultLibrary
)

// The protocol's kinds of completion.
const (
	itemText       = 1
	itemFunction   = 3
	itemField      = 5
	itemVariable   = 6
	itemModule     = 9
	itemKeyword    = 14
	itemEnumMember = 20
	itemConstant   = 21
	itemStruct     = 22
)

// The protocol's kinds of symbol.
const (
	symbolModule   = 2
	symbolFunction = 12
	symbolVariable = 13
	symbolConstant = 14
	symbolStruct   = 23
)

// A look is how one of ide's kinds appears in an editor.
type look struct {
	token      string
	modifiers  uint32
	completion int
	symbol     int // 0 keeps it out of the outline
}

func lookOf(kind ide.Kind) look {
	switch kind {
	case ide.Keyword:
		return look{token: "keyword", completion: itemKeyword}
	case ide.Comment:
		return look{token: "comment", completion: itemText}
	case ide.Text, ide.Cell:
		return look{token: "string", completion: itemText}
	case ide.Number, ide.Dice, ide.Key:
		return look{token: "number", completion: itemConstant}
	case ide.Operator, ide.Bar:
		return look{token: "operator", completion: itemKeyword}
	case ide.Word:
		return look{token: "enumMember", completion: itemEnumMember}
	case ide.Rule:
		return look{token: "function", completion: itemFunction, symbol: symbolFunction}
	case ide.Builtin:
		return look{token: "function", modifiers: defaultLibrary, completion: itemFunction}
	case ide.Setting:
		return look{token: "variable", modifiers: readonly, completion: itemConstant, symbol: symbolConstant}
	case ide.State:
		return look{token: "variable", completion: itemVariable, symbol: symbolVariable}
	case ide.Field, ide.Heading:
		return look{token: "property", completion: itemField}
	case ide.Parameter:
		return look{token: "parameter", completion: itemVariable}
	case ide.Type:
		return look{token: "type", completion: itemStruct, symbol: symbolStruct}
	case ide.Part:
		return look{token: "namespace", completion: itemModule, symbol: symbolModule}
	}
	return look{token: "variable", completion: itemVariable}
}

// semanticTokens gives five numbers for each token, whose place is counted from that of the one before.
func (s *server) semanticTokens(ctx context.Context, p documentParams) (semanticTokens, error) {
	d, err := s.asked(ctx, p)
	if err != nil {
		return semanticTokens{}, err
	}
	data := []uint32{}
	var last position
	for _, token := range d.analysis.Tokens() {
		at, look := d.ruler.span(token.Range), lookOf(token.Kind)
		if token.Declares {
			look.modifiers |= declaration
		}
		if at.Start.Line > last.Line {
			last.Character = 0
		}
		data = append(data, at.Start.Line-last.Line, at.Start.Character-last.Character,
			at.End.Character-at.Start.Character, uint32(slices.Index(tokenTypes, look.token)), look.modifiers)
		last = at.Start
	}
	return semanticTokens{data}, nil
}

// symbols lists what the file declares or changes, for an outline.
func (s *server) symbols(ctx context.Context, p documentParams) ([]symbol, error) {
	d, err := s.asked(ctx, p)
	if err != nil {
		return nil, err
	}
	list := []symbol{}
	for _, token := range d.analysis.Tokens() {
		if kind := lookOf(token.Kind).symbol; token.Declares && kind != 0 {
			name := d.analysis.Text()[token.Start:token.End]
			list = append(list, symbol{name, kind, location{d.uri, d.ruler.span(token.Range)}})
		}
	}
	return list, nil
}
