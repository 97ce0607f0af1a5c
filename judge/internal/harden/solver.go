package harden

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/harden/pool"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/stress"
)

// SolvedInput is a valid input with the reference's answer. The zero value stands for no input.
type SolvedInput struct{ Input, Answer []byte }

func (s SolvedInput) exists() bool { return s.Input != nil }

func (s SolvedInput) asCase(p *problem.Problem) problem.Case {
	c := p.CaseFor(store.Bytes(s.Input))
	c.Answer = new(store.Bytes(s.Answer))
	return c
}

// maxSmallInput is the length in bytes up to which an input is cheap enough to run every suspect on, and to shrink.
const maxSmallInput = 128 << 10

func isSmall(input []byte) bool { return len(input) <= maxSmallInput }

// solve runs the reference on a valid input. The answer is nil only if the problem needs no answers.
func solve(ctx context.Context, prepared *engine.Prepared, input []byte) (SolvedInput, error) {
	if !prepared.Problem.NeedsAnswers() {
		return SolvedInput{Input: input}, nil
	}
	answer, err := stress.Solve(ctx, prepared, input)
	if err != nil {
		return SolvedInput{}, err
	}
	return SolvedInput{Input: input, Answer: append([]byte{}, answer...)}, nil
}

// solveAll is solve for inputs that fit the format of a scope, or are nil. There is no result for one that a validator
// rejects. Nor is there for one on which the reference fails, and the result then keeps the shortest such input.
func (r *run) solveAll(ctx context.Context, s *scope, inputs [][]byte) ([]SolvedInput, error) {
	return r.solveEach(ctx, s, inputs, s.isValid)
}

// solveEach is solveAll with another test of whether an input is worth solving. An input on which the reference fails
// is validated in any case.
func (r *run) solveEach(
	ctx context.Context, s *scope, inputs [][]byte, isWorthSolving func(context.Context, []byte) (bool, error),
) ([]SolvedInput, error) {
	solved := make([]SolvedInput, len(inputs))
	faults := make([]*engine.Fault, len(inputs))
	_, err := r.engine.Each(ctx, len(inputs), func(ctx context.Context, i int) (bool, error) {
		if inputs[i] == nil {
			return false, nil
		}
		isWorthIt, err := isWorthSolving(ctx, inputs[i])
		if err != nil || !isWorthIt {
			return false, err
		}
		solved[i], err = solve(ctx, s.prepared, inputs[i])
		fault, failed := errors.AsType[*engine.Fault](err)
		if !failed {
			return false, err
		}
		isValid, err := s.isValid(ctx, inputs[i])
		if isValid {
			faults[i] = fault
		}
		return false, err
	})
	for _, fault := range faults {
		r.result.noteReferenceFault(fault)
	}
	return solved, err
}

// poolSolver answers the tests of a scope's pool. A run of a program costs more than a small test does, so it puts
// many tests in one file if the answer to that file is the answers to its tests, a line each.
type poolSolver struct {
	run   *run
	scope *scope
	// testsPerFile is 0 until the solver has found out whether it can join tests, and 1 if it cannot.
	testsPerFile int
	// solved and refused count the files that got an answer, and those that got none.
	solved, refused int
}

// solve is a pool.Solver.
func (s *poolSolver) solve(ctx context.Context, inputs [][]byte) ([]pool.Solution, error) {
	solveBatch := s.solveSingly
	if s.testsPerFile > 1 {
		solveBatch = s.solveJoined
	}
	solved, err := solveBatch(ctx, inputs)
	if err != nil {
		return nil, err
	}
	if s.testsPerFile == 0 {
		err = s.findTestsPerFile(ctx, lists.Filter(solved, SolvedInput.exists))
	}
	return lists.Map(solved, func(one SolvedInput) pool.Solution {
		return pool.Solution{IsValid: one.exists(), Answer: one.Answer}
	}), err
}

// solveSingly solves each input in a run of its own. A validator may take ten times as long as the reference. Once many
// inputs have passed and none has failed, the rest are therefore validated only if they are proposed or are witnesses.
func (s *poolSolver) solveSingly(ctx context.Context, inputs [][]byte) ([]SolvedInput, error) {
	const enoughToTrust = 30
	isWorthSolving := s.scope.isValid
	if s.solved >= enoughToTrust && s.refused == 0 {
		isWorthSolving = func(context.Context, []byte) (bool, error) { return true, nil }
	}
	solved, err := s.run.solveEach(ctx, s.scope, inputs, isWorthSolving)
	answered := lists.Count(solved, SolvedInput.exists)
	s.solved += answered
	s.refused += lists.Count(inputs, func(input []byte) bool { return input != nil }) - answered
	return solved, err
}

// solveJoined solves the inputs in files of many tests. The inputs of a file that fails in any way are solved singly.
func (s *poolSolver) solveJoined(ctx context.Context, inputs [][]byte) ([]SolvedInput, error) {
	chunks := slices.Collect(slices.Chunk(inputs, s.testsPerFile))
	files := lists.Map(chunks, func(chunk [][]byte) []byte { return joinTests(ctx, s.scope.prepared.Problem.Format, chunk) })
	solvedFiles, err := s.solveSingly(ctx, files)
	if err != nil {
		return nil, err
	}
	var solved []SolvedInput
	for i, chunk := range chunks {
		answers := slices.Collect(bytes.Lines(solvedFiles[i].Answer))
		if len(answers) != len(chunk) {
			singly, err := s.solveSingly(ctx, chunk)
			if err != nil {
				return nil, err
			}
			solved = append(solved, singly...)
			continue
		}
		for j, input := range chunk {
			solved = append(solved, SolvedInput{Input: input, Answer: answers[j]})
		}
	}
	return solved, nil
}

// findTestsPerFile joins some tests that were solved singly, and sees whether their answers stay the same.
// It decides nothing if they are too few.
func (s *poolSolver) findTestsPerFile(ctx context.Context, singles []SolvedInput) error {
	const enoughTests, mostPerFile = 16, 48
	f := s.scope.prepared.Problem.Format
	if f == nil || f.MaxTests() < 4 {
		s.testsPerFile = 1
		return nil
	}
	if len(singles) < enoughTests {
		return nil
	}
	s.testsPerFile = 1
	if !lists.All(singles, func(one SolvedInput) bool { return bytes.Count(one.Answer, []byte("\n")) == 1 }) {
		return nil
	}
	singles = singles[:min(f.MaxTests(), enoughTests)]
	file := joinTests(ctx, f, lists.Map(singles, func(one SolvedInput) []byte { return one.Input }))
	joined, err := s.solveSingly(ctx, [][]byte{file})
	if err != nil {
		return err
	}
	answers := slices.Concat(lists.Map(singles, func(one SolvedInput) []byte { return one.Answer })...)
	if bytes.Equal(joined[0].Answer, answers) {
		s.testsPerFile = min(f.MaxTests(), mostPerFile)
	}
	return nil
}

// joinTests returns the file that holds the tests of some valid files. It returns nil if that would be invalid, as when
// they go over a limit on a sum, or if ctx has ended.
func joinTests(ctx context.Context, f *format.Format, files [][]byte) []byte {
	if len(files) == 1 {
		return files[0]
	}
	var tests []check.Test
	for _, file := range files {
		split, _ := check.Split(ctx, f, file)
		tests = append(tests, split...)
	}
	joined, _, _ := check.Join(ctx, f, tests)
	return joined
}

// splitTests returns a file for each test of an input, as far as the format allows files of one test.
// It returns none if the input does not fit the format, which may be nil.
func splitTests(ctx context.Context, f *format.Format, input []byte, most int) [][]byte {
	if f == nil {
		return [][]byte{input}
	}
	tests, _ := check.Split(ctx, f, input)
	var files [][]byte
	for _, test := range tests[:min(len(tests), most)] {
		file, ok, _ := check.Join(ctx, f, []check.Test{test})
		if !ok {
			return [][]byte{input}
		}
		files = append(files, file)
	}
	return files
}
