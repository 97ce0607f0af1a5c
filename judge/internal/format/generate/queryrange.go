package generate

import (
	"cmp"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
	"github.com/gavel-judge/gavel/judge/internal/format/sequence"
)

// rangePlan holds the ranges that a list is meant to have.
type rangePlan struct {
	sequence.RangeBounds
	left, right  *format.Var
	ranges       []sequence.Ends
	isRedrawable bool // no range depends on another, so one that is refused can be replaced
}

// planRanges plans the n ranges of a list that is about to start.
func (d *drawer) planRanges(r *format.Range, n int) bool {
	p := &rangePlan{RangeBounds: sequence.RangeBounds{Shape: d.pinnedShape(r.Shape), Gap: r.Gap}, left: r.Left, right: r.Right}
	if !d.boundRanges(p, n) {
		return d.failShape(r.Shape, p.Shape)
	}
	switch p.Shape {
	case format.RangesNested:
		p.ranges = d.sequences().NestedRanges(p.RangeBounds, n)
	case format.RangesDisjoint:
		p.ranges = d.sequences().DisjointRanges(p.RangeBounds, n)
	default:
		p.isRedrawable = true
		p.ranges = d.sequences().IndependentRanges(p.RangeBounds, n)
		d.keepRangesDistinct(p)
	}
	if p.ranges == nil {
		return d.fail(r.Shape.Pos, "there was no room for so many ranges with %s", r.Shape.Name+"="+p.Shape)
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
	first, last := d.Eval(p.left.Min), d.Eval(p.right.Max).Plus(-p.Gap)
	lowestRight := first.Plus(p.Gap)
	if below, _ := p.right.Min.Linear(); below != p.left {
		lowestRight = bigint.Max(lowestRight, d.Eval(p.right.Min))
	}
	p.Least.Left, p.Most.Left = d.pinnedRange(p.left, first, bigint.Min(last, d.Eval(p.left.Max)))
	lo, hi := d.pinnedRange(p.right, lowestRight, last.Plus(p.Gap))
	p.Least.Right, p.Most.Right = bigint.Max(p.Least.Left, lo.Plus(-p.Gap)), hi.Plus(-p.Gap)

	switch p.Shape {
	case format.RangesWhole:
		p.Most.Left, p.Least.Right = p.Least.Left, bigint.Max(p.Least.Right, p.Most.Right)
	case format.RangesPrefix:
		p.Most.Left = p.Least.Left
	case format.RangesSuffix:
		p.Least.Right = bigint.Max(p.Least.Right, p.Most.Right)
	case format.RangesLong:
		margin := p.Most.Right.Sub(p.Least.Left).Div(bigint.Of(10))
		p.Most.Left = bigint.Min(p.Most.Left, p.Least.Left.Add(margin))
		p.Least.Right = bigint.Max(p.Least.Right, p.Most.Right.Sub(margin))
	case format.RangesPoint, format.RangesDisjoint:
		p.Least.Left = p.Least.Right
		p.Most.Right = bigint.Min(p.Most.Right, p.Most.Left)
		d.scaleRanges(p, n)
	default:
		d.scaleRanges(p, n)
	}
	p.Most.Left = bigint.Min(p.Most.Left, p.Most.Right)
	return d.Fault == "" && !p.Most.Left.Less(p.Least.Left) && !p.Most.Right.Less(p.Least.Right)
}

// scaleRanges keeps n ranges near the scale of the attempt, unless pins or bounds treat their two ends differently.
func (d *drawer) scaleRanges(p *rangePlan, n int) {
	if !p.Least.Left.Equal(p.Least.Right) || p.Most.Right.Less(p.Least.Left) {
		return
	}
	from, to := d.scaledRange(p.right, p.Least.Left, p.Most.Right, int64(n)*(p.Gap+1))
	if !p.Most.Left.Less(from) {
		p.Least = sequence.Ends{Left: from, Right: from}
		p.Most.Right = to
	}
}

// keepRangesDistinct makes the free end of the planned ranges distinct, if the lines must differ and only one end can.
func (d *drawer) keepRangesDistinct(p *rangePlan) {
	a := p.left.Arrangement
	if a.Repeat == nil || !slices.Contains(a.Repeat.Distinct, p.left) && !slices.Contains(a.Repeat.Distinct, p.right) {
		return
	}
	switch {
	case p.Shape == format.RangesPrefix:
		d.sequences().SpreadRightEnds(p.RangeBounds, p.ranges)
	case p.Shape == format.RangesPoint || p.Shape == format.RangesSuffix || a.Distinct(p.left):
		d.sequences().SpreadLeftEnds(p.RangeBounds, p.ranges)
	}
}

// orderRanges sorts or shuffles the planned ranges, if the format or a pin orders one of their ends.
func (d *drawer) orderRanges(p *rangePlan) {
	byLeft := func(a, b sequence.Ends) int { return cmp.Or(a.Left.Cmp(b.Left), b.Right.Cmp(a.Right)) }
	byRight := func(a, b sequence.Ends) int { return cmp.Or(a.Right.Cmp(b.Right), b.Left.Cmp(a.Left)) }
	directionOf := func(v *format.Var) format.Order {
		return cmp.Or(v.Arrangement.Sorted(v), format.OrderNamed(d.orderOf(v)))
	}
	switch {
	case directionOf(p.left) != format.Unsorted:
		sequence.Sort(d.Poller, p.ranges, directionOf(p.left), byLeft)
		p.isRedrawable = false
	case directionOf(p.right) != format.Unsorted:
		sequence.Sort(d.Poller, p.ranges, directionOf(p.right), byRight)
		p.isRedrawable = false
	case d.orderOf(p.left) == format.OrderRandom || d.orderOf(p.right) == format.OrderRandom:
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
		*planned = d.sequences().Range(p.RangeBounds)
	}
	x = planned.Left
	if v == r.Right {
		x = planned.Right.Plus(r.Gap)
	}
	if x.Less(lo) || hi.Less(x) {
		return x, d.failShape(r.Shape, p.Shape)
	}
	return x, true
}

// unplannedRangeEnd narrows lo..hi, which is what the running state leaves to one end of a range, to the pinned shape.
func (d *drawer) unplannedRangeEnd(v *format.Var, lo, hi bigint.Int) (from, to bigint.Int) {
	const shortBy = 10
	isLeft := v == v.Arrangement.Range.Left
	tenth := hi.Sub(lo).Div(bigint.Of(10))
	shape := d.rangeShapeOf(v)
	switch {
	case isLeft && (shape == format.RangesWhole || shape == format.RangesPrefix), !isLeft && shape == format.RangesPoint:
		hi = lo
	case !isLeft && (shape == format.RangesWhole || shape == format.RangesSuffix):
		lo = hi
	case isLeft && shape == format.RangesLong:
		hi = lo.Add(tenth)
	case shape == format.RangesLong:
		lo = hi.Sub(tenth)
	case !isLeft && shape == format.RangesShort:
		hi = bigint.Min(hi, lo.Plus(shortBy))
	}
	x := d.random.Between(lo, hi)
	return x, x
}
