// Package pattern turns a regular expression over printable ASCII into a deterministic automaton.
//
// An Automaton reads a string in one pass, so no input can make it backtrack. It also knows from which
// states a match can end after an exact number of characters (lengths.go), which lets a generator write
// a match of a given length without a wrong turn.
//
// The automaton is minimal, and its states are numbered in a fixed order. It therefore depends only on
// the strings that match, and not on how a version of Go compiles the expression.
package pattern

import (
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// Printable lists the characters that a pattern can match, the plainest first.
const Printable = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~ "

// State is a state of an Automaton. They are numbered from 0.
type State int16

const (
	Start State = 0  // before the first character
	Dead  State = -1 // after a character with which no match can go on
)

// Edge holds all the characters that lead from one state to another.
type Edge struct {
	Chars string
	To    State
}

// Automaton matches whole strings. A match can be reached from every state. It is safe for concurrent use.
type Automaton struct {
	Source string // the expression as written
	Chars  string // the characters that occur in some match

	next      [][128]State
	edges     [][]Edge
	accepting []bool
	lengths
	shortCounts []int64 // the number of matches of each short length, up to maxCount
	matchesFrom []int64 // by state, the number of ways to end a match; nil unless the matches are numbered
}

// States returns the number of states.
func (a *Automaton) States() int { return len(a.next) }

// Next returns the state after a character, or Dead.
func (a *Automaton) Next(from State, char byte) State {
	if char >= 128 {
		return Dead
	}
	return a.next[from][char]
}

// Edges returns the ways on from a state. The caller must not change them.
func (a *Automaton) Edges(from State) []Edge { return a.edges[from] }

// Accepts reports whether a match can end in a state.
func (a *Automaton) Accepts(s State) bool { return a.accepting[s] }

// Matches reports whether the whole text matches.
func (a *Automaton) Matches(text []byte) bool {
	state := Start
	for _, char := range text {
		state = a.Next(state, char)
		if state == Dead {
			return false
		}
	}
	return a.Accepts(state)
}

// Expected lists the characters that can come in a state, in the order of ASCII, with ranges such as a-z.
func (a *Automaton) Expected(s State) string {
	var list []byte
	for first := byte(' '); first <= '~'; first++ {
		if a.Next(s, first) == Dead {
			continue
		}
		last := first
		for a.Next(s, last+1) != Dead && inOneRange(first, last+1) {
			last++
		}
		list = append(list, first)
		if last-first >= 2 {
			list = append(list, '-', last)
			first = last
		}
	}
	return string(list)
}

// inOneRange reports whether two characters are both digits, both small letters or both capitals.
func inOneRange(from, to byte) bool {
	return '0' <= from && to <= '9' || 'a' <= from && to <= 'z' || 'A' <= from && to <= 'Z'
}

// FreeChars returns some characters that can stand in any order: every string of them matches, if any
// string of its length does. For [1-9][0-9]* they are 1 to 9. It returns "" if it finds none.
func (a *Automaton) FreeChars() string {
	const maxSteps = 1 << 16
	type visit struct {
		state State
		layer int
	}
	visited := map[visit]bool{}
	free := a.Chars
	state := Start
	for length := range maxSteps {
		if a.HasLength(length) && !a.Accepts(state) {
			return ""
		}
		here := visit{state, a.layerOf(length)}
		if visited[here] || a.bounded && length == a.longest {
			return free
		}
		visited[here] = true
		widest := a.widestEdge(state, free)
		if widest.Chars == "" {
			return ""
		}
		free, state = widest.Chars, widest.To
	}
	return ""
}

// widestEdge returns the edge from a state that has the most of some characters, with only those.
func (a *Automaton) widestEdge(from State, chars string) (widest Edge) {
	for _, edge := range a.edges[from] {
		shared := keepChars(edge.Chars, func(char byte) bool { return strings.IndexByte(chars, char) >= 0 })
		if len(shared) > len(widest.Chars) {
			widest = Edge{Chars: shared, To: edge.To}
		}
	}
	return widest
}

func keepChars(chars string, keep func(char byte) bool) string {
	return string(lists.Filter([]byte(chars), keep))
}
