package solve

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// loop is what a repeat and an array have in common.
type loop struct {
	index   *format.Var
	count   *format.Expr
	body    []format.Item
	columns []*format.Var // these are lists after the loop
}

func (d deriver) repeat(r *format.Repeat, after conditions) conditions {
	before := d.loop(loop{index: r.Index, count: r.CountExpr(), body: r.Body, columns: r.Columns}, after)
	if r.Count == nil {
		return d.value(r.Times, before)
	}
	return before
}

func (d deriver) array(a *format.Array, after conditions) conditions {
	if len(a.After) == 0 {
		return after
	}
	element := &format.Line{Fields: []format.Field{a.Element}}
	body := slices.Concat([]format.Item{element}, a.After)
	l := loop{index: a.Index, count: a.Length, body: body, columns: []*format.Var{a.Element.Variable()}}
	return d.block(a.Before, d.loop(l, after))
}

// loop derives the guides within a loop. A condition that is to hold after it, such as "the stack ends up
// empty", must be within reach of the remaining repetitions after each of them.
func (d deriver) loop(l loop, after conditions) conditions {
	changed := format.ChangedBy(l.body)
	unaffected := after.without(changed)
	if d.onlyOneKind {
		return unaffected
	}
	if len(changed) == 0 {
		d.block(l.body, nil)
		return after
	}
	run := &format.Run{Index: l.index, Length: d.newStoredVar(), UpperBoundVars: l.upperBoundVars()}
	if d.format.Runs == nil {
		d.format.Runs = map[*format.Var]*format.Run{}
	}
	d.format.Runs[l.index] = run

	goals := lists.Filter(after.without(l.columns), func(c condition) bool {
		return c.purpose == bound || c.purpose == required && usesAny(c.test, changed)
	})
	remaining := format.Binary(format.OpSub, format.Reference(run.Length), format.Reference(l.index))
	afterEach := d.withinReach(l, goals, remaining).withRoomFor(talliesOf(goals, changed), remaining)
	afterEach = d.withCarriers(l, run, afterEach)
	d.run = run
	d.block(l.body, afterEach)

	before := lists.Filter(d.withinReach(l, goals, l.count), func(c condition) bool { return !slices.Contains(unaffected, c) })
	return slices.Concat(before, unaffected)
}

// upperBoundVars lists the values from before the loop that are in the upper bounds of its own.
func (l loop) upperBoundVars() (limits []*format.Var) {
	format.EachBlock(l.body, func(block []format.Item) {
		for _, field := range format.FieldsOf(block) {
			if atom, ok := field.(format.Atom); ok {
				limits = append(limits, atom.Variable().Max.Vars()...)
			}
		}
	})
	return lists.Filter(limits, func(v *format.Var) bool { return v.Slot < l.index.Slot })
}

// newStoredVar adds a variable that the generator sets for guides to read.
func (d deriver) newStoredVar() *format.Var { return d.newVar(format.RoleState) }

// newUnknown adds a variable that never has a value, and so is open in every guide that uses it.
func (d deriver) newUnknown() *format.Var { return d.newVar(format.RolePosition) }

func (d deriver) newVar(role format.Role) *format.Var {
	zero := format.Integer(0)
	v := &format.Var{Slot: len(d.format.Vars), Role: role, Min: zero, Max: zero}
	d.format.Vars = append(d.format.Vars, v)
	return v
}

// withinReach rewrites goals so that they hold if that many more repetitions of a loop might meet them.
func (d deriver) withinReach(l loop, goals conditions, repetitions *format.Expr) conditions {
	for _, quantity := range quantitiesChangedBy(l.body) {
		v := quantity.Var
		if quantity.Set != nil {
			goals = lists.Filter(goals, func(c condition) bool { return usesOnlySize(c.test, quantity.Set) })
		}
		if !goals.use(v) {
			continue
		}
		// The hidden variable stands for all that those repetitions add to the quantity.
		future := format.Reference(d.newUnknown())
		step := l.stepOf(quantity, l.body)
		goals = goals.replaced(readsOf(quantity), format.Binary(format.OpAdd, quantity, future)).
			with(atMost(times(repetitions, step.least), future), bound).
			with(atMost(future, times(repetitions, step.most)), bound)
		remainder := remainderOf(future, repetitions, l.exactSteps(quantity, l.body))
		if remainder != nil {
			goals = goals.with(remainder, bound)
		}
	}
	return goals
}

// talliesOf lists the tallies among some goals whose counters change in a loop.
func talliesOf(goals conditions, changed []*format.Var) (tallies []*format.Tally) {
	for _, c := range goals {
		if c.tally != nil && slices.Contains(changed, c.tally.Counter) {
			tallies = append(tallies, c.tally)
		}
	}
	return tallies
}

// withRoomFor adds that the lines which several kinds still lack must fit into the remaining repetitions together.
func (all conditions) withRoomFor(tallies []*format.Tally, remaining *format.Expr) conditions {
	if len(tallies) < 2 {
		return all
	}
	lacking := format.Integer(0)
	for _, tally := range tallies {
		missing := format.Binary(format.OpSub, tally.Var.Min, format.Reference(tally.Counter))
		lacking = format.Binary(format.OpAdd, lacking, format.Binary(format.OpMax, missing, format.Integer(0)))
	}
	return all.with(atMost(lacking, remaining), required)
}

// withCarriers describes the carriers of a run, and ties each to the variable that stands for its next value.
func (d deriver) withCarriers(l loop, run *format.Run, afterEach conditions) conditions {
	tied := afterEach
	for _, quantity := range quantitiesChangedBy(l.body) {
		if quantity.Set != nil {
			continue
		}
		carrier := &format.Carrier{Var: quantity.Var, Next: d.newUnknown()}
		tie := comparison(format.OpEqual, quantity, format.Reference(carrier.Next))
		for kind := range kindsIn(l.body) {
			trial := deriver{format: d.format, onlyOneKind: true, kind: kind}
			way := trial.block(l.body, afterEach.with(tie, required))
			carrier.StepsToGoal = append(carrier.StepsToGoal, way.guideFrom(l.index.Slot+1))
			move := trial.block(l.body, conditions{{test: tie}})
			carrier.Steps = append(carrier.Steps, move.guideFrom(l.index.Slot+1))
		}
		run.Carriers = append(run.Carriers, carrier)
		tied = tied.with(tie, required)
	}
	return tied
}

// kindsIn returns how many kinds the largest choice among some items has, or 1.
func kindsIn(items []format.Item) int {
	kinds := 1
	for _, item := range items {
		if c, ok := item.(*format.Choice); ok {
			kinds = max(kinds, len(c.Kinds))
		}
	}
	return kinds
}
