package textgen

import (
	"math/bits"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/pattern"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
)

// Match fills a string with a match of a pattern, which must have one of that length. It walks through the automaton,
// and takes only those edges after which a match can end at the last cell.
type Match struct {
	Canvas
	Automaton *pattern.Automaton

	model    string // the characters to keep where they fit
	hasModel bool
	style    matchStyle
}

// matchStyle says how a Match chooses among the characters that fit.
type matchStyle struct {
	edges      choiceStyle
	chars      choiceStyle // within an edge
	leaveOneIn int         // how seldom the walk leaves a state that has an edge to itself; 0 if that edge is like any other
}

// choiceStyle is a way to choose from a list.
type choiceStyle int

const (
	chooseAny choiceStyle = iota
	chooseFirst
	chooseLast
	chooseFirstOrLast
	chooseAmongFirstFew
	chooseMostlyFirst
	choiceStyles
)

// index chooses a number in [0, n).
func (style choiceStyle) index(r *rng.Source, n int) int {
	switch {
	case n == 1 || style == chooseFirst || style == chooseMostlyFirst && !r.OneIn(6):
		return 0
	case style == chooseLast:
		return n - 1
	case style == chooseFirstOrLast:
		return r.Below(2) * (n - 1)
	case style == chooseAmongFirstFew:
		return r.Below(min(n, 3))
	}
	return r.Below(n)
}

// Follow makes the walk keep the characters of a model where they fit.
func (m *Match) Follow(model string) {
	m.model = model
	m.hasModel = true
}

// DrawStyle chooses a style for the walk. Without one, every character that fits is equally likely.
func (m *Match) DrawStyle() {
	r := m.Random
	if r.OneIn(4) {
		return
	}
	m.style.edges = choiceStyle(r.Below(int(choiceStyles)))
	m.style.chars = m.style.edges
	if r.OneIn(2) {
		m.style.chars = choiceStyle(r.Below(int(choiceStyles)))
	}
	if !r.OneIn(3) {
		m.style.leaveOneIn = int(r.AnyMagnitude(bigint.Of(1), bigint.Of(len(m.Cells)+1)).Int64())
	}
}

// Walk writes a match in which no character is counted.
func (m *Match) Walk() {
	state := pattern.Start
	for i := range m.Cells {
		m.Poller.Step()
		m.Cells[i] = m.nextChar(state, i)
		state = m.Automaton.Next(state, m.Cells[i])
	}
}

// WriteNext writes the match that follows another in a cycle through all matches. The automaton must number
// its matches. The seed chooses the cycle.
func (m *Match) WriteNext(previous string, seed uint64) {
	count := uint64(m.Automaton.Ranked())
	mask := uint64(1)<<bits.Len64(count) - 1
	// With such a factor and an odd increment, the step visits every number up to the mask before it repeats.
	cycle := rng.At(seed)
	factor := cycle.Next()<<2 | 1
	increment := cycle.Next() | 1
	rank := uint64(m.Automaton.Rank(previous))
	rank = (rank*factor + increment) & mask
	for rank >= count {
		m.Poller.Step()
		rank = (rank*factor + increment) & mask
	}
	m.Automaton.Unrank(m.Cells, int64(rank))
}

// nextChar chooses the character of cell i. In place of a model's character that does not fit, it takes the plainest that does.
func (m *Match) nextChar(state pattern.State, i int) byte {
	after := len(m.Cells) - i - 1
	if i < len(m.model) && m.Automaton.CanEnd(m.Automaton.Next(state, m.model[i]), after) {
		return m.model[i]
	}
	open := make([]pattern.Edge, 0, 8)
	for _, edge := range m.Automaton.Edges(state) {
		if m.Automaton.CanEnd(edge.To, after) {
			open = append(open, edge)
		}
	}
	return m.chooseChar(state, open)
}

// chooseChar chooses a character of one of some edges from a state.
func (m *Match) chooseChar(state pattern.State, open []pattern.Edge) byte {
	if m.hasModel {
		return open[0].Chars[0]
	}
	chars := m.chooseEdge(state, open).Chars
	return chars[m.style.chars.index(m.Random, len(chars))]
}

func (m *Match) chooseEdge(state pattern.State, open []pattern.Edge) pattern.Edge {
	r := m.Random
	if len(open) == 1 {
		return open[0]
	}
	if m.style.leaveOneIn > 0 {
		loop := slices.IndexFunc(open, func(e pattern.Edge) bool { return e.To == state })
		if loop >= 0 && !r.OneIn(m.style.leaveOneIn) {
			return open[loop]
		}
		if loop >= 0 {
			return open[(loop+1+r.Below(len(open)-1))%len(open)]
		}
	}
	if m.style.edges != chooseAny {
		return open[m.style.edges.index(r, len(open))]
	}

	// Every character is equally likely.
	total := 0
	for _, edge := range open {
		total += len(edge.Chars)
	}
	at := r.Below(total)
	for at >= len(open[0].Chars) {
		at -= len(open[0].Chars)
		open = open[1:]
	}
	return open[0]
}
