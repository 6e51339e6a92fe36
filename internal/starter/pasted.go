package starter

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/limit"
	"rulesrun/internal/loaded"
	"rulesrun/internal/value"
	"rulesrun/interp"
	"rulesrun/lang"
)

// The ways of picking a row that are not dice.
const (
	ByLot    = "lot"    // the rows share a die
	ByNumber = "number" // the first column is looked up
	ByWord   = "word"
)

// usualDice are tried on a table's keys. Of those that fit equally well, the first is taken.
var usualDice = []string{"d6", "2d6", "d10", "d100", "d20", "3d6", "d66", "d12", "d8", "d4", "d3", "2d10", "d10 - 1"}

// A Reading is a pasted table, with one way of picking its rows.
type Reading struct {
	// On is the dice, or one of ByLot, ByNumber and ByWord.
	On string
	// Ways are all that On could be for this table.
	Ways     []string
	Files    []File
	Rules    *lang.Rules
	Problems diag.List
}

// Table reads a pasted table. Unless on is one of its Ways, it takes the one with which the checker finds least fault.
func (p *Plain) Table(ctx context.Context, pasted, on string) (*Reading, error) {
	pasted = strings.Trim(strings.ReplaceAll(pasted, "\r\n", "\n"), "\n")
	if strings.TrimSpace(pasted) == "" {
		return nil, diag.BadRequest.Usagef("there is no table yet").Hintf("Copy one in Word or Excel, and paste it.")
	}
	ways, err := p.ways(ctx, pasted)
	if err != nil {
		return nil, err
	}
	tried := ways
	if slices.Contains(ways, on) {
		tried = []string{on}
	}
	var best *Reading
	for _, way := range tried {
		reading, err := p.read(ctx, pasted, way)
		if err != nil {
			return nil, err
		}
		if best == nil || reading.faults() < best.faults() {
			best = reading
		}
	}
	best.Ways = ways
	rules := &best.Files[0]
	if laid, diags := lang.Format(rules.Path, []byte(rules.Text)); !diags.Failed() {
		rules.Text = string(laid)
	}
	return best, nil
}

// faults weighs what is wrong. Dice with a gap in their rows are still likelier than a number to look up.
func (r *Reading) faults() int {
	if r.On == ByNumber {
		return len(r.Problems) + 1
	}
	if slices.ContainsFunc(r.Problems, func(d *diag.Diagnostic) bool { return d.Code == diag.UnreachableKey }) {
		return len(r.Problems) + 2 // but dice that cannot reach a row are not
	}
	return len(r.Problems)
}

// ways lists how the table's rows might be picked, the likeliest first.
func (p *Plain) ways(ctx context.Context, pasted string) ([]string, error) {
	thrown, err := p.read(ctx, pasted, usualDice[0])
	if err != nil {
		return nil, err
	}
	shared, err := p.read(ctx, pasted, ByLot)
	if err != nil {
		return nil, err
	}
	weighted := strings.HasPrefix(strings.ToLower(strings.TrimLeft(pasted, "| \t")), "weight")
	hasKeys := slices.ContainsFunc(shared.Problems, func(d *diag.Diagnostic) bool { return d.Code == diag.MissingClause })
	switch parts := loaded.Open(thrown.Rules); {
	case weighted:
		return []string{ByLot}, nil
	case hasKeys || !parts.Diagnostics.Failed():
		highest, marked := keysOf(parts)
		ways := slices.Clone(usualDice)
		if own := fmt.Sprintf("d%d", highest); highest > 1 && highest <= 100 && !slices.Contains(ways, own) {
			ways = append(ways, own)
		}
		if marked { // inches are measured, not thrown
			return []string{ByNumber}, nil
		}
		return append(ways, ByNumber), nil
	case strings.ContainsAny(pasted, "\t|"):
		return []string{ByWord, ByLot}, nil
	}
	return []string{ByLot}, nil
}

// keysOf returns the highest whole number in a table's keys, and whether they are distances.
func keysOf(parts loaded.Parts) (highest int64, marked bool) {
	for _, rule := range parts.Program.Rules {
		if rule.Chart == nil || rule.Chart.Down == nil {
			continue
		}
		marked = rule.Chart.Down.Mark != "" && rule.Chart.Down.Mark != "%"
		for _, key := range rule.Chart.Down.Keys {
			for _, band := range key.Bands {
				if top := cmp.Or(band.High, band.Low); top != nil && top.Value.Plain() {
					highest = max(highest, top.Value.N)
				}
			}
		}
	}
	return highest, marked
}

func (p *Plain) read(ctx context.Context, pasted, way string) (*Reading, error) {
	params, clause := "", " on "+way
	switch way {
	case ByLot:
		clause = ""
	case ByNumber:
		params, clause = "(value)", " on value"
	case ByWord:
		params, clause = "(row: text)", " on row"
	}
	const form = "%s\n\ntable %s_table%s %s%s\n%s\nend\n"
	files := p.files(fmt.Sprintf(form, p.header(), p.identifier(), params, value.QuoteText(p.title), clause, pasted))
	if len(files[0].Text) > limit.RuleFile {
		return nil, diag.OverLimit.Usagef("this is over the limit of %d MB for a rule file", limit.RuleFile>>20)
	}
	rules, diags := lang.LoadContext(ctx, p.Name(), lang.Options{Files: overlay{files, p.library}})
	if rules == nil {
		return nil, diags
	}
	problems, err := interp.CheckContext(ctx, rules, interp.Setup{})
	return &Reading{On: way, Files: files, Rules: rules, Problems: problems}, err
}
