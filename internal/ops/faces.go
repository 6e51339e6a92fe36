package ops

import (
	"rulesrun/internal/ir"
	"rulesrun/internal/value"
)

// Showing throws a die whose faces are the items of a list, and gives the place of the one that comes up.
// Players see and give the item itself. Sides is the list's length, and the list is worked out after it.
func Showing(at ir.At, name string, sides, faces *ir.Node) *ir.Node {
	n := at.Node(ir.Throw, value.Number, at.Int(1), sides, faces)
	n.Die = name
	return n
}

// OwnDie throws a die that has faces of its own, and gives the face.
func OwnDie(at ir.At, name string, t *value.Type, faces []value.Value) *ir.Node {
	list := at.Const(value.List(t), value.ListOf(faces))
	n := ItemAt(at, list, Showing(at, name, at.Int(int64(len(faces))), list))
	n.Native = faceAt
	return n
}

// faceAt cannot miss, so the odds may leave out a die whose face is not used.
var faceAt = &ir.Native{Safe: true, Picks: true, Run: itemAt.Run, Phrase: itemAt.Phrase}

// FacesOf returns the faces of a die that OwnDie throws, as they print.
func FacesOf(die *ir.Node) []string {
	return value.Heap(nil).PrintAll(die.Type, die.Args[0].Value.Items())
}
