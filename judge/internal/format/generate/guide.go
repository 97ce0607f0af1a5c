package generate

import (
	"cmp"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/solve"
)

// guidance is what a drawer needs to follow the guides of a format.
type guidance struct {
	solver  *solve.Solver // made when it is first needed
	solves  int           // how often it has been asked about the lines that have been kept
	paces   []*pace       // by the slot of a carrier's next value
	deadEnd deadEnd
	picked  pickedMember
	free    freeValues
	// pickedText is the characters of the string whose length has just been drawn from a set; otherwise it is nil.
	pickedText *format.Node
	// searchSteps counts the work of searches since the builder last charged it as waste.
	searchSteps int

	repairing      bool // the builder is following an edited input
	rebinding      bool // the edit has broken these lines, so values that refer to a set take its newest element
	hasAlternative bool // another kind of line can come instead, so a long search is not worth its time
}

// followsGuides reports whether conditions are met by construction.
func (d *drawer) followsGuides() bool { return d.direct || d.repairing }

// possible reports whether the conditions of a guide might hold. If so, d.solver says what that takes.
func (d *drawer) possible(g *format.Guide, given ...solve.Given) bool {
	if d.solver == nil {
		d.solver = solve.New(&d.Env, d.limitsOf)
	}
	d.Poller.Step()
	d.solves++
	return d.solver.Possible(g, given...)
}

// limitsOf returns the range in which pins and pacing are going to keep a variable that has no value yet.
func (d *drawer) limitsOf(v *format.Var) solve.Interval {
	if d.paces != nil && d.paces[v.Slot] != nil {
		return d.pacedRange(d.paces[v.Slot])
	}
	pin := d.pins[v.Slot]
	exact := !d.relaxed && (!d.inList || v.Role == format.RoleTally)
	switch {
	case d.pinGivesWay(v):
	case pin.kind == inRange:
		return solve.Between(pin.lo, pin.hi)
	case pin.kind == atMin && exact && v.Min.Op == format.OpConst && v.Domain == nil:
		return solve.Between(v.Min.Value, v.Min.Value)
	case pin.kind == atMax && exact && v.Max.Op == format.OpConst && v.Domain == nil:
		return solve.Between(v.Max.Value, v.Max.Value)
	}
	return solve.All()
}

// guidedDraw chooses one value of a variable that has a guide.
type guidedDraw struct {
	*drawer
	v       *format.Var
	lo, hi  bigint.Int
	lookups []solve.Lookup
}

// drawGuided chooses a value that leaves the later conditions possible. It keeps to the model, if there is one and it can.
func (d *drawer) drawGuided(v *format.Var, model *format.Node) (x bigint.Int, ok bool) {
	least, most, ok := d.declaredRange(v)
	if !ok {
		return x, false
	}
	if d.picked.by == v {
		d.picked = pickedMember{} // It is from an earlier line.
	}
	g := guidedDraw{drawer: d, v: v}
	if !d.possible(v.Guide, solve.Given{Var: v, Range: solve.Between(least, most)}) {
		return x, g.failOnCondition()
	}
	g.lookups = slices.Clone(d.solver.Lookups())
	g.lo, g.hi = d.solver.Range(v).Cut(least, most)
	switch {
	case model != nil:
		x, ok = g.fromModel(model.Value)
	case d.pinGivesWay(v):
		x, ok = g.towardPin()
	default:
		x, ok = g.withinPin(d.relaxed || d.pastFirst)
	}
	return x, ok || g.failOnCondition()
}

// failOnCondition records the condition that ruled out the last value as the failure.
func (g guidedDraw) failOnCondition() bool {
	a := g.solver.Broken()
	isBroken := func(c format.Condition) bool { return c.Assert == a }
	if a != nil && slices.ContainsFunc(g.v.Guide.Conditions, isBroken) {
		return g.fail(a.Pos, "%s did not hold", a.Condition.Source)
	}
	return g.fail(g.v.Pos, "no value of %s suited the other rules", g.v.Name)
}

// pinGivesWay reports whether a variable follows its pin only on the lines where the running state allows that.
func (d *drawer) pinGivesWay(v *format.Var) bool {
	pin := d.pins[v.Slot]
	return d.inList && len(d.runs) > 0 && v.Role != format.RoleTally && (pin.atBound() || pin.kind == inRange && v.Role == format.RoleOption)
}

// withinPin chooses a new value that the pin allows. If settles is set, min and max mean as far as the conditions allow.
func (g guidedDraw) withinPin(settles bool) (x bigint.Int, ok bool) {
	lo, hi, ok := g.allowedRange(g.v)
	if !ok {
		return x, false
	}
	pinned := g
	pinned.lo, pinned.hi = bigint.Max(lo, g.lo), bigint.Min(hi, g.hi)
	if !pinned.hi.Less(pinned.lo) {
		pinned.lo, pinned.hi = g.arrangedRange(g.v, pinned.lo, pinned.hi)
		if pinned.hi.Less(pinned.lo) {
			return x, false
		}
		x, ok = pinned.fresh()
		if ok {
			return x, true
		}
	}
	if !settles || !g.pins[g.v.Slot].atBound() {
		return x, false
	}
	return g.nearestAllowed(lo)
}

// towardPin follows a pin if it can, and otherwise draws freely. Until the pin has been reached
// it does not settle for a value nearby, since that may keep the state from ever allowing it.
func (g guidedDraw) towardPin() (x bigint.Int, ok bool) {
	pin := &g.pins[g.v.Slot]
	before := *pin
	x, ok = g.withinPin(before.drawn)
	if ok {
		return x, true
	}
	pin.kind = unpinned
	x, ok = g.withinPin(false)
	*pin = before
	return x, ok
}

// allows reports whether a value is in the range and leaves the conditions possible.
func (g *guidedDraw) allows(x bigint.Int) bool {
	if x.Less(g.lo) || g.hi.Less(x) {
		return false
	}
	if !g.v.Guide.ReadsValue {
		return true
	}
	return g.possible(g.v.Guide, solve.Given{Var: g.v, Range: solve.Between(x, x)})
}

// allowsExactly is allows for a number that may be outside the variable's domain.
func (g *guidedDraw) allowsExactly(x bigint.Int) bool {
	nearest, ok := g.nearest(g.v, x, g.lo, g.hi)
	return ok && nearest.Equal(x) && g.allows(x)
}

// fromModel returns the model's value if it can, or else one that changes the input little.
func (g *guidedDraw) fromModel(wanted bigint.Int) (x bigint.Int, ok bool) {
	if s := cmp.Or(g.requiredSource(), g.suggestedSource()); s != nil && g.rebinding {
		x, ok = g.fromSource(s)
		if ok {
			return x, true
		}
	}
	if g.v.Role == format.RoleOption {
		return wanted, g.allows(wanted) // Another word would mean another thing.
	}
	x, ok = g.nearestAllowed(wanted)
	if ok {
		return x, true
	}
	return g.fresh()
}

// nearestAllowed returns the allowed value that is nearest to a given one, if there is one within a few steps.
func (g *guidedDraw) nearestAllowed(wanted bigint.Int) (x bigint.Int, ok bool) {
	x, ok = g.nearest(g.v, wanted, g.lo, g.hi)
	if !ok || g.allows(x) {
		return x, ok
	}
	for _, by := range [...]int64{-1, 1, -2, 2, -3, 3} {
		if g.allowsExactly(x.Plus(by)) {
			return x.Plus(by), true
		}
	}
	return x, false
}
