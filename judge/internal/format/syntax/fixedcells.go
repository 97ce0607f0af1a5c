package syntax

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
)

// cellCondition is a condition that an assertion requires, and the one cell that it reads.
type cellCondition struct {
	condition, cell *format.Expr
	assert          *format.Assert
	next            bool // as in format.FixedCell
}

// cellConditions finds, in the assertions among the items after a table, the parts that
// read one cell of it and otherwise only what is known before it.
func cellConditions(t *format.Table, later []format.Item) (found []cellCondition) {
	next := true
	for _, item := range later {
		assert, ok := item.(*format.Assert)
		if !ok {
			next = false
			continue
		}
		for _, part := range conjuncts(assert.Condition) {
			cell := onlyCell(t, part)
			// The lines in between may change the running state, so its value at the table says nothing.
			if cell != nil && (next || !part.UsesState()) {
				found = append(found, cellCondition{condition: part, cell: cell, assert: assert, next: next})
			}
		}
	}
	return found
}

// onlyCell returns the cell of a table that a condition reads. It returns nil if the condition
// reads none or several, or anything else that is not known before the table.
func onlyCell(t *format.Table, condition *format.Expr) (cell *format.Expr) {
	ok := true
	condition.Walk(func(e *format.Expr) {
		switch {
		case e.Op == format.OpCell && e.Table == t:
			ok = ok && (cell == nil || identicalExprs(cell, e))
			cell = e
		case e.Var != nil && e.Var.Slot >= t.Var.Slot:
			ok = false
		}
	})
	if !ok {
		return nil
	}
	return cell
}

func identicalExprs(a, b *format.Expr) bool {
	return a.Op == b.Op && a.Var == b.Var && a.Text == b.Text && a.Value.Equal(b.Value) && slices.EqualFunc(a.Args, b.Args, identicalExprs)
}

// withCellReplaced returns a copy of an expression that has another in place of each cell of a table.
func withCellReplaced(e *format.Expr, t *format.Table, replacement *format.Expr) *format.Expr {
	if e.Op == format.OpCell && e.Table == t {
		return replacement
	}
	result := *e
	result.Args = nil
	for _, arg := range e.Args {
		result.Args = append(result.Args, withCellReplaced(arg, t, replacement))
	}
	return &result
}

// fixedCells lists what the assertions after a grid say about single cells. The table may be nil.
func fixedCells(t *format.Table, later []format.Item) (fixed []format.FixedCell) {
	if t == nil {
		return nil
	}
	char := &format.Expr{Op: format.OpVarText, Var: t.Var, Type: format.TypeText}
	for _, c := range cellConditions(t, later) {
		condition := withCellReplaced(c.condition, t, char)
		fixed = append(fixed, format.FixedCell{Row: c.cell.Args[0], Col: c.cell.Args[1], Condition: condition, Assert: c.assert, Next: c.next})
	}
	return fixed
}

// boundFixedElements turns what the assertions after a matrix say about single elements into bounds that depend on
// the place of the element, so that the generator meets them at once. Distinct elements are not drawn by place.
func (p *parser) boundFixedElements(line *format.Line, later []format.Item) {
	if len(line.Fields) != 1 {
		return
	}
	a, ok := line.Fields[0].(*format.Array)
	if !ok || a.Rows == nil || a.Distinct || !a.Element.Variable().KeepList {
		return
	}
	t := tableOfMatrix(a, later)
	if t == nil {
		return
	}
	v := t.Var
	index := p.format.Vars[v.Slot-1] // The place in a list is declared just before its element.
	for _, c := range cellConditions(t, later) {
		floor, ceiling := elementBounds(c, v)
		if floor == nil || index.Role != format.RolePosition {
			continue
		}
		a.Index = index
		here := isPlace(a, c.cell.Args[0], c.cell.Args[1])
		if a.Symmetric {
			here = format.Binary(format.OpMax, here, isPlace(a, c.cell.Args[1], c.cell.Args[0]))
		}
		v.Floors = append(v.Floors, eitherNumber(here, floor, v.Min))
		v.Ceilings = append(v.Ceilings, eitherNumber(here, ceiling, v.Max))
	}
}

// tableOfMatrix returns the table through which some assertions read a matrix, or nil.
func tableOfMatrix(a *format.Array, items []format.Item) (t *format.Table) {
	for _, item := range items {
		assert, ok := item.(*format.Assert)
		if !ok {
			continue
		}
		assert.Condition.Walk(func(e *format.Expr) {
			if e.Op == format.OpCell && e.Table.Matrix == a {
				t = e.Table
			}
		})
	}
	return t
}

// isPlace returns the condition that the current element of a matrix is that of a row and a column.
// It never holds on a fixed diagonal, whose value need not be within the bounds of the elements.
func isPlace(a *format.Array, row, col *format.Expr) *format.Expr {
	place := format.Binary(format.OpAdd, format.Binary(format.OpMul, format.Offset(row, -1), a.Length), col)
	here := format.Binary(format.OpEqual, format.Reference(a.Index), place)
	if a.Diagonal != nil {
		return format.Binary(format.OpMul, here, negation(format.Binary(format.OpEqual, row, col)))
	}
	return here
}

// eitherNumber returns the expression that is yes where a condition holds, and otherwise no.
func eitherNumber(condition, yes, no *format.Expr) *format.Expr {
	return format.Binary(format.OpAdd, no, format.Binary(format.OpMul, condition, format.Binary(format.OpSub, yes, no)))
}

// elementBounds returns the bounds that a comparison puts on an element of a matrix. For any other condition they are nil.
func elementBounds(c cellCondition, v *format.Var) (floor, ceiling *format.Expr) {
	e := c.condition
	negated := e.Op == format.OpEqual && e.Args[0].Type == format.TypeCondition
	if negated {
		e = e.Args[0]
	}
	if len(e.Args) != 2 || e.Op == format.OpCell {
		return nil, nil
	}
	cellFirst := e.Args[0].Op == format.OpCell && e.Args[0].Var == v
	cell, other := e.Args[1], e.Args[0]
	if cellFirst {
		cell, other = other, cell
	}
	if cell.Op != format.OpCell || cell.Var != v || format.LastSlot(other) >= v.Slot {
		return nil, nil
	}
	op := e.Op
	if op == format.OpSameText && other.Op == format.OpText {
		op = format.OpEqual
		other = format.Integer(slices.Index(v.Options, other.Text))
	}
	switch {
	case op == format.OpEqual && negated:
		// Only a bound can be cut off. Any other value is seldom drawn, so trying again avoids it.
		floor = format.Binary(format.OpAdd, v.Min, format.Binary(format.OpEqual, other, v.Min))
		return floor, format.Binary(format.OpSub, v.Max, format.Binary(format.OpEqual, other, v.Max))
	case op == format.OpEqual:
		return other, other
	case negated || op != format.OpLess && op != format.OpAtMost:
		return nil, nil
	}
	gap := int64(0)
	if op == format.OpLess {
		gap = 1
	}
	if cellFirst {
		return v.Min, format.Offset(other, -gap)
	}
	return format.Offset(other, gap), v.Max
}
