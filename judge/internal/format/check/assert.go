package check

import (
	"cmp"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
)

// assert tests a condition. Its message points at the value that was read last, and shows the values involved.
func (c *checker) assert(a *format.Assert) error {
	if a.Restated {
		return nil
	}
	holds := c.Holds(a.Condition)
	if fault := c.TakeFault(); fault != "" {
		return diag.Errorf(c.placeOf(a.Condition), "%s has no value: %s", a.Condition.Source, fault)
	}
	if holds {
		return nil
	}
	if a.Message != "" {
		return c.errorOnLine(c.kindLine, "%s", a.Message)
	}
	message := a.Condition.Source + " does not hold"
	written := a.Condition
	if a.SkipsFirst {
		written = written.Args[1]
	}
	values := c.valuesIn(written)
	if len(values) > 0 {
		message += ": " + strings.Join(values, ", ")
	}
	return diag.Errorf(c.placeOf(a.Condition), "%s", message)
}

// update changes the running state.
func (c *checker) update(u *format.Update) error {
	if u.Restated {
		return nil
	}
	c.Update(u)
	if fault := c.TakeFault(); fault != "" {
		return diag.Errorf(c.placeOf(cmp.Or(u.Value, u.If)), "%s cannot be carried out: %s", format.Quote(u.Source), fault)
	}
	return nil
}

// locate notes where the field that comes next starts.
func (c *checker) locate(field format.Field) {
	atom, ok := field.(format.Atom)
	if !ok {
		return
	}
	if c.places == nil {
		c.places = make([]diag.Pos, len(c.format.Vars))
	}
	pos := c.pos()
	layout := layoutOf(atom)
	pos.Column += c.bytesBefore(layout)
	c.places[atom.Variable().Slot] = pos
}

// bytesBefore returns how many bytes come before the next value, which has a layout.
func (c *checker) bytesBefore(layout format.Layout) int {
	space := ""
	if c.started && !layout.Attached {
		space = " "
	}
	if !c.loose {
		return len(space) + len(layout.Before)
	}
	size, _ := c.matchLoosely(space + layout.Before)
	return size
}

// placeOf returns where a fault of an expression is: at the last of its values if that is on the line
// just read, and otherwise at the start of that line.
func (c *checker) placeOf(e *format.Expr) diag.Pos {
	pos := diag.Pos{File: c.name, Line: max(c.lastLine, 1), Column: 1}
	if c.place.array != nil {
		return c.places[c.place.array.Element.Variable().Slot]
	}
	for _, v := range e.Vars() {
		if c.places != nil && c.places[v.Slot].Line == pos.Line {
			pos.Column = max(pos.Column, c.places[v.Slot].Column)
		}
	}
	return pos
}

// layoutOf returns how an atom is written. For a plain one, that is the zero Layout.
func layoutOf(atom format.Atom) format.Layout {
	var layout *format.Layout
	switch atom := atom.(type) {
	case *format.Number:
		layout = atom.Layout
	case *format.Word:
		layout = atom.Layout
	}
	if layout == nil {
		return format.Layout{}
	}
	return *layout
}
