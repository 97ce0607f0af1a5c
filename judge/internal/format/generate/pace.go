package generate

import (
	"cmp"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
	"github.com/gavel-judge/gavel/judge/internal/format/solve"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// pace spreads the room that a carrier has over the repetitions of its run. Left to chance, intervals
// that each start after the last one ends would use up any range within a few dozen lines.
//
// A pace exists only for a carrier that moves one way, toward a limit that is called its wall.
// Its numbers are multiplied by
// its direction, so that the carrier always rises.
type pace struct {
	index     *format.Var
	count     int64
	direction int64

	wall        bigint.Int // the most with which another repetition can start
	minStep     bigint.Int // that every repetition adds
	isHardLimit bool       // no kind of line can come once the carrier is past the wall
	isTooLong   bool       // the least steps of all the repetitions do not fit
	fitting     int        // how many repetitions do, if the run is too long

	repetition int64      // the one that allowed is for
	allowed    bigint.Int // the most that the carrier should be after it
	share      int64      // how many repetitions' worth of the room each may use
}

// startRun notes how many elements or repetitions the list with that index is going to have.
func (d *drawer) startRun(index *format.Var, count int) {
	run := d.runs[index]
	if run == nil {
		return
	}
	d.Values[run.Length.Slot] = bigint.Of(count)
	if !d.direct {
		return
	}
	if d.paces == nil {
		d.paces = make([]*pace, len(d.Values))
	}
	for _, c := range run.Carriers {
		d.paces[c.Next.Slot] = nil
	}
	if count < 2 {
		return
	}
	paces := lists.Map(run.Carriers, func(c *format.Carrier) *pace {
		return cmp.Or(d.paceOf(run, c, count, 1), d.paceOf(run, c, count, -1))
	})
	for i, c := range run.Carriers {
		d.paces[c.Next.Slot] = paces[i]
	}
}

// paceOf returns the pace of a carrier that moves in a direction, or nil if it does not, or meets no wall there.
func (d *drawer) paceOf(run *format.Run, c *format.Carrier, count int, direction int64) *pace {
	probe := carrierProbe{drawer: d, run: run, carrier: c, direction: direction}
	p := &pace{index: run.Index, count: int64(count), direction: direction}
	wall, isHardLimit, found := probe.wall(count)
	if !found {
		return nil
	}
	fromWall, found := probe.leastNext(c.Steps, count, probe.carrierAt(wall))
	if !found || probe.canTurnBack(count, wall) {
		return nil
	}
	first, found := probe.leastNext(c.Steps, 1)
	if !found {
		return nil
	}
	p.wall = bigint.Of(wall)
	p.isHardLimit = isHardLimit
	p.minStep = bigint.Of(fromWall).Sub(p.wall)
	p.allowed = bigint.Of(first).Sub(p.minStep)
	p.share = [...]int64{2, 2, 2, 2, 2, 8, p.count}[d.random.Below(7)]

	// The least step is an estimate where it depends on the place in the list, so a run that seems too long is now and then tried anyway.
	least := p.allowed.Add(p.minStep.Mul(bigint.Of(count - 1)))
	seemsTooLong := isHardLimit && p.wall.Less(least) && p.minStep.Sign() > 0
	p.isTooLong = seemsTooLong && !d.random.OneIn(8)
	if p.isTooLong {
		p.fitting = int(max(p.wall.Sub(p.allowed).Div(p.minStep).Saturated()+1, 0))
	}

	// At a small scale the values stay small too.
	needed := p.allowed.Add(p.minStep.Plus(d.scale).Mul(bigint.Of(count)))
	if d.scale > 0 && !d.extreme && needed.Less(p.wall) {
		p.wall = needed
		p.isHardLimit = false
	}
	return p
}

// pacedRange returns the values that a carrier should have after the current repetition. When that
// repetition fails, it is first allowed all the room that the later ones can spare, and then any value.
func (d *drawer) pacedRange(p *pace) solve.Interval {
	const dropLimitAfter = 4
	if p.isTooLong {
		return solve.Interval{Lo: 1, Hi: 0}
	}
	current := d.Values[p.index.Slot].Int64()
	for p.repetition < current {
		p.advance(&d.random)
	}
	limit := p.allowed
	switch {
	case d.retries > dropLimitAfter || d.retries > 0 && !p.isHardLimit || current == p.count:
		return solve.All()
	case d.retries > 0:
		limit = p.hardLimit()
	}
	if p.direction < 0 {
		return solve.AtLeast(limit.Neg().Saturated())
	}
	return solve.AtMost(limit.Saturated())
}

// hardLimit returns the most that the carrier can be after this repetition, if all the later ones are to fit.
func (p *pace) hardLimit() bigint.Int {
	return p.wall.Sub(p.minStep.Mul(bigint.Of(p.count - p.repetition - 1)))
}

// advance moves on to the next repetition, and allows it a random part of the room that is left.
func (p *pace) advance(r *rng.Source) {
	p.repetition++
	p.allowed = p.allowed.Add(p.minStep)
	spare := p.hardLimit().Sub(p.allowed)
	if spare.Sign() <= 0 {
		return
	}
	// Adding up to remaining-1 before dividing rounds at random, so that little room is spread evenly too.
	remaining := bigint.Of(p.count - p.repetition + 1)
	part := r.Between(bigint.Int{}, spare.Mul(bigint.Of(p.share))).Add(r.Between(bigint.Int{}, remaining.Plus(-1)))
	p.allowed = p.allowed.Add(bigint.Min(part.Div(remaining), spare))
}
