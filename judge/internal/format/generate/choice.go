package generate

import (
	"iter"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
)

// These weights are so far above the others, and one above the other, that they decide the order of the kinds.
const (
	pinnedWeight  = 1 << 20
	overdueWeight = 1 << 29
)

func (b *builder) choice(c *format.Choice, model *format.Node) bool {
	if c.Guides != nil && model == nil {
		return b.choiceByState(c)
	}
	kind, ok := b.draw(c.Kind, model)
	return ok && b.block(c.Kinds[kind.Int64()], model.Child(0))
}

// choiceByState writes one of the kinds of line that the running state allows.
func (b *builder) choiceByState(c *format.Choice) bool {
	const quickTries = 1
	outer := b.hasAlternative
	defer func() { b.hasAlternative = outer }()
	start := b.checkpoint()
	waste := b.waste
	weights := b.kindWeights(c)
	var deferred []int // the kinds that failed a quick try

	b.hasAlternative = true
	for kind := range b.byWeight(weights) {
		if !b.possible(c.Guides[kind]) {
			continue
		}
		if b.writeKind(c, kind, quickTries) {
			b.waste = waste
			return true
		}
		if b.failure.tooLarge {
			return false
		}
		b.discard(start)
		deferred = append(deferred, kind)
	}

	b.hasAlternative = outer
	for _, kind := range deferred {
		if b.writeKind(c, kind, maxBlockTries) {
			return true
		}
		b.discard(start)
	}
	if len(deferred) > 0 {
		return false
	}
	return b.fail(c.Kind.Pos, "the running state allowed no kind of line", "")
}

func (b *builder) writeKind(c *format.Choice, kind, tries int) bool {
	b.Values[c.Kind.Slot] = bigint.Of(kind)
	if !b.blockWithin(tries, c.Kinds[kind], nil) {
		return false
	}
	pin := &b.pins[c.Kind.Slot]
	pin.drawn = pin.drawn || pin.lo.Equal(bigint.Of(kind))
	return true
}

// kindWeights returns how likely each kind is. The weights change a few times along the list, so that a
// stack grows deep and then empties. A pinned kind comes whenever it can.
func (b *builder) kindWeights(c *format.Choice) []int {
	phases := [...]int64{1, 1, 2, 4}[b.style(c.Kind, 0)%4]
	phase := uint64(0)
	if run := c.Run; run != nil {
		done := b.Values[run.Index.Slot].Int64() - 1
		phase = uint64(done * phases / b.Values[run.Length.Slot].Int64())
	}
	style := rng.At(b.style(c.Kind, 1+phase))
	weights := make([]int, len(c.Kinds))
	for kind := range weights {
		weights[kind] = rng.Pick(&style, []int{1, 2, 4, 4, 4, 4, 8, 32})
	}
	if pin := b.pins[c.Kind.Slot]; pin.kind == inRange {
		weights[pin.lo.Int64()] = pinnedWeight
	}
	overdue := slices.IndexFunc(c.Tallies, func(t *format.Tally) bool { return b.isOverdue(t, c.Run) })
	if overdue >= 0 {
		weights[overdue] = overdueWeight
	}
	return weights
}

// isOverdue decides whether a kind that must come more often should come now. The chance grows as the
// lines run out, since on the very last ones the running state may not allow it.
func (b *builder) isOverdue(t *format.Tally, run *format.Run) bool {
	const margin = 3
	if t == nil || run == nil {
		return false
	}
	lacking := b.Eval(t.Var.Min).Sub(b.Values[t.Counter.Slot]).Saturated()
	remaining := b.Values[run.Length.Slot].Int64() - b.Values[run.Index.Slot].Int64() + 1
	return lacking > 0 && int64(b.random.Below(int(remaining)))/margin < lacking
}

// byWeight yields each index of some weights once, in a random order that favours the heavier. It uses the weights up.
func (b *builder) byWeight(weights []int) iter.Seq[int] {
	return func(yield func(int) bool) {
		total := 0
		for _, weight := range weights {
			total += weight
		}
		for total > 0 {
			i := 0
			for at := b.random.Below(total); at >= weights[i]; i++ {
				at -= weights[i]
			}
			total -= weights[i]
			weights[i] = 0
			if !yield(i) {
				return
			}
		}
	}
}

// tally reports whether the number of lines of a kind is where its bounds and its pin want it.
func (b *builder) tally(t *format.Tally) bool {
	lo, hi, ok := b.allowedRange(t.Var)
	if b.relaxed && b.pins[t.Var.Slot].atBound() {
		lo, hi, ok = b.declaredRange(t.Var)
	}
	count := b.Values[t.Counter.Slot]
	if ok && !count.Clamp(lo, hi).Equal(count) {
		return b.fail(t.Var.Pos, "%s did not come out right", t.Var.Name)
	}
	return ok
}
