package format

import (
	"github.com/gavel-judge/gavel/judge/internal/format/geometry"
)

// Points is the rules that the points of a Repeat must follow. The bounds of X and Y are the same for every
// point, and within geometry.MaxCoordinate. A decimal coordinate counts as the integer that its Var holds.
type Points struct {
	geometry.Rules
	X, Y  *Var
	Shape *Shape
}

// Coordinates returns the nodes of x and y in one repetition of a point's line.
func (n *Node) Coordinates() (x, y *Node) {
	line := n.Children[0]
	return line.Children[0], line.Children[1]
}
