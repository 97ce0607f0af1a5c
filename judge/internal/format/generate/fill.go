package generate

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// costModel is what direct generation knows about the cost of one repetition, given the pins and the earlier values.
type costModel struct {
	group    *columnGroup // the columns that decide the cost; nil if nothing is known
	last     int          // the last of them that the cost refers to
	highest  *format.Expr // the most that a repetition with the current values of those columns can cost
	greatest bigint.Int   // that any repetition can cost
}

// measureCosts finds the least and the greatest cost of a repetition.
func (b *builder) measureCosts(r *format.Repeat, budget *budget) {
	highest := budget.Of
	if !budget.Scalar {
		highest = b.estimateListSum(r, budget)
	}
	if highest == nil || !needsOnlyColumns(r, highest, nil) {
		return
	}
	group := b.groupOf(r, columnsIn(r, highest), nil, nil)
	if group == nil {
		return
	}
	model := costModel{group: group, highest: highest}
	model.last = slices.IndexFunc(group.columns, func(v *format.Var) bool { return v.Slot == format.LastSlot(highest) })
	outerRetries := b.retries
	defer func() { b.retries = outerRetries }()

	b.retries = withoutBoundPins
	least, _, leastOK := model.extremes(budget.lowest)
	b.retries = 0
	_, greatest, greatestOK := model.extremes(highest)
	if leastOK && greatestOK {
		budget.least = least
		model.greatest = greatest
		budget.costModel = model
	}
}

// extremes returns the least and the greatest value that an expression has at the corners of the group.
func (m costModel) extremes(e *format.Expr) (least, greatest bigint.Int, found bool) {
	m.group.visitCorners(1, m.last, func() bool {
		x := m.group.Eval(e)
		if m.group.TakeFault() != "" {
			return true
		}
		if !found {
			least, greatest, found = x, x, true
		}
		least, greatest = bigint.Min(least, x), bigint.Max(greatest, x)
		return true
	})
	return least, greatest, found
}

// reaches reports whether some more repetitions may be enough to bring the sum up to its pin.
func (b *budget) reaches(repetitions int64) bool {
	return !b.filling || b.group == nil || !b.used.Add(b.greatest.Mul(bigint.Of(repetitions))).Less(b.target)
}

// unfilled reports whether a sum is still below its pin.
func (all budgets) unfilled() bool {
	return slices.ContainsFunc(all, func(b *budget) bool { return b.filling && b.used.Less(b.target) })
}

// onlyMaxUnfilled reports whether each sum is within its bound, and below its pin only if that is max.
// Such a pin asks for no more than the other rules allow.
func (d *drawer) onlyMaxUnfilled(all budgets) bool {
	return !slices.ContainsFunc(all, func(b *budget) bool {
		return b.limit.Less(b.used) || b.filling && !b.inherited && b.used.Less(b.target) && d.pins[b.Var.Slot].kind != atMax
	})
}

// aim plans the next repetition to cost as much as it may, if a pinned sum could not be reached otherwise.
// The plan holds until the function that it returns is called.
func (b *builder) aim(all budgets, wanted int64) (release func()) {
	var planned []*format.Var
	for _, budget := range all {
		needed := budget.target.Sub(budget.used).Sub(budget.greatest.Mul(bigint.Of(wanted - 1)))
		if !budget.filling || budget.group == nil || !budget.least.Less(needed) {
			continue
		}
		columns := budget.group.columns[:budget.last+1]
		if slices.ContainsFunc(columns, func(v *format.Var) bool { return b.planned[v.Slot] != nil || b.isShaped(v) }) {
			continue
		}
		values := budget.costliest(wanted == 1)
		for c := range values {
			b.planned[columns[c].Slot] = &values[c]
			planned = append(planned, columns[c])
		}
	}
	return func() {
		for _, v := range planned {
			b.planned[v.Slot] = nil
		}
	}
}

// costliest returns values of the group, up to its last one, whose cost comes nearest to the most that is allowed.
// The last repetition must use up what is left exactly, as with two factors of a product, so its search is wider.
func (b *budget) costliest(isLast bool) (values []bigint.Int) {
	const wide = 1 << 12
	g := b.group
	goal := bigint.Min(b.most, b.greatest)
	var best bigint.Int
	visit := func() bool {
		cost := bigint.Min(g.Eval(b.highest), b.most)
		tooCostly := b.most.Less(g.Eval(b.lowest))
		if g.TakeFault() != "" || tooCostly || values != nil && !best.Less(cost) {
			return true
		}
		best = cost
		values = values[:0]
		for _, v := range g.columns[:b.last+1] {
			values = append(values, g.Values[v.Slot])
		}
		return best.Less(goal)
	}
	g.visitCorners(1, b.last, visit)
	if isLast && best.Less(goal) {
		g.visitCorners(wide, b.last, visit)
	}
	return values
}
