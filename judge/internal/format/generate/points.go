package generate

import (
	"fmt"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/geometry"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// pointPlanner chooses the coordinates of the points of a Repeat.
type pointPlanner struct {
	*repeatBuilder
	rules  *format.Points
	figure geometry.Figure
}

// coordinateRange is the values that x or y may have.
type coordinateRange struct {
	v      *format.Var
	lo, hi int64
}

// pointBox is the ranges of x and of y.
type pointBox [2]coordinateRange

func (b pointBox) size() geometry.Size {
	return geometry.Size{Width: b[0].hi - b[0].lo, Height: b[1].hi - b[1].lo}
}

// planPoints chooses the coordinates of every point.
func (r *repeatBuilder) planPoints() ([]columnPlan, bool) {
	rules := r.repeat.Points
	p := pointPlanner{r, rules, geometry.Figure{Rules: rules.Rules, Shape: geometry.Shape(r.pinnedShape(rules.Shape))}}
	switch {
	case rules.Polygon && r.count < 3:
		return nil, r.fail(r.repeat.Pos, "a polygon needs at least 3 vertices", "")
	case r.count == 0:
		return nil, true
	case r.model != nil:
		return p.followModel(), true
	}
	allowed, ok := p.allowedBox()
	if !ok {
		return nil, false
	}
	if !p.holds(allowed) {
		return nil, p.tooManyPoints()
	}
	box := p.scaledBox(allowed)
	digits := 0
	for _, c := range box {
		digits += bigint.Of(max(c.hi, -c.lo)).MaxDigits()
	}
	if !r.fits(r.count, 1, digits) {
		return nil, r.tooLarge(r.repeat.Pos)
	}
	maker := geometry.Maker{Poller: r.Poller, Random: r.random.Next}
	points := maker.Make(p.figure, box.size(), r.count)
	corner, size := geometry.Extent(points)
	target := geometry.Point{X: p.place(allowed[0], box[0], size.Width), Y: p.place(allowed[1], box[1], size.Height)}
	geometry.Translate(points, target.Sub(corner))
	return p.plans(points), true
}

func (p pointPlanner) holds(box pointBox) bool { return p.figure.Fits(p.Poller, box.size(), p.count) }

// allowedBox returns the ranges that the format and the pins allow. The pins min and max leave a range whole,
// since a figure may need more than one row or column.
func (p pointPlanner) allowedBox() (box pointBox, ok bool) {
	for i, v := range []*format.Var{p.rules.X, p.rules.Y} {
		lo, hi, ok := p.allowedRange(v)
		if ok && p.pins[v.Slot].atBound() {
			lo, hi, ok = p.declaredRange(v)
		}
		if !ok {
			return box, false
		}
		box[i] = coordinateRange{v, lo.Int64(), hi.Int64()}
	}
	return box, true
}

// scaledBox cuts a box down to the scale of this attempt, as far as it still holds the figure.
func (p pointPlanner) scaledBox(allowed pointBox) pointBox {
	box := p.leastBox(allowed, func(c coordinateRange, room int64) coordinateRange {
		lo, hi := p.scaledRange(c.v, bigint.Of(c.lo), bigint.Of(c.hi), room)
		return coordinateRange{c.v, lo.Int64(), hi.Int64()}
	})
	// Crowded points have the most ties and degenerate cases.
	if p.figure.Shape == "" && p.random.OneIn(6) {
		box = p.leastBox(box, func(c coordinateRange, room int64) coordinateRange {
			origin := min(max(0, c.lo), c.hi)
			return coordinateRange{c.v, max(c.lo, origin-room-1), min(c.hi, origin+room+1)}
		})
	}
	// Every point of a set comes as near to a pinned bound as the rules allow. A polygon only touches it.
	if p.rules.Polygon {
		return box
	}
	return p.leastBox(box, func(c coordinateRange, room int64) coordinateRange {
		if p.pins[c.v.Slot].atBound() {
			c.hi = min(c.hi, c.lo+room)
		}
		return c
	})
}

// leastBox cuts both ranges of a box, with ever more room, until the result holds the figure. The whole box must.
func (p pointPlanner) leastBox(whole pointBox, cut func(c coordinateRange, room int64) coordinateRange) pointBox {
	for room := int64(0); room < geometry.MaxCoordinate; room += room/2 + 1 {
		box := pointBox{cut(whole[0], room), cut(whole[1], room)}
		if p.holds(box) {
			return box
		}
	}
	return whole
}

// place returns the least coordinate of a figure of some length: at a pinned bound, or else within the scaled range
// and often at one of its ends.
func (p pointPlanner) place(allowed, scaled coordinateRange, length int64) int64 {
	switch p.pins[allowed.v.Slot].kind {
	case atMin:
		return allowed.lo
	case atMax:
		return allowed.hi - length
	}
	return p.random.BoundaryBiased(bigint.Of(scaled.lo), bigint.Of(scaled.hi-length)).Int64()
}

// tooManyPoints records that the allowed box cannot hold the figure, and returns false. If no other box that the pins allow
// can either, it keeps later attempts from drawing so many points.
func (p pointPlanner) tooManyPoints() bool {
	most := p.mostPoints()
	if most == p.count {
		return p.fail(p.repeat.Pos, "the ranges of the coordinates were too small for so many points", "")
	}
	if !p.limitCount(most) {
		p.waste += maxWaste / 20 // Only an input without this figure could still be made.
	}
	reason := fmt.Sprintf("gavel can fit at most %d such points into the ranges of the coordinates", most)
	return p.fail(p.repeat.Pos, reason, "")
}

// mostPoints returns how many of the points fit into the widest box that the pins allow. Fewer points may mean a
// smaller box, as with coordinates in 1..n, so it lowers the count until that fits its own box.
func (p pointPlanner) mostPoints() int {
	v, plus := p.repeat.Count.Linear()
	if v != nil {
		drawn := p.Values[v.Slot]
		defer func() { p.Values[v.Slot] = drawn }()
	}
	count := p.count
	for {
		box, ok := p.allowedBox()
		if !ok {
			return count
		}
		widest := pointBox{p.widestRange(box[0]), p.widestRange(box[1])}
		most := p.figure.Capacity(p.Poller, widest.size(), count)
		if most == count || v == nil {
			return most
		}
		count = most
		p.Values[v.Slot] = bigint.Of(int64(count) - plus)
	}
}

// widestRange returns what the range of a coordinate could become with other values of the variables in its bounds.
func (p pointPlanner) widestRange(c coordinateRange) coordinateRange {
	isPinned := func(v *format.Var) bool { return p.pins[v.Slot].kind != unpinned }
	if lists.All(c.v.Min.Vars(), isPinned) && lists.All(c.v.Max.Vars(), isPinned) {
		return c
	}
	lo, hi := c.v.Span.Lo, c.v.Span.Hi
	pin := p.pins[c.v.Slot]
	if pin.kind == inRange {
		lo, hi = bigint.Max(lo, pin.lo), bigint.Min(hi, pin.hi)
	}
	return coordinateRange{c.v, lo.Int64(), hi.Int64()}
}

// limitCount narrows the pin of the variable that counts the points, so that there are no more than most, and max
// means that many. It returns false if the count is fixed, or its pin asks for more.
func (p pointPlanner) limitCount(most int) bool {
	v, plus := p.repeat.Count.Linear()
	if v == nil {
		return len(p.repeat.Count.Vars()) > 0
	}
	pin := &p.pins[v.Slot]
	lo, hi := bigint.Of(-plus), bigint.Of(int64(most)-plus)
	switch pin.kind {
	case atMin:
		return false
	case inRange:
		lo = pin.lo
	}
	if hi.Less(lo) || p.rules.Polygon && most < 3 {
		return false
	}
	if pin.kind == atMax {
		greatest, ok := p.nearest(v, hi, lo, hi)
		if !ok {
			return false
		}
		lo = greatest
	}
	pin.kind = inRange
	pin.lo = lo
	pin.hi = hi
	return true
}

// followModel puts the vertices of an edited polygon into an order in which it is simple. Without that, few runs of
// vertices could be removed from one that winds. Other edits need no plan, and are left to be checked.
func (p pointPlanner) followModel() []columnPlan {
	if !p.rules.Polygon || p.rules.Convex || len(p.model.Children) < p.count {
		return nil
	}
	polygon := make([]geometry.Point, p.count)
	for i, row := range p.model.Children[:p.count] {
		p.Poller.Step()
		xModel, yModel := row.Coordinates()
		x, xOK := p.draw(p.rules.X, xModel)
		y, yOK := p.draw(p.rules.Y, yModel)
		if !xOK || !yOK {
			return nil
		}
		polygon[i] = geometry.Point{X: x.Int64(), Y: y.Int64()}
	}
	return p.plans(p.rules.Untangled(p.Poller, polygon))
}

func (p pointPlanner) plans(points []geometry.Point) []columnPlan {
	xs := lists.Map(points, func(point geometry.Point) bigint.Int { return bigint.Of(point.X) })
	ys := lists.Map(points, func(point geometry.Point) bigint.Int { return bigint.Of(point.Y) })
	return []columnPlan{{slot: p.rules.X.Slot, values: xs}, {slot: p.rules.Y.Slot, values: ys}}
}
