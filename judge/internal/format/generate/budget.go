package generate

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// budget shares the bound of a Total among the repetitions that are being made.
type budget struct {
	*format.Total
	limit, used bigint.Int
	least       bigint.Int // that one repetition costs
	share, most bigint.Int // that this repetition should and may cost
	cost        bigint.Int // of the repetition just made
	greedy      bool
	filling     bool // a pin wants the sum to reach target
	target      bigint.Int
}

func (b *builder) openBudgets(r *format.Repeat, round int) []*budget {
	var budgets []*budget
	for _, t := range r.Totals {
		next := &budget{Total: t, limit: b.Eval(t.Var.Max), greedy: b.random.oneIn(4)}
		if each := t.Of.Span(); each.Known {
			next.least = each.Lo
		}
		if pin := b.pins[t.Var.Slot]; pin.kind != unpinned {
			next.filling, next.target, next.greedy = true, next.limit, round%2 == 0
			if pin.kind == inRange {
				next.target, next.limit = pin.lo, bigint.Min(next.limit, pin.hi)
			}
		}
		budgets = append(budgets, next)
	}
	return budgets
}

// shareBudgets sets what the next repetition may cost, given how many are still wanted and how many must come.
func (b *builder) shareBudgets(budgets []*budget, wanted, required int64) {
	for _, t := range budgets {
		left := t.limit.Sub(t.used)
		t.most = left.Sub(t.least.Mul(bigint.Of(max(required-1, 0))))
		if t.share = left.Sub(t.least.Mul(bigint.Of(wanted - 1))); t.filling {
			t.most = t.share
		} else if !t.greedy {
			t.share = bigint.Min(t.share, left.Div(bigint.Of(wanted)).Mul(bigint.Of(2)))
		}
	}
}

// highestAffordable is the greatest value of v, up to hi, with which a repetition can cost no more than allowed.
// It takes the cost to rise with v; where it does not, afford has the last word.
func (b *builder) highestAffordable(t *budget, allowed bigint.Int, v *format.Var, lo, hi bigint.Int) bigint.Int {
	at := slices.Index(t.DependsOn, v)
	if at < 0 || hi.Less(lo) || !hi.Sub(lo).IsInt64() || b.Fault != "" {
		return hi
	}
	affordable := func(x bigint.Int) bool {
		b.Values[v.Slot] = x
		for _, later := range t.DependsOn[at+1:] {
			least := b.Eval(later.Min)
			for _, e := range later.Floors {
				least = bigint.Max(least, b.Eval(e))
			}
			if pin := b.pins[later.Slot]; pin.kind == inRange {
				least = bigint.Max(least, pin.lo)
			} else if pin.kind == atMax && !b.relaxed && later.Max.Op == format.OpConst {
				least = later.Max.Value
			}
			b.Values[later.Slot] = least
		}
		cost := b.Eval(t.Of)
		return b.TakeFault() != "" || !allowed.Less(cost)
	}
	if !t.Scalar || affordable(hi) {
		return hi
	}
	for lo = lo.Plus(-1); lo.Plus(1).Less(hi); {
		if middle := lo.Add(hi).ShiftRight(1); affordable(middle) {
			lo = middle
		} else {
			hi = middle
		}
	}
	return lo
}

// fills reports whether v should be as great as it can, to bring a sum up to its pin.
func (b *builder) fills(v *format.Var) bool {
	for _, t := range b.budgets {
		if at := slices.Index(t.DependsOn, v); t.filling && at >= 0 && (t.greedy && b.retries == 0 || at == len(t.DependsOn)-1) {
			return true
		}
	}
	return false
}

// withinBudgets reports whether the repetition just made is within the budgets.
func (b *builder) withinBudgets(budgets []*budget) bool {
	for _, t := range budgets {
		if t.cost = b.Eval(t.Of); t.most.Less(t.cost) || b.Fault != "" {
			return b.fail(t.Var.Pos, "%s was too great", t.Var.Name)
		}
	}
	return true
}

func spend(budgets []*budget) {
	for _, t := range budgets {
		t.used = t.used.Add(t.cost)
	}
}

// totalsHold reports whether the sums are where their bounds and pins want them.
func (b *builder) totalsHold(budgets []*budget) bool {
	for _, t := range budgets {
		if t.filling && t.used.Less(t.target) || t.limit.Less(t.used) || b.Fault != "" {
			return b.fail(t.Var.Pos, "%s did not come out right", t.Var.Name)
		}
	}
	return true
}
