package verify

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// isSmallEnoughToCorrupt reports whether a case has an answer, and can be read and checked quickly.
func isSmallEnoughToCorrupt(c problem.Case) bool {
	const maxInputSize = 1 << 20
	return c.Answer != nil && c.Answer.Size() <= maxAnswerSize && c.Input.Size() <= maxInputSize
}

// pickCasesToCorrupt picks the smallest cases and some larger ones of each kind of answer, smallest first.
// It also returns the outcomes with which the answers start.
func pickCasesToCorrupt(cases []problem.Case) ([]problem.Case, outcomes, error) {
	const (
		maxCandidates = 200
		maxOfOneKind  = 12
		maxCases      = 20
		headSize      = 64
	)
	type candidate struct {
		problem.Case
		size      int64
		firstLine line
	}
	var candidates []candidate
	for _, c := range spread(lists.Filter(cases, isSmallEnoughToCorrupt), maxCandidates) {
		head, err := c.Answer.Head(headSize)
		if err != nil {
			return nil, nil, err
		}
		if lines := splitLines(string(head)); len(lines) > 0 {
			candidates = append(candidates, candidate{c, c.Input.Size() + c.Answer.Size(), lines[0]})
		}
	}
	bySize := func(a, b candidate) int { return cmp.Compare(a.size, b.size) }
	slices.SortStableFunc(candidates, bySize)

	known := findOutcomes(lists.Map(candidates, func(c candidate) line { return c.firstLine }))
	kinds := lists.GroupBy(candidates, func(c candidate) string { return strings.ToLower(known.of(c.firstLine)) })
	var picked []candidate
	for _, kind := range kinds {
		share := min(maxOfOneKind, max(2, maxCases/len(kinds)), len(kind))
		smallest := share / 3
		picked = slices.Concat(picked, kind[:smallest], spread(kind[smallest:], share-smallest))
	}
	slices.SortStableFunc(picked, bySize)
	return withinBudget(lists.Map(spread(picked, maxCases), func(c candidate) problem.Case { return c.Case })), known, nil
}

// withinBudget leaves out the large answers that come after enough others. They take long to corrupt, and add little.
func withinBudget(cases []problem.Case) []problem.Case {
	const (
		minCases  = 3
		smallSize = 1 << 10
		budget    = 64 << 10
	)
	var kept []problem.Case
	var total int64
	for _, c := range cases {
		size := c.Answer.Size()
		if len(kept) < minCases || size <= smallSize || total+size <= budget {
			kept = append(kept, c)
			total += size
		}
	}
	return kept
}

// spread returns at most n items, evenly spaced from the first to the last.
func spread[Item any](items []Item, n int) []Item {
	if len(items) <= n {
		return items
	}
	picked := make([]Item, n)
	for i := range picked {
		picked[i] = items[i*(len(items)-1)/max(1, n-1)]
	}
	return picked
}
