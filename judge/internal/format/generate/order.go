package generate

import (
	"math"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
	"github.com/gavel-judge/gavel/judge/internal/format/sequence"
)

// orderBuilder makes a list of n values that share their bounds, as an option of order(NAME) asks.
type orderBuilder struct {
	*drawer
	v        *format.Var
	order    string
	n        int
	distinct bool
	sum      *format.Var // bounds the sum of the values; may be nil
}

// orderedList first chooses the values, then brings their sum within its bounds, and last puts them in their places.
func (d *drawer) orderedList(v *format.Var, order string, n int, distinct bool) ([]bigint.Int, bool) {
	repeatsValues := order == format.OrderEqual || order == format.OrderFew
	distinct = order == format.OrderDistinct || distinct && !repeatsValues
	o := orderBuilder{drawer: d, v: v, order: order, n: n, distinct: distinct, sum: sumOf(v)}

	pin := d.pins[v.Slot]
	var values []bigint.Int
	ok := o.aimAtSum()
	if ok {
		values, ok = o.chooseValues()
	}
	pin.drawn = true
	d.pins[v.Slot] = pin
	if !ok || !o.meetSum(values) {
		return nil, false
	}
	d.sequences().Permute(order, values)
	if !sequence.IsInOrder(order, values) {
		return nil, d.failOrder(v, order)
	}
	return values, true
}

// sumOf returns the variable that bounds the sum of a list, or nil.
func sumOf(v *format.Var) *format.Var {
	a := v.Arrangement
	if a.Array != nil {
		return a.Array.Sum
	}
	for _, total := range a.Repeat.Totals {
		if total.Of.Op == format.OpVar && total.Of.Var == v {
			sum := *total.Var
			sum.Min = format.Binary(format.OpMin, sum.Max, format.Integer[int64](math.MinInt64)) // A Total has no Min.
			return &sum
		}
	}
	return nil
}

// aimAtSum pins the values to a range whose middle gives an allowed sum, so that few of them need to be moved afterwards.
func (o orderBuilder) aimAtSum() bool {
	if o.sum == nil {
		return true
	}
	least, most, ok := o.allowedRange(o.sum)
	if !ok {
		return false
	}
	lo, hi, ok := o.allowedRange(o.v)
	if !ok {
		return false
	}
	n := bigint.Of(o.n)
	if o.order == format.OrderEqual {
		lo = bigint.Max(lo, least.Add(n).Plus(-1).Div(n))
		hi = bigint.Min(hi, most.Div(n))
	} else {
		if o.pins[o.v.Slot].atBound() || o.distinct && o.v.Domain != nil {
			return true
		}
		lowest := least.Add(least).Div(n).Sub(hi)
		highest := most.Add(most).Div(n).Sub(lo).Plus(1)
		lo, hi = lowest.Clamp(lo, hi), highest.Clamp(lo, hi)
	}
	if hi.Less(lo) {
		return o.failOrder(o.v, o.order)
	}
	o.pins[o.v.Slot] = pinned{kind: inRange, lo: lo, hi: hi}
	return true
}

// meetSum brings the sum within its bounds, if it has any.
func (o orderBuilder) meetSum(values []bigint.Int) bool {
	if o.sum == nil {
		return true
	}
	s := sumAdjuster{drawer: o.drawer, element: o.v, sum: o.sum, values: values, distinct: o.distinct, waste: new(int)}
	return s.adjust()
}

// chooseValues returns the values of the list, in no particular order.
func (o orderBuilder) chooseValues() ([]bigint.Int, bool) {
	if o.distinct {
		return o.distinctValues()
	}
	switch o.order {
	case format.OrderEqual:
		return o.repeatedValues(1)
	case format.OrderFew:
		return o.repeatedValues(2 + o.random.Below(2))
	case format.OrderAlternating:
		return o.lowAndHighValues()
	}
	values, ok := o.sample(o.n, false)
	if ok && o.order != format.OrderRandom && sequence.IsInOrder(format.OrderEqual, values) {
		return o.repeatedValues(2) // One value alone would not show the order.
	}
	return values, ok
}

// sample draws some values, each allowed one being equally likely.
func (o orderBuilder) sample(n int, distinct bool) (values []bigint.Int, ok bool) {
	o.uniformly(func() { values, ok = o.drawList(o.v, n, distinct) })
	return values, ok
}

// distinctValues draws the values again if they are consecutive although they need not be, which is a style of the seed.
func (o orderBuilder) distinctValues() (values []bigint.Int, ok bool) {
	const maxTries = 8
	hasRoom := bigint.Of(o.n).Less(o.ValueCount(o.v))
	for range maxTries {
		values, ok = o.sample(o.n, true)
		if !ok || !hasRoom {
			break
		}
		width := slices.MaxFunc(values, bigint.Int.Cmp).Sub(slices.MinFunc(values, bigint.Int.Cmp))
		if !width.Less(bigint.Of(o.n)) {
			break
		}
	}
	return values, ok
}

// differentValues draws k different values, or fewer if the variable seems to have no more.
func (o orderBuilder) differentValues(k int) ([]bigint.Int, bool) {
	const triesPerValue = 20
	drawn, ok := o.sample(1+triesPerValue*(k-1), false)
	var different []bigint.Int
	for _, x := range drawn {
		if len(different) < k && !slices.ContainsFunc(different, x.Equal) {
			different = append(different, x)
		}
	}
	return different, ok
}

// repeatedValues fills the list with k different values, each of which occurs if there is room.
func (o orderBuilder) repeatedValues(k int) ([]bigint.Int, bool) {
	different, ok := o.differentValues(k)
	if !ok {
		return nil, false
	}
	values := make([]bigint.Int, o.n)
	for i := copy(values, different); i < o.n; i++ {
		o.Poller.Step()
		values[i] = rng.Pick(&o.random, different)
	}
	return values, true
}

// lowAndHighValues returns values of which one half is below the other. At times there are only two different ones.
func (o orderBuilder) lowAndHighValues() ([]bigint.Int, bool) {
	pool, ok := o.differentValues(2)
	if ok && !o.random.OneIn(3) {
		var more []bigint.Int
		more, ok = o.sample(o.n, false)
		pool = append(pool, more...)
	}
	if !ok {
		return nil, false
	}
	return o.sequences().LowAndHigh(pool, o.n), true
}
