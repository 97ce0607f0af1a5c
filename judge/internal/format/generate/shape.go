package generate

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// pinnedShape returns the option that a pin has chosen for a shape, or "".
func (d *drawer) pinnedShape(s *format.Shape) string { return d.shapes[s] }

// resolveShapes returns the options that some pins choose, and the pins that are not about shapes.
func resolveShapes(f *format.Format, pins []format.Pin) (shapes map[*format.Shape]string, others []format.Pin, err error) {
	shapes = map[*format.Shape]string{}
	for _, pin := range pins {
		named := lists.Filter(f.Shapes, func(s *format.Shape) bool { return s.Name == pin.Name })
		if len(named) == 0 {
			others = append(others, pin)
			continue
		}
		suited := lists.Filter(named, func(s *format.Shape) bool { return slices.Contains(s.Options, pin.Value) })
		if len(suited) == 0 {
			options := strings.Join(named[0].Options, ", ")
			return nil, nil, diag.Errorf(named[0].Pos, "cannot set %s: %s is one of %s", format.Quote(pin.String()), pin.Name, options)
		}
		for _, s := range suited {
			shapes[s] = pin.Value
		}
	}
	return shapes, others, nil
}
