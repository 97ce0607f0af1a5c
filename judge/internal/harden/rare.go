package harden

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format/check"
)

// proposeRare covers each cell that the cases lack, and puts its near misses beside a rare one.
func (e *explorer) proposeRare(ctx context.Context, s *survey) error {
	cells := slices.DeleteFunc(slices.Clone(s.cells), func(c cell) bool { return s.known[c].covered })
	slices.SortStableFunc(cells, func(a, b cell) int { return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.value, b.value)) })
	var tests []check.Test
	misses := 0
	var whys []string
	take := func(x specimen, why string) {
		if !slices.ContainsFunc(tests, func(t check.Test) bool { return bytes.Equal(t.Text, x.test.Text) }) {
			tests, whys = append(tests, x.test), append(whys, why)
		}
		for _, c := range s.cellsOf(x) {
			s.known[c].covered = s.known[c].covered || s.packed == 1
		}
	}
	for _, c := range cells {
		seen := s.known[c]
		if !seen.covered {
			take(seen.specimen, c.String())
		}
		if s.packed > 1 && s.rare(c) {
			for _, pair := range seen.beside {
				take(pair.hit, c.String())
				take(pair.miss, c.String())
				misses++
			}
		}
	}
	const mostFiles = 12
	for from := 0; from < len(tests) && from < mostFiles*s.packed; from += s.packed {
		to := min(from+s.packed, len(tests))
		why := "the answer is " + whys[from]
		if to-from > 1 {
			why = fmt.Sprintf("each kind of answer at each value, and near misses beside the rare ones: from %s to %s", whys[from], whys[to-1])
		}
		if err := e.offerTests(ctx, "rare", why, tests[from:to], true); err != nil {
			return err
		}
	}
	return e.proposeCloseCalls(ctx, s, cells, misses)
}

// proposeCloseCalls fills a file with the near misses of the rarest cells, where a search has most to rule out.
func (e *explorer) proposeCloseCalls(ctx context.Context, s *survey, cells []cell, misses int) error {
	slices.SortStableFunc(cells, func(a, b cell) int { return s.known[a].count - s.known[b].count })
	var tests []check.Test
	for _, c := range cells {
		for _, pair := range s.known[c].beside {
			// One that is smaller than its neighbour is likely to be easier.
			if s.rare(c) && len(tests) <= s.packed/12 && len(pair.miss.test.Text) >= len(pair.hit.test.Text) {
				tests = append(tests, pair.miss.test)
			}
		}
	}
	if len(tests) == 0 || s.packed == 1 || misses < s.packed/4 {
		return nil
	}
	return e.offerTests(ctx, "near_misses", "a full file of near misses beside the rarest answers", slices.Repeat(tests, s.packed)[:s.packed], false)
}

// offerTests proposes a file of tests. If that is invalid or too hard for an accepted solution, it tries the halves, or only the first.
func (e *explorer) offerTests(ctx context.Context, name, why string, tests []check.Test, both bool) error {
	if input, ok := check.Join(e.format, tests); ok {
		fault, err := e.judge.RunValidators(ctx, probe{input: input}.asCase().Input)
		fit := false
		if fault == nil && err == nil {
			var p probe
			if p, err = solve(ctx, e.judge, input); err == nil {
				fit, err = e.offer(ctx, Proposal{Name: name, Why: why, Input: p.input, Answer: p.answer})
			}
		}
		if fit || err != nil {
			return err
		}
	}
	if len(tests) == 1 {
		return nil
	}
	if err := e.offerTests(ctx, name, why, tests[:len(tests)/2], both); err != nil || !both {
		return err
	}
	return e.offerTests(ctx, name, why, tests[len(tests)/2:], both)
}
