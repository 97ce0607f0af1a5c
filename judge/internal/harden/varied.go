package harden

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/harden/pool"
	"github.com/gavel-judge/gavel/judge/internal/harden/traits"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// proposeVaried spends the rest of the budget on the tests of the pools, in equal shares. What a scope does not use
// goes to the next. The tests that are not proposed become the scope's reserve.
func (r *run) proposeVaried(ctx context.Context, budget int) error {
	for i, s := range r.scopes {
		scopesLeft := len(r.scopes) - i
		quota := max(budget-len(r.result.Proposals), 0) / scopesLeft
		candidates, err := r.rankedCandidates(ctx, s, quota)
		if err != nil {
			return err
		}
		s.reserve = candidates
		err = r.withinShare(ctx, choosingShare/float64(scopesLeft), func(ctx context.Context) error { return r.offerReserve(ctx, s, quota) })
		if err != nil {
			return err
		}
		s.reserve = append(s.reserve, s.oversized...)
	}
	return nil
}

// offerReserve moves candidates from the start of a scope's reserve to the proposals. It gives up if many are refused.
func (r *run) offerReserve(ctx context.Context, s *scope, quota int) error {
	const mostRounds = 4
	for range mostRounds {
		next := s.reserve[:min(quota, len(s.reserve))]
		s.reserve = s.reserve[len(next):]
		added, err := r.proposer.addAll(ctx, next)
		if err != nil {
			return err
		}
		quota -= added
	}
	return nil
}

// rankedCandidates returns the most varied tests of a scope's pool, as cases. If a file may hold several tests,
// each case gets so many that the quota of cases has room for all that are worth having.
func (r *run) rankedCandidates(ctx context.Context, s *scope, quota int) ([]*Proposal, error) {
	const mostSingleTests, mostJoinedTests = 1000, 2000
	s.pool.AddRecords()
	f := s.prepared.Problem.Format
	if f == nil || f.MaxTests() == 1 {
		ranked, err := s.pool.Rank(ctx, max(mostSingleTests/len(r.scopes), 2*quota))
		candidates := lists.Map(ranked, func(test pool.Ranked) *Proposal {
			candidate := s.newProposal(Varied, describeReasons(test), SolvedInput{Input: test.Input, Answer: test.Answer, time: test.Time})
			candidate.mayBeInvalid = true
			return candidate
		})
		return withRanks(candidates), err
	}

	const reserveFiles = 40
	wanted := min(len(s.pool.Tests), mostJoinedTests/len(r.scopes))
	perFile := min(f.MaxTests(), wanted/max(quota, 10)+1)
	ranked, err := s.pool.Rank(ctx, perFile*(quota+reserveFiles))
	if err != nil {
		return nil, err
	}
	var files []joinedFile
	for chunk := range slices.Chunk(ranked, perFile) {
		files = append(files, joinRanked(ctx, s, chunk)...)
	}
	files = files[:min(len(files), quota+reserveFiles)]
	solved, err := r.solveAll(ctx, s, lists.Map(files, func(file joinedFile) []byte { return file.input }))
	var candidates []*Proposal
	for i, file := range files {
		if solved[i].exists() {
			candidates = append(candidates, s.newProposal(Varied, file.why, solved[i]))
		}
	}
	return withRanks(candidates), err
}

// withRanks numbers candidates from 1.
func withRanks(candidates []*Proposal) []*Proposal {
	for i, candidate := range candidates {
		candidate.rank = i + 1
	}
	return candidates
}

func describeReasons(test pool.Ranked) string {
	return strings.Join(lists.Map(test.Reasons, traits.Trait.String), "; ")
}

// joinedFile is an input made of several tests of a pool.
type joinedFile struct {
	input []byte
	why   string
}

// joinRanked puts tests in one file or, if that would be long or invalid, each half of them in its own.
func joinRanked(ctx context.Context, s *scope, tests []pool.Ranked) []joinedFile {
	if len(tests) == 1 {
		return []joinedFile{{input: tests[0].Input, why: describeReasons(tests[0])}}
	}
	inputs := lists.Map(tests, func(test pool.Ranked) []byte { return test.Input })
	input := joinTests(ctx, s.prepared.Problem.Format, inputs)
	if input != nil && len(input) <= maxSmallInput/2 {
		return []joinedFile{{input: input, why: fmt.Sprintf("%d different tests; in the first, %s", len(tests), describeReasons(tests[0]))}}
	}
	middle := len(tests) / 2
	return append(joinRanked(ctx, s, tests[:middle]), joinRanked(ctx, s, tests[middle:])...)
}
