package generate

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// tests makes the file of a format that has several.
func (b *builder) tests(r *format.Repeat) bool {
	const rounds = 12
	for round := range rounds {
		b.out, b.budgets = b.out[:0], b.budgets[:0]
		required, wanted, ok := b.countTests(r, round)
		if !ok {
			return false
		}
		done := int64(0)
		for ; done < wanted && (done < required || len(b.out) < 2*usualBytes); done++ {
			most := maxAttempts
			if done >= required && len(r.Totals) > 0 {
				most = relaxAfter / 4
			}
			b.limit = min(len(b.out)+max(usualBytes/int(wanted), 4096), maxBytes)
			b.shareBudgets(b.budgets, wanted-done, required-done)
			if !b.retry(most, func() bool { return b.repetition(r, done, b.budgets, nil) }) {
				break
			}
			spend(b.budgets)
		}
		if done == 0 && required > 0 {
			return false
		}
		if done >= required && b.totalsHold(b.budgets) {
			b.out = b.format.FrameTests(b.out, int(done))
			return true
		}
		if len(r.Totals) == 0 {
			break
		}
	}
	return false
}

// countTests decides how many tests to aim for and how many there must be, and opens the budgets.
func (b *builder) countTests(r *format.Repeat, round int) (required, wanted int64, ok bool) {
	v := b.format.TestCount()
	lo, hi, ok := b.allowedRange(v)
	if !ok {
		return 0, 0, false
	}
	b.Values[v.Slot] = lo
	b.budgets = b.openBudgets(r, round)
	needed := int64(1)
	for _, budget := range b.budgets {
		if budget.least.Sign() > 0 {
			hi = bigint.Max(lo, bigint.Min(hi, budget.limit.Div(budget.least)))
		}
		if each := budget.Of.Span(); budget.filling && each.Known && each.Hi.Sign() > 0 {
			needed = max(needed, budget.target.Add(each.Hi).Plus(-1).Div(each.Hi).Saturated()+int64(round/2))
		}
	}
	if maxElements < lo.Saturated() {
		return 0, 0, b.tooLarge(v.Pos)
	}
	hi = bigint.Min(hi, bigint.Of(maxElements))
	count := bigint.Of(needed)
	switch o := b.options; {
	case needed > 1 && b.pins[v.Slot].kind == unpinned:
	case o.Tests > 0 && b.pins[v.Slot].kind == unpinned:
		count = bigint.Of(o.Tests)
	case b.pins[v.Slot].kind != unpinned:
		count = b.random.boundaryBiased(lo, hi)
	case o.Scale > 0:
		count = b.random.boundaryBiased(lo, bigint.Min(hi, lo.Plus(int64(min(o.Scale, maxElements)))))
	case len(o.Pins) > 0 || b.random.oneIn(4):
	case v.Unbounded:
		count = b.random.boundaryBiased(lo, bigint.Min(hi, lo.Plus(99)))
	default:
		count = b.random.boundaryBiased(lo, bigint.Min(hi, lo.Plus(1_000_000)))
	}
	if count = count.Clamp(lo, hi); count.Sign() == 0 && hi.Sign() > 0 && b.pins[v.Slot].kind == unpinned && !b.random.oneIn(4) {
		count = bigint.Of(1)
	}
	b.Values[v.Slot] = count
	if r.Count != nil && b.format.UsesTestCount {
		return count.Int64(), count.Int64(), true
	}
	return max(lo.Int64(), min(count.Int64(), 1)), count.Int64(), true
}
