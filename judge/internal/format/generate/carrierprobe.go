package generate

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/solve"
)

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
// line that have such a limit. The wall is a hard limit if all of them do.
func (p carrierProbe) wall(count int) (wall int64, isHardLimit, found bool) {
	isHardLimit = true
	for _, way := range p.carrier.StepsToGoal {
		if !p.possibleAt(count, way, solve.Given{Var: p.carrier.Var, Range: solve.All()}) {
			continue
		}
		start := p.directed(p.solver.Range(p.carrier.Var))
		if !start.HasHi() {
			isHardLimit = false
		} else if !found || start.Hi > wall {
			wall = start.Hi
			found = true
		}
	}
	return wall, isHardLimit, found
}

// canTurnBack reports whether some kind of line can lower the carrier at its wall or beyond, as a pop lowers the size of a stack.
func (p carrierProbe) canTurnBack(count int, wall int64) bool {
	beyond := solve.Given{Var: p.carrier.Var, Range: p.directed(solve.AtLeast(wall))}
	return slices.ContainsFunc(p.carrier.Steps, func(move *format.Guide) bool {
		if !p.possibleAt(count, move, beyond) {
			return false
		}
		start := p.directed(p.solver.Range(p.carrier.Var)).Lo
		next, found := p.leastNext([]*format.Guide{move}, count, p.carrierAt(start))
		return !found || next < start
	})
}

// leastNext returns the least value that the carrier can have after a repetition.
func (p carrierProbe) leastNext(ways []*format.Guide, repetition int, given ...solve.Given) (least int64, found bool) {
	for _, way := range ways {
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
