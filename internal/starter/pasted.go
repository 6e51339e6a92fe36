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
	"rulesrun/internal/pattern"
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

// numberedColumns matches a table whose first row has a corner with no number at its start, unless that is dice,
// and then two or more cells that are numbers, runs or odds.
var numberedColumns = pattern.New(`(?i)\A\|? *(?:(?:\pL|\d+d)[^\t|\n]*)?` +
	`(?:[\t|] *(?:up to|over|under|[-+<>=]*) *\d(?:[-–\d:,+"% ]|to|or|more|less)*){2,}\|? *\n`)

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
	best, err := p.bestReading(ctx, paste{text: pasted}, on)
	if err != nil {
		return nil, err
	}
	grid, err := p.gridReading(ctx, pasted, on)
	if err != nil {
		return nil, err
	}
	if grid != nil && grid.faults() <= best.faults() {
		best = grid
	}
	rules := &best.Files[0]
	if laid, diags := lang.Format(rules.Path, []byte(rules.Text)); !diags.Failed() {
		rules.Text = string(laid)
	}
	return best, nil
}

// A paste is a table's rows. With across, its headings are the keys of a second value.
type paste struct {
	text   string
	across bool
}

func (p *Plain) bestReading(ctx context.Context, pasted paste, on string) (*Reading, error) {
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
	return best, nil
}

// gridReading reads a table whose headings are numbers, or returns nil. Words there may as well name several results.
func (p *Plain) gridReading(ctx context.Context, pasted, on string) (*Reading, error) {
	if !numberedColumns.MatchString(pasted) {
		return nil, nil
	}
	return p.bestReading(ctx, paste{text: pasted, across: true}, on)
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
func (p *Plain) ways(ctx context.Context, pasted paste) ([]string, error) {
	thrown, err := p.read(ctx, pasted, usualDice[0])
	if err != nil {
		return nil, err
	}
	shared, err := p.read(ctx, pasted, ByLot)
	if err != nil {
		return nil, err
	}
	weighted := strings.HasPrefix(strings.ToLower(strings.TrimLeft(pasted.text, "| \t")), "weight")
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
	case strings.ContainsAny(pasted.text, "\t|"):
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

func (p *Plain) read(ctx context.Context, pasted paste, way string) (*Reading, error) {
	var params []string
	clause := " on " + way
	switch way {
	case ByLot:
		clause = ""
	case ByNumber:
		params, clause = []string{"value"}, " on value"
	case ByWord:
		params, clause = []string{"row: text"}, " on row"
	}
	if pasted.across && way != ByLot {
		params = append(params, "factor")
		clause += " across factor"
	}
	name := p.identifier() + "_table"
	if len(params) > 0 {
		name += "(" + strings.Join(params, ", ") + ")"
	}
	const form = "%s\n\ntable %s %s%s\n%s\nend\n"
	files := p.files(fmt.Sprintf(form, p.header(), name, value.QuoteText(p.title), clause, pasted.text))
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
