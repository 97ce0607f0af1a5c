package forecast

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// undisturbedSpan is elementSpan for a list in which no element is refused or changed once it is drawn.
// Each element then stays at the bound that a pin asks for.
func (f prover) undisturbedSpan(v *format.Var) format.Span {
	span := f.elementSpan(v)
	if f.HasBudgets || !hasPlainRange(v) {
		return span
	}
	pin := f.Pins[v.Slot]
	switch {
	case pin.AtMin:
		return exactly(span.Lo)
	case pin.AtMax:
		return exactly(span.Hi)
	}
	return span
}

// hasPlainRange reports whether a variable is a number or a word with constant bounds that no other rule narrows.
func hasPlainRange(v *format.Var) bool {
	isConstant := v.Min.Op == format.OpConst && v.Max.Op == format.OpConst
	return isConstant && v.Role != format.RoleLength && v.Domain == nil && len(v.Floors) == 0 && len(v.Ceilings) == 0
}

// refusesNoLine reports whether every repetition succeeds at its first try.
func refusesNoLine(r *format.Repeat) bool {
	if r.Count == nil || len(r.Distinct) > 0 || len(r.Totals) > 0 || len(r.Body) != 1 {
		return false
	}
	line, ok := r.Body[0].(*format.Line)
	return ok && len(line.Fields) == len(r.Columns) && lists.All(r.Columns, hasPlainRange)
}

// fewest returns the least that a size can be.
func fewest(size format.Span) bigint.Int {
	if !size.Known {
		return bigint.Int{}
	}
	return bigint.Max(size.Lo, bigint.Int{})
}

func (f prover) arrayFails(array *format.Array) bool {
	v := array.Element.Variable()
	length := array.Length
	if array.Rows != nil {
		length = format.Binary(format.OpMul, array.Rows, length)
	}
	size := f.spans.of(length)
	n := fewest(size)
	each := f.elementSpan(v)
	if array.Diagonal != nil || !each.Known {
		return false
	}
	if isEmpty(each) {
		return n.Sign() > 0
	}
	if array.Sum == nil && !array.Distinct {
		each = f.undisturbedSpan(v)
	}
	f.spans.values[v] = each
	f.spans.lengths[v] = size
	if array.Distinct && f.choices(array.Element) < n.Saturated() {
		return true
	}
	if array.Sum == nil {
		return false
	}
	allowed := f.elementSpan(array.Sum)
	total := format.Binary(format.OpMul, standIn(size), standIn(each)).Span()
	if array.Distinct && each.Lo.Sign() >= 0 {
		total.Lo = f.leastDistinctSum(array.Element, n.Saturated())
	}
	return total.Above(allowed) || allowed.Above(total)
}

func (f prover) repeatFails(r *format.Repeat) bool {
	if r.Count == nil {
		f.spans.values[r.Times] = f.singleSpan(r.Times)
	}
	count := f.spans.of(r.CountExpr())
	n := fewest(count)
	if n.Sign() == 0 || r.Graph != nil || r.Points != nil {
		return false
	}
	for _, v := range r.Columns {
		span := f.elementSpan(v)
		if isEmpty(span) {
			return true
		}
		if refusesNoLine(r) {
			span = f.undisturbedSpan(v)
		}
		f.spans.values[v] = span
		f.spans.lengths[v] = count
	}
	for _, item := range r.Body {
		assert, ok := item.(*format.Assert)
		if ok && (f.neverHolds(assert) || f.missesRemainders(r, assert, n)) {
			return true
		}
	}
	if slices.ContainsFunc(r.Totals, func(t *format.Total) bool { return f.totalFails(r, t, count) }) {
		return true
	}
	return len(r.Distinct) > 0 && (f.rowChoices(r, nil) < n.Saturated() || f.sortedColumnOverflows(r, n.Saturated()))
}

// totalFails reports whether a sum over some repetitions is sure to miss its bound or its pin.
func (f prover) totalFails(r *format.Repeat, t *format.Total, count format.Span) bool {
	allowed := f.spans.of(t.Var.Max)
	each := f.spans.of(t.Of)
	total := format.Binary(format.OpMul, standIn(count), standIn(each)).Span()
	onlyKey := len(r.Distinct) == 1 && t.Of.Op == format.OpVar && t.Of.Var == r.Distinct[0]
	if onlyKey && each.Known && each.Lo.Sign() >= 0 {
		total.Lo = f.leastDistinctSum(r.AtomOf(t.Of.Var), fewest(count).Saturated())
	}
	pin := f.Pins[t.Var.Slot]
	missesRange := total.Above(pin.Range) || pin.Range.Above(total)
	missesBound := (pin.AtMin || pin.AtMax) && allowed.Above(total)
	return total.Above(allowed) || missesRange || missesBound
}
