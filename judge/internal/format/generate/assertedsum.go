package generate

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/sequence"
)

// An assertion such as "sum(a) <= s" comes after its list, and a long list seldom meets it by chance.
// Direct generation therefore reads it as bounds on the sum, as if the list had the key "sum".

// sumReader collects what some assertions say about the sum of one list.
type sumReader struct {
	element    *format.Var
	firstSlot  int // of the list; a bound may use only the variables before it
	sum        format.Var
	qualifiers []format.Qualifier
	found      bool
}

// assertedSum returns a sum narrowed by the assertions among some later items, or nil if they say nothing of it.
func assertedSum(sum format.Var, element *format.Var, firstSlot int, later []format.Item) *format.Var {
	r := sumReader{element: element, firstSlot: firstSlot, sum: sum}
	for _, item := range later {
		assert, ok := item.(*format.Assert)
		if ok {
			r.read(assert.Condition)
		}
	}
	if !r.found {
		return nil
	}
	if r.qualifiers == nil {
		return &r.sum
	}
	parts := []format.Part{{Min: r.sum.Min, Max: r.sum.Max}}
	if sum.Domain != nil {
		parts = sum.Domain.Parts
		r.qualifiers = append(r.qualifiers, sum.Domain.Qualifiers...)
	}
	r.sum.Domain = format.NewDomain(parts, r.qualifiers)
	return &r.sum
}

// read notes the comparisons and the remainders that a condition requires of the sum.
func (r *sumReader) read(condition *format.Expr) {
	if len(condition.Args) != 2 {
		return
	}
	left, right := condition.Args[0], condition.Args[1]
	switch condition.Op {
	case format.OpAnd:
		r.read(left)
		r.read(right)
	case format.OpAtMost:
		r.readOrder(left, right, 0)
	case format.OpLess:
		r.readOrder(left, right, 1)
	case format.OpEqual:
		r.readOrder(left, right, 0)
		r.readOrder(right, left, 0)
		r.readRemainder(left, right)
		r.readRemainder(right, left)
	}
}

// readOrder notes that one expression is below another by at least a gap.
func (r *sumReader) readOrder(lower, upper *format.Expr, gap int64) {
	switch {
	case r.isSum(lower) && r.isKnown(upper):
		r.sum.Max = format.Binary(format.OpMin, r.sum.Max, format.Offset(upper, -gap))
		r.found = true
	case r.isSum(upper) && r.isKnown(lower):
		r.sum.Min = format.Binary(format.OpMax, r.sum.Min, format.Offset(lower, gap))
		r.found = true
	}
}

// readRemainder notes that a division leaves a remainder, if it divides the sum by a positive number.
func (r *sumReader) readRemainder(division, remainder *format.Expr) {
	if division.Op != format.OpMod || !r.isSum(division.Args[0]) {
		return
	}
	step := division.Args[1]
	span := step.Span()
	if r.isKnown(step) && r.isKnown(remainder) && span.Known && span.Lo.Sign() > 0 {
		r.qualifiers = append(r.qualifiers, format.Qualifier{Step: step, Remainder: remainder, Asserted: true})
		r.found = true
	}
}

func (r *sumReader) isSum(e *format.Expr) bool { return e.Op == format.OpSum && e.Var == r.element }

// isKnown reports whether an expression has its value before the list is made.
func (r *sumReader) isKnown(e *format.Expr) bool {
	usesTable := false
	e.Walk(func(part *format.Expr) { usesTable = usesTable || part.Table != nil })
	return !usesTable && format.LastSlot(e) < r.firstSlot
}

// mayHaveAssertedSum reports whether a variable is an element of a list of numbers that some expression refers to.
func mayHaveAssertedSum(v *format.Var) bool {
	return v.KeepList && v.Role == format.RoleValue && v.Span.Known
}

// anySum returns a variable whose bounds hold the sum of any list of an element.
func (b *builder) anySum(element *format.Var) format.Var {
	reach := bigint.Max(element.Span.Lo.Abs(), element.Span.Hi.Abs()).Mul(bigint.Of(maxElements))
	return format.Var{
		Name: "sum(" + element.Name + ")",
		Pos:  element.Pos,
		Slot: spareSlot(b.format),
		Role: format.RoleTally,
		Min:  format.Constant(bigint.Int{}.Sub(reach)),
		Max:  format.Constant(reach),
	}
}

// withAssertedSums returns some items in which each array has the bounds that later assertions put on its sum.
func (b *builder) withAssertedSums(items []format.Item) []format.Item {
	if !b.direct || !slices.ContainsFunc(items, isAssert) {
		return items
	}
	for i, item := range items {
		line, ok := item.(*format.Line)
		if !ok {
			continue
		}
		for j, field := range line.Fields {
			sum := b.assertedArraySum(field, items[i+1:])
			if sum != nil {
				items = withArraySum(items, i, j, sum)
			}
		}
	}
	return items
}

func isAssert(item format.Item) bool {
	_, ok := item.(*format.Assert)
	return ok
}

// assertedArraySum is assertedSum for a field. It returns nil unless that is an array whose values can be moved to fit a sum.
func (b *builder) assertedArraySum(field format.Field, later []format.Item) *format.Var {
	array, ok := field.(*format.Array)
	if !ok || array.Index != nil || array.Permutation || array.Symmetric || array.Diagonal != nil || len(array.After) > 0 {
		return nil
	}
	element := array.Element.Variable()
	if !mayHaveAssertedSum(element) {
		return nil
	}
	if array.Sum != nil {
		return assertedSum(*array.Sum, element, element.Slot, later)
	}
	return assertedSum(b.anySum(element), element, element.Slot, later)
}

// assertedTotals returns a Total for each column whose sum is bounded by the assertions after its Repeat.
// Unlike those of the format, these have a lower bound as well.
func (b *builder) assertedTotals(r *format.Repeat) (totals []*format.Total) {
	for _, v := range r.Columns {
		if !mayHaveAssertedSum(v) || b.runs[r.Index] != nil {
			continue
		}
		sum := assertedSum(b.anySum(v), v, r.Index.Slot, itemsAfter(b.format, r))
		if sum != nil {
			totals = append(totals, columnTotal(v, sum))
		}
	}
	return totals
}

// itemsAfter returns the items that follow one in its block.
func itemsAfter(f *format.Format, item format.Item) (later []format.Item) {
	format.EachBlock(f.Body, func(block []format.Item) {
		at := slices.Index(block, item)
		if at >= 0 {
			later = block[at+1:]
		}
	})
	return later
}

// planAssertedSums chooses each column with an asserted sum as if it were an array, where its rules allow that.
// Any other such column is left to its budget.
func (r *repeatBuilder) planAssertedSums(plans []columnPlan) ([]columnPlan, bool) {
	for _, total := range r.asserted {
		v := total.Of.Var
		if !isLikeArray(r.repeat, v) {
			continue
		}
		array := &format.Array{
			Name:     v.Name,
			Pos:      v.Pos,
			Element:  r.repeat.AtomOf(v),
			Distinct: slices.Equal(r.repeat.Distinct, []*format.Var{v}),
			Sum:      r.totals.narrowSum(*total.Var, v),
		}
		a := arrayBuilder{builder: r.builder, array: array, element: v, rows: 1, cols: r.count}
		if !a.chooseValues() || !a.applySum() {
			return nil, false
		}
		if v == r.repeat.Sorted {
			sequence.Sort(r.Poller, a.values, r.repeat.Order, bigint.Int.Cmp)
		}
		plans = slices.DeleteFunc(plans, func(plan columnPlan) bool { return plan.slot == v.Slot })
		plans = append(plans, columnPlan{v.Slot, a.values})
	}
	return plans, true
}

// isLikeArray reports whether a column is free of the other values of its repetitions.
func isLikeArray(r *format.Repeat, column *format.Var) bool {
	isAsserted := slices.ContainsFunc(r.Body, func(item format.Item) bool {
		assert, ok := item.(*format.Assert)
		return ok && slices.Contains(assert.Condition.Vars(), column)
	})
	return !isAsserted && r.Points == nil && format.LastSlot(column.AllBounds()...) < r.Index.Slot
}

// narrowSum returns the sum of a column, kept within the budgets on that column.
func (all budgets) narrowSum(sum format.Var, column *format.Var) *format.Var {
	for _, b := range all {
		if b.Of.Op != format.OpVar || b.Of.Var != column {
			continue
		}
		sum.Ceilings = append(sum.Ceilings, format.Constant(b.limit))
		if b.filling && !b.inherited {
			sum.Floors = append(sum.Floors, format.Constant(b.target))
		}
	}
	return &sum
}
