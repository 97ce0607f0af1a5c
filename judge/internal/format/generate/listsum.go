package generate

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// summedList is the array or the column whose sum is the cost of a repetition, as in "sum: {sum(a): 10^6}".
// Direct generation hands the budget down to it.
type summedList struct {
	element *format.Var
	floor   *format.Expr // the least that the list can add up to
}

// estimateListSum prepares a budget on the sum of a list, and returns the most that the list can add up to.
// It returns nil if the cost is anything else.
func (b *builder) estimateListSum(r *format.Repeat, budget *budget) *format.Expr {
	if budget.Of.Op != format.OpSum {
		return nil
	}
	v := budget.Of.Var
	length := listLength(r.Body, v)
	if length == nil || !needsOnlyColumns(r, length, nil) || !v.Span.Known {
		return nil
	}
	lo, hi := format.Constant(v.Span.Lo), format.Constant(v.Span.Hi)
	if needsOnlyColumns(r, v.Min, nil) && needsOnlyColumns(r, v.Max, nil) {
		lo, hi = v.Min, v.Max
	}
	pin := b.pins[v.Slot]
	switch pin.kind {
	case inRange:
		lo = format.Binary(format.OpMax, lo, format.Constant(pin.lo))
		hi = format.Binary(format.OpMin, hi, format.Constant(pin.hi))
	case atMin:
		hi = lo
	}
	budget.lowest = format.Binary(format.OpMul, length, lo)
	budget.list = &summedList{element: v, floor: budget.lowest}
	budget.dependsOn = columnsIn(r, budget.lowest)
	slices.SortFunc(budget.dependsOn, func(x, y *format.Var) int { return x.Slot - y.Slot })
	budget.dependsOn = slices.Compact(budget.dependsOn)
	return format.Binary(format.OpMul, length, hi)
}

// listLength returns how many values v has as an array or a column among some items, or nil if that is not known.
func listLength(items []format.Item, v *format.Var) *format.Expr {
	for _, item := range items {
		r, ok := item.(*format.Repeat)
		if ok && slices.Contains(r.Columns, v) {
			return r.Count
		}
	}
	item, field := format.FindField(items, func(f format.Field) bool { return isArrayOf(f, v) })
	if item < 0 {
		return nil
	}
	array := items[item].(*format.Line).Fields[field].(*format.Array)
	if array.Rows != nil {
		return format.Binary(format.OpMul, array.Rows, array.Length)
	}
	return array.Length
}

func isArrayOf(f format.Field, element *format.Var) bool {
	array, ok := f.(*format.Array)
	return ok && array.Element.Variable() == element
}

// listAllowance returns the most that the list of a budget should add up to in this repetition.
func (d *drawer) listAllowance(b *budget) *format.Expr {
	most := format.Constant(b.most)
	if d.pins[b.list.element.Slot].kind == atMax {
		return most
	}
	return format.Binary(format.OpMin, most, format.Binary(format.OpMax, format.Constant(b.fair), b.list.floor))
}

// bodyWithin returns the body of a Repeat, in which each array that a budget is on has a bound on its sum.
func (b *builder) bodyWithin(r *format.Repeat, all budgets) []format.Item {
	body := b.withAssertedSums(r.Body)
	for _, budget := range all {
		if budget.list == nil {
			continue
		}
		item, field := format.FindField(body, func(f format.Field) bool { return isArrayOf(f, budget.list.element) })
		if item < 0 {
			continue
		}
		array := body[item].(*format.Line).Fields[field].(*format.Array)
		body = withArraySum(body, item, field, b.sumWithin(budget, array.Sum))
	}
	return body
}

// withArraySum returns a copy of some items in which the array at one place has another sum.
func withArraySum(items []format.Item, item, field int, sum *format.Var) []format.Item {
	line := *items[item].(*format.Line)
	array := *line.Fields[field].(*format.Array)
	array.Sum = sum
	line.Fields = slices.Clone(line.Fields)
	line.Fields[field] = &array
	items = slices.Clone(items)
	items[item] = &line
	return items
}

// columnTotal returns the Total that bounds the sum of a column.
func columnTotal(column, sum *format.Var) *format.Total {
	return &format.Total{Of: format.Reference(column), Var: sum, DependsOn: []*format.Var{column}, Scalar: true}
}

// sumWithin narrows the bounds on the sum of an array, which may be nil, to what a budget allows.
func (b *builder) sumWithin(budget *budget, declared *format.Var) *format.Var {
	allowance := b.listAllowance(budget)
	if declared != nil {
		sum := *declared
		sum.Ceilings = append(slices.Clip(sum.Ceilings), format.Binary(format.OpMax, allowance, sum.Min))
		return &sum
	}
	sum := &format.Var{Name: budget.Of.Source, Pos: budget.Var.Pos, Slot: spareSlot(b.format), Role: format.RoleTally, Min: budget.list.floor, Max: allowance}
	if budget.filling && budget.highest != nil {
		sum.Min = format.Binary(format.OpMin, allowance, budget.highest)
	}
	return sum
}

// inheritedBudgets returns a budget for each column of a Repeat whose sum an enclosing Repeat pays for.
func (d *drawer) inheritedBudgets(r *format.Repeat) (all budgets) {
	for _, outer := range d.budgets {
		if outer.list == nil || !slices.Contains(r.Columns, outer.list.element) {
			continue
		}
		total := columnTotal(outer.list.element, outer.Var)
		b := newBudget(total, d.Eval(d.listAllowance(outer)))
		b.filling = outer.filling
		b.target = b.limit
		b.inherited = true
		b.least = bigint.Max(b.least, bigint.Int{})
		all = append(all, b)
	}
	return all
}
