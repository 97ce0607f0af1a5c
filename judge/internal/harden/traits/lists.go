package traits

import (
	"cmp"
	"math"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/edit"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// list is all the values that one variable has in a test.
type list struct {
	name   string
	values []int64
}

// describeColumns adds the traits of every number and word of a test, and notes the quantities.
func (s *description) describeColumns(draft *edit.Draft, scalars []check.Scalar) {
	var all []list
	for _, column := range draft.Columns {
		v := column.Var
		isTestCount := s.Format.Tests != nil && v == s.Format.TestCount()
		if len(column.Cells) == 0 || isTestCount {
			continue
		}
		l := list{name: v.Name, values: lists.Map(column.Cells, func(cell *format.Node) int64 { return cell.Value.Saturated() })}
		switch {
		case v.Role == format.RoleOption:
			s.describeWords(v, l.values)
		case slices.Contains(s.Format.Columns, v):
			s.describeScalar(v, l.values[0], scalars)
		case v.Role == format.RoleVertex:
			s.add(v.Name, "degree", Medium, "has its commonest value "+shareOf(mostFrequent(l.values), len(l.values)))
			all = append(all, l)
		default:
			s.describeList(v, l, bigint.Sum(lists.Map(l.values, bigint.Of[int64])).Saturated())
			s.describeMatrix(draft, column, l)
			all = append(all, l)
		}
	}
	s.describeListPairs(all)
}

// boundsOf returns a value with the widest bounds that its variable can have.
func boundsOf(v *format.Var, value int64) number {
	if !v.Span.Known {
		return number{value: value, lo: math.MinInt64, hi: math.MaxInt64}
	}
	return number{value: value, lo: v.Span.Lo.Saturated(), hi: v.Span.Hi.Saturated()}
}

func (s *description) describeScalar(v *format.Var, value int64, scalars []check.Scalar) {
	n := boundsOf(v, value)
	s.describeNumber(v.Name, n, 1)
	s.quantities = append(s.quantities, quantity{name: v.Name, value: value, isWritten: true})
	at := slices.IndexFunc(scalars, func(scalar check.Scalar) bool { return scalar.Name == v.Name })
	if at >= 0 {
		// Bounds that depend on other values are narrower than the widest.
		n.lo = scalars[at].Min
		n.hi = scalars[at].Max
		s.add(v.Name, "bound", Major, n.placeInBounds())
	}
	s.bounded = append(s.bounded, n)
}

// describeWords adds the traits of a variable that is one of some words, such as the kind of a query.
func (s *description) describeWords(v *format.Var, places []int64) {
	word := func(i int) string { return v.Options[places[i]] }
	if slices.Contains(s.Format.Columns, v) {
		s.add(v.Name, "word", 2*Major, "is "+word(0))
		return
	}
	s.add(v.Name, "first", Medium, "is first "+word(0))
	s.add(v.Name, "last", Medium, "is last "+word(len(places)-1))
	for place, option := range v.Options {
		count := lists.Count(places, func(p int64) bool { return p == int64(place) })
		s.add(v.Name, "count", Major, "is "+option+" "+shareOf(count, len(places)))
	}
	const lookedAt = 32
	for i := 1; i < min(len(places), lookedAt); i++ {
		s.add(v.Name, "succession", Minor, "is "+word(i)+" after "+word(i-1))
	}
}

func (s *description) describeList(v *format.Var, l list, sum int64) {
	least, greatest := slices.Min(l.values), slices.Max(l.values)
	ends := []quantity{
		{name: "the first " + l.name, value: l.values[0]},
		{name: "the last " + l.name, value: l.values[len(l.values)-1]},
		{name: "the least " + l.name, value: least},
		{name: "the greatest " + l.name, value: greatest},
	}
	for _, end := range ends {
		s.add(end.name, "bound", Medium, boundsOf(v, end.value).placeInBounds())
		s.add(end.name, "magnitude", Medium, magnitudeOf(end.value))
	}
	s.bounded = append(s.bounded, boundsOf(v, least), boundsOf(v, greatest))
	sumName := "the sum of " + l.name
	s.add(sumName, "magnitude", Medium, magnitudeOf(sum))
	s.add(sumName, "parity", Minor, [...]string{"is even", "is odd"}[sum&1])
	s.quantities = append(s.quantities, ends[2], ends[3], quantity{name: sumName, value: sum})

	s.addIf(least < 0 && slices.Contains(l.values, 0), l.name, "zero", Medium, "holds a zero")
	odd := lists.Count(l.values, func(x int64) bool { return x&1 == 1 })
	s.add(l.name, "parity", Minor, "is odd "+shareOf(odd, len(l.values)))
	if len(l.values) > 1 {
		describeSequence(s, l.name, l.values, 1)
		s.describeSpread(l, float64(greatest)-float64(least))
		s.describeExtreme("the least "+l.name, l.values, least)
		s.describeExtreme("the greatest "+l.name, l.values, greatest)
	}
}

// describeSpread says whether a list that is not short has its values close together, so that many are related.
func (s *description) describeSpread(l list, width float64) {
	const short = 8
	if len(l.values) < short || width < short {
		return
	}
	isDense := width < 3*float64(len(l.values))
	s.addIf(isDense, l.name, "spread", Major, "has its values close together")
	s.addIf(!isDense, l.name, "spread", Major, "has its values far apart")
}

// describeSequence adds the traits that lists and strings have in common. There must be two elements or more.
func describeSequence[Element cmp.Ordered](s *description, name string, values []Element, importance float64) {
	distinct := countDistinct(values)
	switch distinct {
	case len(values):
		s.add(name, "variety", Major*importance, "has no repeats")
	case 1:
		s.add(name, "variety", Major*importance, "has one value throughout")
	default:
		s.add(name, "variety", Major*importance, "has repeats, and "+roughly(distinct, "different value"))
	}
	s.add(name, "frequency", Medium*importance, "has its commonest value "+roughly(mostFrequent(values), "time"))
	s.add(name, "run", Medium*importance, "has a longest run of "+roughly(longestRun(values), "equal value"))
	last := len(values) - 1
	s.add(name, "start", Minor*importance, "starts with "+stepOf(values[0], values[1]))
	s.add(name, "end", Minor*importance, "ends with "+stepOf(values[last-1], values[last]))
	if distinct == 1 {
		return
	}
	isDescending := slices.IsSortedFunc(values, func(a, b Element) int { return cmp.Compare(b, a) })
	s.addIf(slices.IsSorted(values), name, "order", Medium*importance, "is ascending")
	s.addIf(isDescending, name, "order", Medium*importance, "is descending")
	s.addIf(!isDescending && !slices.IsSorted(values), name, "order", Medium*importance, "is in no order")
	s.addIf(isPalindrome(values), name, "symmetry", Minor*importance, "is a palindrome")
}

// describeExtreme says where the least or the greatest value of a list is, and whether it is tied.
func (s *description) describeExtreme(name string, values []int64, extreme int64) {
	count := lists.Count(values, func(x int64) bool { return x == extreme })
	if count == len(values) {
		return
	}
	s.addIf(count > 1, name, "tie", Medium, "is tied")
	s.addIf(count == 1, name, "tie", Medium, "occurs once")
	s.add(name, "place", Medium, "is "+placeOf(values[0] == extreme, values[len(values)-1] == extreme))
}

// describeMatrix says on which edges of a matrix its greatest value lies. It does nothing for any other list.
func (s *description) describeMatrix(draft *edit.Draft, column edit.Column, l list) {
	for _, array := range draft.Lists {
		width := int(array.Value.Saturated())
		isMatrix := array.Child(0) == column.Cells[0] && width > 0 && width < len(l.values) && len(array.Children) == len(l.values)
		if isMatrix {
			describeEdges(s, "the greatest "+l.name, l.values, width, slices.Max(l.values))
		}
	}
}

// describeEdges says on which edges of a table some value lies.
func describeEdges[Cell comparable](s *description, name string, cells []Cell, width int, wanted Cell) {
	var top, bottom, left, right bool
	for i, cell := range cells {
		if cell == wanted {
			top = top || i < width
			bottom = bottom || i >= len(cells)-width
			left = left || i%width == 0
			right = right || i%width == width-1
		}
	}
	s.add(name, "rows", Major, "is "+placeOf(top, bottom)+" of the rows")
	s.add(name, "columns", Major, "is "+placeOf(left, right)+" of the columns")
}

// placeOf words where something is, given whether it is at the start and whether it is at the end.
func placeOf(atStart, atEnd bool) string {
	switch {
	case atStart && atEnd:
		return "at both ends"
	case atStart:
		return "at the start"
	case atEnd:
		return "at the end"
	}
	return "in the middle"
}

func stepOf[Element cmp.Ordered](from, to Element) string {
	return [...]string{"a fall", "two equal values", "a rise"}[cmp.Compare(to, from)+1]
}

// shareOf words in how many of some places something holds.
func shareOf(count, total int) string {
	switch {
	case count == 0:
		return "nowhere"
	case count == total:
		return "everywhere"
	case count == 1:
		return "once"
	case count == total-1:
		return "in all places but one"
	case 2*count == total:
		return "in half of the places"
	case 2*count < total:
		return "in some places"
	}
	return "in most places"
}

func countDistinct[Element cmp.Ordered](values []Element) int {
	return len(slices.Compact(slices.Sorted(slices.Values(values))))
}

// mostFrequent returns how often the commonest value occurs.
func mostFrequent[Element cmp.Ordered](values []Element) int {
	return longestRun(slices.Sorted(slices.Values(values)))
}

func longestRun[Element comparable](values []Element) int {
	longest, run := 0, 0
	for i := range values {
		if i > 0 && values[i] != values[i-1] {
			run = 0
		}
		run++
		longest = max(longest, run)
	}
	return longest
}

func isPalindrome[Element comparable](values []Element) bool {
	for i := range len(values) / 2 {
		if values[i] != values[len(values)-1-i] {
			return false
		}
	}
	return true
}
