package layout

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// enqueueLineRepeats has the search try the repeats of a single line that could follow a state.
func (s *search) enqueueLineRepeats(at *state, total cost) {
	header := Repeat{Index: at.nextSlot}
	if inner := at.inside(header); inner != nil {
		for _, move := range s.nextLines(inner) {
			s.enqueue(total+costOfRepeat+move.cost, func() { s.enqueueEndings(at, move, total) })
		}
	}
	if at.startsBlock() {
		return
	}
	// A repeat may be empty in some inputs, whose next rows then say nothing about its line.
	for _, count := range usualSizes(at.recentSlots()) {
		header.Count = &count
		isEmptyIn := func(c cursor) bool { return count.Of(&c.values) == 0 && !c.atEnd() }
		if !slices.ContainsFunc(at.cursors, isEmptyIn) {
			continue
		}
		moves := unseenLines(at)
		if inner := at.inside(header); inner != nil {
			moves = s.nextLines(inner)
		}
		for _, move := range moves {
			s.enqueueCounted(at, move, count, total)
		}
	}
}

// unseenLines lists the likely lines of a repeat that is empty in all inputs. Only within a block can later rows tell
// which is right, as when the first test of a file has no edges.
func unseenLines(at *state) []lineMove {
	const mostFields = 4
	var moves []lineMove
	for fields := 1; fields <= mostFields && at.block != nil; fields++ {
		moves = append(moves, lineMove{line: &Line{Before: fields, Slot: at.nextSlot + 1}, cost: costOfFields(fields)})
	}
	return moves
}

// enqueueEndings has the search try the ways in which a repeat of one line could end.
func (s *search) enqueueEndings(at *state, move lineMove, total cost) {
	runs := s.longestRuns(at, move.line)
	s.workLeft -= workPerListOfSizes
	s.enqueueConstant(at, move, slices.Min(runs), total)
	if at.startsBlock() {
		return // The sizes in a block are nearly always read within it.
	}
	fits := func(count Size, matches func(times, run int) bool) bool {
		for i, run := range runs {
			times := count.Of(&at.cursors[i].values)
			isOpen := run == longestCountedRun && times >= run
			if times < 0 || !isOpen && !matches(times, run) {
				return false
			}
		}
		return true
	}
	for _, count := range usualSizes(likeliestCountsFirst(at, move.line)) {
		if fits(count, func(times, run int) bool { return times <= run }) {
			s.enqueueCounted(at, move, count, total)
		}
	}
	// A rare count is believed only if it takes all the like rows that there are.
	for _, count := range rareSizes(at.recentSlots()) {
		if fits(count, func(times, run int) bool { return times == run }) {
			s.enqueueCounted(at, move, count, total)
		}
	}

	body := []Item{move.line}
	for _, sentinel := range s.sentinels(at) {
		s.enqueueItem(at, &Repeat{Sentinel: sentinel, Body: body, Index: at.nextSlot}, total+costOfSentinel+move.cost)
	}
	if at.block == nil {
		s.enqueueItem(at, &Repeat{Body: body, Index: at.nextSlot}, total+costOfRunToEnd+move.cost)
	}
}

func (s *search) enqueueCounted(at *state, move lineMove, count Size, total cost) {
	repeat := &Repeat{Count: &count, Body: []Item{move.line}, Index: at.nextSlot}
	total += costOfRepeat + move.cost + at.costOfSize(count)
	if move.line.IsArray() && move.line.Length.Formula != Constant && move.line.Length.A <= count.A {
		total++ // The number of rows of a matrix usually comes before that of its columns.
	}
	if move.line.IsArray() && at.followsField(count.A) {
		total += costOfLateRows
	}
	s.enqueueItem(at, repeat, total)
}

// enqueueConstant has the search try a fixed number of like lines, of which there are so many in a run. Within a block
// the run may go on into the next repetition, so smaller numbers are tried too.
func (s *search) enqueueConstant(at *state, move lineMove, run int, total cost) {
	const fewest, mostTriedInBlock = 3, 20
	var row Row
	at.cursors[0].peek(&row)
	// A person would not declare three numbers on lines of their own as a repeat, but the rows of a board so.
	isTableRow := row.Tokens > 1 || row.Numbers == 0
	isSquare := move.line.Length == nil && (row.Tokens == fewest || row.Numbers == 0 && len(row.Text) == fewest)
	try := func(times int, each cost) {
		if times > fewest || times == fewest && isSquare {
			// It wins against the same lines one by one, by the least that it can.
			asLines := move.cost + min(each*cost(times-1), mostForConstantRepeat) - 1
			s.enqueueItem(at, &Repeat{Count: &Size{Plus: times}, Body: []Item{move.line}, Index: at.nextSlot}, total+asLines)
		}
	}
	if run < longestCountedRun {
		try(run, move.cost)
	}
	for times := fewest; at.block != nil && isTableRow && times <= min(run, mostTriedInBlock); times++ {
		try(times, costOfConstantRowInBlock)
	}
}

// likeliestCountsFirst orders the slots for the case that several have the same value in all inputs. Those of the
// nearest line come first. After "n m", rows of several values are usually counted by m, as edges and queries are, and
// other rows by n.
func likeliestCountsFirst(at *state, row *Line) []Slot {
	var likeliest []Slot
	for _, item := range slices.Backward(at.items) {
		line, isLine := item.(*Line)
		if !isLine {
			continue
		}
		if row.HasSeveralFields() && line.Before > 1 {
			likeliest = append(likeliest, line.Slot+1)
		}
		for i := range line.Before {
			likeliest = append(likeliest, line.Slot+Slot(i))
		}
	}
	slots := at.recentSlots()
	likeliest = lists.Filter(likeliest, func(slot Slot) bool { return slices.Contains(slots, slot) })
	return lists.Unique(append(likeliest, slots...))
}

// longestCountedRun is the number of rows at which longestRuns stops counting, so that it stays quick.
const longestCountedRun = 20_000

// longestRuns returns, for each input, how many rows fit a line one after another.
func (s *search) longestRuns(at *state, line *Line) []int {
	runs := make([]int, len(at.cursors))
	for i, c := range at.cursors {
		seen := newTally()
		w := walker{cursor: c, visitor: seen, poller: s.poller}
		for isAdvancing := true; isAdvancing && runs[i] < longestCountedRun; {
			before := len(w.rest)
			w.values[at.nextSlot] = int64(runs[i] + 1)
			if !w.line(line) {
				break
			}
			runs[i]++
			isAdvancing = len(w.rest) < before || runs[i] == 1 // The first row of a triangle may be empty.
		}
		s.workLeft -= seen.work + workPerCursor
	}
	return runs
}

// enqueueBlocks has the search try the repeats of several lines that could follow a state.
func (s *search) enqueueBlocks(at *state, total cost) {
	if at.depth() == maxDepth || at.startsBlock() {
		return
	}
	open := func(repeat Repeat, added cost) {
		repeat.Index = at.nextSlot
		added += costOfBlock * cost(1+at.depth())
		s.enqueue(total+added, func() {
			if inner := at.inside(repeat); inner != nil {
				s.extend(inner, total+added)
			}
		})
	}
	for _, slot := range at.recentSlots() {
		count := Size{Formula: Value, A: slot}
		open(Repeat{Count: &count}, at.costOfSize(count))
	}
	if !at.isAtStart() {
		return
	}
	open(Repeat{}, costOfRunToEnd)
	if sentinel := lastLineAsSentinel(at); sentinel != "" {
		open(Repeat{Sentinel: sentinel}, costOfSentinel)
	}
}
