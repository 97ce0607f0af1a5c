package generate

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// tests makes the file of a format that has several tests. If their sums do not come out right, it starts again.
func (g generator) tests() bool {
	const rounds = 12
	var nearest nearMiss
	shortages := 0 // the rounds in which a sum ran out before the last required test
	for round := range rounds {
		g.out = g.out[:0]
		g.budgets = nil
		required, wanted, ok := g.countTests(round)
		if !ok {
			return false
		}
		g.budgets.reserveMore(shortages, wanted)
		done := g.writeTests(required, wanted)
		if g.direct && done < required {
			shortages++
		}
		if done == 0 && required > 0 {
			break
		}
		if done >= required && g.totalsHold(g.budgets) {
			g.out = g.format.FrameTests(g.out, int(done))
			return true
		}
		if g.direct && done >= required && g.onlyMaxUnfilled(g.budgets) {
			nearest.offer(g, done)
		}
		if len(g.format.Tests.Totals) == 0 || nearest.written > costlyAttempt*2 {
			break
		}
	}
	g.out = nearest.file
	return nearest.file != nil
}

// nearMiss keeps the file whose sums came nearest to their pins, where other rules keep them below max.
type nearMiss struct {
	file      []byte
	shortfall bigint.Int
	written   int // the bytes of all the files that were offered
}

func (n *nearMiss) offer(g generator, tests int64) {
	var shortfall bigint.Int
	for _, b := range g.budgets {
		if b.filling {
			shortfall = shortfall.Add(b.limit.Sub(b.used))
		}
	}
	n.written += len(g.out)
	if n.file == nil || shortfall.Less(n.shortfall) {
		n.file = g.format.FrameTests(slices.Clone(g.out), int(tests))
		n.shortfall = shortfall
	}
}

// writeTests writes as many of the wanted tests as it can, and returns how many that was.
func (g generator) writeTests(required, wanted int64) (done int64) {
	const leastTestBytes = 4096
	r := g.format.Tests
	for ; done < wanted && (done < required || len(g.out) < 2*usualBytes); done++ {
		attempts := maxAttempts
		if done >= required && len(r.Totals) > 0 {
			attempts = relaxAfter / 4 // A sum is probably used up, and this test is optional.
		}
		g.limit = min(len(g.out)+max(usualBytes/int(wanted), leastTestBytes), maxBytes)
		g.budgets.share(wanted-done, required-done)
		if done == 0 && required > 0 && g.hopeless(r.Body) {
			break
		}
		if !g.writeTest(done, wanted, attempts) {
			break
		}
		g.ForgetChanges()
		g.budgets.spend()
		if done+1 == wanted && g.needsAnotherTest(wanted) {
			wanted++
		}
	}
	return done
}

// writeTest writes one test. The first direct attempts aim at the pinned sums.
func (g generator) writeTest(done, wanted int64, attempts int) bool {
	const aimedAttempts = 4
	aimed := 0
	if g.direct && g.budgets.unfilled() {
		aimed = aimedAttempts
	}
	return g.retry(attempts, func() bool {
		if aimed > 0 {
			aimed--
			release := g.aim(g.budgets, wanted-done)
			defer release()
		}
		return g.repetition(g.format.Tests, done, g.budgets, nil)
	})
}

// needsAnotherTest reports whether direct generation should add to some tests, to bring a sum up to its pin.
func (g generator) needsAnotherTest(count int64) bool {
	if !g.direct || !g.budgets.unfilled() || g.format.UsesTestCount {
		return false
	}
	_, most, ok := g.allowedRange(g.format.TestCount())
	return ok && count < min(most.Saturated(), maxElements)
}

// countTests decides how many tests to aim for and how many there must be, and opens the budgets.
func (g generator) countTests(round int) (required, wanted int64, ok bool) {
	v := g.format.TestCount()
	lo, hi, ok := g.allowedRange(v)
	if !ok {
		return 0, 0, false
	}
	g.Values[v.Slot] = lo
	g.budgets = g.openBudgets(g.format.Tests, nil, round)
	needed := int64(1) // to bring each pinned sum up to its pin
	for _, b := range g.budgets {
		if b.least.Sign() > 0 && g.direct && g.pins[v.Slot].kind == atMax {
			lo = b.limit.Div(b.least).Clamp(g.Eval(v.Min), lo)
		}
		if b.least.Sign() > 0 {
			hi = b.limit.Div(b.least).Clamp(lo, hi)
		}
		each := b.Of.Span()
		if b.group != nil {
			each = format.Span{Lo: b.least, Hi: b.greatest, Known: true}
		}
		if b.filling && each.Known && each.Hi.Sign() > 0 {
			fewest := b.target.Add(each.Hi).Plus(-1).Div(each.Hi)
			needed = max(needed, fewest.Saturated()+int64(round/2))
		}
	}
	if maxElements < lo.Saturated() {
		return 0, 0, g.tooLarge(v.Pos)
	}
	hi = bigint.Min(hi, bigint.Of(maxElements))
	count := g.chooseTestCount(lo, hi, needed).Clamp(lo, hi)
	if count.Sign() == 0 && hi.Sign() > 0 && g.pins[v.Slot].kind == unpinned && !g.random.OneIn(4) {
		count = bigint.Of(1)
	}
	g.Values[v.Slot] = count
	wanted = count.Int64()
	if g.format.Tests.Count != nil && g.format.UsesTestCount {
		return wanted, wanted, true // The tests depend on their number, so it cannot be lowered afterwards.
	}
	return max(lo.Int64(), min(wanted, 1)), wanted, true
}

// chooseTestCount proposes a number of tests, which the caller clamps to lo..hi.
func (g generator) chooseTestCount(lo, hi bigint.Int, needed int64) bigint.Int {
	v := g.format.TestCount()
	within := func(reach int64) bigint.Int { return g.random.BoundaryBiased(lo, bigint.Min(hi, lo.Plus(reach))) }
	switch {
	case g.pins[v.Slot].kind != unpinned:
		return g.random.BoundaryBiased(lo, hi)
	case needed > 1:
		return bigint.Of(needed)
	case g.options.Tests > 0:
		return bigint.Of(g.options.Tests)
	case g.options.Scale > 0:
		return within(int64(min(g.options.Scale, maxElements)))
	case len(g.options.Pins) > 0 || g.random.OneIn(4):
		return bigint.Of(1)
	case v.Unbounded:
		return within(99)
	}
	return within(1_000_000)
}
