package harden

import (
	"context"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/harden/mutants"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// suspect is a Suspect with what is needed to build it.
type suspect struct {
	Suspect

	// A suspect that is not a mutant is built from source. A known-bad solution may be expected to run out of time.
	source     program.Source
	isKnownBad bool
	expectSlow bool

	// A mutant is the one at index in the builder of its original.
	original *acceptedSolution
	builder  *mutants.Builder
	index    int
	// isBuiltAlone says that a mutant needs a slow build of its own.
	isBuiltAlone bool
	// place is where a mutant comes in the shuffled order, from 1.
	place int
}

func (s suspect) isMutant() bool { return s.original != nil }

func (s suspect) build(ctx context.Context, prepared *engine.Prepared) (builtProgram, error) {
	if s.isMutant() {
		return requireBuilt(s.builder.Build(ctx, s.index))
	}
	return requireBuilt(prepared.Builder.Build(ctx, s.source))
}

// listOthers returns the suspects that are not mutants: the known-bad solutions, and then the user's programs.
func listOthers(solutions []problem.Solution, against []Program) []suspect {
	var others []suspect
	for _, s := range solutions {
		if s.Accepted() || s.Folder == "compile_error" {
			continue
		}
		expectSlow := s.Folder == "time_limit_exceeded"
		others = append(others, suspect{Suspect: Suspect{Name: s.Name}, source: s.Source, isKnownBad: true, expectSlow: expectSlow})
	}
	for _, p := range against {
		others = append(others, suspect{Suspect: Suspect{Name: p.Name, Student: p.Student}, source: p.Source})
	}
	return others
}

// listMutants returns every mutant of the accepted solutions. It warns of each solution that can have none.
func listMutants(ctx context.Context, builder *engine.Builder, accepted []*acceptedSolution, result *Result) ([]suspect, error) {
	var all []suspect
	for _, solution := range accepted {
		if !mutants.Supports(solution.bundle) {
			result.warnf(diag.Pos{File: solution.Source.Path}, "it has no mutants: they cannot be made of %s", solution.program.Kind())
			continue
		}
		list, err := mutants.List(ctx, solution.bundle)
		if err != nil {
			return nil, err
		}
		mutantBuilder := mutants.NewBuilder(builder, solution.bundle, list)
		for i := range list {
			all = append(all, suspect{
				Suspect:      Suspect{Name: solution.Name, Change: &list[i]},
				original:     solution,
				builder:      mutantBuilder,
				index:        i,
				isBuiltAlone: !mutantBuilder.Shared(i),
			})
		}
	}
	return all, nil
}

// sampleMutants shuffles the mutants, and returns the first few, or all if the limit is negative. After the shuffle,
// a run that is cut short has still tried a fair sample. Those that are slow to build are spread thinly among the others.
func sampleMutants(all []suspect, seed uint64, limit int) []suspect {
	const quickPerSlow = 40
	newRandom(seed, mutantStream).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	slow := lists.Filter(all, func(s suspect) bool { return s.isBuiltAlone })
	quick := lists.Filter(all, func(s suspect) bool { return !s.isBuiltAlone })
	var ordered []suspect
	for chunk := range slices.Chunk(quick, quickPerSlow) {
		next := min(len(slow), 1)
		ordered = append(ordered, slices.Concat(chunk, slow[:next])...)
		slow = slow[next:]
	}
	ordered = append(ordered, slow...)
	for i := range ordered {
		ordered[i].place = i + 1
	}
	if limit < 0 {
		return ordered
	}
	return ordered[:min(limit, len(ordered))]
}
