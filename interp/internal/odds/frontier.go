package odds

// A frontier is a binary heap of the nodes that wait to be expanded, likeliest first.
// It is on the search's hottest path, so it does without container/heap's interface.
type frontier []waiting

type waiting struct {
	id       int32
	surprise float64
}

func (f *frontier) push(id int32, surprise float64) {
	heap, i := append(*f, waiting{}), len(*f)
	for ; i > 0 && heap[(i-1)/2].surprise > surprise; i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i], *f = waiting{id, surprise}, heap
}

func (f *frontier) pop() int32 {
	heap, n := *f, len(*f)-1
	id, last, i := heap[0].id, heap[n], 0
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
	return id
}
