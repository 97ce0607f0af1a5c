package harden

import (
	"bytes"
	"context"
	"hash/crc32"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/harden/pool"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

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
func (s *poolSolver) solve(ctx context.Context, inputs [][]byte) ([]pool.Reply, error) {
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
	return lists.Map(solved, func(one SolvedInput) pool.Reply {
		return pool.Reply{IsValid: one.exists(), Answer: one.Answer, Files: one.files, Time: one.time}
	}), err
}

// solveSingly solves each input in a run of its own. A validator may take ten times as long as the reference. As long as
// many inputs have passed and none has failed, only a sample is therefore validated now, and any other when it is proposed
// or is a witness. Tests that will share a file are all validated, since one would spoil the file.
func (s *poolSolver) solveSingly(ctx context.Context, inputs [][]byte) ([]SolvedInput, error) {
	const enoughToTrust, oneIn = 30, 12
	f := s.scope.prepared.Problem.Format
	isTrusted := s.solved >= enoughToTrust && s.refused == 0 && (f == nil || f.MaxTests() == 1)
	isWorthSolving := func(ctx context.Context, input []byte) (bool, error) {
		if isTrusted && crc32.ChecksumIEEE(input)%oneIn != 0 {
			return true, nil
		}
		return s.scope.isValid(ctx, input)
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
