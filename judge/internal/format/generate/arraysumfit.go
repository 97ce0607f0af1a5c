package generate

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
)

// sumFitter moves the values of an array among the numbers of a set until their sum is in another set.
// If the values have one range and are not primes, its first pass finds such a sum whenever there is one.
// Otherwise the problem is as hard as subset sum, and a short local search follows.
type sumFitter struct {
	*arrayBuilder
	allowed format.NumberSet
	goals   format.NumberSet
	total   bigint.Int
	target  bigint.Int      // the goal that is aimed for
	taken   map[string]bool // during the search, the values of an array that is distinct
}

// fitSum is applySum for the sums from least to most, where values cannot be moved freely between their bounds.
func (a *arrayBuilder) fitSum(least, most bigint.Int) bool {
	sum := a.array.Sum
	goals, ok := a.allowedSet(sum, least, most)
	if !ok {
		return false
	}
	f := sumFitter{arrayBuilder: a, goals: goals, total: bigint.Sum(a.values)}
	if goals.Has(f.total) {
		return true
	}
	if len(a.values) == 0 || !f.aim() {
		return a.fail(sum.Pos, "%s could not be brought within its bounds", sum.Name)
	}
	pinned := a.pins[a.element.Slot].atBound() && a.model == nil
	bound := a.pinnedValue()
	if a.model == nil && !pinned && !a.random.OneIn(4) {
		f.scale()
	}
	f.moveAll()
	if !f.search() {
		return a.fail(sum.Pos, "%s could not be brought within its bounds", sum.Name)
	}
	if pinned && !a.relaxed && !slices.ContainsFunc(a.values, bound.Equal) {
		return a.fail(sum.Pos, "%s left no element at its bound", sum.Name)
	}
	return true
}

// pinnedValue returns the bound that a pin on the elements asks for, if there is such a pin.
func (a *arrayBuilder) pinnedValue() bigint.Int {
	if !a.pins[a.element.Slot].atBound() {
		return bigint.Int{}
	}
	bound, _, _ := a.allowedRange(a.element)
	return bound
}

// aim finds the values that elements may have, and the nearest sum that they could reach. It reports whether there is one.
func (f *sumFitter) aim() bool {
	lo, hi, ok := f.declaredRange(f.element)
	if ok && f.pins[f.element.Slot].kind == inRange {
		lo, hi, ok = f.allowedRange(f.element)
	}
	if ok {
		f.allowed, ok = f.allowedSet(f.element, lo, hi)
	}
	if !ok {
		return false
	}
	n := bigint.Of(len(f.values))
	hull := f.allowed.Hull()
	f.goals = f.goals.Within(hull.Lo.Mul(n), hull.Hi.Mul(n))
	if !f.allowed.Step.Equal(bigint.Of(1)) {
		f.goals = f.goals.Congruent(f.allowed.Step, f.allowed.Remainder.Mul(n))
	}
	f.target, ok = f.goals.Nearest(f.total)
	return ok
}

// scale moves all values toward a bound in proportion. That keeps them alike, where moveAll alone would leave
// a few with all of the sum.
func (f *sumFitter) scale() {
	hull := f.allowed.Hull()
	base := hull.Hi
	if f.target.Less(f.total) {
		base = hull.Lo
	}
	baseSum := base.Mul(bigint.Of(len(f.values)))
	for i, x := range f.values {
		f.Poller.Step()
		distance := x.Sub(base).Mul(f.target.Sub(baseSum)).Div(f.total.Sub(baseSum))
		f.values[i] = base.Add(distance)
	}
	if f.distinctValues() {
		f.inSortedOrder(func() { f.spreadOut(f.values, f.allowed) })
	} else {
		for i, x := range f.values {
			f.Poller.Step()
			f.values[i], _ = f.allowed.Nearest(x)
		}
	}
	f.total = bigint.Sum(f.values)
}

// inSortedOrder sorts the values for the time of a change, and then puts each back at the place that its rank had.
func (f *sumFitter) inSortedOrder(change func()) {
	places := placesInOrder(f.Poller, f.values)
	unsorted := f.values
	f.values = make([]bigint.Int, len(places))
	for k, i := range places {
		f.values[k] = unsorted[i]
	}
	change()
	for k, i := range places {
		unsorted[i] = f.values[k]
	}
	f.values = unsorted
}

// moveAll lets each value in turn take up as much as it can of what the sum is off by. The first of equal
// values, or the most extreme of distinct ones, moves last, so that it can stay at a pinned bound.
func (f *sumFitter) moveAll() {
	hull := f.allowed.Hull()
	if !f.distinctValues() {
		for i := range slices.Backward(f.values) {
			f.set(i, f.towardTarget(i, hull))
		}
		return
	}
	f.inSortedOrder(func() {
		for i := range f.values {
			if f.target.Less(f.total) {
				f.set(i, f.towardTarget(i, hull))
			}
			hull.Lo = f.values[i].Plus(1)
		}
		hull.Lo = f.values[0]
		for i := range slices.Backward(f.values) {
			if f.total.Less(f.target) {
				f.set(i, f.towardTarget(i, hull))
			}
			hull.Hi = f.values[i].Plus(-1)
		}
	})
}

// towardTarget returns the allowed value within some limits with which element i brings the sum
// nearest to the target without passing it.
func (f *sumFitter) towardTarget(i int, limits format.Interval) bigint.Int {
	f.Poller.Step()
	x := f.values[i]
	wanted := x.Add(f.target.Sub(f.total))
	switch x.Cmp(wanted) {
	case -1:
		x, _ = f.allowed.AtMost(bigint.Min(wanted, limits.Hi))
	case 1:
		x, _ = f.allowed.AtLeast(bigint.Max(wanted, limits.Lo))
	}
	return x
}

// set changes element i, unless another element has that value and must differ. It reports whether it did.
func (f *sumFitter) set(i int, x bigint.Int) bool {
	old := f.values[i]
	if x.Equal(old) || f.taken != nil && f.taken[x.String()] {
		return false
	}
	if f.taken != nil {
		delete(f.taken, old.String())
		f.taken[x.String()] = true
	}
	f.total = f.total.Add(x.Sub(old))
	f.values[i] = x
	return true
}

// search changes one value at will and lets the others make up for it, again and again. It reports whether that led to a goal.
func (f *sumFitter) search() bool {
	const rounds, patience, stepWaste = 200, 100, 40
	if f.goals.Has(f.total) {
		return true
	}
	if len(f.allowed.Ranges) == 1 && !f.allowed.Prime && len(f.goals.Ranges) == 1 {
		return false
	}
	n := len(f.values)
	if f.distinctValues() {
		f.taken = map[string]bool{}
		for _, x := range f.values {
			f.Poller.Step()
			f.taken[x.String()] = true
		}
	}
	hull := f.allowed.Hull()
	f.waste += n * stepWaste
	for round := 0; round < rounds && !f.goals.Has(f.total) && f.waste < maxWaste; round++ {
		changed := f.changeOne()
		f.target, _ = f.goals.Nearest(f.total)
		start := f.random.Below(n)
		// The pass ends early once many elements in a row could not help.
		for step, idle := 0, 0; step < n && idle < patience && !f.total.Equal(f.target); step++ {
			f.waste += stepWaste
			idle++
			i := (start + step) % n
			if i != changed && f.set(i, f.towardTarget(i, hull)) {
				idle = 0
			}
		}
	}
	return f.goals.Has(f.total)
}

// changeOne gives one element another value, and returns its place. It favours the neighbours of the
// old value, the ends of the parts, and the least number, since the prime 2 alone changes the parity of a sum.
func (f *sumFitter) changeOne() int {
	r := f.random.Below
	i := r(len(f.values))
	lowest := f.allowed.Hull().Lo
	if r(4) == 0 {
		f.waste += len(f.values)
		i = slices.Index(f.values, slices.MinFunc(f.values, bigint.Int.Cmp))
	}
	old := f.values[i]
	part := rng.Pick(&f.random, f.allowed.Ranges)
	x, found := lowest, true
	switch way := r(6); {
	case way == 0:
		x, found = f.allowed.AtMost(old.Plus(-1))
	case way == 1:
		x, found = f.allowed.AtLeast(old.Plus(1))
	case way == 2: // the first value with which the sum passes the target
		x, found = f.allowed.AtLeast(old.Add(f.target.Sub(f.total)))
	case way < 5 && !part.Empty():
		x, found = f.allowed.Nearest(f.random.BoundaryBiased(part.Lo, part.Hi))
	}
	if found {
		f.set(i, x)
	}
	return i
}
