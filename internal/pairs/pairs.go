// Package pairs lines two lists up side by side.
package pairs

// Match matches two lists by key, keeping their order. What one lacks is paired with the zero value.
func Match[T any](first, second []T, key func(T) string) [][2]T {
	waiting := map[string][]int{}
	for i, item := range second {
		waiting[key(item)] = append(waiting[key(item)], i)
	}
	partner, taken := make([]int, len(first)), make([]bool, len(second))
	for i, item := range first {
		if partner[i] = -1; len(waiting[key(item)]) > 0 {
			partner[i], waiting[key(item)] = waiting[key(item)][0], waiting[key(item)][1:]
			taken[partner[i]] = true
		}
	}
	var pairs [][2]T
	next := 0
	flush := func(upTo int) {
		for ; next < upTo; next++ {
			if !taken[next] {
				pairs = append(pairs, [2]T{1: second[next]})
			}
		}
	}
	for i, item := range first {
		pair := [2]T{0: item}
		if partner[i] >= 0 {
			flush(partner[i])
			pair[1] = second[partner[i]]
		}
		pairs = append(pairs, pair)
	}
	flush(len(second))
	return pairs
}
