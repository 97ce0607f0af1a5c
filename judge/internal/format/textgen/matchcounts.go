package textgen

import (
	"slices"
	"strings"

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
	*Match
	shares  []Share  // one for each counted character; count is what the walk aims at
	tallies []tally  // one for each share, and then one for all of them if there are several
	moves   [][]move // by state
	open    []pattern.Edge
	steps   int // that were taken in vain
}

// move is an edge that holds either one counted character, or only characters that are not counted.
type move struct {
	pattern.Edge
	share int // the index of the counted character, or -1
}

// CanCount reports whether the tables for some number of counted characters would be small enough.
func (m *Match) CanCount(chars int) bool {
	return int64(len(m.Cells)+1)*int64(m.Automaton.States())*int64(chars+1) <= maxCountCells
}

// WalkCounted writes a match that keeps to a share for each counted character. If it finds none, it returns
// about how many steps it has wasted.
func (m *Match) WalkCounted(shares []Share) (wasted int, ok bool) {
	const tableCellsPerStep = 8 // The tables are quick to fill.
	w := countedWalk{Match: m, shares: shares}
	w.splitEdges()
	w.startTallies()
	if w.withinReach(-1, pattern.Start, len(m.Cells)) && w.walk() {
		return 0, true
	}
	return w.steps + len(m.Cells)*len(w.moves)*len(w.tallies)/tableCellsPerStep, false
}

func (w *countedWalk) shareOf(char byte) int {
	return slices.IndexFunc(w.shares, func(s Share) bool { return s.Chars[0] == char })
}

// splitEdges fills in the moves.
func (w *countedWalk) splitEdges() {
	w.moves = make([][]move, w.Automaton.States())
	for state := range w.moves {
		for _, edge := range w.Automaton.Edges(pattern.State(state)) {
			w.Poller.Step()
			var counted []move
			for i, share := range w.shares {
				if strings.Contains(edge.Chars, share.Chars) {
					counted = append(counted, move{pattern.Edge{Chars: share.Chars, To: edge.To}, i})
					edge.Chars = strings.Replace(edge.Chars, share.Chars, "", 1)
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
		t := tally{share: i, lo: share.Lo, hi: share.Hi}
		w.fillReach(&t)
		whole := t.reach[len(w.Cells)*len(w.moves)+int(pattern.Start)]
		share.Count = min(max(share.Count, int(whole.fewest)), int(whole.most))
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
	t.reach = make([]countRange, (len(w.Cells)+1)*states)
	for state := range states {
		if !w.Automaton.Accepts(pattern.State(state)) {
			t.reach[state].most = -1
		}
	}
	for row := states; row < len(t.reach); row += states {
		w.Poller.Steps(states)
		shorter := t.reach[row-states : row]
		for state, moves := range w.moves {
			here := countRange{most: -1}
			for _, m := range moves {
				rest := shorter[m.To]
				if rest.most >= 0 {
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
	states := make([]pattern.State, len(w.Cells)+1) // the state before each cell
	allowed := 4*len(w.Cells) + 200
	steps := allowed
	for i := 0; i < len(w.Cells); steps-- {
		w.Poller.Step()
		if steps == 0 {
			w.steps += allowed
			return false
		}
		char, ok := w.step(states[i], i)
		if ok {
			w.Cells[i] = char
			w.count(char, 1)
			states[i+1] = w.Automaton.Next(states[i], char)
			i++
			continue
		}
		back := min(int(w.Random.AnyMagnitude(bigint.Of(1), bigint.Of(i+1)).Int64()), i)
		for range back {
			i--
			w.count(w.Cells[i], -1)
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
	left := len(w.Cells) - i - 1
	wanted, has := w.wantedChar(i)
	if has {
		to := w.Automaton.Next(state, wanted)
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
		if total == 0 && (!ok || w.Random.OneIn(2)) || weight > 0 && w.Random.Below(total) < weight {
			char, ok = m.Chars[0], true
		}
	}
	if len(w.open) > 0 && (total == 0 || w.Random.Below(total+max(uncounted, 0)) >= total) {
		return w.chooseChar(state, w.open), true
	}
	return char, ok
}

// wantedChar returns the character that cell i gets if it fits: that of the model, or in some styles a counted one again.
func (w *countedWalk) wantedChar(i int) (char byte, has bool) {
	if i < len(w.model) {
		return w.model[i], true
	}
	if i == 0 || w.style.leaveOneIn == 0 || w.Random.OneIn(w.style.leaveOneIn) {
		return 0, false
	}
	share := w.shareOf(w.Cells[i-1])
	return w.Cells[i-1], share >= 0 && w.lacking(share) > 0
}

// lacking returns how many more characters a share aims at.
func (w *countedWalk) lacking(share int) int {
	return max(w.shares[share].Count-w.tallies[share].used, 0)
}
