package pattern

import "strings"

const (
	maxRanked = 1 << 24 // the most matches that an automaton numbers
	maxCount  = 1 << 40 // the most matches of one length that it counts
)

// countShortMatches fills in shortCounts.
func (a *Automaton) countShortMatches() {
	const shortLength = 64
	endings := make([]int64, a.States()) // by state, the ways to end a match after the current length
	for state, accepts := range a.accepting {
		if accepts {
			endings[state] = 1
		}
	}
	for range shortLength {
		a.shortCounts = append(a.shortCounts, endings[Start])
		longer := make([]int64, len(endings))
		for state, edges := range a.edges {
			for _, edge := range edges {
				longer[state] = min(longer[state]+int64(len(edge.Chars))*endings[edge.To], maxCount)
			}
		}
		endings = longer
	}
}

// CountOfLength returns how many matches have a length. For a long one, or very many matches, it only returns a large number.
func (a *Automaton) CountOfLength(length int64) int64 {
	if length < int64(len(a.shortCounts)) {
		return a.shortCounts[length]
	}
	return maxCount
}

// countMatches fills in matchesFrom, if all matches have one length and there are not too many.
func (a *Automaton) countMatches() {
	if !a.bounded || a.shortest != a.longest {
		return
	}
	// With one length, the breadth-first order of the states makes every edge lead to a later one.
	counts := make([]int64, a.States())
	for state := a.States() - 1; state >= 0; state-- {
		if a.accepting[state] {
			counts[state] = 1
		}
		for _, edge := range a.edges[state] {
			counts[state] += int64(len(edge.Chars)) * counts[edge.To]
		}
		if counts[state] > maxRanked {
			return
		}
	}
	a.matchesFrom = counts
}

// Ranked returns the number of matches if Rank and Unrank can number them, and otherwise 0.
// They can if all matches have the same length, and there are at most some millions.
func (a *Automaton) Ranked() int64 {
	if a.matchesFrom == nil {
		return 0
	}
	return a.matchesFrom[Start]
}

// Rank returns the number of a match, from 0.
func (a *Automaton) Rank(match string) (rank int64) {
	state := Start
	for _, char := range []byte(match) {
		for _, edge := range a.edges[state] {
			place := strings.IndexByte(edge.Chars, char)
			if place >= 0 {
				rank += int64(place) * a.matchesFrom[edge.To]
				state = edge.To
				break
			}
			rank += int64(len(edge.Chars)) * a.matchesFrom[edge.To]
		}
	}
	return rank
}

// Unrank fills cells, which has the length of a match, with the match that has a number.
func (a *Automaton) Unrank(cells []byte, rank int64) {
	state := Start
	for i := range cells {
		for _, edge := range a.edges[state] {
			each := a.matchesFrom[edge.To]
			if rank < int64(len(edge.Chars))*each {
				cells[i] = edge.Chars[rank/each]
				rank %= each
				state = edge.To
				break
			}
			rank -= int64(len(edge.Chars)) * each
		}
	}
}
