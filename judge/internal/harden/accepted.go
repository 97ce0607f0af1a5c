package harden

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// acceptedSolution is the reference or an accepted solution, after it was built and has passed the cases.
type acceptedSolution struct {
	problem.Solution
	// bundle holds the source files. It is nil if the solution is an executable.
	bundle *program.Bundle
	builtProgram
	// times holds its time on each case.
	times []time.Duration
}

// timeAcceptedSolutions builds the reference and the accepted solutions, and times them on the cases. It leaves
// out any that cannot be built, and a brute force that cannot finish a case, and adds a warning for each.
func timeAcceptedSolutions(ctx context.Context, prepared *engine.Prepared, options Options, result *Result) ([]*acceptedSolution, error) {
	solutions := listAccepted(prepared.Problem)
	accepted := make([]*acceptedSolution, len(solutions))
	leftOut := make([]error, len(solutions))
	mayBeBruteForce := func(i int) bool { return i == 0 && options.HasOtherReference }
	_, err := prepared.Engine.Each(ctx, len(solutions), func(ctx context.Context, i int) (_ bool, err error) {
		accepted[i], err = timeSolution(ctx, prepared, solutions[i])
		if isUnbuildable(err) || mayBeBruteForce(i) && isUnfinishedRun(err) {
			leftOut[i] = err
			return false, nil
		}
		return false, err
	})
	for i, reason := range leftOut {
		if fault, ok := errors.AsType[*engine.Fault](reason); ok && isUnfinishedRun(fault) {
			result.warn(
				fmt.Sprintf("the reference %s gets %s on a case, so it only gives answers, and no mutants of it are tried", solutions[i].Name, fault.Verdict),
				"to try mutants, name a solution that passes every case with --reference")
		} else if reason != nil {
			result.warnSkipped(solutions[i].Source.Path, reason)
		}
	}
	return slices.DeleteFunc(accepted, func(s *acceptedSolution) bool { return s == nil }), err
}

// isUnfinishedRun reports whether an error of timeSolution says that the solution crashed or went over a limit.
func isUnfinishedRun(err error) bool {
	fault, ok := errors.AsType[*engine.Fault](err)
	unfinished := []problem.Verdict{problem.TimeLimit, problem.MemoryLimit, problem.OutputLimit, problem.RuntimeError}
	return ok && slices.Contains(unfinished, fault.Verdict)
}

// listAccepted returns the reference, and then the other solutions that should pass every case.
func listAccepted(p *problem.Problem) []problem.Solution {
	var solutions []problem.Solution
	if p.Reference != nil {
		solutions = append(solutions, p.ReferenceSolution())
	}
	for _, s := range p.Solutions {
		isReference := p.Reference != nil && s.Source.Path == p.Reference.Path
		if s.Accepted() && !isReference {
			solutions = append(solutions, s)
		}
	}
	return solutions
}

// timeSolution builds a solution and runs it on the cases. It returns an error if the solution fails one.
func timeSolution(ctx context.Context, prepared *engine.Prepared, s problem.Solution) (*acceptedSolution, error) {
	bundle, err := prepared.Builder.Read(s.Source)
	if err != nil {
		return nil, err
	}
	built, err := requireBuilt(prepared.Builder.Build(ctx, s.Source))
	if err != nil {
		return nil, err
	}
	report, err := prepared.Run(ctx, prepared.NewSubmission(built.program), engine.RunOptions{FailFast: true})
	if err != nil {
		return nil, err
	}
	if failure := report.FirstFailure(); failure != nil {
		message := fmt.Sprintf("%s must pass, and gets %s on %s: %s", s.Name, failure.Verdict, failure.Name, failure.Message)
		return nil, &engine.Fault{Message: message, Verdict: failure.Verdict, Log: failure.Stderr}
	}
	accepted := &acceptedSolution{Solution: s, bundle: bundle, builtProgram: built}
	for _, c := range report.Cases {
		accepted.times = append(accepted.times, c.Time)
	}
	return accepted, nil
}

// builtProgram is a program that has compiled.
type builtProgram struct {
	program *program.Program
	// artifact is the same for two programs if the compiler made the same of both.
	artifact store.Digest
}

// requireBuilt takes the results of a build, and turns a failure to compile into an error.
func requireBuilt(built *program.Program, err error) (builtProgram, error) {
	if err != nil {
		return builtProgram{}, err
	}
	if built.Failure != nil {
		return builtProgram{}, built.Failure
	}
	artifact, err := built.Artifact()
	return builtProgram{program: built, artifact: artifact}, err
}

// isUnbuildable reports whether an error rules out only one program, so that the run can go on without it.
// That is so if the program's compiler is missing, it does not compile, or its files cannot be read.
func isUnbuildable(err error) bool {
	_, compileFailed := errors.AsType[*program.Failure](err)
	return compileFailed || engine.IsUnusable(err)
}
