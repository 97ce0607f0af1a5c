// Package harden finds wrong programs that a problem's cases accept, and cases that fail them.
//
// The order and the amount of all work follow from the seed, so the clock decides
// only how far it gets.
package harden

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/stress"
)

// Options bounds the work.
type Options struct {
	Seed     uint64
	Duration time.Duration
	Mutants  int              // the most to try; below 0 for all
	Against  []program.Source // more programs that may be wrong
	Progress func(stage string, done, total int)
}

// Result is what was found.
type Result struct {
	Seed      uint64
	Tally     Tally
	Gaps      []Gap
	Undecided []Suspect // they pass the cases, and no input was found that they fail
	Proposals []Proposal
	Findings  []diag.Finding
	// Others counts the programs that were tried besides mutants, and OthersFailed those that the cases fail.
	Others, OthersFailed int
	// Unfinished names the stage that time ran out in, if it did.
	Unfinished string
	Elapsed    time.Duration
}

// Tally counts mutants. Made is Killed, Gaps and Undecided together.
type Tally struct {
	Made, Killed, Gaps, Undecided int
	Unbuildable, Same, Untried    int
}

// Tried is how many mutants were dealt with in any way.
func (t Tally) Tried() int { return t.Made + t.Unbuildable + t.Same }

// Suspect is a program that may be wrong: a solution, or a mutant of one.
type Suspect struct {
	Name   string
	Change *Change // nil unless it is a mutant
}

// Change is the line in which a mutant differs.
type Change struct {
	Kind          string
	Pos           diag.Pos
	Before, After string
}

// Gap is a program that the cases accept, with a valid input on which it is wrong.
type Gap struct {
	Suspect
	grade.Result        // on the witness
	Witness      []byte // shrunk, for the first few gaps
	ClosedBy     int    // the place of the proposal that fails it, or -1
}

// Proposal is a new case.
type Proposal struct {
	Name, Why     string
	Input, Answer []byte
	Recipe        *generate.Options // set if it makes the input
	Closes        int               // how many gaps
}

// Open counts the gaps that no proposal closes.
func (r *Result) Open() (n int) {
	for _, gap := range r.Gaps {
		if gap.ClosedBy < 0 {
			n++
		}
	}
	return n
}

type hardener struct {
	*Result
	judge    *grade.Judge
	options  Options
	suite    *grade.Suite
	accepted []*original
	probes   *probes
	stage    string
}

// Problem hardens a problem. When ctx is cancelled it returns what it has found, and no error.
func Problem(ctx context.Context, judge *grade.Judge, options Options) (*Result, error) {
	start := time.Now()
	h := &hardener{Result: &Result{Seed: options.Seed}, judge: judge, options: options}
	limited, cancel := context.WithTimeout(ctx, options.Duration)
	defer cancel()
	err := h.run(limited)
	if limited.Err() != nil {
		h.Unfinished, err = h.stage, nil
	}
	if h.Unfinished == preparing && ctx.Err() == nil {
		err = errors.New("the time ran out before the solutions were built and judged; give a longer --duration")
	}
	h.Elapsed = time.Since(start)
	return h.Result, err
}

// The stages.
const (
	preparing = "preparing"
	exploring = "exploring the extremes"
	mutating  = "trying programs"
	deepening = "searching longer for differences"
)

func (h *hardener) begin(stage string, total int) {
	h.stage = stage
	h.options.Progress(stage, 0, total)
}

func (h *hardener) run(ctx context.Context) error {
	h.begin(preparing, 1)
	p := h.judge.Problem
	if err := stress.RequireReference(p); err != nil {
		return err
	}
	inputs, err := stress.NewInputs(h.judge, stress.Options{Seed: h.Seed})
	if err != nil {
		return err
	}
	h.probes = &probes{judge: h.judge, inputs: inputs}
	if err := h.prepare(ctx); err != nil {
		return err
	}
	suspects := h.suspects()
	if p.Format != nil {
		if err := h.explore(ctx); err != nil {
			return err
		}
	}
	return h.try(ctx, suspects)
}

// prepare answers the cases, and times the accepted solutions on them.
func (h *hardener) prepare(ctx context.Context) error {
	p := h.judge.Problem
	cases, err := p.Select(nil)
	if err != nil {
		return err
	}
	solutions := slices.DeleteFunc(slices.Clone(p.Solutions), func(s problem.Solution) bool {
		return !s.Accepted() || p.Reference != nil && s.Source.Path == p.Reference.Path
	})
	if p.Reference != nil {
		solutions = slices.Insert(solutions, 0, p.ReferenceSolution())
	}
	if h.suite, err = h.judge.Prepare(ctx, cases, grade.SuiteOptions{}); err != nil {
		return err
	} else if h.suite.Fault != nil {
		return h.suite.Fault
	}
	h.accepted = make([]*original, len(solutions))
	skipped := make([]error, len(solutions))
	_, err = h.judge.Each(ctx, len(solutions), func(ctx context.Context, i int) (_ bool, err error) {
		if h.accepted[i], err = h.original(ctx, solutions[i]); unusable(err) {
			skipped[i], err = err, nil
		}
		return false, err
	})
	for i, reason := range skipped {
		if reason != nil {
			h.skip(solutions[i].Source, reason)
		}
	}
	h.accepted = slices.DeleteFunc(h.accepted, func(o *original) bool { return o == nil })
	return err
}

// unusable reports whether an error only rules out one program.
func unusable(err error) bool {
	_, missing := errors.AsType[*program.MissingToolError](err)
	_, broken := errors.AsType[*program.Failure](err)
	fault, unreadable := errors.AsType[*diag.Error](err)
	return missing || broken || unreadable && fault.Pos.Line == 0
}

func (h *hardener) skip(source program.Source, reason error) {
	h.Findings = append(h.Findings, diag.Warningf(diag.Pos{File: source.Path}, "skipped: %s", diag.Findings(reason)[0].Message))
}
