package generate

import (
	"cmp"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
	"github.com/gavel-judge/gavel/judge/internal/format/solve"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// pace spreads the room that a carrier has over the repetitions of its run. Left to chance, intervals
// that each start after the last one ends would use up any range within a few dozen lines.
//
// A pace exists only for a carrier that moves one way, toward a wall. Its numbers are multiplied by
// its direction, so that the carrier always rises.
type pace struct {
	index     *format.Var
	count     int64
	direction int64

	wall    bigint.Int // the most with which another repetition can start
	minStep bigint.Int // that every repetition adds
	isFirm  bool       // no kind of line can come once the carrier is past the wall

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
	wall, isFirm, found := probe.wall(count)
	if !found {
		return nil
	}
	// A carrier that can turn back at its wall, as the size of a stack can, needs no pace.
	fromWall, found := probe.leastNext(count, probe.carrierAt(wall))
	if !found || fromWall < wall {
		return nil
	}
	first, found := probe.leastNext(1)
	if !found {
		return nil
	}
	p.wall = bigint.Of(wall)
	p.isFirm = isFirm
	p.minStep = bigint.Of(fromWall).Sub(p.wall)
	p.allowed = bigint.Of(first).Sub(p.minStep)
	p.share = [...]int64{2, 2, 2, 2, 2, 8, p.count}[d.random.Below(7)]

	// At a small scale the values stay small too.
	needed := p.allowed.Add(p.minStep.Plus(d.scale).Mul(bigint.Of(count)))
	if d.scale > 0 && !d.extreme && needed.Less(p.wall) {
		p.wall = needed
		p.isFirm = false
	}
	return p
}

// carrierProbe asks the solver about one repetition of a run. Its numbers are multiplied by its direction.
type carrierProbe struct {
	*drawer
	run       *format.Run
	carrier   *format.Carrier
	direction int64
}

func (p carrierProbe) directed(i solve.Interval) solve.Interval {
	if p.direction < 0 {
		return i.Neg()
	}
	return i
}

func (p carrierProbe) carrierAt(x int64) solve.Given {
	return solve.Given{Var: p.carrier.Var, Range: solve.Point(x * p.direction)}
}

// wall returns the greatest value of the carrier with which the last repetition can start, among the kinds of
// line that have such a limit. The wall is firm if all of them do.
func (p carrierProbe) wall(count int) (wall int64, isFirm, found bool) {
	isFirm = true
	for _, way := range p.carrier.Ways {
		if !p.possibleAt(count, way, solve.Given{Var: p.carrier.Var, Range: solve.All()}) {
			continue
		}
		start := p.directed(p.solver.Range(p.carrier.Var))
		if !start.HasHi() {
			isFirm = false
		} else if !found || start.Hi > wall {
			wall = start.Hi
			found = true
		}
	}
	return wall, isFirm, found
}

// leastNext returns the least value that the carrier can have after a repetition.
func (p carrierProbe) leastNext(repetition int, given ...solve.Given) (least int64, found bool) {
	for _, way := range p.carrier.Ways {
		if !p.possibleAt(repetition, way, given...) {
			continue
		}
		next := p.directed(p.solver.Range(p.carrier.Next))
		if !next.HasLo() || !slices.Contains(way.Open, p.carrier.Next) {
			return 0, false
		}
		if !found || next.Lo < least {
			least = next.Lo
			found = true
		}
	}
	return least, found
}

// possibleAt tries a way at some repetition. After the first, the other carriers may have any value.
func (p carrierProbe) possibleAt(repetition int, way *format.Guide, given ...solve.Given) bool {
	for _, other := range p.run.Carriers {
		if repetition > 1 && other != p.carrier {
			given = append(given, solve.Given{Var: other.Var, Range: solve.All()})
		}
	}
	values := slices.Clone(p.Values) // The solver overwrites the carriers that it is given as open.
	p.Values[p.run.Index.Slot] = bigint.Of(repetition)
	possible := p.possible(way, given...)
	copy(p.Values, values)
	return possible
}

// pacedRange returns the values that a carrier should have after the current repetition. When that
// repetition fails, it is first allowed all the room that the later ones can spare, and then any value.
func (d *drawer) pacedRange(p *pace) solve.Interval {
	const dropFirmAfter = 4
	current := d.Values[p.index.Slot].Int64()
	for p.repetition < current {
		p.advance(&d.random)
	}
	limit := p.allowed
	switch {
	case d.retries > dropFirmAfter || d.retries > 0 && !p.isFirm || current == p.count:
		return solve.All()
	case d.retries > 0:
		limit = p.firmLimit()
	}
	if p.direction < 0 {
		return solve.AtLeast(limit.Neg().Saturated())
	}
	return solve.AtMost(limit.Saturated())
}

// firmLimit returns the most that the carrier can be after this repetition, if all the later ones are to fit.
func (p *pace) firmLimit() bigint.Int {
	return p.wall.Sub(p.minStep.Mul(bigint.Of(p.count - p.repetition - 1)))
}

// advance moves on to the next repetition, and allows it a random part of the room that is left.
func (p *pace) advance(r *rng.Source) {
	p.repetition++
	p.allowed = p.allowed.Add(p.minStep)
	spare := p.firmLimit().Sub(p.allowed)
	if spare.Sign() <= 0 {
		return
	}
	// Adding up to remaining-1 before dividing rounds at random, so that little room is spread evenly too.
	remaining := bigint.Of(p.count - p.repetition + 1)
	part := r.Between(bigint.Int{}, spare.Mul(bigint.Of(p.share))).Add(r.Between(bigint.Int{}, remaining.Plus(-1)))
	p.allowed = p.allowed.Add(bigint.Min(part.Div(remaining), spare))
}
