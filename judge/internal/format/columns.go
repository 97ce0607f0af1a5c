package format

import "slices"

// CountExpr returns the expression for the number of repetitions, whether or not the input states it.
func (r *Repeat) CountExpr() *Expr {
	if r.Count != nil {
		return r.Count
	}
	return Reference(r.Times)
}

// PlaceOf returns the item and the field of the body that hold a column.
func (r *Repeat) PlaceOf(column *Var) (item, field int) {
	return FindField(r.Body, func(f Field) bool {
		atom, ok := f.(Atom)
		return ok && atom.Variable() == column
	})
}

// AtomOf returns the field that holds a column.
func (r *Repeat) AtomOf(column *Var) Atom {
	item, field := r.PlaceOf(column)
	return r.Body[item].(*Line).Fields[field].(Atom)
}

// FindField returns the places of the first field that matches on the lines among some items, or -1 twice.
func FindField(items []Item, matches func(Field) bool) (item, field int) {
	for i, item := range items {
		line, ok := item.(*Line)
		if !ok {
			continue
		}
		field := slices.IndexFunc(line.Fields, matches)
		if field >= 0 {
			return i, field
		}
	}
	return -1, -1
}

// AllBounds lists the expressions that decide which values the variable may have.
func (v *Var) AllBounds() []*Expr {
	bounds := slices.Concat([]*Expr{v.Min, v.Max}, v.Floors, v.Ceilings, v.DirectFloors, v.DirectCeilings)
	if v.Domain != nil {
		bounds = append(bounds, v.Domain.Exprs()...)
	}
	return bounds
}
