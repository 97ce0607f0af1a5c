package generate

import (
	"math/bits"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/pattern"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
)

// matchBuilder fills a string with a match of its pattern. It walks through the automaton, and takes only
// those edges after which a match can end at the last cell.
type matchBuilder struct {
	*charBuilder
	automaton *pattern.Automaton
	model     string // the characters to keep where they fit
	hasModel  bool
	style     matchStyle
}

// matchStyle says how a matchBuilder chooses among the characters that fit.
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

func (c *charBuilder) fillMatch(s *format.String, uniform bool, model *format.Node) bool {
	m := matchBuilder{charBuilder: c, automaton: s.Pattern}
	switch {
	case model != nil:
		m.model, m.hasModel = model.Text, true
	case c.visitsAllMatches(s):
		c.fillNextMatch(s)
		return true
	case !uniform && c.retries == 0:
		m.style = c.drawMatchStyle(s.Length)
	}
	if len(s.Counts) > 0 {
		return m.walkCounted(s.Name, model)
	}
	state := pattern.Start
	for i := range c.cells {
		c.Poller.Step()
		c.cells[i] = m.nextChar(state, i)
		state = m.automaton.Next(state, c.cells[i])
	}
	return true
}

// These are the purposes for which the strings of a list have a style.
const (
	purposeUniform = 40 + iota
	purposeVisitAll
	purposeCycle
)

// visitsAllMatches reports whether this string follows from the one before it in its list, so that no match
// is repeated until all are used. Only in this way can nearly all matches be had as distinct strings.
func (c *charBuilder) visitsAllMatches(s *format.String) bool {
	hasPrevious := c.inList && c.pastFirst && c.Texts[s.Length.Slot] != ""
	if !hasPrevious || s.Pattern.Ranked() == 0 || len(s.Counts) > 0 {
		return false
	}
	return c.distinctNeeded > s.Pattern.Ranked()/2 || c.style(s.Length, purposeVisitAll)%3 == 0
}

// fillNextMatch writes the match that follows the previous one, in a cycle through all matches that the attempt has chosen.
func (c *charBuilder) fillNextMatch(s *format.String) {
	count := uint64(s.Pattern.Ranked())
	mask := uint64(1)<<bits.Len64(count) - 1
	// With such a factor and an odd increment, the step visits every number up to the mask before it repeats.
	cycle := rng.At(c.style(s.Length, purposeCycle))
	factor, increment := cycle.Next()<<2|1, cycle.Next()|1
	rank := uint64(s.Pattern.Rank(c.Texts[s.Length.Slot]))
	rank = (rank*factor + increment) & mask
	for rank >= count {
		c.Poller.Step()
		rank = (rank*factor + increment) & mask
	}
	s.Pattern.Unrank(c.cells, int64(rank))
}

// drawMatchStyle chooses a style for one string. In half of all attempts, the strings of a list are all uniform.
func (c *charBuilder) drawMatchStyle(length *format.Var) (style matchStyle) {
	r := &c.random
	if c.inList && c.style(length, purposeUniform)%2 == 0 || r.OneIn(4) {
		return style
	}
	style.edges = choiceStyle(r.Below(int(choiceStyles)))
	style.chars = style.edges
	if r.OneIn(2) {
		style.chars = choiceStyle(r.Below(int(choiceStyles)))
	}
	if !r.OneIn(3) {
		style.leaveOneIn = int(r.AnyMagnitude(bigint.Of(1), bigint.Of(len(c.cells)+1)).Int64())
	}
	return style
}

// nextChar chooses the character of cell i. In place of a model's character that does not fit, it takes the plainest that does.
func (m *matchBuilder) nextChar(state pattern.State, i int) byte {
	after := len(m.cells) - i - 1
	if i < len(m.model) && m.automaton.CanEnd(m.automaton.Next(state, m.model[i]), after) {
		return m.model[i]
	}
	open := make([]pattern.Edge, 0, 8)
	for _, edge := range m.automaton.Edges(state) {
		if m.automaton.CanEnd(edge.To, after) {
			open = append(open, edge)
		}
	}
	return m.chooseChar(state, open)
}

// chooseChar chooses a character of one of some edges from a state.
func (m *matchBuilder) chooseChar(state pattern.State, open []pattern.Edge) byte {
	if m.hasModel {
		return open[0].Chars[0]
	}
	chars := m.chooseEdge(state, open).Chars
	return chars[m.style.chars.index(&m.random, len(chars))]
}

func (m *matchBuilder) chooseEdge(state pattern.State, open []pattern.Edge) pattern.Edge {
	r := &m.random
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
