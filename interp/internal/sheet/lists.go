package sheet

import (
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
)

// nameItem settles what the item of a loop over a list is called: "it", unless a loop inside also speaks of it.
func (w *wording) nameItem(loop *ir.Node) string {
	readsItem := func(n *ir.Node) bool { return n.Op == ir.GetLocal && n.Local == loop.Local }
	nested := loop.Args[1].Contains(func(n *ir.Node) bool {
		loops := n.Op == ir.Sum || n.Op == ir.Map || n.Op == ir.Filter || n.Op == ir.Again
		return loops && n.Args[1].Contains(readsItem)
	})
	name := "it"
	if nested && loop.Local.Name != "" {
		name = names.Spaced(loop.Local.Name)
	}
	w.held[loop.Local] = words{text: name}
	return name
}

// ranking words a list that is sorted or searched by some keys, which need no "for each".
func (w *wording) ranking(n *ir.Node) words {
	list := w.words(n.Args[0]).within(comparison)
	keys := n.Args[1]
	by := list
	if key := keys.Args[1]; key.Op != ir.GetLocal || key.Local != keys.Local {
		w.nameItem(keys)
		if by = w.phrase(key); by == list {
			by = "its " + by
		}
	}
	return words{n.Native.Phrase(n, []string{list, by}), phraseGrip(n)}
}

// drawing words a draw, given the test that its bag holds enough.
func (w *wording) drawing(stock *ir.Node) words {
	count := w.words(stock.Args[1]).within(term)
	if count == "1" {
		count = "one"
	}
	return words{count + " drawn from " + w.words(stock.Args[0]).within(comparison), comparison}
}
