package render

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"rulesrun/internal/names"
	"rulesrun/internal/tactic"
	"rulesrun/internal/value"
	"rulesrun/interp"
)

// A sight is something that a chooser can see: one of a decision's facts, or an item of one that is a list.
type sight struct {
	tactic.Column
	name string
	fact *interp.Fact
}

// lacking stands for a value that a position does not have.
const lacking = "(none)"

// sightsOf returns all that a chooser can see, starting with what a player would soonest be told.
func sightsOf(d *interp.Decision) (sights []sight) {
	for i, fact := range d.Facts {
		at := each(d.Positions, func(p interp.ChoicePosition) int32 { return p.Facts[i] })
		items := itemsOf(fact.Values)
		if items == nil {
			sights = append(sights, sight{columnOf(fact.Values, at), fact.Name, fact})
		}
		for n, values := range items {
			sights = append(sights, sight{columnOf(values, at), fmt.Sprintf("%s[%d]", fact.Name, n+1), fact})
		}
	}
	remoteness := func(s sight) int {
		if s.fact.Unnamed {
			return math.MaxInt16 + s.fact.Depth
		}
		return s.fact.Depth
	}
	slices.SortStableFunc(sights, func(a, b sight) int { return cmp.Compare(remoteness(a), remoteness(b)) })
	return sights
}

// mostItems is the longest list whose items are looked at one by one, as a player looks at a handful of dice.
const mostItems = 8

// itemsOf returns the first item of each of some lists, the second of each, and so on. It is nil for anything else.
func itemsOf(lists []interp.Value) (columns [][]interp.Value) {
	for i, list := range lists {
		items, ok := value.ItemsOf(list)
		if !ok || len(items) > mostItems {
			return nil
		}
		for n, item := range items {
			if n == len(columns) {
				columns = append(columns, make([]interp.Value, len(lists)))
			}
			columns[n][i] = item
		}
	}
	return columns
}

// columnOf makes a column from some values, which may repeat or be missing, and each position's place among them.
func columnOf(values []interp.Value, at []int32) (c tactic.Column) {
	var order []int
	for i, v := range values {
		if v.Exists() {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return value.CompareData(values[i], values[j]) })
	var distinct []interp.Outcome
	places := slices.Repeat([]int32{-1}, len(values))
	for n, i := range order {
		if n == 0 || value.CompareData(values[order[n-1]], values[i]) != 0 {
			distinct = append(distinct, interp.Outcome{Value: values[i]})
		}
		places[i] = int32(len(distinct) - 1)
	}
	c.Numbers = countNumbers(distinct)
	for i := range distinct {
		c.Values = append(c.Values, outcomeName(distinct, i))
	}
	none := int32(len(distinct))
	c.At = each(at, func(place int32) int32 {
		if place < 0 || places[place] < 0 {
			return none
		}
		return places[place]
	})
	if slices.Contains(c.At, none) {
		c.Values = append(c.Values, lacking)
	}
	return c
}

// headingsOf gives each of some sights a name of its own. Where two rules have a value of one name, it says whose.
func headingsOf(sights []sight) []string {
	used := map[string]int{}
	return names.Of(sights, func(s sight) string {
		name := s.name
		elsewhere := func(other sight) bool { return other.name == s.name && other.fact.Rule != s.fact.Rule }
		if s.fact.Rule != "" && slices.ContainsFunc(sights, elsewhere) {
			name += " in " + s.fact.Rule
		}
		if used[name]++; used[name] > 1 {
			return fmt.Sprintf("%s (%d)", name, used[name])
		}
		return name
	})
}

// holdsDefault reports whether a sight is the same as the default in every position.
func (s sight) holdsDefault(d *interp.Decision) bool {
	for i, p := range d.Positions {
		if p.Default < 0 || s.Values[s.At[i]] != d.Options[p.Options[p.Default].Index].String() {
			return false
		}
	}
	return true
}
