package sequence

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
)

// SumFitter moves values among the numbers of a set until their sum is in another set.
// If the values have one range and are not primes, MoveAll finds such a sum whenever there is one.
// Otherwise the problem is as hard as subset sum, and Search tries for a short time.
type SumFitter struct {
	Maker
	Work int // done by Search, in units that each take about as long as writing a byte

	values   []bigint.Int
	distinct bool
	allowed  format.NumberSet
	goals    format.NumberSet
	total    bigint.Int
	target   bigint.Int      // the goal that is aimed for
	taken    map[string]bool // during the search, the values if they must be distinct
}

// NewSumFitter returns a fitter that changes some values in place, and aims for the nearest goal that they
// could reach. If there is no such goal, ok is false.
func (m Maker) NewSumFitter(values []bigint.Int, distinct bool, allowed, goals format.NumberSet) (f *SumFitter, ok bool) {
	n := bigint.Of(len(values))
	hull := allowed.Hull()
	goals = goals.Within(hull.Lo.Mul(n), hull.Hi.Mul(n))
	if !allowed.Step.Equal(bigint.Of(1)) {
		goals = goals.Congruent(allowed.Step, allowed.Remainder.Mul(n))
	}
	f = &SumFitter{Maker: m, values: values, distinct: distinct, allowed: allowed, goals: goals, total: bigint.Sum(values)}
	f.target, ok = goals.Nearest(f.total)
	return f, ok
}

// Scale moves all values toward a bound in proportion. That keeps them alike, where MoveAll alone would leave
// a few with all of the sum.
func (f *SumFitter) Scale() {
	SumMover{Poller: f.Poller, Values: f.values, Bounds: f.allowed.Hull(), Target: f.target}.Scale()
	if f.distinct {
		f.inSortedOrder(func() { f.SpreadOut(f.values, f.allowed) })
	} else {
		for i, x := range f.values {
			f.Poller.Step()
			f.values[i], _ = f.allowed.Nearest(x)
		}
	}
	f.total = bigint.Sum(f.values)
}

// inSortedOrder sorts the values for the time of a change, and then puts each back at the place that its rank had.
func (f *SumFitter) inSortedOrder(change func()) {
	places := PlacesInOrder(f.Poller, f.values)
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

// MoveAll lets each value in turn take up as much as it can of what the sum is off by. The first of equal
// values, or the most extreme of distinct ones, moves last, so that it can stay at a pinned bound.
func (f *SumFitter) MoveAll() {
	hull := f.allowed.Hull()
	if !f.distinct {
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
func (f *SumFitter) towardTarget(i int, limits format.Interval) bigint.Int {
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
func (f *SumFitter) set(i int, x bigint.Int) bool {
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

// Search changes one value at will and lets the others make up for it, again and again, until Work reaches a limit.
// It reports whether that led to a goal.
func (f *SumFitter) Search(maxWork int) bool {
	const (
		rounds   = 200
		patience = 100 // A pass ends once so many elements in a row could not help.
		stepWork = 40
	)
	if f.goals.Has(f.total) {
		return true
	}
	if len(f.allowed.Ranges) == 1 && !f.allowed.Prime && len(f.goals.Ranges) == 1 {
		return false
	}
	n := len(f.values)
	if f.distinct {
		f.taken = map[string]bool{}
		for _, x := range f.values {
			f.Poller.Step()
			f.taken[x.String()] = true
		}
	}
	hull := f.allowed.Hull()
	f.Work += n * stepWork
	for round := 0; round < rounds && !f.goals.Has(f.total) && f.Work < maxWork; round++ {
		changed := f.changeOne()
		f.target, _ = f.goals.Nearest(f.total)
		start := f.Random.Below(n)
		for step, idle := 0, 0; step < n && idle < patience && !f.total.Equal(f.target); step++ {
			f.Work += stepWork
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
func (f *SumFitter) changeOne() int {
	i := f.Random.Below(len(f.values))
	lowest := f.allowed.Hull().Lo
	if f.Random.OneIn(4) {
		f.Work += len(f.values)
		i = slices.Index(f.values, slices.MinFunc(f.values, bigint.Int.Cmp))
	}
	old := f.values[i]
	part := rng.Pick(f.Random, f.allowed.Ranges)
	x, found := lowest, true
	way := f.Random.Below(6)
	switch {
	case way == 0:
		x, found = f.allowed.AtMost(old.Plus(-1))
	case way == 1:
		x, found = f.allowed.AtLeast(old.Plus(1))
	case way == 2: // the first value with which the sum passes the target
		x, found = f.allowed.AtLeast(old.Add(f.target.Sub(f.total)))
	case way < 5 && !part.Empty():
		x, found = f.allowed.Nearest(f.Random.BoundaryBiased(part.Lo, part.Hi))
	}
	if found {
		f.set(i, x)
	}
	return i
}
