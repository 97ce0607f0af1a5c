package layout

import (
	"bytes"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// costOfFaultyInput is added to a layout for each input that does not fit it. A layout that is vague enough fits any
// input, so a much simpler one wins over it, and the inputs that do not fit are taken to be faulty.
const costOfFaultyInput cost = 120

// Find returns the simplest layout of some inputs, which must be in order of size with the smallest first. If a few
// of them seem to be faulty, it returns the layout of the others, and the indexes of those misfits. It returns nil if
// it finds none.
//
// It searches on a few small inputs. Whenever another does not fit the result, it searches again with that one too.
func Find(inputs []Input, poller *interrupt.Poller) (found *Layout, misfits []int) {
	first := &finder{inputs: inputs, poller: poller, workLeft: baseWork}
	start := chooseSmall(inputs, nil)
	first.run(start)
	isVague := first.best == nil || first.best.cost > costOfFaultyInput
	if !isVague || mostMisfits(len(inputs)) == 0 {
		return first.best, first.misfits
	}

	// One of the inputs that the search started from may be faulty.
	second := &finder{inputs: inputs, poller: poller, workLeft: first.workLeft}
	second.run(chooseSmall(inputs, start))
	if first.best == nil || second.best != nil && second.costWithMisfits() < first.costWithMisfits() {
		return second.best, second.misfits
	}
	return first.best, first.misfits
}

// mostMisfits is how many of some inputs can be taken for faulty, and not for proof that a layout is wrong.
func mostMisfits(inputs int) int { return inputs / 6 }

// chooseSmall returns the indexes of a few small inputs of different sizes. It passes over some, and those that are blank.
func chooseSmall(inputs []Input, passedOver []int) []int {
	const most, smallBytes = 5, 4 << 10
	var small []int
	for i, input := range inputs {
		isSmall := len(small) == 0 || len(input.Text) <= smallBytes
		if isSmall && !slices.Contains(passedOver, i) && len(bytes.TrimSpace(input.Text)) > 0 {
			small = append(small, i)
		}
	}
	chosen := make([]int, min(len(small), most))
	for i := range chosen {
		chosen[i] = small[(2*i+1)*len(small)/(2*len(chosen))]
	}
	return chosen
}

// finder searches again and again, on more inputs each time.
type finder struct {
	inputs   []Input
	poller   *interrupt.Poller
	workLeft int
	// best is the layout with the fewest misfits so far, or nil.
	best    *Layout
	misfits []int
}

// run starts from some chosen inputs. It leaves no best layout if that has too many misfits.
func (f *finder) run(chosen []int) {
	const mostSearches = 8
	if len(chosen) == 0 || !f.improve(chosen) {
		return
	}
	tried := slices.Clone(chosen)
	for range mostSearches {
		untried := slices.IndexFunc(f.misfits, func(misfit int) bool { return !slices.Contains(tried, misfit) })
		if untried < 0 {
			break
		}
		misfit := f.misfits[untried]
		tried = append(tried, misfit)
		more := append(slices.Clip(chosen), misfit)
		if f.improve(more) {
			chosen = more
		}
	}
	if f.hasTooManyMisfits() {
		f.best, f.misfits = nil, nil
	}
}

func (f *finder) costWithMisfits() cost { return f.best.cost + costOfFaultyInput*cost(len(f.misfits)) }

func (f *finder) hasTooManyMisfits() bool { return len(f.misfits) > mostMisfits(len(f.inputs)) }

// improve searches on some inputs, and reports whether that gave a better layout.
func (f *finder) improve(chosen []int) bool {
	// A search that finds nothing uses all the work that it is given, so it gets only half of what is left.
	given := f.workLeft / 2
	s := newSearch(given, f.poller)
	found := s.run(lists.Map(chosen, func(i int) Input { return f.inputs[i] }))
	spent := min(max(given-s.workLeft, 0), given)
	f.workLeft -= spent
	if found == nil {
		return false
	}
	if f.best != nil && !f.hasTooManyMisfits() && found.cost > f.costWithMisfits() {
		return false
	}
	misfits := f.misfitsOf(found, chosen)
	if f.best != nil && len(misfits) > len(f.misfits) {
		return false
	}
	f.best, f.misfits = found, misfits
	return true
}

// misfitsOf lists the inputs that do not have a layout, which some are known to have. It stops once there are too many.
func (f *finder) misfitsOf(l *Layout, known []int) []int {
	seen := newTally()
	// The kinds of a choice have to agree between all the inputs, so the known ones are read for theirs.
	if hasChoice(l.Items) {
		for _, i := range known {
			l.Walk(f.inputs[i].Text, seen, f.poller)
		}
	}
	var misfits []int
	for i, input := range f.inputs {
		if slices.Contains(known, i) || len(misfits) > mostMisfits(len(f.inputs)) {
			continue
		}
		withInput := seen.clone()
		if l.Walk(input.Text, withInput, f.poller) {
			seen = withInput
		} else {
			misfits = append(misfits, i)
		}
	}
	return misfits
}
