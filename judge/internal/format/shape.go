package format

import "github.com/gavel-judge/gavel/judge/internal/diag"

// Shape is something about a part of an input that a pin can choose, such as whether a tree is a star or a path.
// It is not a Var, because the slots of the variables decide what a released seed generates.
type Shape struct {
	Name    string // as a pin spells it: "shape(g)", "order(a)"
	Pos     diag.Pos
	Options []string
}
