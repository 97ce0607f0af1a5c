package layout

import (
	"bytes"
	"container/heap"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// Input is a text whose layout is sought.
type Input struct {
	Text []byte
	// AnswerLines is the number of lines in its answer, or 0 if that is not known.
	AnswerLines int
}

const (
	// maxItems is how many items a block or a whole layout can have, and maxDepth how many blocks can be nested.
	maxItems = 16
	maxDepth = 2
	// baseWork is what all the searches on some cases may do together. Work is counted in bytes that are read, and not
	// in time, so that the result does not depend on the host.
	baseWork = 120_000_000
	// mostPasses is how many times each search may read its inputs besides.
	mostPasses = 4
	// workPerCursor is about how many bytes can be read in the time that one step takes for one input.
	workPerCursor = 300
	// workPerListOfSizes is the same for trying all the sizes that a state allows.
	workPerListOfSizes = 5000
)

// search looks for the layout with the least cost. It always takes the cheapest step that is waiting, and ends when
// that costs more than a complete layout.
type search struct {
	waiting  stepQueue
	workLeft int
	poller   *interrupt.Poller
	// visits counts the partial layouts that have been extended from each place at the top level.
	visits map[place]int
	hints  hints
	// found is the cheapest complete layout so far, or nil.
	found *Layout
}

// place tells apart the states that have read different parts of the inputs.
type place struct {
	spacing   Spacing
	bytesLeft int
}

func newSearch(work int, poller *interrupt.Poller) *search {
	return &search{workLeft: work, poller: poller, visits: map[place]int{}}
}

// run returns the simplest layout that all the inputs have, or nil if the search finds none.
func (s *search) run(inputs []Input) *Layout {
	for _, input := range inputs {
		s.workLeft += mostPasses * (len(input.Text) + workPerLine*bytes.Count(input.Text, []byte{'\n'}))
	}
	for _, spacing := range spacingsWorthTrying(inputs) {
		start := &state{}
		for _, input := range inputs {
			c := newCursor(input.Text, spacing)
			c.answerLines = input.AnswerLines
			c.longRows = map[int]Row{}
			start.cursors = append(start.cursors, c)
		}
		s.enqueueState(start, costOfSpacing*cost(spacing))
	}
	s.hints = hintsOf(inputs)
	for s.workLeft > 0 && s.waiting.Len() > 0 {
		s.poller.Poll()
		next, _ := heap.Pop(&s.waiting).(step)
		if s.found != nil && next.cost >= s.found.cost {
			break
		}
		next.take()
	}
	return s.found
}

// spacingsWorthTrying leaves out the kinds of spacing that would read the inputs just as a stricter one does.
func spacingsWorthTrying(inputs []Input) []Spacing {
	spacings := []Spacing{Strict}
	has := func(texts ...string) bool {
		return slices.ContainsFunc(inputs, func(input Input) bool {
			return slices.ContainsFunc(texts, func(text string) bool { return bytes.Contains(input.Text, []byte(text)) })
		})
	}
	hasOddEnd := slices.ContainsFunc(inputs, func(input Input) bool {
		return len(bytes.TrimSpace(input.Text)) != len(input.Text)-1 || !bytes.HasSuffix(input.Text, []byte{'\n'})
	})
	if hasOddEnd || has("\t", "\r", "\n\n", "\n ", " \n", "  ") {
		spacings = append(spacings, Loose, LooseLines)
	}
	return spacings
}

// enqueue has a step wait until all cheaper ones have been taken.
func (s *search) enqueue(total cost, take func()) {
	if total < maxCost {
		s.waiting.added++
		heap.Push(&s.waiting, step{cost: total, order: s.waiting.added, take: take})
	}
}

// enqueueState has a state extended when its turn comes.
func (s *search) enqueueState(at *state, total cost) {
	s.enqueue(total, func() { s.extend(at, total) })
}

// extend enqueues the steps that can follow a state.
func (s *search) extend(at *state, total cost) {
	if at.isComplete() {
		s.complete(at, total)
		return
	}
	if at.block == nil && !s.visit(at) {
		return
	}
	if at.block != nil && at.isMoreThanOneLine() {
		s.closeBlock(at, total)
	}
	if len(at.items) == maxItems || at.nextSlot+MaxFields+1 > FirstSpareSlot {
		return
	}
	for _, move := range s.nextLines(at) {
		s.enqueueItem(at, move.line, total+move.cost)
	}
	s.enqueueLineRepeats(at, total)
	s.enqueueBlocks(at, total)
}

// complete keeps a layout that explains all the inputs, if it is the cheapest so far.
func (s *search) complete(at *state, total cost) {
	total += s.hints.costOfIgnoring(at.items)
	if s.found == nil || total < s.found.cost {
		s.found = &Layout{Items: at.items, Spacing: at.cursors[0].spacing, cost: total}
	}
}

// visit reports whether a state at the top level is among the cheapest few to reach its place. The others would
// go on in much the same way, at a higher cost.
func (s *search) visit(at *state) bool {
	const mostVisits = 4
	here := place{spacing: at.cursors[0].spacing, bytesLeft: at.bytesLeft()}
	s.visits[here]++
	return s.visits[here] <= mostVisits
}

// enqueueItem tries an item after a state, when the turn comes for the cost that they have together.
func (s *search) enqueueItem(at *state, item Item, total cost) {
	s.enqueue(total, func() {
		seen := newTally()
		defer func() { s.workLeft -= seen.work + workPerCursor*len(at.cursors) }()
		cursors := make([]cursor, len(at.cursors))
		matchesAnswers := true
		for i, c := range at.cursors {
			w := walker{cursor: c, visitor: seen, poller: s.poller}
			if !w.item(item) {
				return
			}
			cursors[i] = w.cursor
			matchesAnswers = matchesAnswers && seen.lastTimes == c.answerLines
		}
		// Within a block, the item has so far been seen only in the first repetition.
		if at.block == nil {
			total += seen.penalty(item)
		}
		if !matchesAnswers {
			total += seen.costIfUnmatched(item)
		}
		s.enqueueState(at.with(item, cursors, slotAfter(item)), total)
	})
}

// slotAfter returns the first slot that neither an item nor those before it use.
func slotAfter(item Item) Slot {
	if repeat, ok := item.(*Repeat); ok {
		return slotAfter(repeat.Body[len(repeat.Body)-1])
	}
	line, _ := item.(*Line)
	return line.Slot + Slot(line.Before+line.After)
}

// closeBlock tries the items of an open block as the whole body of its repeat.
func (s *search) closeBlock(at *state, total cost) {
	repeat := at.block.repeat
	repeat.Body = at.items
	s.enqueueItem(at.block.outer, &repeat, total)
}
