package declare

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/observe"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// integers declares the values of a subject, as in "1..n" or "2..100 even". It also returns their constant bounds.
func (w *writer) integers(name string, s subject) (values string, bounds interval) {
	bounds = w.widen(s.seen, s.role)
	if w.isIndex(s) {
		return "i..i", bounds
	}
	uppers := w.upperRelations(s, bounds)
	lower, hasLower := w.lowerRelation(s, bounds)
	if len(uppers) == 0 && !hasLower {
		if union := w.union(s, bounds); union != "" {
			return union, bounds
		}
	}

	lo, hi := number(bounds.lo), number(bounds.hi)
	// noted has the ends of the range that are numbers, and the seen ones in place of those that are not.
	noted := bounds
	if hasLower {
		lo = w.lowerBound(name, lower, bounds)
		noted.lo = s.seen.Min
	}
	if len(uppers) > 0 {
		hi, bounds.hi = w.upperBound(name, s, uppers, bounds)
		noted.hi = s.seen.Max
	}
	w.noteWidening(name, s.seen, noted)
	return lo + ".." + hi + w.qualifier(name, s.seen), bounds
}

// isIndex reports whether a subject only numbers the rows of its repeat.
func (w *writer) isIndex(s subject) bool {
	if s.index == nil || w.detail >= OnlyBounds {
		return false
	}
	seen := s.seen.Against(*s.index)
	return seen.AlwaysEqual() && s.seen.Max > 2
}

func (w *writer) lowerBound(name string, r relation, bounds interval) string {
	w.guess("%s is at least %s", name, r.bound(1))
	if !w.hasFewCases && bounds.lo > r.to.bounds.lo+1 {
		return fmt.Sprintf("max(%s, %s)", r.bound(1), number(bounds.lo))
	}
	return r.bound(1)
}

// upperBound writes the least of some relations, and of the constant bound if the cases show that it applies too.
// It also returns the greatest value that this allows.
func (w *writer) upperBound(name string, s subject, relations []relation, bounds interval) (expression string, most int64) {
	terms := lists.Map(relations, func(r relation) string { return r.bound(-1) })
	w.guess("%s is at most %s", name, strings.Join(terms, " and "))
	most = slices.Min(lists.Map(relations, func(r relation) int64 { return r.to.bounds.hi }))
	hasOwnBound := bounds.hi < most/2 || bounds.hi < most-1 && (s.seen.AtMax > 1 || isRound(bounds.hi))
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
	const mostListed, timesEach, enoughNearZero, enoughValues = 6, 4, 10, 16
	n := s.seen
	hasGaps := int64(len(n.Distinct)) <= n.Max-n.Min
	isFlag := n.Min == -1 && n.Max == 1
	isListed := len(n.Distinct) <= mostListed && n.Count >= timesEach*len(n.Distinct) && (isFlag || !w.hasFewCases)
	switch {
	case w.detail >= OnlyBounds || s.role.isSize || !hasGaps:
		return ""
	case isListed:
		values := lists.Map(slices.Sorted(slices.Values(n.Distinct)), func(value int64) string { return strconv.FormatInt(value, 10) })
		return strings.Join(values, "|")
	case n.Min == -1 && n.LeastPositive > 0 && n.Zeros == 0:
		return "-1|" + interval{1, bounds.hi}.String()
	case n.Zeros == 0 && n.LeastPositive == -n.GreatestNegative && n.LeastPositive <= enoughNearZero && n.Count >= enoughValues:
		if n.LeastPositive > 0 {
			return interval{bounds.lo, n.GreatestNegative}.String() + "|" + interval{n.LeastPositive, bounds.hi}.String()
		}
	}
	return ""
}

// qualifier returns words such as " even" for what all of some integers have in common, or "".
func (w *writer) qualifier(name string, n *observe.Numbers) string {
	const enoughDistinct = 7
	if w.detail >= OnlyBounds || len(n.Distinct) < enoughDistinct {
		return ""
	}
	var qualifier string
	switch {
	case n.Divisor == 2:
		qualifier = "even"
	case n.Divisor > 2:
		qualifier = fmt.Sprint("multiple of ", n.Divisor)
	case n.Evens == 0:
		qualifier = "odd"
	default:
		return ""
	}
	w.guess("%s is %s", name, qualifier)
	return " " + qualifier
}

// decimalKeys declares numbers that are not all ordinary integers: those with a point, or with very many digits.
func (w *writer) decimalKeys(c *observe.Column) []entry {
	d := c.Decimals
	if c.Integers.Count > 0 {
		d.Min = min(d.Min, float64(c.Integers.Min))
		d.Max = max(d.Max, float64(c.Integers.Max))
		d.MinPlaces = 0
	}
	lo, hi := wholeBound(d.Min, d.MaxDigits, math.Floor), wholeBound(d.Max, d.MaxDigits, math.Ceil)
	if d.MaxPlaces == 0 {
		return []entry{{"values", plain("%s..%s", lo, hi)}}
	}
	// A value that never reached a whole number may be one that must not, as a length of 0 or a probability of 1.
	if lo == "0" && d.Min > 0 {
		lo = strconv.FormatFloat(d.Min, 'f', d.MaxPlaces, 64)
	}
	if hi == "1" && d.Max < 1 {
		hi = strconv.FormatFloat(d.Max, 'f', d.MaxPlaces, 64)
	}
	places := strconv.Itoa(d.MaxPlaces)
	if d.MinPlaces < d.MaxPlaces {
		places = fmt.Sprintf("%d..%d", d.MinPlaces, d.MaxPlaces)
	}
	return []entry{{"values", plain("%s..%s", lo, hi)}, {"decimals", plain("%s", places)}}
}

// wholeBound rounds an end of a range outward to a whole number. One that a float64 cannot hold exactly becomes the
// nearest power of ten that is surely beyond it.
func wholeBound(end float64, digits int, outward func(float64) float64) string {
	const exact = 1e15
	isAwayFromZero := outward(math.Copysign(0.5, end)) != 0
	switch {
	case math.Abs(end) < exact:
		return number(int64(outward(end)))
	case !isAwayFromZero:
		return number(int64(math.Copysign(1, end)))
	case end < 0:
		return fmt.Sprintf("-10^%d+1", digits)
	}
	return fmt.Sprintf("10^%d-1", digits)
}
