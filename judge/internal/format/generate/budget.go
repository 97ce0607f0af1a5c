package generate

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// budget shares the bound of a Total among the repetitions that are being made.
// What one repetition adds to the sum is its cost.
type budget struct {
	*format.Total
	limit  bigint.Int
	used   bigint.Int // by the finished repetitions
	least  bigint.Int // that any repetition costs
	fair   bigint.Int // the most that this repetition should cost
	most   bigint.Int // the most that this repetition may cost
	cost   bigint.Int // of the repetition just made
	greedy bool       // early repetitions may use up nearly all

	filling bool // a pin wants the sum to reach target
	target  bigint.Int

	lowest    *format.Expr  // the least cost with the current values of dependsOn; nil if that is not known
	dependsOn []*format.Var // by slot

	// The rest is set only in direct generation.
	costModel
	list      *summedList // nil unless the cost is the sum of a list
	inherited bool        // the limit is a share of an enclosing budget, so the sum may stay below its target
}

func newBudget(t *format.Total, limit bigint.Int) *budget {
	b := &budget{Total: t, limit: limit, dependsOn: t.DependsOn}
	if t.Scalar {
		b.lowest = t.Of
	}
	each := t.Of.Span()
	if each.Known {
		b.least = each.Lo
	}
	return b
}

// budgets holds a budget for each of some Totals.
type budgets []*budget

// openBudgets starts the budgets of a Repeat, for its own Totals and some asserted ones.
// A pinned sum is filled greedily in even rounds, and evenly in odd ones.
func (b *builder) openBudgets(r *format.Repeat, asserted []*format.Total, round int) budgets {
	var all budgets
	for _, t := range r.Totals {
		sum := newBudget(t, b.Eval(t.Var.Max))
		sum.greedy = b.random.OneIn(4)
		pin := b.pins[t.Var.Slot]
		if pin.kind != unpinned {
			sum.filling = true
			sum.target = sum.limit
			sum.greedy = round%2 == 0
		}
		if pin.kind == inRange {
			sum.target = pin.lo
			sum.limit = bigint.Min(sum.limit, pin.hi)
		}
		all = append(all, sum)
	}
	for _, t := range asserted {
		sum := newBudget(t, b.Eval(t.Var.Max))
		sum.target = b.Eval(t.Var.Min)
		sum.filling = sum.target.Equal(sum.limit)
		all = append(all, sum)
	}
	if b.direct {
		all = append(all, b.inheritedBudgets(r)...)
		for _, sum := range all {
			b.measureCosts(r, sum)
		}
	}
	return all
}

// share sets what the next repetition may cost, given how many are still wanted and how many must come.
func (all budgets) share(wanted, required int64) {
	for _, b := range all {
		left := b.limit.Sub(b.used)
		b.most = left.Sub(b.least.Mul(bigint.Of(max(required-1, 0))))
		b.fair = left.Sub(b.least.Mul(bigint.Of(wanted - 1)))
		if b.filling {
			b.most = b.fair
		} else if !b.greedy {
			average := left.Div(bigint.Of(wanted))
			b.fair = bigint.Min(b.fair, average.Mul(bigint.Of(2)))
		}
	}
}

// reserveMore doubles, some number of times, what is kept for each repetition still to come. Conditions can make
// the cheapest one cost more than its bounds show, as when a stack that must end up empty needs two lines.
func (all budgets) reserveMore(doublings int, repetitions int64) {
	if doublings == 0 || repetitions == 0 {
		return
	}
	for _, b := range all {
		doubled := bigint.Max(b.least, bigint.Of(1)).Mul(bigint.Of(1 << doublings))
		b.least = doubled.Clamp(b.least, b.limit.Div(bigint.Of(repetitions)))
	}
}

// spend charges the budgets for the repetition just made.
func (all budgets) spend() {
	for _, b := range all {
		b.used = b.used.Add(b.cost)
	}
}

// fills reports whether v should be as great as it can, to bring a sum up to its pin.
func (all budgets) fills(v *format.Var, retries int) bool {
	for _, b := range all {
		at := slices.Index(b.DependsOn, v)
		if b.filling && b.list == nil && at >= 0 && (b.greedy && retries == 0 || at == len(b.DependsOn)-1) {
			return true
		}
	}
	return false
}

// highestAffordable returns the greatest value of v, up to hi, with which a repetition can cost no more
// than allowed. It assumes that the cost rises with v; where it does not, withinBudgets catches the excess.
func (d *drawer) highestAffordable(b *budget, allowed bigint.Int, v *format.Var, lo, hi bigint.Int) bigint.Int {
	at := slices.Index(b.dependsOn, v)
	if at < 0 || b.lowest == nil || hi.Less(lo) || !hi.Sub(lo).IsInt64() || d.Fault != "" {
		return hi
	}
	if b.lowest.Op == format.OpVar && b.lowest.Var == v {
		return allowed.Clamp(lo.Plus(-1), hi)
	}
	costOf := func(x bigint.Int) bigint.Int {
		d.Values[v.Slot] = x
		for _, later := range b.dependsOn[at+1:] {
			d.Values[later.Slot] = d.lowest(later)
		}
		return d.Eval(b.lowest)
	}
	affordable := func(x bigint.Int) bool {
		cost := costOf(x)
		return d.TakeFault() != "" || !allowed.Less(cost)
	}
	if affordable(hi) {
		return hi
	}
	if degree(b.lowest, v) == 1 && !slices.ContainsFunc(b.dependsOn[at+1:], hasVaryingFloor) {
		base := costOf(lo)
		slope := costOf(lo.Plus(1)).Sub(base)
		if d.TakeFault() == "" && slope.Sign() > 0 {
			return bigint.Max(lo.Add(allowed.Sub(base).Div(slope)), lo.Plus(-1))
		}
	}
	lo = lo.Plus(-1)
	for lo.Plus(1).Less(hi) {
		middle := lo.Add(hi).ShiftRight(1)
		if affordable(middle) {
			lo = middle
		} else {
			hi = middle
		}
	}
	return lo
}

// degree returns 0 if e does not refer to v, 1 if it is linear in v, and more if it may be anything else.
func degree(e *format.Expr, v *format.Var) int {
	if e.Var == v {
		return 1
	}
	highest, sum := 0, 0
	for _, arg := range e.Args {
		d := degree(arg, v)
		highest = max(highest, d)
		sum += d
	}
	switch e.Op {
	case format.OpAdd, format.OpSub:
		return highest
	case format.OpMul:
		return min(sum, 2)
	}
	return min(2*sum, 2)
}

func hasVaryingFloor(v *format.Var) bool { return v.Min.Op != format.OpConst || len(v.Floors) > 0 }

// lowest returns the least value that a variable could be given, with the earlier values as they are.
func (d *drawer) lowest(v *format.Var) bigint.Int {
	least := d.Eval(v.Min)
	for _, e := range v.Floors {
		least = bigint.Max(least, d.Eval(e))
	}
	pin := d.pins[v.Slot]
	switch {
	case pin.kind == inRange:
		return bigint.Max(least, pin.lo)
	case pin.kind == atMax && !d.relaxed && v.Max.Op == format.OpConst:
		return v.Max.Value
	}
	return least
}

// withinBudgets works out the cost of the repetition just made, and reports whether every budget allows it.
func (d *drawer) withinBudgets(all budgets) bool {
	for _, b := range all {
		b.cost = d.Eval(b.Of)
		if b.most.Less(b.cost) || d.Fault != "" {
			return d.fail(b.Var.Pos, "%s was too great", b.Var.Name)
		}
	}
	return true
}

// totalsHold reports whether the finished sums are where their bounds and pins want them.
func (d *drawer) totalsHold(all budgets) bool {
	for _, b := range all {
		if b.filling && !b.inherited && b.used.Less(b.target) || b.limit.Less(b.used) || d.Fault != "" {
			return d.fail(b.Var.Pos, "%s did not come out right", b.Var.Name)
		}
	}
	return true
}
