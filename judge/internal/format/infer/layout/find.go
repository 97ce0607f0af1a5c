package layout

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// Misfit is an input that does not have a layout.
type Misfit struct {
	// Input is an index into the inputs, and Line the number of the first line that does not fit.
	Input, Line int
}

// Find returns the simplest layout of some inputs, which must be in order of size with the smallest first. If a few
// of them seem to be faulty, it returns the layout of the others, with those misfits. It returns nil if it finds none.
//
// It searches on a few small inputs. Whenever another does not fit the result, it searches again with that one too.
func Find(inputs []Input, poller *interrupt.Poller) (*Layout, []Misfit) {
	const mostSearches = 8
	f := finder{inputs: inputs, poller: poller, chosen: firstChoice(inputs), workLeft: baseWork}
	for range mostSearches {
		f.searchOnChosen()
		if !f.chooseNext() {
			break
		}
	}
	if len(f.misfits) > mostMisfits(len(inputs)) {
		return nil, nil
	}
	return f.best, f.misfits
}

// finder holds the state of Find.
type finder struct {
	inputs []Input
	poller *interrupt.Poller
	// chosen has the indexes of the inputs to search on, and refused those that were chosen and spoiled the result.
	chosen, refused []int
	workLeft        int
	// best is the layout with the fewest misfits so far, or nil.
	best    *Layout
	misfits []Misfit
}

// searchOnChosen keeps the layout of the chosen inputs if it is the best so far. If there is none, it takes back the
// latest choice.
func (f *finder) searchOnChosen() {
	// A search that finds nothing uses all the work that it is given, so it gets only half of what is left.
	s := newSearch(f.workLeft/2, f.poller)
	found := s.run(lists.Map(f.chosen, func(i int) Input { return f.inputs[i] }))
	f.workLeft = min(f.workLeft, f.workLeft/2+max(s.workLeft, 0))
	// A layout that is vague enough fits any input. It is likelier that a few are faulty.
	isTooVague := found != nil && f.best != nil && len(f.misfits) <= mostMisfits(len(f.inputs)) && found.cost > f.best.cost+costOfFaultyInput
	if found == nil || isTooVague {
		last := len(f.chosen) - 1
		f.refused = append(f.refused, f.chosen[last])
		f.chosen = f.chosen[:last]
		return
	}
	misfits := found.misfits(f.inputs, f.chosen, f.poller)
	if f.best == nil || len(misfits) <= len(f.misfits) {
		f.best, f.misfits = found, misfits
	}
}

// chooseNext adds the smallest misfit that has not been tried, and reports whether another search is worthwhile.
func (f *finder) chooseNext() bool {
	if f.best == nil {
		// Any of the first choice may be the faulty one.
		return len(f.chosen) > 0 && mostMisfits(len(f.inputs)) > 0
	}
	for _, misfit := range f.misfits {
		if !slices.Contains(f.refused, misfit.Input) && !slices.Contains(f.chosen, misfit.Input) {
			f.chosen = append(f.chosen, misfit.Input)
			return true
		}
	}
	return false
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

// misfits lists the inputs that do not have the layout. It skips those that are known to. It stops once there are too many to accept.
func (l *Layout) misfits(inputs []Input, known []int, poller *interrupt.Poller) []Misfit {
	var misfits []Misfit
	seen := newTally()
	for i, input := range inputs {
		// The kinds of a choice have to agree between all the inputs, so no tally can do without some of them.
		if slices.Contains(known, i) && !hasChoice(l.Items) {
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
