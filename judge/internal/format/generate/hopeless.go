package generate

import (
	"math"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// forecast looks for a reason why trying again cannot make a test with the pins, to save the minutes that it may
// take to give up. A wrong "hopeless" would change the input of a saved seed, so each reason is a proof, but
// for sortedColumnOverflows, which states its chance of error. Missing a reason only costs time.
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
		f.spans.values[v] = span
		f.spans.lengths[v] = count
	}
	for _, item := range r.Body {
		if assert, ok := item.(*format.Assert); ok && f.neverHolds(assert) {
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

// plenty is a number of choices that no list can use up.
const plenty = 1 << 30

// choices returns how many different values an atom can have, or more, but no more than plenty.
func (f forecast) choices(atom format.Atom) int64 {
	span := f.spans.values[atom.Variable()]
	s, isString := atom.(*format.String)
	switch {
	case !span.Known || isString && (len(s.Chars) < 2 || span.Hi.Saturated() > 30):
		return plenty
	case !isString:
		return min(span.Hi.Sub(span.Lo).Plus(1).Saturated(), plenty)
	}
	var all bigint.Int
	for length := max(span.Lo.Saturated(), 0); length <= span.Hi.Saturated(); length++ {
		all = all.Add(bigint.Of(len(s.Chars)).Pow(length))
	}
	return min(all.Saturated(), plenty)
}

// rowChoices is choices for the distinct columns of a Repeat together, with one left out.
func (f forecast) rowChoices(r *format.Repeat, except *format.Var) int64 {
	product := int64(1)
	for _, v := range r.Distinct {
		if v != except {
			product = min(product*f.choices(atomOf(r, v)), plenty)
		}
	}
	return product
}

// leastDistinctSum returns the least sum of n different values of an atom, or of the lengths of n different strings.
func (f forecast) leastDistinctSum(atom format.Atom, n int64) (sum bigint.Int) {
	least := f.spans.values[atom.Variable()].Lo
	n = min(n, maxElements)
	s, isString := atom.(*format.String)
	switch {
	case !isString || len(s.Chars) == 1:
		return least.Mul(bigint.Of(n)).Plus(n * (n - 1) / 2)
	case least.Saturated() > 30 || s.Chars == "":
		return least.Mul(bigint.Of(n))
	}
	for length := least.Int64(); n > 0; length++ {
		taken := min(n, bigint.Of(len(s.Chars)).Pow(length).Saturated())
		sum = sum.Plus(taken * length)
		n -= taken
	}
	return sum
}

// sortedColumnOverflows reports whether the sorted column of n or more distinct lines is all but sure to hold
// some value more often than the other columns can tell apart.
//
// Where it has too few values to be made distinct, its values are independent draws from one distribution. The
// uniform one is the least likely to overflow. There the counts of the values are negatively associated, so the
// chance that none overflows is at most (1-p)^values, where p is the chance that one does. That must be below
// e^-45. With at most 17,000 tries at a test, the chance that trying again would have succeeded is below 10^-15.
// Rounding cannot change an input, since trying again fails on either side of the threshold.
func (f forecast) sortedColumnOverflows(r *format.Repeat, n int64) bool {
	const threshold = -45
	if len(r.Distinct) < 2 || !slices.Contains(r.Distinct, r.Sorted) {
		return false
	}
	lo, hi := f.spans.of(r.Sorted.Min), f.spans.of(r.Sorted.Max)
	mayBeDistinct := !lo.Known || !hi.Known || bigint.Of(n).Less(hi.Hi.Sub(lo.Lo))
	if mayBeDistinct || n > maxElements {
		return false
	}
	values := f.choices(atomOf(r, r.Sorted))
	room := f.rowChoices(r, r.Sorted)
	return values > 1 && float64(values)*math.Log1p(-chanceAbove(room, n, values)) < threshold
}

// chanceAbove returns the chance, or a little less, that more than room of n uniform draws hit a given one of some values.
func chanceAbove(room, n, values int64) (chance float64) {
	const maxTerms = 1 << 12
	logFactorial := func(k int64) float64 {
		result, _ := math.Lgamma(float64(k + 1))
		return result
	}
	hit := 1 / float64(values)
	for k := room + 1; k <= min(n, room+maxTerms); k++ {
		ways := logFactorial(n) - logFactorial(k) - logFactorial(n-k)
		chance += math.Exp(ways + float64(k)*math.Log(hit) + float64(n-k)*math.Log1p(-hit))
	}
	return min(chance, 0.99)
}
