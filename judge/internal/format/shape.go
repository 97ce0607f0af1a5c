package format

import (
	"maps"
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
	for _, name := range slices.Sorted(maps.Keys(other.Source.Shapes)) {
		if f.Source.Shapes[name].Present() {
			continue
		}
		option := other.Source.Shapes[name].Text()
		// An array of strings can be ascending and so can each string. A group means the array.
		switch {
		case f.offers(OrderPin(name), option):
			pins = append(pins, Pin{Name: OrderPin(name), Value: option})
		case f.offers(ShapePin(name), option):
			pins = append(pins, Pin{Name: ShapePin(name), Value: option})
		}
	}
	return pins
}

// offers reports whether the format has a pin of some name that takes an option.
func (f *Format) offers(pin, option string) bool {
	return slices.ContainsFunc(f.Shapes, func(s *Shape) bool { return s.Name == pin && slices.Contains(s.Options, option) })
}
