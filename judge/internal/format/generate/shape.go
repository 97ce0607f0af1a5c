package generate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// pinnedShape returns the option that a pin has chosen for a shape, or "".
func (d *drawer) pinnedShape(s *format.Shape) string { return d.shapes[s] }

// resolveShapes returns the options that some pins choose, and the pins that are not about shapes.
// If several shapes share a name, a pin applies to all that have its option.
func resolveShapes(f *format.Format, pins []format.Pin) (shapes map[*format.Shape]string, others []format.Pin, err error) {
	shapes = map[*format.Shape]string{}
	for _, pin := range pins {
		named := shapesNamed(f, pin.Name)
		if len(named) == 0 {
			if fault := misnamedShape(f, pin); fault != nil {
				return nil, nil, fault
			}
			others = append(others, pin)
			continue
		}
		suited := lists.Filter(named, func(s *format.Shape) bool { return slices.Contains(s.Options, pin.Value) })
		if len(suited) == 0 {
			return nil, nil, unknownOption(f, named[0], pin)
		}
		for _, s := range suited {
			shapes[cmp.Or(s.AliasOf, s)] = pin.Value
		}
	}
	return shapes, others, checkShapesAgree(f, shapes)
}

func shapesNamed(f *format.Format, name string) []*format.Shape {
	return lists.Filter(f.Shapes, func(s *format.Shape) bool { return s.Name == name })
}

// subjectOf returns the name in the parentheses of a pin, or the whole name if it has none.
func subjectOf(pin format.Pin) string {
	_, inner, found := strings.Cut(pin.Name, "(")
	if !found {
		return pin.Name
	}
	return strings.TrimSuffix(inner, ")")
}

// shapesOf returns the shapes, under either sort of name, of the thing that a pin is about.
func shapesOf(f *format.Format, pin format.Pin) []*format.Shape {
	return slices.Concat(shapesNamed(f, format.ShapePin(subjectOf(pin))), shapesNamed(f, format.OrderPin(subjectOf(pin))))
}

// hintAtOtherShape suggests the pin on the same thing that takes the value of a pin, or returns "".
func hintAtOtherShape(f *format.Format, pin format.Pin) string {
	for _, s := range shapesOf(f, pin) {
		if slices.Contains(s.Options, pin.Value) {
			return "did you mean " + format.Quote(s.Name+"="+pin.Value) + "?"
		}
	}
	return ""
}

// misnamedShape returns an error for a pin that names no shape of the format but is meant for one, and nil for any other.
func misnamedShape(f *format.Format, pin format.Pin) *diag.Error {
	hint := hintAtOtherShape(f, pin)
	if !strings.HasPrefix(pin.Name, "shape(") && !strings.HasPrefix(pin.Name, "order(") {
		isWord := slices.ContainsFunc(f.Vars, func(v *format.Var) bool { return v.Name == pin.Name && v.Role == format.RoleOption })
		if hint == "" || isWord {
			return nil
		}
		return diag.Errorf(diag.Pos{}, "cannot set %s: %s is a shape, not a value", format.Quote(pin.String()), pin.Value).WithHint(hint)
	}
	var names []string
	for _, s := range f.Shapes {
		if s.AliasOf == nil {
			names = append(names, s.Name)
		}
	}
	if same := shapesOf(f, pin); hint == "" && len(same) > 0 {
		hint = describeOptions(same[0])
	}
	if len(names) == 0 {
		hint = "nothing in this format has a shape or an order to choose"
	} else if len(names) <= maxListedShapes {
		hint = cmp.Or(hint, "the format has "+strings.Join(lists.Unique(names), ", "))
	}
	hint = cmp.Or(hint, `"gavel gen PROBLEM --pins" lists the pins`)
	return diag.Errorf(diag.Pos{}, "cannot set %s: the format has no such pin", format.Quote(pin.Name)).WithHint(hint)
}

// maxListedShapes is how many names of pins a hint lists.
const maxListedShapes = 12

func describeOptions(s *format.Shape) string {
	return s.Name + " is one of " + strings.Join(s.Options, ", ")
}

// unknownOption is the error for a pin whose value is not among the options of its shape.
func unknownOption(f *format.Format, s *format.Shape, pin format.Pin) *diag.Error {
	quoted := format.Quote(pin.String())
	if reason, refused := s.Refused[pin.Value]; refused {
		return diag.Errorf(s.Pos, "cannot set %s: %s", quoted, reason).WithHint("here " + describeOptions(s))
	}
	meant := pin.Value
	switch meant {
	case "sorted", "increasing", "ordered":
		meant = format.OrderAscending
	case "reversed", "decreasing":
		meant = format.OrderDescending
	}
	hint := cmp.Or(hintAtOtherShape(f, pin), diag.DidYouMean(meant, s.Options))
	return diag.Errorf(s.Pos, "cannot set %s: %s", quoted, describeOptions(s)).WithHint(hint)
}

// checkShapesAgree refuses two pins that would each decide the same values. Ranges of any shape can still be
// shuffled, or sorted by one of their ends.
func checkShapesAgree(f *format.Format, chosen map[*format.Shape]string) error {
	for _, v := range f.Vars {
		a := v.Arrangement
		if a == nil || chosen[a.Order] == "" {
			continue
		}
		order := chosen[a.Order]
		other := a.Parents
		hint := "keep one of them"
		if r := a.Range; r != nil && chosen[r.Shape] != "" {
			opposite := r.Left
			if v == r.Left {
				opposite = r.Right
			}
			onlyMoves := order == format.OrderRandom || format.OrderNamed(order) != format.Unsorted
			isAlone := chosen[opposite.Arrangement.Order] == "" && opposite.Arrangement.Sorted(opposite) == format.Unsorted
			if onlyMoves && isAlone {
				continue
			}
			other = r.Shape
			hint = "ranges with a shape can be ascending, descending or random by one of their ends"
		}
		if chosen[other] != "" {
			return diag.Errorf(v.Pos, "cannot set both %s=%s and %s=%s", other.Name, chosen[other], a.Order.Name, order).WithHint(hint)
		}
	}
	return nil
}
