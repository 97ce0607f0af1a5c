package format

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
)

// Shape is something about a part of an input that a pin can choose, such as whether a tree is a star or a path.
// It is not a Var, because the slots of the variables decide what a released seed generates.
type Shape struct {
	Name    string // as a pin spells it: "shape(g)", "order(a)"
	Pos     diag.Pos
	Options []string
	Refused map[string]string // why each of some options that its like have does not suit this one
	AliasOf *Shape            // if set, Name is only another way to spell that shape's
}

// ShapePin returns the name of the pin on the shape of a thing.
func ShapePin(name string) string { return "shape(" + name + ")" }

// OrderPin returns the name of the pin on the order of a list.
func OrderPin(name string) string { return "order(" + name + ")" }

// PinsForShapesOf returns the pins with which f generates the shapes that another format of the same
// problem requires. It leaves out the things of which f requires a shape itself.
func (f *Format) PinsForShapesOf(other *Format) []Pin {
	var pins []Pin
	for _, shape := range f.Shapes {
		for name, required := range other.Source.Shapes {
			isNamed := shape.Name == ShapePin(name) || shape.Name == OrderPin(name)
			if isNamed && !f.Source.Shapes[name].Present() && slices.Contains(shape.Options, required.Text()) {
				pins = append(pins, Pin{Name: shape.Name, Value: required.Text()})
			}
		}
	}
	return pins
}
