package engine

import (
	"context"
	"errors"
	"io"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
)

// Person is someone who plays the interactor's side.
type Person struct {
	// Typed is the program's standard input. Stdout and Stderr get what the program prints, as it prints it.
	Typed          io.Reader
	Stdout, Stderr io.Writer
}

// RunByHand runs the submission once, with a person in place of the interactor. The wall limit does not
// apply while it waits for that person. Nothing checks what is said, so a run that ends well is SKIP.
// So is one that ctx ends, since that is how the person stops it. The caller closes the Attempt.
func (s *Submission) RunByHand(ctx context.Context, person Person) (*Attempt, error) {
	p := s.Prepared
	c := problem.Case{Name: "by hand", Settings: p.Problem.Defaults.ForAnotherInput()}
	call := invocation{program: s.Program, args: c.Args, limits: s.Limits, dir: &workDir{cache: p.Engine.Cache}}
	defer call.dir.remove()
	if err := call.dir.putStartingFiles(p.Problem.Judging, s.Program, c); err != nil {
		return nil, err
	}
	process, err := p.Engine.process(call)
	if err != nil {
		return nil, err
	}
	live := sandbox.Live{Process: process, Stdin: person.Typed, Stdout: person.Stdout, Stderr: person.Stderr}
	facts, err := p.Engine.Sandbox.RunLive(ctx, live)
	stopped := errors.Is(err, context.Canceled)
	if err != nil && !stopped {
		return nil, err
	}

	attempt := &Attempt{Execution: &Execution{}, Submission: s, Case: c, Unanswered: true, call: call}
	p.Engine.setOutcome(attempt.Execution, call, facts)
	attempt.judgeExitStatus(newCaseRun(p, c, call).expectedExit())
	switch {
	case stopped:
		attempt.Verdict, attempt.Message = problem.Skipped, "the program was stopped"
	case attempt.Verdict == problem.Accepted:
		attempt.Verdict, attempt.Message = problem.Skipped, "the program ended with "+facts.Ending()
	}
	attempt.nameCrash()
	if err := s.checkRuntimes(ctx, attempt.Verdict); err != nil {
		return nil, err
	}
	return attempt, nil
}
