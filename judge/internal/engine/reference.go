package engine

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// Reference gets answers from a problem's reference. If the reference fails, the error is a *Fault.
type Reference struct {
	prepared *Prepared
	// shortLimit, unless it is zero, lowers the time limit.
	shortLimit time.Duration
}

// Within returns a Reference that is stopped after some time, if that is less than its usual limit.
func (r Reference) Within(limit time.Duration) Reference {
	r.shortLimit = limit
	return r
}

// TimeLimit is how long the reference may take on one input.
func (r Reference) TimeLimit() time.Duration {
	usual := referenceLimits(r.prepared.Problem).Time
	return min(cmp.Or(r.shortLimit, usual), usual)
}

// Solve runs the reference on a case. The caller closes the Execution, whose output is the answer.
func (r Reference) Solve(ctx context.Context, c problem.Case) (*Execution, error) {
	if err := r.prepared.requireStoredPatterns(c); err != nil {
		return nil, err
	}
	solved, err := r.run(ctx, c)
	if err != nil {
		return nil, err
	}
	if err := r.requireFiles(c, solved); err != nil {
		solved.Close()
		return nil, err
	}
	return solved, nil
}

// run is Solve, except that an output file may be missing.
func (r Reference) run(ctx context.Context, c problem.Case) (*Execution, error) {
	built, err := r.build(ctx)
	if err != nil {
		return nil, err
	}
	limits := referenceLimits(r.prepared.Problem)
	limits.Time = r.TimeLimit()
	run := newCaseRun(r.prepared, c, invocation{program: built, limits: limits})
	run.unchecked = true
	run.isReference = true
	attempt, err := run.run(ctx)
	if err != nil {
		return nil, err
	}
	attempt.failIfThreadCrashed()
	if attempt.Verdict == problem.Accepted {
		return attempt.Execution, nil
	}
	attempt.Close()
	message := fmt.Sprintf("the reference %s failed: %s", built.Name, attempt.Message)
	if attempt.Verdict == problem.TimeLimit {
		message = fmt.Sprintf("the reference %s failed: it was too slow for its time limit of %s", built.Name, units.Duration(limits.Time))
	}
	fault := &Fault{Message: message, Verdict: attempt.Verdict, Log: attempt.Facts.Stderr, Input: new(c.Input), Settings: c.Settings}
	if attempt.WrongExit && !r.prepared.Problem.Storage.ReadOnly {
		fault.Hint = fmt.Sprintf(`if that status is meant, give the case "exit_code: %d", or the spec "exit_code: reference"`, attempt.Facts.ExitCode)
	}
	return nil, fault
}

// requireFiles returns a *Fault if the reference has not written one of a case's output files.
func (r Reference) requireFiles(c problem.Case, solved *Execution) error {
	for _, file := range solved.Files {
		if file.Missing != "" {
			message := fmt.Sprintf("the reference %s failed: %s", r.prepared.Problem.Reference.Name(), file.Missing)
			return &Fault{Message: message, Verdict: problem.WrongAnswer, Input: new(c.Input), Settings: c.Settings}
		}
	}
	return nil
}

func (r Reference) build(ctx context.Context) (*program.Program, error) {
	return r.prepared.Builder.Own(ctx, problem.ReferenceRole, r.prepared.Problem.Reference)
}

// Answer is the reference's output for a case, which is kept in the cache.
func (r Reference) Answer(ctx context.Context, c problem.Case) (store.Blob, error) {
	solved, err := r.cachedRun(ctx, c)
	if err != nil {
		return store.Blob{}, err
	}
	return solved.Output, nil
}

// Complete returns the case with all that it leaves to the reference: the answer, the exit status and the output
// files. The reference must agree with what the case has stored, and that is kept.
func (r Reference) Complete(ctx context.Context, c problem.Case) (problem.Case, error) {
	rules := r.prepared.Problem.Judging
	if !rules.NeedsAnswers() {
		c.Answer = cmp.Or(c.Answer, &store.Blob{})
		return c, nil
	}
	if err := r.prepared.requireStoredPatterns(c); err != nil {
		return c, err
	}
	solved, err := r.cachedRun(ctx, c)
	if err != nil {
		return c, err
	}
	completed := solved.FillIn(rules, c)
	if c.ExpectsNothing() {
		return completed, nil
	}
	// This attempt holds nothing that has to be closed: its outputs are in the cache, and its answers are stored.
	attempt, err := r.compareWithStored(ctx, c, solved)
	if err != nil {
		return c, err
	}
	if attempt.Verdict == problem.Accepted {
		return completed, nil
	}
	stored := "answer"
	switch {
	case attempt.WrongExit:
		stored = "exit status"
	case attempt.Mismatch == nil && !attempt.Rejected:
		stored = "output files"
	}
	return c, &Fault{Message: "the reference disputes the stored " + stored + ": " + attempt.Message, Disputed: attempt}
}

// compareWithStored judges a run of the reference by those parts of a case that are stored.
func (r Reference) compareWithStored(ctx context.Context, c problem.Case, solved *Execution) (*Attempt, error) {
	x := &Execution{Verdict: problem.Accepted, Facts: solved.Facts, Output: solved.Output}
	if !c.FindsOutputFiles {
		x.Files = solved.Files
	}
	if c.ExitCode.Rule == problem.GivenExit && c.ExitCode.Status != x.Facts.ExitCode {
		x.WrongExit, x.Message = true, wrongExitMessage(x.Facts.ExitCode, c.ExitCode.Status)
	}
	run := newCaseRun(r.prepared, c, invocation{})
	run.isReference = true
	return run.checkExecution(ctx, x)
}

// FillIn returns a case with what it leaves to the reference taken from x, which is the reference's run on that case.
func (x *Execution) FillIn(rules problem.Judging, c problem.Case) problem.Case {
	c.Answer = cmp.Or(c.Answer, &x.Output)
	if rules.ExitCodeOf(c).AsksReference() {
		c.ExitCode = problem.ExitCode{Rule: problem.GivenExit, Status: x.Facts.ExitCode}
		if x.Facts.ExitCode == 0 && rules.ExitCode.Rule == "" {
			c.ExitCode = problem.ExitCode{}
		}
	}
	var files []problem.OutputFile
	for i, written := range x.Files {
		file := problem.OutputFile{Name: written.Name, Answer: &written.Content}
		if !c.FindsOutputFiles {
			file.Answer = cmp.Or(c.OutputFiles[i].Answer, file.Answer)
		}
		files = append(files, file)
	}
	c.OutputFiles, c.FindsOutputFiles = files, false
	return c
}
