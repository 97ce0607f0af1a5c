package harden

import (
	"bytes"
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/mutate"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// suspect is a Suspect with what is needed to build it.
type suspect struct {
	Suspect

	// A suspect that is not a mutant is built from source. If it is a known-bad solution, it may be expected
	// to run out of time.
	source     program.Source
	expectSlow bool

	// A mutant is built by applying mutation to the file of original that has the index fileIndex.
	original  *acceptedSolution
	fileIndex int
	mutation  mutate.Mutant
	// place is where a mutant comes in the shuffled order, from 1.
	place int
}

func (s suspect) isMutant() bool { return s.original != nil }

func (s suspect) build(ctx context.Context, prepared *engine.Prepared) (builtProgram, error) {
	if !s.isMutant() {
		return requireBuilt(prepared.Builder.Build(ctx, s.source))
	}
	bundle := *s.original.bundle
	bundle.Files = slices.Clone(bundle.Files)
	file := &bundle.Files[s.fileIndex]
	file.Data = s.mutation.Apply(file.Data)
	return requireBuilt(prepared.Builder.Compile(ctx, &bundle))
}

// listOthers returns the suspects that are not mutants: the known-bad solutions, and then the user's programs.
func listOthers(solutions []problem.Solution, against []program.Source) []suspect {
	var others []suspect
	for _, s := range solutions {
		if s.Accepted() || s.Folder == "compile_error" {
			continue
		}
		expectSlow := s.Folder == "time_limit_exceeded"
		others = append(others, suspect{Suspect: Suspect{Name: s.Name}, source: s.Source, expectSlow: expectSlow})
	}
	for _, source := range against {
		others = append(others, suspect{Suspect: Suspect{Name: diag.Path(source.Path)}, source: source})
	}
	return others
}

// listMutants returns every mutant of the accepted solutions. It warns of each solution that can have none.
func listMutants(ctx context.Context, accepted []*acceptedSolution, result *Result) ([]suspect, error) {
	var mutants []suspect
	for _, solution := range accepted {
		bundle := solution.bundle
		if bundle == nil || !mutate.Supports(bundle.Language.ID) {
			result.warnf(diag.Pos{File: solution.Source.Path}, "it has no mutants: they cannot be made of %s", solution.program.Kind())
			continue
		}
		for i, file := range bundle.Files {
			if !bundle.IsSource(file) || strings.HasSuffix(file.Name, "_test.go") {
				continue
			}
			mutations, err := mutate.Mutants(ctx, bundle.Language.ID, file.Data)
			if err != nil {
				return nil, err
			}
			for _, mutation := range mutations {
				if err := ctx.Err(); err != nil {
					return nil, err
				}
				described := Suspect{Name: solution.Name, Change: describeChange(file, mutation)}
				mutants = append(mutants, suspect{Suspect: described, original: solution, fileIndex: i, mutation: mutation})
			}
		}
	}
	return mutants, nil
}

// sampleMutants shuffles the mutants in place, and returns the first few, or all if the limit is negative.
// After the shuffle, a run that is cut short has still tried a fair sample.
func sampleMutants(mutants []suspect, seed uint64, limit int) []suspect {
	newRandom(seed, mutantStream).Shuffle(len(mutants), func(i, j int) {
		mutants[i], mutants[j] = mutants[j], mutants[i]
	})
	for i := range mutants {
		mutants[i].place = i + 1
	}
	if limit < 0 {
		return mutants
	}
	return mutants[:min(limit, len(mutants))]
}

// Each user of random numbers has a stream of its own, so that how many it draws does not affect the others.
const (
	mutantStream       = 0
	explorerStream     = 1
	answerSearchStream = 2
)

func newRandom(seed, stream uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, stream)) }

// describeChange returns the first line that a mutation changes, as it is before and after.
func describeChange(file program.File, mutation mutate.Mutant) *Change {
	lineStart := bytes.LastIndexByte(file.Data[:mutation.Start], '\n') + 1
	lineIn := func(source []byte) string {
		line, _, _ := bytes.Cut(source[lineStart:], []byte("\n"))
		return strings.TrimSpace(string(line))
	}
	return &Change{
		Kind:   string(mutation.Kind),
		Pos:    diag.Pos{File: cmp.Or(file.Origin, file.Name), Line: mutation.Line, Column: mutation.Column},
		Before: lineIn(file.Data),
		After:  lineIn(mutation.Apply(file.Data)),
	}
}
