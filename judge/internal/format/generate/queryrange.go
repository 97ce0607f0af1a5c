package generate

import (
	"cmp"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
)

// ends are the two ends of a range. The Gap of the range is taken off right, so that left <= right is the only rule.
type ends struct{ left, right bigint.Int }

// rangePlan holds the ranges that a list is meant to have.
type rangePlan struct {
	*format.Range
	option       string
	least, most  ends // the bounds of each end
	ranges       []ends
	isRedrawable bool // no range depends on another, so one that is refused can be replaced
}

// planRanges plans the n ranges of a list that is about to start.
func (d *drawer) planRanges(r *format.Range, n int) bool {
	p := &rangePlan{Range: r, option: d.pinnedShape(r.Shape)}
	if !d.boundRanges(p, n) {
		return d.failShape(r.Shape, p.option)
	}
	a := r.Left.Arrangement
	distinct := a.Repeat != nil && (slices.Contains(a.Repeat.Distinct, r.Left) || slices.Contains(a.Repeat.Distinct, r.Right))
	switch p.option {
	case format.RangesNested:
		p.ranges = d.nestedRanges(p, n)
	case format.RangesDisjoint:
		p.ranges = d.disjointRanges(p, n)
	default:
		p.isRedrawable = true
		p.ranges = d.independentRanges(p, n, distinct)
	}
	if p.ranges == nil {
		return d.fail(r.Shape.Pos, "there was no room for so many ranges with %s", r.Shape.Name+"="+p.option)
	}
	d.orderRanges(p)
	if d.arranged.ranges == nil {
		d.arranged.ranges = map[*format.Range]*rangePlan{}
	}
	d.arranged.ranges[r] = p
	return true
}

// boundRanges works out the bounds of the ends of n ranges. It reports whether any range of the shape lies within them.
func (d *drawer) boundRanges(p *rangePlan, n int) bool {
	first, last := d.Eval(p.Left.Min), d.Eval(p.Right.Max).Plus(-p.Gap)
	lowestRight := first.Plus(p.Gap)
	if below, _ := p.Right.Min.Linear(); below != p.Left {
		lowestRight = bigint.Max(lowestRight, d.Eval(p.Right.Min))
	}
	p.least.left, p.most.left = d.pinnedRange(p.Left, first, bigint.Min(last, d.Eval(p.Left.Max)))
	lo, hi := d.pinnedRange(p.Right, lowestRight, last.Plus(p.Gap))
	p.least.right, p.most.right = bigint.Max(p.least.left, lo.Plus(-p.Gap)), hi.Plus(-p.Gap)

	switch p.option {
	case format.RangesWhole:
		p.most.left, p.least.right = p.least.left, bigint.Max(p.least.right, p.most.right)
	case format.RangesPrefix:
		p.most.left = p.least.left
	case format.RangesSuffix:
		p.least.right = bigint.Max(p.least.right, p.most.right)
	case format.RangesLong:
		margin := p.most.right.Sub(p.least.left).Div(bigint.Of(10))
		p.most.left = bigint.Min(p.most.left, p.least.left.Add(margin))
		p.least.right = bigint.Max(p.least.right, p.most.right.Sub(margin))
	case format.RangesPoint, format.RangesDisjoint:
		p.least.left = p.least.right
		p.most.right = bigint.Min(p.most.right, p.most.left)
		d.scaleRanges(p, n)
	default:
		d.scaleRanges(p, n)
	}
	p.most.left = bigint.Min(p.most.left, p.most.right)
	return d.Fault == "" && !p.most.left.Less(p.least.left) && !p.most.right.Less(p.least.right)
}

// scaleRanges keeps n ranges near the scale of the attempt, unless pins or bounds treat their two ends differently.
func (d *drawer) scaleRanges(p *rangePlan, n int) {
	if !p.least.left.Equal(p.least.right) || p.most.right.Less(p.least.left) {
		return
	}
	from, to := d.scaledRange(p.Right, p.least.left, p.most.right, int64(n)*(p.Gap+1))
	if !p.most.left.Less(from) {
		p.least = ends{from, from}
		p.most.right = to
	}
}

// drawRange draws a range that does not depend on the others.
func (d *drawer) drawRange(p *rangePlan) ends {
	const longestShort = 10
	r := &d.random
	switch p.option {
	case format.RangesPoint:
		x := r.Between(p.least.left, p.most.left)
		return ends{x, x}
	case format.RangesShort:
		width := p.most.right.Sub(p.least.left).Div(bigint.Of(10)).Clamp(bigint.Of(1), bigint.Of(longestShort-1))
		firstLeft := p.least.right.Sub(width).Clamp(p.least.left, p.most.left)
		left := r.Between(firstLeft, p.most.left)
		lowest := bigint.Max(left, p.least.right)
		return ends{left, r.Between(lowest, left.Add(width).Clamp(lowest, p.most.right))}
	}
	left, right := r.Between(p.least.left, p.most.left), r.Between(p.least.right, p.most.right)
	// If the two are the wrong way round, each lies within the bounds of the other end as well.
	return ends{bigint.Min(left, right), bigint.Max(left, right)}
}

// independentRanges draws n ranges. If they should be distinct and only one end is free, that end is made distinct.
func (d *drawer) independentRanges(p *rangePlan, n int, distinct bool) []ends {
	ranges := make([]ends, n)
	for i := range ranges {
		d.Poller.Step()
		ranges[i] = d.drawRange(p)
	}
	if !distinct {
		return ranges
	}
	a := p.Left.Arrangement
	var free []bigint.Int
	switch {
	case p.option == format.RangesPrefix:
		free = d.sortedPoints(p.least.right, p.most.right, n)
	case p.option == format.RangesPoint || p.option == format.RangesSuffix || a.Distinct(p.Left):
		free = d.sortedPoints(p.least.left, p.most.left, n)
	}
	rng.Shuffle(d.Poller, &d.random, free)
	for i, x := range free {
		one := *p
		if p.option == format.RangesPrefix {
			one.least.right, one.most.right = x, x
		} else {
			one.least.left, one.most.left = x, x
			one.least.right = bigint.Max(x, p.least.right)
		}
		ranges[i] = d.drawRange(&one)
	}
	return ranges
}

// sortedPoints draws n numbers from lo to hi in ascending order. They are distinct if there is room.
func (d *drawer) sortedPoints(lo, hi bigint.Int, n int) []bigint.Int {
	// Numbers that may repeat become distinct when each is raised by its place.
	raise := int64(0)
	if !hi.Sub(lo).Less(bigint.Of(n - 1)) {
		raise = 1
	}
	top := hi.Plus(-raise * int64(n-1))
	points := make([]bigint.Int, n)
	for i := range points {
		d.Poller.Step()
		points[i] = d.random.Between(lo, top)
	}
	sortBy(d.Poller, points, format.Ascending, bigint.Int.Cmp)
	for i := range points {
		points[i] = points[i].Plus(raise * int64(i))
	}
	return points
}

// nestedRanges returns n ranges, each within the one before it.
func (d *drawer) nestedRanges(p *rangePlan, n int) []ends {
	middle := p.least.left.Add(p.most.right).ShiftRight(1)
	lastLeft := bigint.Max(middle, p.least.right.Plus(-1)).Clamp(p.least.left, p.most.left)
	firstRight := lastLeft.Plus(1).Clamp(p.least.right, p.most.right)
	lefts := d.sortedPoints(p.least.left, lastLeft, n)
	rights := d.sortedPoints(firstRight, p.most.right, n)
	ranges := make([]ends, n)
	for i := range ranges {
		ranges[i] = ends{lefts[i], rights[n-1-i]}
	}
	return ranges
}

// disjointRanges returns n ranges, each after the one before it, or nil if there is no room for them.
func (d *drawer) disjointRanges(p *rangePlan, n int) []ends {
	step := p.Gap + 1 // from the right end of one range to the first place where the next can start
	top := p.most.right.Plus(-step * int64(n-1))
	if top.Less(p.least.left) {
		return nil
	}
	points := d.sortedPoints(p.least.left, top, 2*n)
	ranges := make([]ends, n)
	for i := range ranges {
		shift := step * int64(i)
		ranges[i] = ends{points[2*i].Plus(shift), points[2*i+1].Plus(shift)}
	}
	return ranges
}

// orderRanges sorts or shuffles the planned ranges, if the format or a pin orders one of their ends.
func (d *drawer) orderRanges(p *rangePlan) {
	byLeft := func(a, b ends) int { return cmp.Or(a.left.Cmp(b.left), b.right.Cmp(a.right)) }
	byRight := func(a, b ends) int { return cmp.Or(a.right.Cmp(b.right), b.left.Cmp(a.left)) }
	directionOf := func(v *format.Var) format.Order {
		return cmp.Or(v.Arrangement.Sorted(v), format.OrderNamed(d.orderOf(v)))
	}
	switch {
	case directionOf(p.Left) != format.Unsorted:
		sortBy(d.Poller, p.ranges, directionOf(p.Left), byLeft)
		p.isRedrawable = false
	case directionOf(p.Right) != format.Unsorted:
		sortBy(d.Poller, p.ranges, directionOf(p.Right), byRight)
		p.isRedrawable = false
	case d.orderOf(p.Left) == format.OrderRandom || d.orderOf(p.Right) == format.OrderRandom:
		rng.Shuffle(d.Poller, &d.random, p.ranges)
	}
}

// nextRangeEnd returns the value from lo to hi that an end of a range is to have at the present place.
func (d *drawer) nextRangeEnd(v *format.Var, lo, hi bigint.Int) (x bigint.Int, ok bool) {
	r := v.Arrangement.Range
	if v == r.Left && v.Arrangement.Repeat == nil && !d.planRanges(r, 1) {
		return x, false
	}
	p := d.arranged.ranges[r]
	planned := &p.ranges[d.placeOf(v)]
	if v == r.Left && d.retries > 0 && p.isRedrawable {
		*planned = d.drawRange(p)
	}
	x = planned.left
	if v == r.Right {
		x = planned.right.Plus(r.Gap)
	}
	if x.Less(lo) || hi.Less(x) {
		return x, d.failShape(r.Shape, p.option)
	}
	return x, true
}
