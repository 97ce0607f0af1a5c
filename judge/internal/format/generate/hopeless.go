package generate

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// forecast looks for a reason why trying again cannot make a test with the pins, to save the minutes that it may
// take to give up. A wrong "hopeless" would change the input of a saved seed, so each reason is a proof, but
// for two in hopelesslines.go, which state their chance of error. Missing a reason only costs time.
type forecast struct {
	*builder
	spans knownSpans
}

// hopeless reports whether every attempt at some items will fail, unless they are made directly. It draws no random number.
func (g generator) hopeless(items []format.Item) bool {
	if g.direct || len(g.options.Pins) == 0 {
		return false
	}
	// A pin that is not relaxed gives the value that a relaxed one gives, or else fails.
	scratch := newBuilder(g.Poller, g.format, 0)
	scratch.pins = slices.Clone(g.pins)
	scratch.budgets = g.budgets
	scratch.relaxed = true
	f := forecast{scratch, knownSpans{values: map[*format.Var]format.Span{}, lengths: map[*format.Var]format.Span{}}}
	return slices.ContainsFunc(items, f.itemFails)
}

func (f forecast) itemFails(item format.Item) bool {
	switch item := item.(type) {
	case *format.Line:
		return slices.ContainsFunc(item.Fields, f.fieldFails)
	case *format.Repeat:
		return f.repeatFails(item)
	case *format.Assert:
		return f.neverHolds(item)
	}
	return false
}

func (f forecast) neverHolds(assert *format.Assert) bool {
	return exactly(bigint.Of(1)).Above(f.spans.of(assert.Condition))
}

func (f forecast) fieldFails(field format.Field) bool {
	switch field := field.(type) {
	case *format.Array:
		return f.arrayFails(field)
	case format.Atom:
		span := f.singleSpan(field.Variable())
		f.spans.values[field.Variable()] = span
		return isEmpty(span)
	}
	return false
}

// singleSpan returns the values that a variable outside any list can get. If the pins leave it one, that is stored.
func (f forecast) singleSpan(v *format.Var) format.Span {
	span := f.elementSpan(v)
	kind := f.pins[v.Slot].kind
	switch {
	case f.isSettled(v):
		lo, hi, ok := f.allowedRange(v)
		if !ok {
			return format.Span{Lo: bigint.Of(1), Known: true}
		}
		if f.budgets.fills(v, 1) {
			lo = hi
		}
		span = format.Span{Lo: lo, Hi: hi, Known: true}
	case kind == atMax && len(f.budgets) == 0:
		span.Lo = bigint.Max(span.Lo, f.leastCeiling(v, span.Lo))
	}
	if isExact(span) {
		f.Values[v.Slot] = span.Lo
	}
	return span
}

// leastCeiling returns a number that the upper bounds of a variable cannot be below, or else otherwise.
func (f forecast) leastCeiling(v *format.Var, otherwise bigint.Int) bigint.Int {
	least := v.Max
	for _, e := range v.Ceilings {
		least = format.Binary(format.OpMin, least, e)
	}
	if span := f.spans.of(least); span.Known {
		return span.Lo
	}
	return otherwise
}

// isSettled reports whether the allowed range of a variable is the same in every attempt.
func (f forecast) isSettled(v *format.Var) bool {
	for _, b := range f.budgets {
		if slices.Contains(b.DependsOn, v) && (len(b.DependsOn) > 1 || len(b.Of.Vars()) > 1) {
			return false
		}
	}
	for _, e := range boundsOf(v) {
		if !e.Scalar() || slices.ContainsFunc(e.Vars(), func(used *format.Var) bool { return !isExact(f.spans.values[used]) }) {
			return false
		}
	}
	return v.Domain == nil
}

// elementSpan returns the values that the bounds of a variable and a pin on a range allow.
func (f forecast) elementSpan(v *format.Var) format.Span {
	lo, hi := f.spans.of(v.Min), f.spans.of(v.Max)
	span := format.Span{Lo: lo.Lo, Hi: hi.Hi, Known: lo.Known && hi.Known}
	if pin := f.pins[v.Slot]; pin.kind == inRange && span.Known {
		span.Lo, span.Hi = bigint.Max(span.Lo, pin.lo), bigint.Min(span.Hi, pin.hi)
	}
	return span
}

// undisturbedSpan is elementSpan for a list in which no element is refused or changed once it is drawn.
// Each element then stays at the bound that a pin asks for.
func (f forecast) undisturbedSpan(v *format.Var) format.Span {
	span := f.elementSpan(v)
	if len(f.budgets) > 0 || !hasPlainRange(v) {
		return span
	}
	switch f.pins[v.Slot].kind {
	case atMin:
		return exactly(span.Lo)
	case atMax:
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

func (f forecast) arrayFails(array *format.Array) bool {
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

func (f forecast) repeatFails(r *format.Repeat) bool {
	if r.Count == nil {
		f.spans.values[r.Times] = f.singleSpan(r.Times)
	}
	count := f.spans.of(countExpr(r))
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
		if assert, ok := item.(*format.Assert); ok && (f.neverHolds(assert) || f.missesRemainders(r, assert, n)) {
			return true
		}
	}
	if slices.ContainsFunc(r.Totals, func(t *format.Total) bool { return f.totalFails(r, t, count) }) {
		return true
	}
	return len(r.Distinct) > 0 && (f.rowChoices(r, nil) < n.Saturated() || f.sortedColumnOverflows(r, n.Saturated()))
}

// totalFails reports whether a sum over some repetitions is sure to miss its bound or its pin.
func (f forecast) totalFails(r *format.Repeat, t *format.Total, count format.Span) bool {
	allowed := f.spans.of(t.Var.Max)
	each := f.spans.of(t.Of)
	total := format.Binary(format.OpMul, standIn(count), standIn(each)).Span()
	onlyKey := len(r.Distinct) == 1 && t.Of.Op == format.OpVar && t.Of.Var == r.Distinct[0]
	if onlyKey && each.Known && each.Lo.Sign() >= 0 {
		total.Lo = f.leastDistinctSum(atomOf(r, t.Of.Var), fewest(count).Saturated())
	}
	pin := f.pins[t.Var.Slot]
	if pin.kind == inRange {
		asked := format.Span{Lo: pin.lo, Hi: pin.hi, Known: true}
		return total.Above(allowed) || total.Above(asked) || asked.Above(total)
	}
	return total.Above(allowed) || pin.kind != unpinned && allowed.Above(total)
}
