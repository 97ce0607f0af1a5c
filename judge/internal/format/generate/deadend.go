package generate

import "github.com/gavel-judge/gavel/judge/internal/format"

// deadEnd is where the running state last allowed no further line or element.
type deadEnd struct {
	run   *format.Run
	done  int // the repetitions before it
	times int // how often in a row the run has ended just there
}

// steerFromDeadEnd is called when a list that is outside any other cannot go on after so many repetitions.
// If the list seems to have no room for more, it steers toward a size that fits.
func (b *builder) steerFromDeadEnd(index *format.Var, size *format.Expr, done int) {
	const convincing = 3 // A dead end that comes by chance seldom comes at the same place so often.
	run := b.runs[index]
	if run == nil || b.failure.tooLarge {
		return
	}
	if done == 0 && b.relaxed && b.raiseMinima(run.UpperBoundVars) {
		return
	}
	v, _ := size.Linear()
	if v == nil || !v.Pinnable() {
		return
	}
	if room, tooLong := b.roomOfPaces(run); tooLong {
		b.fitSize(size, room, run.UpperBoundVars)
		return
	}
	if b.deadEnd.run != run || b.deadEnd.done != done {
		b.deadEnd = deadEnd{run: run, done: done}
	}
	b.deadEnd.times++
	isCertain := b.relaxed && b.deadEnd.times >= convincing
	switch kind := b.pins[v.Slot].kind; {
	case kind == unpinned:
	case kind == atMin && isCertain:
		b.raiseMinima([]*format.Var{v})
	case isCertain:
		b.fitSize(size, done, run.UpperBoundVars)
	case kind != atMin:
		b.raise(run.UpperBoundVars)
	}
}

// raiseMinima steers one higher those of some variables that are pinned at min, and reports whether there were any.
func (b *builder) raiseMinima(vars []*format.Var) (raised bool) {
	for _, v := range vars {
		if b.pins[v.Slot].kind == atMin {
			next := b.Values[v.Slot].Plus(1)
			b.steer(v, pinned{kind: inRange, lo: next, hi: next})
			raised = true
		}
	}
	return raised
}

// roomOfPaces returns how many repetitions fit, if the pace of some carrier has found the run too long.
func (b *builder) roomOfPaces(run *format.Run) (room int, tooLong bool) {
	for _, c := range run.Carriers {
		if p := b.paces[c.Next.Slot]; p != nil && p.isTooLong {
			return p.fitting, true
		}
	}
	return 0, false
}
