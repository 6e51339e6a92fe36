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

// PartHeading returns what stands above the things that belong to a part: its title, and the name to type.
func PartHeading(name, title string) string {
	if title == "" {
		return name
	}
	return title + " (" + name + ")"
}

// NearestFull is Nearest among full names, where the part may have been left off.
func NearestFull(name string, full []string) string {
	if near := Nearest(name, full); near != "" && strings.Count(near, ".") == strings.Count(name, ".") {
		return near
	}
	bare := Of(full, func(candidate string) string { return candidate[strings.LastIndex(candidate, ".")+1:] })
	if near := Nearest(name[strings.LastIndex(name, ".")+1:], bare); near != "" {
		return full[slices.Index(bare, near)]
	}
	return ""
}
