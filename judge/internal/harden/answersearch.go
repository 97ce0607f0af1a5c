package harden

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
)

// answerSearch fills an answerTable. It drafts files for the reference to answer, and learns from the answers.
// Half of the files are random. The others hold mutations of the examples of the least seen combinations, since
// a test with a rare answer is the likeliest place to find another.
type answerSearch struct {
	format *format.Format
	table  *answerTable
	random *rand.Rand
	// testsAreSmall says that even the largest test that the format allows is at most maxExampleBytes long.
	testsAreSmall bool
}

// draft is a file for the reference to answer. Its input is nil if none could be made.
type draft struct {
	input []byte
	// parents holds what each test was mutated from. It is nil for a random file.
	parents []parent
}

// parent is the example of a combination at the time when it was mutated.
type parent struct {
	combination combination
	example     classifiedTest
}

// draftBatch returns the next files to be answered. Once ctx has ended, they have no inputs.
func (s *answerSearch) draftBatch(ctx context.Context, files int) []draft {
	drafts := make([]draft, files)
	for i := range drafts {
		if i%2 == 0 || len(s.table.combinations) == 0 {
			drafts[i] = s.draftRandom(ctx, i)
		} else {
			drafts[i] = s.draftMutations(ctx)
		}
	}
	return drafts
}

// draftRandom makes a file of random tests, at a scale that depends on its index in the batch.
func (s *answerSearch) draftRandom(ctx context.Context, index int) draft {
	scales := [...]int{2, 5, 12, 40}
	options := generate.Options{Seed: s.random.Uint64() >> 33, Tests: s.table.testsPerFile, Scale: scales[index/2%len(scales)]}
	if s.testsAreSmall && s.table.testsPerFile > 1 && index%4 == 0 {
		options.Scale = 0 // This allows any size.
	}
	input, err := generate.Input(ctx, s.format, options)
	if err != nil {
		return draft{} // If the format cannot be satisfied at all, the later steps report that.
	}
	return draft{input: input}
}

// draftMutations makes a file in which each test is a mutation of some example.
func (s *answerSearch) draftMutations(ctx context.Context) draft {
	var tests []check.Test
	var parents []parent
	for range s.table.testsPerFile {
		c := s.pickSeldomSeen()
		example := s.table.entries[c].example
		if mutated, ok := s.mutate(ctx, example.Test); ok {
			tests = append(tests, mutated)
			parents = append(parents, parent{combination: c, example: example})
		}
	}
	if len(tests) == 0 {
		return draft{}
	}
	input, ok, _ := check.Join(ctx, s.format, tests)
	if !ok {
		return draft{} // Together the tests go over a limit on a sum.
	}
	return draft{input: input, parents: parents}
}

// pickSeldomSeen returns the least seen of three random combinations.
func (s *answerSearch) pickSeldomSeen() combination {
	var picks [3]combination
	for i := range picks {
		picks[i] = s.table.combinations[s.random.IntN(len(s.table.combinations))]
	}
	return slices.MinFunc(picks[:], s.table.compareCounts)
}

// mutate returns a test that is one small change away from another. The format mutates whole files, so the test
// is put in a file of its own first.
func (s *answerSearch) mutate(ctx context.Context, test check.Test) (mutated check.Test, ok bool) {
	file, ok, _ := check.Join(ctx, s.format, []check.Test{test})
	if !ok || len(file) > maxExampleBytes {
		return check.Test{}, false
	}
	file, err := generate.Mutate(ctx, s.format, file, s.random.Uint64())
	if err != nil {
		return check.Test{}, false
	}
	tests, err := check.Split(ctx, s.format, file)
	if err != nil || len(tests) != 1 {
		return check.Test{}, false
	}
	return tests[0], true
}

// learn adds the tests of an answered draft to the table. A mutation that changed the kind of answer is a neighbour.
func (s *answerSearch) learn(ctx context.Context, d draft, answer []byte) {
	for i, test := range s.table.classify(ctx, s.format, SolvedInput{Input: d.input, Answer: answer}) {
		if d.parents != nil && test.kind != d.parents[i].example.kind {
			s.table.addNeighbour(d.parents[i].combination, neighbour{test: test, of: d.parents[i].example})
		}
		s.table.add(test, false)
	}
}
