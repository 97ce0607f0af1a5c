package declare

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
	"github.com/gavel-judge/gavel/judge/internal/format/infer/observe"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// variable is an integer field that has been declared.
type variable struct {
	name string
	slot layout.Slot
	seen *observe.Numbers
	declaredIntegers
	isSize bool
	// isFirst says that it is the first number of a test, which is most often the n that bounds the others.
	isFirst bool
}

// subject is some integers whose bounds are being declared.
type subject struct {
	seen *observe.Numbers
	// negatives has the magnitudes of those that are negative. It may be nil.
	negatives *observe.Numbers
	role      role
	// neighbour is the field before them that could be the left end of their interval, or nil.
	neighbour *variable
	// rangeEnd has the right ends if they are the left ends of intervals, or is nil. endsRange says that they are right ends.
	rangeEnd  *observe.Numbers
	endsRange bool
	// isApart says that those intervals follow one another, as periods of time do. Such are seldom empty.
	isApart bool
	// isMany says that one test has many of them, as the elements of an array or a field of a repeat's rows.
	isMany bool
	// isInRow says that they are the latter.
	isInRow bool
	// isLength says that they are the lengths of strings, which take nothing but a plain range.
	isLength bool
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
	believed := func(s subject) []relation {
		return lists.Filter(w.relations(s), func(r relation) bool {
			return r.seen.AlwaysAtMost() && max(bounds.hi, s.seen.Max) >= r.to.bounds.lo && w.believesUpper(s, r)
		})
	}
	// The left end of an interval has the bound of its right end, which comes closer to it.
	var found []relation
	if s.rangeEnd != nil && s.isMany {
		end := s
		end.seen = s.rangeEnd
		found = believed(end)
	}
	if len(found) == 0 {
		found = believed(s)
	}
	found = w.tightest(s, found)
	for i, r := range found {
		own := s.seen.Against(r.to.slot)
		found[i].isStrict = own.Equal == 0 && (w.countsFromZero(s, r) || w.believesStrict(own))
	}
	return found
}

// countsFromZero reports whether a subject is an index that starts at 0, and so stays below the variable that bounds it.
func (w *writer) countsFromZero(s subject, r relation) bool {
	followsZero := s.neighbour != nil && s.neighbour.seen.Min == 0 && s.neighbour.isBelow(r.to)
	return (s.isMany || !w.hasFewCases && r.to.isSize && !s.role.isSize) && r.seen.Equal == 0 && (s.seen.Min == 0 || followsZero)
}

// tightest chooses the one or two upper bounds that a subject comes closest to.
func (w *writer) tightest(s subject, found []relation) []relation {
	// The count of a list of edges or queries often happens to be above their values, and seldom has to be.
	countsRows := func(r relation) bool {
		return !r.to.isFirst && (w.countsRows(r.to.slot) || s.length != nil && s.length.DependsOn(r.to.slot))
	}
	if !lists.All(found, countsRows) {
		found = slices.DeleteFunc(found, countsRows)
	}
	slices.SortStableFunc(found, func(a, b relation) int {
		return cmp.Or(cmp.Compare(b.seen.Max, a.seen.Max), cmp.Compare(b.seen.Equal+b.seen.Adjacent, a.seen.Equal+a.seen.Adjacent))
	})
	if len(found) < 2 {
		return found
	}
	first, second := found[0], found[1]
	isReached := second.seen.Equal > 0 || w.hasFewCases && second.seen.ComesWithinOne()
	isImplied := second.to.lower == first.to || slices.ContainsFunc(first.to.uppers, func(r relation) bool { return r.to == second.to })
	if isReached && !isImplied {
		return found[:2]
	}
	return found[:1]
}

// isBelow reports whether the variable is declared to be less than another.
func (v *variable) isBelow(other *variable) bool {
	return slices.ContainsFunc(v.uppers, func(r relation) bool { return r.to == other && r.isStrict })
}

// isWithinSize reports whether some integers were never above a variable that is a size.
func (w *writer) isWithinSize(n *observe.Numbers) bool {
	return slices.ContainsFunc(w.relations(subject{seen: n}), func(r relation) bool { return r.to.isSize && r.seen.AlwaysAtMost() })
}

// isMirrored reports whether a subject is believed to go as far below zero as its upper bound lets it go above.
func isMirrored(s subject, upper relation) bool {
	if s.negatives == nil {
		return false
	}
	seen := s.negatives.Against(upper.to.slot)
	return seen.AlwaysAtMost() && seen.OverHalf > 1
}

// relations lists the comparisons of a subject with the variables that it can name.
func (w *writer) relations(s subject) []relation {
	if !w.allowsRelations() {
		return nil
	}
	var all []relation
	for _, seen := range s.seen.Comparisons {
		to := w.variables[seen.Slot]
		if to != nil && to.bounds.lo < to.bounds.hi {
			all = append(all, relation{to: to, seen: seen})
		}
	}
	return all
}

// enoughComparisons is how often two unrelated numbers seldom come in the same order.
const enoughComparisons = 6

// believesUpper decides whether a variable that a subject has never been above is its bound.
func (w *writer) believesUpper(s subject, r relation) bool {
	isNeighbour := r.to == s.neighbour
	count := r.seen.Count()
	switch {
	case s.seen.Max <= 1:
		return false // Flags are below anything.
	case r.seen.Below == 0 && count < enoughComparisons && (!s.isMany || isNeighbour):
		return false // The two are just equal in a few samples.
	case w.hasFewCases && s.isMany && !r.to.isFirst && w.countsRows(r.to.slot):
		return false // Small values are often within a number of queries or edges by chance.
	case s.seen.Min < -1 && w.hasFewCases && !isNeighbour:
		return false // No index is negative.
	case w.hasFewCases && w.hasList && s.isInRow && s.neighbour == nil && r.to.isFirst:
		return true // A query nearly always starts with a place in the list before it.
	case s.isMany && !isNeighbour:
		// Indexes come close to their bound, and that is a size or else is all but reached.
		return r.seen.OverHalf > 0 && (r.to.isFirst || r.to.isSize || r.seen.ComesWithinOne())
	case count >= enoughComparisons:
		// A number that is always far below another has a smaller bound of its own.
		return r.seen.ComesWithinOne() || r.seen.OverHalf > 1
	case s.isMany || s.role.isSize:
		return false // A few rows, or two sizes, are often in some order by chance.
	}
	// Samples are enough for k <= n, which is the commonest of all rules.
	return r.to.isSize || r.to.isFirst && count > 1
}

// lowerRelation returns the variable that is believed to bound a subject from below, if there is one.
func (w *writer) lowerRelation(s subject, bounds interval) (relation, bool) {
	for _, r := range slices.Backward(w.relations(s)) {
		if r.seen.AlwaysAtLeast() && bounds.lo <= r.to.bounds.hi && w.believesLower(s, r) {
			r.isStrict = r.seen.Equal == 0 && (s.isApart || w.believesStrict(r.seen))
			return r, true
		}
	}
	return relation{}, false
}

// believesLower decides whether a variable that a subject has never been below is its bound.
func (w *writer) believesLower(s subject, r relation) bool {
	isNeighbour := r.to == s.neighbour
	count := r.seen.Count()
	switch {
	case r.to.seen.Max <= 1:
		return false // Anything is above a flag.
	case r.seen.Above == 0 && count < enoughComparisons:
		return false // The two are just equal in a few samples.
	case s.isLength:
		return count > 1 && !r.to.isSize // A number before a string is often the length of its parts.
	case s.isMany && !isNeighbour:
		// The values of a list seldom have such a bound, so many cases must all but reach it.
		return !w.hasFewCases && r.seen.Min <= 1 && s.seen.Min < r.to.seen.Max
	case count >= enoughComparisons:
		return isNeighbour || r.seen.Equal+r.seen.Adjacent > 1
	}
	// Samples are enough for l <= r.
	return s.endsRange && !r.to.isSize && !s.role.isSize
}

// believesStrict reports whether two numbers that were never equal would have been by now, were that allowed.
func (w *writer) believesStrict(seen observe.Comparison) bool {
	const enoughAdjacent, enoughAdjacentInSamples = 2, 6
	if w.hasFewCases {
		return seen.Adjacent >= enoughAdjacentInSamples
	}
	return seen.Adjacent >= enoughAdjacent
}

// narrowBand returns the relation to a variable that a subject stays right beside, as m does in "m is n or n+1".
func (w *writer) narrowBand(s subject) (relation, bool) {
	const widest, farthest = 2, 3
	for _, r := range w.relations(s) {
		isBeside := max(r.seen.Max, -r.seen.Min) <= farthest && r.seen.Max-r.seen.Min <= widest
		if isBeside && len(r.to.seen.Distinct) >= enoughComparisons && r.seen.Count() >= enoughComparisons {
			return r, true
		}
	}
	return relation{}, false
}

// bound writes the relation as an end of a range. The step is 1 for a lower bound, and -1 for an upper one.
func (r relation) bound(step int64) string {
	if r.isStrict {
		return plusConstant(r.to.name, step)
	}
	return r.to.name
}

func plusConstant(name string, constant int64) string {
	if constant == 0 {
		return name
	}
	return fmt.Sprintf("%s%+d", name, constant)
}
