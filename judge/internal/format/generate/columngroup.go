package generate

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// withoutBoundPins is a number of retries after which the pins min and max and the scale no longer apply to an element.
const withoutBoundPins = 21

// columnGroup is some columns of a Repeat that bounds, assertions or sums tie together, and that depend on
// nothing else in the repetition. Their values can be tried without writing any lines.
type columnGroup struct {
	*builder
	columns []*format.Var    // by slot
	asserts [][]*format.Expr // for each column, the conditions of which it is the last variable
}

// groupOf returns the group that holds some columns, or nil if their bounds need more than other columns.
// The characters are known only of the strings among withText. Each of sums ties its columns together.
func (b *builder) groupOf(r *format.Repeat, members, withText []*format.Var, sums []*format.Expr) *columnGroup {
	var conditions []*format.Expr
	for _, item := range r.Body {
		assert, ok := item.(*format.Assert)
		if ok && needsOnlyColumns(r, assert.Condition, withText) {
			conditions = append(conditions, assert.Condition)
		}
	}
	var ties [][]*format.Var
	for _, e := range slices.Concat(conditions, sums) {
		ties = append(ties, columnsIn(r, e))
	}
	for _, v := range r.Columns {
		bounds := v.AllBounds()
		if lists.All(bounds, func(e *format.Expr) bool { return needsOnlyColumns(r, e, withText) }) {
			ties = append(ties, append(columnsIn(r, bounds...), v))
		}
	}
	g := &columnGroup{builder: b, columns: b.tiedTo(members, ties)}
	for _, v := range g.columns {
		for _, e := range v.AllBounds() {
			if v.Role == format.RoleVertex || !needsOnlyColumns(r, e, withText) {
				return nil
			}
		}
	}
	g.asserts = make([][]*format.Expr, len(g.columns))
	for _, e := range conditions {
		last := slices.IndexFunc(g.columns, func(v *format.Var) bool { return v.Slot == format.LastSlot(e) })
		if last >= 0 {
			g.asserts[last] = append(g.asserts[last], e)
		}
	}
	return g
}

// tiedTo returns, by slot, some variables and all that a chain of ties leads to from them.
func (b *builder) tiedTo(members []*format.Var, ties [][]*format.Var) []*format.Var {
	var found []*format.Var
	pending := slices.Clone(members)
	for len(pending) > 0 {
		v := pending[0]
		pending = pending[1:]
		if slices.Contains(found, v) {
			continue
		}
		found = append(found, v)
		for _, tie := range ties {
			b.Poller.Step()
			if slices.Contains(tie, v) {
				pending = append(pending, tie...)
			}
		}
	}
	slices.SortFunc(found, func(x, y *format.Var) int { return x.Slot - y.Slot })
	return found
}

// isShaped reports whether a pin or a group decides how the values of a column follow one another.
func (d *drawer) isShaped(v *format.Var) bool { return d.orderOf(v) != "" || d.rangeShapeOf(v) != "" }

// columnsIn lists the columns of a Repeat that some expressions refer to.
func columnsIn(r *format.Repeat, exprs ...*format.Expr) (columns []*format.Var) {
	for _, e := range exprs {
		for _, v := range e.Vars() {
			if slices.Contains(r.Columns, v) {
				columns = append(columns, v)
			}
		}
	}
	return columns
}

// needsOnlyColumns reports whether e needs nothing of a repetition but its columns, and no characters but those of withText.
func needsOnlyColumns(r *format.Repeat, e *format.Expr, withText []*format.Var) bool {
	for _, v := range e.Vars() {
		if v.Slot < r.Index.Slot {
			continue
		}
		lacksText := v.Role == format.RoleLength && !e.Scalar() && !slices.Contains(withText, v)
		if lacksText || !slices.Contains(r.Columns, v) {
			return false
		}
	}
	return true
}

// holds reports whether the assertions that end at column c are true of the current values.
func (g *columnGroup) holds(c int) bool {
	for _, e := range g.asserts[c] {
		if !g.Holds(e) || g.Fault != "" {
			g.Fault = ""
			return false
		}
	}
	return true
}

// firstFrom returns the first value of a variable on the way from one number to another.
func (g *columnGroup) firstFrom(v *format.Var, from, to bigint.Int) (x bigint.Int, ok bool) {
	return g.nearest(v, from, bigint.Min(from, to), bigint.Max(from, to))
}

// outerLimits lists the variables from before a Repeat on which the upper bounds of the columns depend.
func (g *columnGroup) outerLimits(r *format.Repeat) (limits []*format.Var) {
	for _, v := range g.columns {
		for _, used := range v.Max.Vars() {
			if used.Slot < r.Index.Slot {
				limits = append(limits, used)
			}
		}
	}
	return limits
}
