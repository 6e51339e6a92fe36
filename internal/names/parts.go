package names

import (
	"slices"
	"strings"
)

// Full returns the name that something in a part has in the whole game: simon.hit.
// The game itself is the part with no name.
func Full(part, name string) string {
	if part == "" {
		return name
	}
	return part + "." + name
}

// Within undoes Full. A name that is not in the part stays as it is.
func Within(part, full string) string {
	if part == "" {
		return full
	}
	return strings.TrimPrefix(full, part+".")
}

// Split cuts a name at its last dot. With none, the part is empty.
func Split(full string) (part, name string) {
	i := strings.LastIndexByte(full, '.')
	return full[:max(i, 0)], full[i+1:]
}

// Inside reports whether a part is another, or lies somewhere within it.
func Inside(part, outer string) bool {
	return outer == "" || part == outer || strings.HasPrefix(part, outer+".")
}

// Completions returns the full names that a name could be short for, each once.
func Completions(name string, full []string) (found []string) {
	ending := "." + Loose(name)
	for _, candidate := range full {
		if strings.HasSuffix(Loose(candidate), ending) && !slices.Contains(found, candidate) {
			found = append(found, candidate)
		}
	}
	return found
}
