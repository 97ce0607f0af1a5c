package problem

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// Solution is a program whose outcome is known.
type Solution struct {
	// Name is as in "wrong_answer/greedy.cpp", and Folder as in "wrong_answer".
	Name, Folder string
	Source       program.Source
	// Expect lists what must all hold of its results.
	Expect []Expectation
}

// AcceptedFolder is the Folder of the solutions that must pass every case.
const AcceptedFolder = "accepted"

// Accepted reports whether the solution must pass every case.
func (s Solution) Accepted() bool { return s.Folder == AcceptedFolder }

// ReferenceSolution returns the reference, which must exist, as an accepted solution.
func (p *Problem) ReferenceSolution() Solution {
	source := *p.Reference
	source.IsReference = true
	return Solution{
		Name:   filepath.Base(p.Reference.Path),
		Folder: AcceptedFolder,
		Source: source,
		Expect: []Expectation{FolderExpectation(AcceptedFolder)},
	}
}

// KnownSolutions returns the Solutions, after the reference if there is one and it is not among them.
func (p *Problem) KnownSolutions() []Solution {
	isReference := func(s Solution) bool { return s.Source.Path == p.Reference.Path }
	if p.Reference == nil || slices.ContainsFunc(p.Solutions, isReference) {
		return p.Solutions
	}
	return append([]Solution{p.ReferenceSolution()}, p.Solutions...)
}

// Expectation is something that must hold of a solution's results. A field that is zero asks nothing.
type Expectation struct {
	// Group or Cases, if set, limit the expectation to one group or to the cases of those names.
	Group *Group
	Cases []string

	// Verdicts are those that the first failure may have. They include AC if there may be none.
	Verdicts []Verdict
	// Permitted are the only verdicts that a case may get.
	Permitted []Verdict
	// Required are verdicts of which some case must get one.
	Required []Verdict
	Score    *Range
	Share    Share
	// Message is text that the message of some case must hold.
	Message string

	// Untimed leaves the solution out when the time limit is chosen.
	Untimed bool
	// Timed has the time limit leave room for a solution that would not count otherwise, such as
	// a wrong one that is meant to be fast.
	Timed bool
	// TooSlow wants the solution to take well over the time limit, even if it need not get TLE.
	TooSlow bool
	// Lenient makes a wrong Share only a warning.
	Lenient bool
	// Pos is where the expectation is written, unless it follows from the solution's folder.
	Pos diag.Pos
}

// MustBeInTime reports whether the time limit has to leave room for the cases that e covers.
func (e Expectation) MustBeInTime() bool {
	if e.Untimed || e.TooSlow {
		return false
	}
	onlyAccepted := slices.Equal(e.Verdicts, []Verdict{Accepted})
	forbidsTimeout := e.Permitted != nil && !slices.Contains(e.Permitted, TimeLimit)
	return e.Timed || onlyAccepted || forbidsTimeout
}

// Covers reports whether e is about a case.
func (e Expectation) Covers(c Case) bool {
	inGroup := e.Group == nil || slices.Contains(c.Groups, e.Group)
	named := e.Cases == nil || slices.Contains(e.Cases, c.Name)
	return inGroup && named
}

// FolderExpectation is what the name of a workspace's folder says of the solutions in it.
func FolderExpectation(folder string) Expectation {
	switch folder {
	case AcceptedFolder:
		return Expectation{Verdicts: []Verdict{Accepted}, Share: FullScore}
	case "partially_accepted":
		return Expectation{Share: PartialScore}
	case "rejected":
		return Expectation{Verdicts: Failures()}
	}
	verdicts := map[string]Verdict{
		"wrong_answer":          WrongAnswer,
		"time_limit_exceeded":   TimeLimit,
		"memory_limit_exceeded": MemoryLimit,
		"output_limit_exceeded": OutputLimit,
		"run_time_error":        RuntimeError,
		"compile_error":         CompileError,
	}
	return Expectation{Verdicts: []Verdict{verdicts[folder]}}
}

// Share is an expected score that is not given as a number.
type Share string

// The shares.
const (
	FullScore    Share = "the full score"
	PartialScore Share = "some points, but not all"
)

// Range is the scores from Low to High.
type Range struct{ Low, High float64 }

// String writes the range as a spec does.
func (r Range) String() string {
	if r.Low == r.High {
		return fmt.Sprint(r.Low)
	}
	return fmt.Sprint(r.Low, "..", r.High)
}
