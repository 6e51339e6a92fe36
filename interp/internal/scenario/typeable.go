package scenario

import (
	"strings"

	"rulesrun/internal/names"
	"rulesrun/internal/value"
)

// Typeable prints a value so that it can be typed again: a third is 1/3, and not 0.33.
func Typeable(heap value.Heap, t *value.Type, v value.Value) string {
	switch t.Kind {
	case value.WordKind:
		return t.Words.Words[v.N]
	case value.ListKind:
		items := names.Of(v.Items(), func(item value.Value) string { return Typeable(heap, t.Item, item) })
		return strings.Join(items, ", ")
	case value.NumberKind:
		if shown, _ := value.ParseNumber(value.Decimal(v)); !value.Equal(shown, v) {
			return v.Rat().RatString()
		}
	}
	return heap.Print(t.Bare(), v)
}
