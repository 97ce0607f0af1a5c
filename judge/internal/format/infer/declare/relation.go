package declare

import (
	"cmp"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
	"github.com/gavel-judge/gavel/judge/internal/format/infer/observe"
)

// variable is an integer field that has been declared.
type variable struct {
	name   string
	slot   layout.Slot
	seen   *observe.Numbers
	bounds interval
	isSize bool
	// isFirst says that it is the first number of a test, which is most often the n that bounds the others.
	isFirst bool
}

// subject is some integers whose bounds are being declared.
type subject struct {
	seen *observe.Numbers
	role role
	// neighbour is the field just before them on their line, or nil.
	neighbour *variable
	// isMany says that one test has many of them, as the elements of an array or a field of a repeat's rows.
	isMany bool
	// length is the size of the list that they are in, or nil.
	length *layout.Size
	// index is the slot of the repeat whose "i" they can use, or nil.
	index *layout.Slot
}

// relation is a bound that is an earlier variable, or one more or less than that.
type relation struct {
	to       *variable
	seen     observe.Comparison
	isStrict bool
}

// upperRelations returns the variables that are believed to bound a subject from above. There are at most two.
func (w *writer) upperRelations(s subject, bounds interval) []relation {
	var found []relation
	for _, r := range w.relations(s) {
		if r.seen.AlwaysAtMost() && bounds.hi >= r.to.bounds.lo && w.believesUpper(s, r) {
			isFromZero := s.seen.Zeros > 0 && s.seen.Min == 0 && s.isMany
			r.isStrict = r.seen.Equal == 0 && (isFromZero || w.believesStrict(r.seen))
			found = append(found, r)
		}
	}
	// The count of a list of edges or queries often happens to be above their values, and seldom has to be.
	countsThem := func(r relation) bool { return s.length != nil && s.length.A == r.to.slot && !r.to.isFirst }
	if slices.ContainsFunc(found, func(r relation) bool { return !countsThem(r) }) {
		found = slices.DeleteFunc(found, countsThem)
	}
	slices.SortStableFunc(found, func(a, b relation) int {
		return cmp.Or(cmp.Compare(b.seen.Max, a.seen.Max), cmp.Compare(b.seen.Equal+b.seen.Adjacent, a.seen.Equal+a.seen.Adjacent))
	})
	if len(found) > 1 && found[1].seen.Max == found[0].seen.Max && !isAtMost(found[0].to, found[1].to) {
		return found[:2]
	}
	return found[:min(len(found), 1)]
}

// isAtMost reports whether one variable was never above another.
func isAtMost(a, b *variable) bool {
	ab, ba := a.seen.Against(b.slot), b.seen.Against(a.slot)
	return ab.AlwaysAtMost() || ba.AlwaysAtLeast()
}

// relations lists the comparisons of a subject with the variables that it can name.
func (w *writer) relations(s subject) []relation {
	if w.detail >= OnlyBounds {
		return nil
	}
	var all []relation
	for _, seen := range s.seen.Comparisons {
		if to := w.variables[seen.Slot]; to != nil && to.seen.Min < to.seen.Max || to != nil && w.hasFewCases {
			all = append(all, relation{to: to, seen: seen})
		}
	}
	return all
}

// enoughComparisons is how often two unrelated numbers seldom come in the same order.
const enoughComparisons = 6

func (w *writer) believesUpper(s subject, r relation) bool {
	isNeighbour := r.to == s.neighbour
	count := r.seen.Count()
	switch {
	case s.seen.Max <= 1 || r.seen.Below == 0 && count < enoughComparisons:
		return false
	case s.isMany && !isNeighbour:
		return r.seen.OverHalf > 0 && (r.to.isFirst || r.to.isSize || r.seen.Max >= -1)
	case count >= enoughComparisons:
		return true
	case s.isMany || s.role.isSize:
		return false
	}
	return r.to.isSize || r.to.isFirst && count > 1
}

// lowerRelation returns the variable that is believed to bound a subject from below, if there is one.
func (w *writer) lowerRelation(s subject, bounds interval) (relation, bool) {
	for _, r := range slices.Backward(w.relations(s)) {
		if r.seen.AlwaysAtLeast() && bounds.lo <= r.to.bounds.hi && w.believesLower(s, r) {
			r.isStrict = r.seen.Equal == 0 && w.believesStrict(r.seen)
			return r, true
		}
	}
	return relation{}, false
}

func (w *writer) believesLower(s subject, r relation) bool {
	isNeighbour := r.to == s.neighbour
	count := r.seen.Count()
	switch {
	case r.seen.Above == 0 && count < enoughComparisons || r.to.seen.Max <= 1:
		return false
	case s.isMany && !isNeighbour:
		return !w.hasFewCases && r.seen.Min <= 1 && s.seen.Min < r.to.seen.Max
	case count >= enoughComparisons:
		return true
	}
	return isNeighbour && count > 1 && !r.to.isSize && !s.role.isSize
}

// believesStrict reports whether two numbers that were never equal would have been by now, were that allowed.
func (w *writer) believesStrict(seen observe.Comparison) bool {
	const enoughAdjacent, enoughAdjacentInSamples = 2, 6
	if w.hasFewCases {
		return seen.Adjacent >= enoughAdjacentInSamples
	}
	return seen.Adjacent >= enoughAdjacent
}

// unequalTo lists the variables that a subject is believed to differ from, although it is on both sides of each.
func (w *writer) unequalTo(s subject) []*variable {
	const enoughAdjacent = 6
	var others []*variable
	for _, r := range w.relations(s) {
		isOnBothSides := r.seen.Below > 0 && r.seen.Above > 0
		if isOnBothSides && r.seen.Equal == 0 && r.seen.Adjacent >= enoughAdjacent {
			others = append(others, r.to)
		}
	}
	return others
}

// bound writes the relation as an end of a range. The step is 1 for a lower bound, and -1 for an upper one.
func (r relation) bound(step int) string {
	if !r.isStrict {
		return r.to.name
	}
	if step > 0 {
		return r.to.name + "+1"
	}
	return r.to.name + "-1"
}
