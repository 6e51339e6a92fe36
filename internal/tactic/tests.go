package tactic

import (
	"slices"
	"strings"
)

// A Test is what a row asks of one column. The zero Test lets anything pass.
type Test struct {
	// Values are those that pass, in their order. Numbers that lie between them pass too.
	Values []int32
	// OrLess and OrMore say that all lower, or all higher, numbers pass.
	OrLess, OrMore bool
}

// testOf returns the test that leads to one of the branches of a column.
func testOf(column Column, branches []*branch, i int) Test {
	if len(branches) == 1 {
		return Test{}
	}
	isNumbers := func(i int) bool { return i < len(branches) && int(branches[i].values[0]) < column.Numbers }
	test := Test{Values: branches[i].values}
	if isNumbers(i) && len(test.Values) > 1 {
		test.OrMore = i > 0 && !isNumbers(i+1)
		test.OrLess = i == 0 && isNumbers(1)
	}
	return test
}

// Only returns the test that just takes in some positions, which must pass this one.
func (t Test) Only(column Column, positions []int32) Test {
	values := make([]int32, len(positions))
	for i, p := range positions {
		values[i] = column.At[p]
	}
	slices.Sort(values)
	values = slices.Compact(values)
	if t.Values == nil || len(values) == len(t.Values) {
		return t
	}
	return Test{Values: values}
}

// Words puts a test as a player would: "any", "3 or less", "4 to 6", "7 or more", "road or track".
func (t Test) Words(column Column) string {
	if t.Values == nil {
		return "any"
	}
	low, high := column.Values[t.Values[0]], column.Values[t.Values[len(t.Values)-1]]
	switch {
	case t.OrLess:
		return high + " or less"
	case t.OrMore:
		return low + " or more"
	case len(t.Values) > 1 && int(t.Values[0]) < column.Numbers:
		return low + " to " + high
	}
	words := make([]string, len(t.Values))
	for i, v := range t.Values {
		words[i] = column.Values[v]
	}
	return strings.Join(words, " or ")
}
