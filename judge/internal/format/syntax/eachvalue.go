package syntax

import "github.com/gavel-judge/gavel/judge/internal/format"

// eachLine visits the lines of one test, each with the items that follow it in its block.
// The Arrangement says only what list the line's own values are in.
func eachLine(f *format.Format, visit func(line *format.Line, after []format.Item, list format.Arrangement)) {
	var walk func(items []format.Item, list format.Arrangement)
	walk = func(items []format.Item, list format.Arrangement) {
		for i, item := range items {
			switch item := item.(type) {
			case *format.Line:
				visit(item, items[i+1:], list)
			case *format.Repeat:
				walk(item.Body, format.Arrangement{Repeat: item, Index: item.Index})
			case *format.Choice:
				inChoice := list
				inChoice.InChoice = true
				for _, kind := range item.Kinds {
					walk(kind, inChoice)
				}
			}
		}
	}
	if f.Tests != nil {
		walk(f.Tests.Body, format.Arrangement{})
	} else {
		walk(f.Body, format.Arrangement{})
	}
}

// eachValue visits the variables of the atoms and the arrays of one test, each with the list that it is in.
// It leaves out the ends of edges and the coordinates of points, which have rules of their own.
func eachValue(f *format.Format, visit func(v *format.Var, list format.Arrangement)) {
	eachLine(f, func(line *format.Line, _ []format.Item, list format.Arrangement) {
		for _, field := range line.Fields {
			switch field := field.(type) {
			case *format.Array:
				v := field.Element.Variable()
				visit(v, format.Arrangement{Array: field, Index: positionBefore(f, v)})
			case format.Atom:
				v := field.Variable()
				if v.Pinnable() && !isCoordinate(v, list.Repeat) {
					visit(v, list)
				}
			}
		}
	})
}

// positionBefore returns the place in the array whose element is v, which is declared just before it.
func positionBefore(f *format.Format, v *format.Var) *format.Var {
	for slot := v.Slot - 1; slot >= 0; slot-- {
		if f.Vars[slot].Role == format.RolePosition {
			return f.Vars[slot]
		}
	}
	return nil
}

func isCoordinate(v *format.Var, r *format.Repeat) bool {
	return r != nil && r.Points != nil && (v == r.Points.X || v == r.Points.Y)
}
