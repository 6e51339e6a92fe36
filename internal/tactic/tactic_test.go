package tactic

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// grid returns columns that hold every pair of two runs of numbers from 1, and what is best at each.
func grid(across, down int, best func(x, y int) int32) (columns []Column, options []int32) {
	for _, n := range []int{across, down} {
		c := Column{Numbers: n}
		for i := range n {
			c.Values = append(c.Values, strconv.Itoa(i+1))
		}
		columns = append(columns, c)
	}
	for x := range across {
		for y := range down {
			columns[0].At = append(columns[0].At, int32(x))
			columns[1].At = append(columns[1].At, int32(y))
			options = append(options, best(x+1, y+1))
		}
	}
	return columns, options
}

func printed(t *testing.T, columns []Column, best []int32) (rows []string, table Table) {
	t.Helper()
	table, err := Tabulate(t.Context(), columns, best)
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range table.Rows {
		var cells []string
		for i, test := range row.When {
			cells = append(cells, test.Words(columns[table.By[i]]))
		}
		rows = append(rows, strings.Join(cells, ", ")+": "+strconv.Itoa(int(row.Option)))
	}
	return rows, table
}

func TestOnlyWhatMattersIsTested(t *testing.T) {
	columns, best := grid(4, 9, func(_, y int) int32 { return int32(y-1) / 3 })
	rows, table := printed(t, columns, best)
	if want := []string{"3 or less: 0", "4 to 6: 1", "7 or more: 2"}; !slices.Equal(rows, want) || table.By[0] != 1 {
		t.Errorf("got %q by %v, want %q", rows, table.By, want)
	}
}

func TestWordsAreMergedInAnyOrder(t *testing.T) {
	way := Column{Values: []string{"road", "marsh", "track"}, At: []int32{0, 1, 2}}
	rows, _ := printed(t, []Column{way}, []int32{1, 0, 1})
	if want := []string{"road or track: 1", "marsh: 0"}; !slices.Equal(rows, want) {
		t.Errorf("got %q, want %q", rows, want)
	}
}

func TestAColumnThatOnlyCountsThePositionsGivesWay(t *testing.T) {
	columns, best := grid(3, 6, func(x, y int) int32 { return int32(min(1, y/(x+2))) })
	serial, _ := grid(len(best), 1, func(int, int) int32 { return 0 })
	slices.Reverse(serial[0].At[3:])
	if _, table := printed(t, append(columns, serial[0]), best); !slices.Equal(table.By, []int{0, 1}) {
		t.Errorf("it is by %v", table.By)
	}
}

func TestPositionsThatLookAlikeButDifferAreOwnedUpTo(t *testing.T) {
	die := Column{Values: []string{"1", "2"}, At: []int32{0, 0, 1}, Numbers: 2}
	_, table := printed(t, []Column{die}, []int32{0, 1, 1})
	if table.Unclear != 2 {
		t.Errorf("%d are unclear, want 2", table.Unclear)
	}
}

func TestItCanBeStopped(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	stop()
	columns, best := grid(3, 3, func(x, y int) int32 { return int32(x * y % 2) })
	if _, err := Tabulate(ctx, columns, best); err == nil {
		t.Error("it went on")
	}
}

// BenchmarkTabulate has about as many positions as one side has in Pig to 100.
func BenchmarkTabulate(b *testing.B) {
	columns, best := grid(10_000, 50, func(x, y int) int32 { return int32(min(1, y/(10+x%23))) })
	for b.Loop() {
		if _, err := Tabulate(b.Context(), columns, best); err != nil {
			b.Fatal(err)
		}
	}
}
