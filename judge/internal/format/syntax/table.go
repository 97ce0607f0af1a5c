package syntax

import (
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// cell reads the column of g[row][col], after the "]" of its row.
func (p *exprParser) cell(t *format.Table, row *format.Expr) *format.Expr {
	if p.accept("[") == "" {
		return p.fail(fmt.Sprintf("as in %s[1][1]", t.Name), "a cell of %s needs a row and a column", t.Name)
	}
	if t.Matrix != nil && t.Matrix.Length.UsesState() {
		return p.fail("read the number of columns on a line before it", "the width of %s is running state, so its cells cannot be read", t.Name)
	}
	col := p.requireType(p.or(), format.TypeNumber)
	p.expect("]")
	if col.Places > 0 {
		return p.fail("", "an index is a whole number")
	}
	e := &format.Expr{Op: format.OpCell, Args: []*format.Expr{row, col}, Var: t.Var, Table: t, Type: format.TypeText}
	if t.Matrix == nil {
		t.Var.KeepText = true
		return e
	}
	t.Var.KeepList = true
	if t.Var.Role != format.RoleOption {
		e.Type = format.TypeNumber
		e.Places = t.Var.Places
	}
	return e
}

// matrixTable returns what lets an expression read the elements of a matrix by row and column, or nil for an array.
func matrixTable(a *format.Array) *format.Table {
	if a.Rows == nil {
		return nil
	}
	return &format.Table{Name: a.Name, Var: a.Element.Variable(), Matrix: a}
}

// gridTable brings the name of a grid into scope. Any text may name a grid in messages, so a name that
// expressions cannot use is no fault: the result is then nil.
func (p *parser) gridTable(n yamlnode.Node, name string) *format.Table {
	old, taken := p.scope[name]
	if taken && old.value.Type != format.TypeGrid || name == "" || nameLength(name) != len(name) {
		return nil
	}
	if slices.Contains([]string{"and", "or", "not", "in", "tests", "i", "u", "v", "w"}, name) {
		p.hints[name] = "this name is kept for another use, so give the grid a different one"
		return nil
	}
	// As a position, the variable cannot be pinned, and a later value may take over its name.
	zero := format.Integer(0)
	v := p.newVar(n, name, format.RolePosition, zero, zero)
	t := &format.Table{Name: name, Var: v}
	p.scope[name] = symbol{value: &format.Expr{Op: format.OpVarText, Var: v, Source: name, Type: format.TypeGrid}, table: t}
	return t
}

// deriveTables prepares the grids and matrices of the finished format for the expressions that read their cells.
func (p *parser) deriveTables() { p.deriveTablesIn(p.format.Body) }

func (p *parser) deriveTablesIn(items []format.Item) {
	for i, item := range items {
		switch item := item.(type) {
		case *format.Grid:
			p.dropUnreadTable(item)
			item.Fixed = fixedCells(item.Table, items[i+1:])
			implyGridBounds(item)
		case *format.Line:
			p.boundFixedElements(item, items[i+1:])
		case *format.Repeat:
			p.deriveTablesIn(item.Body)
		case *format.Choice:
			for _, kind := range item.Kinds {
				p.deriveTablesIn(kind)
			}
		}
	}
}

// dropUnreadTable removes the variable of a grid that no expression reads. Slots decide what a seed
// generates, and giving a grid a name must not change that.
func (p *parser) dropUnreadTable(g *format.Grid) {
	if g.Table == nil || g.Table.Var.KeepText {
		return
	}
	slot := g.Table.Var.Slot
	g.Table = nil
	p.format.Vars = slices.Delete(p.format.Vars, slot, slot+1)
	for _, later := range p.format.Vars[slot:] {
		later.Slot--
	}
}
