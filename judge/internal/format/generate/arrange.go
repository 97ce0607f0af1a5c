package generate

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/sequence"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// A pin shapes a list in one of two ways. If the values are drawn together, arrange replaces them (order.go).
// If each is drawn on its own, they are planned when the list starts (ordersteps.go, queryrange.go), and
// arrangedRange hands them out, so that the other rules still see each value and can refuse it.

// arrangeState is what the pins on the shapes of lists must remember between two draws.
type arrangeState struct {
	sampling bool // the list that is being drawn is only material for an arranged one
	orders   map[*format.Var]*orderPlan
	ranges   map[*format.Range]*rangePlan
}

// orderOf returns the option of order(NAME) that a pin or the group has chosen for a variable, or "".
func (d *drawer) orderOf(v *format.Var) string {
	a := v.Arrangement
	switch {
	case a == nil || a.Order == nil:
		return ""
	case d.pinnedShape(a.Order) != "":
		return d.pinnedShape(a.Order)
	case slices.Contains(a.Order.Options, a.Required):
		return a.Required
	}
	return ""
}

// rangeShapeOf returns the option that a pin has chosen for the range of which a variable is an end, or "".
func (d *drawer) rangeShapeOf(v *format.Var) string {
	if v.Arrangement == nil || v.Arrangement.Range == nil {
		return ""
	}
	return d.pinnedShape(v.Arrangement.Range.Shape)
}

// arrange gives the drawn values of an array or a column the order that a pin asks for, or else one that the seed chooses.
func (d *drawer) arrange(v *format.Var, values []bigint.Int, distinct bool) bool {
	order := d.orderOf(v)
	switch {
	case d.arranged.sampling:
		return true
	case order == "" || d.rangeShapeOf(v) != "":
		d.sequences().SometimesSort(values)
		return true
	}
	ordered, ok := d.orderedList(v, order, len(values), distinct)
	copy(values, ordered)
	if !ok {
		d.searchSteps += len(values)
	}
	return ok
}

// planArranged plans the values of the repeated lines that a pin shapes. It returns those of some plans that still apply.
func (r *repeatBuilder) planArranged(plans []columnPlan) ([]columnPlan, bool) {
	if r.model != nil || r.count == 0 {
		return plans, true
	}
	for _, v := range r.format.Vars[r.repeat.Index.Slot:] {
		r.Poller.Step()
		if v.Arrangement == nil || v.Arrangement.Repeat != r.repeat {
			continue
		}
		isPlanned := func(plan columnPlan) bool { return plan.slot == v.Slot }
		at := slices.IndexFunc(plans, isPlanned)
		order := r.orderOf(v)
		ok := true
		switch {
		case r.rangeShapeOf(v) != "":
			plans = slices.DeleteFunc(plans, isPlanned)
			ranges := v.Arrangement.Range
			ok = v == ranges.Right || ranges.FollowsState || r.planRanges(ranges, r.count)
		case order != "" && at >= 0:
			ok = r.orderPlannedRows(plans, plans[at].values, v, order)
		case order != "":
			ok = r.planOrder(v, order, r.count)
		}
		if !ok {
			r.searchSteps += r.count
			return nil, false
		}
	}
	return plans, true
}

// orderPlannedRows makes sure that a column which was planned for another rule has its order.
// If several columns were planned together, it can only sort their rows.
func (r *repeatBuilder) orderPlannedRows(plans []columnPlan, column []bigint.Int, v *format.Var, order string) bool {
	direction := format.OrderNamed(order)
	canMove := r.repeat.Sorted == nil && r.repeat.Graph == nil && r.repeat.Points == nil
	if direction != format.Unsorted && canMove && !sequence.IsInOrder(order, column) {
		places := sequence.PlacesInOrder(r.Poller, column)
		if direction == format.Descending {
			slices.Reverse(places)
		}
		for _, plan := range plans {
			copy(plan.values, lists.Map(places, func(place int) bigint.Int { return plan.values[place] }))
		}
	}
	wasArranged := v == r.repeat.Sorted || v.Arrangement.Distinct(v)
	canBeTold := direction != format.Unsorted || order == format.OrderEqual || order == format.OrderAlternating
	if !sequence.IsInOrder(order, column) || !wasArranged && !canBeTold && order != format.OrderRandom {
		return r.failOrder(v, order)
	}
	return true
}

// arrangedRange narrows the range of a value that is drawn on its own to what a pin on the shape of its list asks for.
// If no value suits the pin, it records the failure and returns an empty range.
func (d *drawer) arrangedRange(v *format.Var, lo, hi bigint.Int) (from, to bigint.Int) {
	a := v.Arrangement
	if a == nil || len(d.shapes) == 0 && a.Required == "" && len(d.arranged.orders) == 0 {
		return lo, hi
	}
	var x bigint.Int
	var ok bool
	switch {
	case d.rangeShapeOf(v) != "" && a.Range.FollowsState:
		return d.unplannedRangeEnd(v, lo, hi)
	case d.rangeShapeOf(v) != "":
		x, ok = d.nextRangeEnd(v, lo, hi)
	case a.Parents != nil && d.pinnedShape(a.Parents) != "":
		x, ok = d.nextParent(v, lo, hi)
	case d.orderOf(v) != "":
		lo, hi = d.tiedRange(v, lo, hi)
		x, ok = d.nextInOrder(v, lo, hi)
	case slices.ContainsFunc(a.Ties, func(tie format.Tie) bool { return d.orderOf(tie.Later) == format.OrderRandom }):
		x, ok = d.uniformValue(v, lo, hi) // A style could leave the later value no choice.
	default:
		return d.tiedRange(v, lo, hi)
	}
	if !ok {
		if a.Array != nil && len(a.Array.After) == 0 {
			d.searchSteps += int(d.Eval(a.Index.Max).Int64()) // The whole array is lost, and none of it was written.
		}
		return hi.Plus(1), hi
	}
	return x, x
}

// placeOf returns the place in its list, from 0, at which a variable is being drawn.
func (d *drawer) placeOf(v *format.Var) int {
	if v.Arrangement.Index == nil {
		return 0
	}
	return int(d.Values[v.Arrangement.Index.Slot].Int64()) - 1
}

// uniformly runs draw with the styles of lists turned off, so that every allowed value is equally likely.
func (d *drawer) uniformly(draw func()) {
	outer := d.listState
	wasSampling := d.arranged.sampling
	d.inList = true
	d.retries = max(d.retries, 1)
	d.arranged.sampling = true
	draw()
	d.listState = outer
	d.arranged.sampling = wasSampling
}

// uniformValue draws one of the values that a variable may have from lo to hi.
func (d *drawer) uniformValue(v *format.Var, lo, hi bigint.Int) (x bigint.Int, ok bool) {
	d.uniformly(func() { x, ok = d.choose(v, lo, hi) })
	return x, ok
}

// pinnedRange cuts a range of a variable down to what its pin allows. The result may be empty.
func (d *drawer) pinnedRange(v *format.Var, lo, hi bigint.Int) (from, to bigint.Int) {
	switch pin := d.pins[v.Slot]; pin.kind {
	case inRange:
		return bigint.Max(lo, pin.lo), bigint.Min(hi, pin.hi)
	case atMin:
		return lo, bigint.Min(lo, hi)
	case atMax:
		return bigint.Max(lo, hi), hi
	}
	return lo, hi
}

// failShape records that the other rules left no way to keep to a pin, and returns false.
func (d *drawer) failShape(shape *format.Shape, option string) bool {
	return d.fail(shape.Pos, "the other rules and pins left no way to keep to %s", shape.Name+"="+option)
}

func (d *drawer) failOrder(v *format.Var, order string) bool {
	return d.failShape(v.Arrangement.Order, order)
}
