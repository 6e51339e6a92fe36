package value

// ItemsOf returns the items of a list, unless they have parts of their own.
func ItemsOf(list Datum) (items []Datum, ok bool) {
	if list.t == nil || list.t.Kind != ListKind {
		return nil, false
	}
	for _, item := range list.parts {
		if kind := item.t.Kind; kind == ListKind || kind == RecordKind || kind == RowKind {
			return nil, false
		}
		item.text = Heap(nil).Print(item.t, item.v)
		items = append(items, item)
	}
	return items, true
}
