package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// These bound how many cases the rivals of the mode contains come from.
const (
	maxStoredRivalCases   = 200
	maxComputedRivalCases = 30
)

// comparesBy reports whether the problem's outputs are judged by a built-in mode.
func comparesBy(p *problem.Problem, mode compare.Mode) bool {
	return p.Checker.Program == nil && p.Checker.Options.Mode == mode && p.NeedsAnswers()
}

// withComparerReady does for a built-in checker what must be done before any program is judged on some cases.
func (p *Prepared) withComparerReady(ctx context.Context, options PrepareOptions) (*Prepared, error) {
	// A command that asks for no time limit judges no program, and so need not run the reference for the rivals.
	willJudge := options.TimeLimit != NoTimeLimit
	switch {
	case comparesBy(p.Problem, compare.Regex):
		return p, p.checkPatterns(options.Cases)
	case comparesBy(p.Problem, compare.Contains) && p.Problem.Checker.Options.Rivals == "" && willJudge:
		return p.withRivals(ctx)
	}
	return p, nil
}

// checkPatterns makes sure that each case has a pattern for its answer, and for each of its output files.
func (p *Prepared) checkPatterns(cases []problem.Case) error {
	for _, c := range cases {
		if p.Problem.CanAnswer() {
			if err := p.requireStoredPatterns(c); err != nil {
				return err
			}
		}
		err := checkPattern(c, c.Answer)
		for _, file := range c.OutputFiles {
			err = errors.Join(err, checkPattern(c, file.Answer))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func checkPattern(c problem.Case, pattern *store.Blob) error {
	if pattern == nil {
		return nil
	}
	err := compare.CheckPattern(*pattern)
	fault, ok := errors.AsType[*compare.PatternError](err)
	if !ok {
		return err
	}
	if pattern.Path() != "" {
		return fault.At(pattern.Path())
	}
	return diag.Errorf(c.Pos, "case %s: %v", c.Name, fault).WithHint(fault.Hint())
}

// requireStoredPatterns refuses to take an answer from the reference in the mode regex, since its output is text and no pattern.
func (p *Prepared) requireStoredPatterns(c problem.Case) error {
	if !comparesBy(p.Problem, compare.Regex) {
		return nil
	}
	if c.Answer != nil && !c.LacksFileAnswer() && !c.FindsOutputFiles {
		return nil
	}
	subject := "a new input"
	if c.Name != "" && c.Name != c.Pos.File {
		subject = fmt.Sprintf("case %s", c.Name)
	}
	return diag.Errorf(c.Pos, "%s has no pattern: with the checker regex an answer is a pattern, which the reference cannot give", subject).
		WithHint("write each case's pattern as its answer, or compare with the reference's output by --checker lines")
}

// withRivals returns a copy whose checker knows the answers of the problem's first cases. Those are taken
// from the whole problem, so that a verdict does not depend on which cases are run.
func (p *Prepared) withRivals(ctx context.Context) (*Prepared, error) {
	stored := lists.Filter(p.Problem.Cases, func(c problem.Case) bool { return c.Answer != nil })
	computed := lists.Filter(p.Problem.Cases, func(c problem.Case) bool { return c.Answer == nil && p.Problem.Reference != nil })
	stored = stored[:min(len(stored), maxStoredRivalCases)]
	computed = computed[:min(len(computed), maxComputedRivalCases)]
	_, err := p.Engine.Each(ctx, len(computed), func(ctx context.Context, i int) (bool, error) {
		answered, err := p.generateAndAnswer(ctx, computed[i])
		if err == nil {
			computed[i] = answered
		}
		_, isFault := errors.AsType[*Fault](err)
		_, isUsers := errors.AsType[*diag.Error](err)
		if isFault || isUsers {
			return false, nil // A command that runs this case reports it.
		}
		return false, err
	})
	if err != nil {
		return nil, err
	}
	var examples []compare.Example
	for _, c := range slices.Concat(stored, computed) {
		if c.Answer != nil {
			examples = append(examples, compare.Example{Input: c.Input.WithContext(ctx), Answer: c.Answer.WithContext(ctx)})
		}
	}
	changed := *p.Problem
	changed.Checker.Options.Rivals, err = compare.FindRivals(examples, changed.Checker.Options)
	if err != nil {
		return nil, err
	}
	return p.WithProblem(&changed), nil
}

func (p *Prepared) generateAndAnswer(ctx context.Context, c problem.Case) (problem.Case, error) {
	c, err := p.Inputs().GenerateCase(ctx, c)
	if err != nil {
		return c, err
	}
	answer, err := p.Reference().Answer(ctx, c)
	c.Answer = &answer
	return c, err
}
