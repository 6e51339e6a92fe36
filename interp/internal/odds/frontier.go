package odds

import "rulesrun/interp/internal/machine"

// A frontier is a binary heap of the nodes that wait to be expanded, likeliest first.
// It is on the search's hottest path, so it does without container/heap's interface.
type frontier []waiting

type waiting struct {
	id       int32
	stop     machine.Stop
	m        *machine.Machine
	surprise float64 // -log2 of the chance of the first path that was found to it
}

func (f *frontier) push(w waiting) {
	heap, i := append(*f, waiting{}), len(*f)
	for ; i > 0 && heap[(i-1)/2].surprise > w.surprise; i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i], *f = w, heap
}

func (f *frontier) pop() waiting {
	heap, n := *f, len(*f)-1
	first, last, i := heap[0], heap[n], 0
	for child := 1; child < n; i, child = child, 2*child+1 {
		if child+1 < n && heap[child+1].surprise < heap[child].surprise {
			child++
		}
		if heap[child].surprise >= last.surprise {
			break
		}
		heap[i] = heap[child]
	}
	heap[i], *f = last, heap[:n]
	return first
}
