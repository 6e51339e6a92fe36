package interp

import "fmt"

// Origin stands for the game's seed and the position in which it began, and no command, undo or reload changes it.
// It is for the umpire alone.
func (g *Game) Origin() string {
	first := g.chapter.Story()[0]
	return fmt.Sprint(g.Seed(), "-", first.Digest(first.Start.World))
}
