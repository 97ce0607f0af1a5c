package pattern

import (
	"encoding/binary"
	"slices"
)

// equivalentRows numbers the rows so that two get the same number if the same strings lead from them to a match.
// It splits groups of rows by the groups that they lead to, until none splits.
func (t *table) equivalentRows() []int {
	groups := make([]int, len(t.next))
	for row, accepts := range t.accepting {
		if accepts {
			groups[row] = 1
		}
	}
	var key []byte
	numbers := map[string]int{}
	for count := -1; len(numbers) != count; {
		count = len(numbers)
		clear(numbers)
		refined := make([]int, len(groups))
		for row, targets := range t.next {
			key = binary.LittleEndian.AppendUint16(key[:0], uint16(groups[row]))
			for _, target := range targets {
				key = binary.LittleEndian.AppendUint16(key, uint16(groups[target]))
			}
			number, known := numbers[string(key)]
			if !known {
				number = len(numbers)
				numbers[string(key)] = number
			}
			refined[row] = number
		}
		groups = refined
	}
	return groups
}

// minimal returns the smallest automaton that does what the table does, or nil if nothing matches.
// Its states are numbered in the order in which a breadth-first search over the characters finds them.
func (t *table) minimal(chars string) *Automaton {
	const deadRow, startRow = 0, 1
	groups := t.equivalentRows()
	if groups[startRow] == groups[deadRow] {
		return nil
	}
	a := &Automaton{}
	states := map[int]State{groups[deadRow]: Dead, groups[startRow]: Start}
	rows := []int{startRow} // by state, one of the rows that it stands for
	for state := 0; state < len(rows); state++ {
		var next [128]State
		for char := range next {
			next[char] = Dead
		}
		for _, char := range []byte(chars) {
			target := t.next[rows[state]][t.classOf[char]]
			_, known := states[groups[target]]
			if !known {
				states[groups[target]] = State(len(rows))
				rows = append(rows, target)
			}
			next[char] = states[groups[target]]
		}
		a.next = append(a.next, next)
		a.edges = append(a.edges, edgesOf(&next, chars))
		a.accepting = append(a.accepting, t.accepting[rows[state]])
	}
	a.Chars = keepChars(chars, a.uses)
	return a
}

// uses reports whether a character occurs in some match.
func (a *Automaton) uses(char byte) bool {
	for state := range a.next {
		if a.next[state][char] != Dead {
			return true
		}
	}
	return false
}

// edgesOf groups some characters by the state that they lead to.
func edgesOf(next *[128]State, chars string) (edges []Edge) {
	for _, char := range []byte(chars) {
		to := next[char]
		if to == Dead || slices.ContainsFunc(edges, func(e Edge) bool { return e.To == to }) {
			continue
		}
		edges = append(edges, Edge{Chars: keepChars(chars, func(other byte) bool { return next[other] == to }), To: to})
	}
	return edges
}
