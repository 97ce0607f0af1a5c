package declare

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// indexValues are those of a field that numbers the rows of its repeat.
const indexValues = "i..i"

// declaredIntegers is what the format says of some integers.
type declaredIntegers struct {
	// values is text such as "1..n" or "2..100 even".
	values string
	// bounds are numbers between which all the values lie.
	bounds interval
	// uppers and lower are the variables that bound them. There may be none.
	uppers []relation
	lower  *variable
}

// integers declares the values of a subject.
func (w *writer) integers(name string, s subject) declaredIntegers {
	bounds := w.widen(s.seen, s.role)
	if w.isIndex(s) {
		w.noteRule("%s is the number of its row", name)
		return declaredIntegers{values: indexValues, bounds: bounds}
	}
	if band, ok := w.narrowBand(s); ok {
		values := plusConstant(band.to.name, band.seen.Min) + ".." + plusConstant(band.to.name, band.seen.Max)
		w.noteRule("%s is in %s", name, values)
		return declaredIntegers{values: values, bounds: bounds, lower: band.to}
	}
	uppers := w.upperRelations(s, bounds)
	lower, hasLower := w.lowerRelation(s, bounds)
	if len(uppers) == 0 && !hasLower {
		if union := w.union(s, bounds); union != "" {
			w.noteRule("%s is in %s", name, union)
			if strings.Contains(union, "..") {
				w.noteWidening(name, s.seen, bounds)
			}
			return declaredIntegers{values: union, bounds: bounds}
		}
	}

	if hasLower && w.hasFewCases {
		bounds.hi = max(bounds.hi, lower.to.bounds.hi)
	}
	lo, hi := number(bounds.lo), number(bounds.hi)
	// noted has the ends of the range that are numbers, and the seen ones in place of those that are not.
	noted := bounds
	if hasLower {
		lo = w.lowerBound(name, s, lower, bounds)
		noted.lo = s.seen.Min
	}
	if len(uppers) > 0 {
		hi, bounds.hi = w.upperBound(name, uppers, bounds)
		noted.hi = s.seen.Max
	}
	if len(uppers) > 0 && !hasLower && isMirrored(s, uppers[0]) {
		lo = "-" + uppers[0].to.name
		noted.lo = s.seen.Min
	}
	w.noteWidening(name, s.seen, noted)
	return declaredIntegers{values: lo + ".." + hi + w.qualifier(name, s), bounds: bounds, uppers: uppers, lower: lower.to}
}

// isIndex reports whether a subject only numbers the rows of its repeat.
func (w *writer) isIndex(s subject) bool {
	if s.index == nil || !w.allowsRelations() {
		return false
	}
	seen := s.seen.Against(*s.index)
	return seen.AlwaysEqual() && s.seen.Max > 2 && s.seen.Count >= enoughComparisons && s.rangeEnd == nil
}

func (w *writer) lowerBound(name string, s subject, r relation, bounds interval) string {
	w.noteRule("%s >= %s", name, r.bound(1))
	if !w.hasFewCases && bounds.lo > r.to.bounds.lo+1 && !s.isMany && s.seen.AtMin > 2 {
		return fmt.Sprintf("max(%s, %s)", r.bound(1), number(bounds.lo))
	}
	return r.bound(1)
}

// upperBound writes the least of some relations, and of the constant bound if the cases show that it applies too.
// It also returns the greatest value that this allows.
func (w *writer) upperBound(name string, relations []relation, bounds interval) (expression string, most int64) {
	terms := lists.Map(relations, func(r relation) string { return r.bound(-1) })
	for _, term := range terms {
		w.noteRule("%s <= %s", name, term)
	}
	most = slices.Min(lists.Map(relations, func(r relation) int64 { return r.to.bounds.hi }))
	hasOwnBound := bounds.hi < most/4 || bounds.hi < most-1 && bounds.hi >= 10 && isRound(bounds.hi)
	if !w.hasFewCases && hasOwnBound {
		terms = append(terms, number(bounds.hi))
		most = bounds.hi
	}
	expression = terms[0]
	for _, term := range terms[1:] {
		expression = fmt.Sprintf("min(%s, %s)", expression, term)
	}
	return expression, most
}

// union declares integers that leave out a part of their range, or returns "" if they are not believed to.
func (w *writer) union(s subject, bounds interval) string {
	const mostListed, timesEach, widestHole, enoughUnits, enoughValues = 6, 8, 10, 5, 16
	n := s.seen
	hasGaps := int64(len(n.Distinct)) <= n.Max-n.Min
	isFlag := n.Min == -1 && n.Max == 1
	isListed := len(n.Distinct) <= mostListed && n.Count >= timesEach*len(n.Distinct) && !w.hasFewCases
	// A hole around zero shows itself by values at both of its edges.
	hasHole := n.Zeros == 0 && n.LeastPositive == -n.GreatestNegative && 0 < n.LeastPositive && n.LeastPositive <= widestHole
	switch {
	case !w.allowsRelations() || s.role.isSize || !hasGaps:
		return ""
	case isListed || isFlag && n.Count >= enoughUnits:
		values := lists.Map(slices.Sorted(slices.Values(n.Distinct)), func(value int64) string { return strconv.FormatInt(value, 10) })
		return strings.Join(values, "|")
	case n.Min == -1 && n.LeastPositive > 0 && n.Zeros == 0 && (!w.hasFewCases || !s.isInRow):
		return "-1|" + interval{1, bounds.hi}.String()
	case hasHole && n.Count >= enoughValues && (n.LeastPositive > 1 || n.Units >= enoughUnits):
		return interval{bounds.lo, n.GreatestNegative}.String() + "|" + interval{n.LeastPositive, bounds.hi}.String()
	}
	return ""
}

// qualifier returns words such as " even" for what all of some integers have in common, or "".
func (w *writer) qualifier(name string, s subject) string {
	n := s.seen
	enoughDistinct := 7
	if s.role.isSize && w.hasFewCases && n.Divisor == 2 {
		enoughDistinct = 4 // Sizes often have to be even, as those of pairs and brackets do.
	}
	if !w.allowsRelations() || len(n.Distinct) < enoughDistinct || s.isLength {
		return ""
	}
	var qualifier string
	switch {
	case n.Divisor > 2 && w.hasFewCases:
		return "" // Samples are full of round numbers.
	case n.Divisor == 2:
		qualifier = "even"
	case n.Divisor > 2:
		qualifier = fmt.Sprint("multiple of ", n.Divisor)
	case n.Evens == 0:
		qualifier = "odd"
	default:
		return ""
	}
	w.noteRule("%s is %s", name, qualifier)
	return " " + qualifier
}
