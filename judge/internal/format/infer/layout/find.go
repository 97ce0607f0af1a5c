package layout

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// Misfit is an input that does not have a layout.
type Misfit struct {
	// Input is an index into the inputs, and Line the number of the first line that does not fit.
	Input, Line int
}

// Find returns the simplest layout of some inputs, which must be in order of size with the smallest first. If no
// layout fits them all, it may return one that fits most, with the misfits. It returns nil if it finds none.
//
// It searches on a few small inputs. Whenever another does not fit the result, it searches again with that one too.
func Find(inputs []Input, poller *interrupt.Poller) (*Layout, []Misfit) {
	const mostSearches = 8
	chosen := firstChoice(inputs)
	var best *Layout
	var bestMisfits []Misfit
	// refused has the inputs that left no layout when they were chosen.
	var refused []int
	for range mostSearches {
		found := findFor(pick(inputs, chosen), poller)
		misfits := bestMisfits
		if found == nil {
			refused = append(refused, chosen[len(chosen)-1])
			chosen = chosen[:len(chosen)-1]
		} else {
			misfits = found.misfits(inputs, chosen, poller)
		}
		if found != nil && (best == nil || len(misfits) < len(bestMisfits)) {
			best, bestMisfits = found, misfits
		}
		if best == nil && len(chosen) > 0 {
			continue
		}
		next := slices.IndexFunc(misfits, func(m Misfit) bool {
			return !slices.Contains(refused, m.Input) && !slices.Contains(chosen, m.Input)
		})
		if next < 0 || len(refused) > mostMisfits(len(inputs)) {
			break
		}
		chosen = append(chosen, misfits[next].Input)
	}
	if len(bestMisfits) > mostMisfits(len(inputs)) {
		return nil, nil
	}
	return best, bestMisfits
}

// mostMisfits is how many of some inputs can be taken for faulty, rather than for proof that a layout is wrong.
func mostMisfits(inputs int) int { return inputs / 6 }

// firstChoice returns the indexes of the inputs to search on first: a few of the small ones, of different sizes.
func firstChoice(inputs []Input) []int {
	const most, smallBytes = 5, 4 << 10
	small := 1
	for small < len(inputs) && len(inputs[small].Text) <= smallBytes {
		small++
	}
	count := min(small, most)
	chosen := make([]int, count)
	for i := range chosen {
		chosen[i] = (2*i + 1) * small / (2 * count)
	}
	return chosen
}

func pick(inputs []Input, indexes []int) []Input {
	picked := make([]Input, len(indexes))
	for i, index := range indexes {
		picked[i] = inputs[index]
	}
	return picked
}

// misfits lists the inputs that do not have the layout. It skips those that are known to. It stops once there are too many to accept.
func (l *Layout) misfits(inputs []Input, known []int, poller *interrupt.Poller) []Misfit {
	var misfits []Misfit
	seen := newTally()
	for i, input := range inputs {
		if slices.Contains(known, i) {
			continue
		}
		if line := l.Walk(input.Text, seen, poller); line > 0 {
			misfits = append(misfits, Misfit{Input: i, Line: line})
		}
		if len(misfits) > mostMisfits(len(inputs)) {
			break
		}
	}
	return misfits
}
