package generate

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/sequence"
)

// applySum brings the sum of the values within its bounds, if it has any.
func (a *arrayBuilder) applySum() bool {
	if a.buildsDistinctStrings() {
		return a.fitLengths(a.array.Element.(*format.String))
	}
	if a.array.Sum == nil {
		return true
	}
	s := sumAdjuster{
		drawer: &a.drawer, element: a.element, sum: a.array.Sum, values: a.values,
		distinct: a.distinctValues(), fromModel: a.model != nil, waste: &a.waste,
	}
	return s.adjust()
}

// sumAdjuster changes the values of a list, as far as their bounds and their pin allow, so that their sum is allowed too.
type sumAdjuster struct {
	*drawer
	element, sum *format.Var
	values       []bigint.Int
	distinct     bool
	fromModel    bool // the values are those of an edited input, so they should change as little as they can
	waste        *int // the count to which a search adds its work
}

func (s sumAdjuster) adjust() bool {
	least, most, ok := s.allowedRange(s.sum)
	if !ok {
		return false
	}
	// Shrinking and mutating keep no bytes of format version 1, so a model is always fitted directly.
	if s.hasDomain(s.element) || s.sum.Domain != nil || s.distinct && (s.direct || s.fromModel) {
		return s.fitWithinSets(least, most)
	}
	total := bigint.Sum(s.values)
	target := total.Clamp(least, most)
	if !target.Equal(total) && !s.moveTo(target) {
		return false
	}
	if s.distinct && !sequence.AllDiffer(s.Poller, s.values) {
		return s.fail(s.element.Pos, "distinct values of %s did not add up right", s.element.Name)
	}
	return true
}

// moveTo gives the values a sum, where each can be any number between its bounds.
func (s sumAdjuster) moveTo(target bigint.Int) bool {
	if len(s.values) == 0 {
		return s.failSum()
	}
	lo, hi, ok := s.movableRange(s.element)
	if !ok {
		return false
	}
	mover := sequence.SumMover{Poller: s.Poller, Values: s.values, Bounds: format.Interval{Lo: lo, Hi: hi}, Target: target}
	if mover.CanScale() && s.choosesToScale() {
		mover.Scale()
	}
	first := s.values[0]
	reached := mover.MoveAll()
	if s.pins[s.element.Slot].atBound() && !s.relaxed && !first.Equal(s.values[0]) {
		return s.failPin()
	}
	return reached || s.failSum()
}

// fitWithinSets gives the values a sum from least to most, where they cannot be moved freely between their bounds.
func (s sumAdjuster) fitWithinSets(least, most bigint.Int) bool {
	goals, ok := s.allowedSet(s.sum, least, most)
	if !ok {
		return false
	}
	if goals.Has(bigint.Sum(s.values)) {
		return true
	}
	fitter, ok := s.newFitter(goals)
	if !ok {
		return s.failSum()
	}
	isPinned := s.pins[s.element.Slot].atBound() && !s.fromModel
	var bound bigint.Int
	if isPinned {
		bound, _, _ = s.allowedRange(s.element)
	}
	if s.choosesToScale() {
		fitter.Scale()
	}
	fitter.MoveAll()
	found := fitter.Search(maxWaste - *s.waste)
	*s.waste += fitter.Work
	if !found {
		return s.failSum()
	}
	if isPinned && !s.relaxed && !slices.ContainsFunc(s.values, bound.Equal) {
		return s.failPin()
	}
	return true
}

// newFitter returns a fitter for the values, unless they cannot reach any of the goals.
func (s sumAdjuster) newFitter(goals format.NumberSet) (fitter *sequence.SumFitter, ok bool) {
	if len(s.values) == 0 {
		return nil, false
	}
	lo, hi, ok := s.movableRange(s.element)
	if !ok {
		return nil, false
	}
	allowed, ok := s.allowedSet(s.element, lo, hi)
	if !ok {
		return nil, false
	}
	return s.sequences().NewSumFitter(s.values, s.distinct, allowed, goals)
}

// choosesToScale decides whether all the values move in proportion first. New values mostly do, unless a pin holds them.
func (s sumAdjuster) choosesToScale() bool {
	return !s.fromModel && !s.pins[s.element.Slot].atBound() && !s.random.OneIn(4)
}

func (s sumAdjuster) failSum() bool {
	return s.fail(s.sum.Pos, "%s could not be brought within its bounds", s.sum.Name)
}

func (s sumAdjuster) failPin() bool {
	return s.fail(s.sum.Pos, "%s left no element at its bound", s.sum.Name)
}

// movableRange returns the range within which the elements of a list may be moved after they are drawn. A pin
// on a range holds for all of them, but min and max need only one element.
func (d *drawer) movableRange(v *format.Var) (lo, hi bigint.Int, ok bool) {
	if d.pins[v.Slot].kind == inRange {
		return d.allowedRange(v)
	}
	return d.declaredRange(v)
}
