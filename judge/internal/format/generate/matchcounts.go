package generate

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/pattern"
)

// maxCountCells limits the tables of a countedWalk, which have a cell for each tally, state and place in the string.
const maxCountCells = 12_000_000

// countedWalk writes a match in which some characters are counted.
//
// For each counted character, and for all of them together, it knows the fewest and the most that the rest of a match
// can hold, and takes only steps that leave every count within reach. That can still be a dead end, as when two
// characters only come together. The walk then goes back a little and takes other steps.
type countedWalk struct {
	*matchBuilder
	shares  []charShare // one for each counted character; count is what the walk aims at
	tallies []tally     // one for each share, and then one for all of them if there are several
	moves   [][]move    // by state
	open    []pattern.Edge
}

// move is an edge that holds either one counted character, or only characters that are not counted.
type move struct {
	pattern.Edge
	share int // the index of the counted character, or -1
}

// tally follows how often some counted characters occur.
type tally struct {
	share  int // the index of the one character, or -1 for all of them
	lo, hi int
	used   int
	reach  []countRange // by the number of cells that are left, and then by state
}

// countRange holds every number of a tally's characters that the rest of a match can have. They go from fewest to most
// in multiples of step, which is 0 if there is only one. If no match can end, most is negative.
type countRange struct{ fewest, most, step int32 }

// union returns the smallest countRange that holds two others.
func (r countRange) union(other countRange) countRange {
	if r.most < 0 {
		return other
	}
	step := r.step
	for _, distance := range [...]int32{other.step, max(r.fewest-other.fewest, other.fewest-r.fewest)} {
		for distance != 0 && step != 1 {
			step, distance = distance, step%distance
		}
	}
	return countRange{fewest: min(r.fewest, other.fewest), most: max(r.most, other.most), step: step}
}

// meets reports whether the range holds a number from lo to hi.
func (r countRange) meets(lo, hi int) bool {
	first := max(int(r.fewest), lo)
	if step := int(r.step); step > 1 {
		first += (step - (first-int(r.fewest))%step) % step
	}
	return first <= min(int(r.most), hi)
}

// adds returns what a character of a share adds to the tally.
func (t *tally) adds(share int) int {
	if share >= 0 && (t.share < 0 || t.share == share) {
		return 1
	}
	return 0
}

func (m *matchBuilder) walkCounted(name string, model *format.Node) bool {
	shares, ok := m.countedShares(model)
	if !ok {
		return false
	}
	if int64(len(m.cells)+1)*int64(m.automaton.States())*int64(len(shares)+1) > maxCountCells {
		const reason = "%s would be too long for a pattern of this size with counted characters"
		m.failure = failure{pos: m.pos, reason: reason, subject: name, tooLarge: true}
		return false
	}
	w := countedWalk{matchBuilder: m, shares: shares}
	w.splitEdges()
	w.startTallies()
	if !w.withinReach(-1, pattern.Start, len(m.cells)) || !w.walk() {
		m.wastedSteps += len(m.cells) * len(w.moves) * len(w.tallies) / 8 // The tables are quick to fill.
		return m.fail(m.pos, "no match of the pattern of %s had the length and the counts", name)
	}
	return true
}

func (w *countedWalk) shareOf(char byte) int {
	return slices.IndexFunc(w.shares, func(s charShare) bool { return s.chars[0] == char })
}

// splitEdges fills in the moves.
func (w *countedWalk) splitEdges() {
	w.moves = make([][]move, w.automaton.States())
	for state := range w.moves {
		for _, edge := range w.automaton.Edges(pattern.State(state)) {
			w.Poller.Step()
			var counted []move
			for i, share := range w.shares {
				if strings.Contains(edge.Chars, share.chars) {
					counted = append(counted, move{pattern.Edge{Chars: share.chars, To: edge.To}, i})
					edge.Chars = strings.Replace(edge.Chars, share.chars, "", 1)
				}
			}
			if edge.Chars != "" {
				w.moves[state] = append(w.moves[state], move{edge, -1})
			}
			w.moves[state] = append(w.moves[state], counted...)
		}
	}
}

// startTallies fills in the tallies, and moves the aim of each share to a count that some match has.
func (w *countedWalk) startTallies() {
	all := tally{share: -1}
	for i := range w.shares {
		share := &w.shares[i]
		t := tally{share: i, lo: share.lo, hi: share.hi}
		w.fillReach(&t)
		whole := t.reach[len(w.cells)*len(w.moves)+int(pattern.Start)]
		share.count = min(max(share.count, int(whole.fewest)), int(whole.most))
		w.tallies = append(w.tallies, t)
		all.lo, all.hi = all.lo+t.lo, all.hi+t.hi
	}
	if len(w.shares) > 1 {
		w.fillReach(&all)
		w.tallies = append(w.tallies, all)
	}
}

func (w *countedWalk) fillReach(t *tally) {
	states := len(w.moves)
	t.reach = make([]countRange, (len(w.cells)+1)*states)
	for state := range states {
		if !w.automaton.Accepts(pattern.State(state)) {
			t.reach[state].most = -1
		}
	}
	for row := states; row < len(t.reach); row += states {
		w.Poller.Steps(states)
		shorter := t.reach[row-states : row]
		for state, moves := range w.moves {
			here := countRange{most: -1}
			for _, m := range moves {
				if rest := shorter[m.To]; rest.most >= 0 {
					added := int32(t.adds(m.share))
					here = here.union(countRange{fewest: rest.fewest + added, most: rest.most + added, step: rest.step})
				}
			}
			t.reach[row+state] = here
		}
	}
}

// withinReach reports whether every tally can end within its bounds, after a character of a share that leads to a state.
func (w *countedWalk) withinReach(share int, to pattern.State, left int) bool {
	for i := range w.tallies {
		t := &w.tallies[i]
		rest := t.reach[left*len(w.moves)+int(to)]
		used := t.used + t.adds(share)
		if !rest.meets(t.lo-used, t.hi-used) {
			return false
		}
	}
	return true
}

// count adds a character to the tallies, or with a sign of -1 takes it off.
func (w *countedWalk) count(char byte, sign int) {
	share := w.shareOf(char)
	for i := range w.tallies {
		w.tallies[i].used += sign * w.tallies[i].adds(share)
	}
}

// walk fills the cells. At a dead end it goes back, mostly by few cells and at times by many, until its steps run out.
func (w *countedWalk) walk() bool {
	states := make([]pattern.State, len(w.cells)+1) // the state before each cell
	allowed := 4*len(w.cells) + 200
	steps := allowed
	for i := 0; i < len(w.cells); steps-- {
		w.Poller.Step()
		if steps == 0 {
			w.wastedSteps += allowed
			return false
		}
		char, ok := w.step(states[i], i)
		if ok {
			w.cells[i] = char
			w.count(char, 1)
			states[i+1] = w.automaton.Next(states[i], char)
			i++
			continue
		}
		back := min(int(w.random.AnyMagnitude(bigint.Of(1), bigint.Of(i+1)).Int64()), i)
		for range back {
			i--
			w.count(w.cells[i], -1)
		}
		// Neither the model nor a style may lead the walk into the same dead end again.
		w.model = w.model[:min(i, len(w.model))]
		w.hasModel = false
		w.style = matchStyle{}
	}
	return true
}

// step chooses the character of cell i. Each counted character is as likely as the part of the remaining cells that it should take.
func (w *countedWalk) step(state pattern.State, i int) (char byte, ok bool) {
	left := len(w.cells) - i - 1
	if wanted, has := w.wantedChar(i); has {
		to := w.automaton.Next(state, wanted)
		if to != pattern.Dead && w.withinReach(w.shareOf(wanted), to, left) {
			return wanted, true
		}
	}
	uncounted := left + 1 // the cells that should go to characters that are not counted
	for share := range w.shares {
		uncounted -= w.lacking(share)
	}

	// One pass chooses among the counted characters by weight, and collects the other edges.
	w.open = w.open[:0]
	total := 0
	for _, m := range w.moves[state] {
		if !w.withinReach(m.share, m.To, left) {
			continue
		}
		if m.share < 0 {
			w.open = append(w.open, m.Edge)
			continue
		}
		weight := w.lacking(m.share)
		total += weight
		if total == 0 && (!ok || w.random.OneIn(2)) || weight > 0 && w.random.Below(total) < weight {
			char, ok = m.Chars[0], true
		}
	}
	if len(w.open) > 0 && (total == 0 || w.random.Below(total+max(uncounted, 0)) >= total) {
		return w.chooseChar(state, w.open), true
	}
	return char, ok
}

// wantedChar returns the character that cell i gets if it fits: that of the model, or in some styles a counted one again.
func (w *countedWalk) wantedChar(i int) (char byte, has bool) {
	if i < len(w.model) {
		return w.model[i], true
	}
	if i == 0 || w.style.leaveOneIn == 0 || w.random.OneIn(w.style.leaveOneIn) {
		return 0, false
	}
	share := w.shareOf(w.cells[i-1])
	return w.cells[i-1], share >= 0 && w.lacking(share) > 0
}

// lacking returns how many more characters a share aims at.
func (w *countedWalk) lacking(share int) int {
	return max(w.shares[share].count-w.tallies[share].used, 0)
}
