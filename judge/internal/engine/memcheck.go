package engine

import (
	"context"
	"errors"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/crash"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// These are the reasons for which a case may pass without a full memory check.
const (
	doubtNoSource  = "an executable or a command cannot be checked"
	doubtNotBuilt  = "the program does not build with the sanitizers"
	doubtOverLimit = "the checked run went over its limits"
	doubtThreads   = "threads were still running at the end"
	doubtNoReport  = "the checked run ended without its report"
	doubtDiffers   = "the program behaves differently when it is checked"
	doubtEvasion   = "the source has names that speak to the sanitizers"
)

// memoryCheck runs checked builds on a case that the ordinary build has been judged on. The ordinary build
// alone is held to the problem's limits, so that those mean the same with the check as without it.
type memoryCheck struct {
	submission *Submission
	// judged is the attempt of the ordinary build, which the check completes.
	judged *Attempt
}

// checkedRun is what came of one run of a checked build.
type checkedRun struct {
	crash.MemcheckReport
	built *program.Program
	// isAsExpected means that the run passed the case, or that it printed what the ordinary build failed the case with.
	isAsExpected bool
	// ranOut means that the run had too little time, memory or stack.
	ranOut bool
}

// checkMemory adds the outcome of the memory check to an attempt, if its case asks for one.
func (s *Submission) checkMemory(ctx context.Context, a *Attempt) error {
	check := memoryCheck{submission: s, judged: a}
	hasSource := s.Program.Language != nil && s.Program.LanguageID() != program.Scripts
	switch {
	case !a.Case.Memcheck:
	case !hasSource && !a.Verdict.Failed():
		a.Memcheck.Doubt = doubtNoSource
	case !s.Program.CanBeChecked():
	case !a.Verdict.Failed():
		return check.checkPassed(ctx)
	case a.Verdict == problem.WrongAnswer || a.Verdict == problem.RuntimeError:
		return check.explainFailed(ctx)
	}
	return nil
}

// checkPassed fails a case that has passed so far if the check finds a fault, and notes a doubt if it cannot tell.
func (m memoryCheck) checkPassed(ctx context.Context) error {
	run, err := m.run(ctx, program.Thorough)
	if err != nil {
		return err
	}
	switch {
	case run.Fault != "":
	case run.built.Failure != nil || run.ranOut:
		run, err = m.run(ctx, program.Quick)
	case !run.isAsExpected && !run.LeftThreads:
		run, err = m.lookForUninitialized(ctx, run)
	}
	if err != nil {
		return err
	}
	a := m.judged
	if run.Fault == "" {
		a.Memcheck.Doubt = m.doubtOf(run)
		return nil
	}
	a.Memcheck = Memcheck{Fault: run.Fault, IsOnlyFailure: true}
	a.Verdict = problem.RuntimeError
	a.Crash = newCrash(run.built, run.Report)
	a.Message = run.describe(a.Crash)
	return nil
}

// doubtOf says why a run that found no fault does not clear the program, or returns "".
func (m memoryCheck) doubtOf(run checkedRun) string {
	switch {
	case run.built.Failure != nil:
		return doubtNotBuilt
	case run.ranOut:
		return doubtOverLimit
	case run.LeftThreads:
		return doubtThreads
	case !run.Finished && run.Report == nil:
		return doubtNoReport
	case !run.isAsExpected:
		return doubtDiffers
	case m.submission.Program.NamesSanitizers():
		return doubtEvasion
	}
	return ""
}

// lookForUninitialized finds out why a run with a pattern in uninitialized memory has failed. The pattern is to blame
// if the run is as expected with zeros, and then fails again with the pattern. Otherwise the failed run is returned.
func (m memoryCheck) lookForUninitialized(ctx context.Context, failed checkedRun) (checkedRun, error) {
	zeroed, err := m.run(ctx, program.Zeroed)
	if err != nil || zeroed.Fault != "" {
		return zeroed, err
	}
	if !zeroed.isAsExpected {
		return failed, nil
	}
	again, err := m.run(ctx, program.Thorough)
	if err != nil || again.isAsExpected || again.ranOut {
		return failed, err
	}
	uses, err := m.suspectedUses(ctx)
	failed.Fault = crash.Uninitialized
	failed.Report = &crash.Report{
		Kind:   string(crash.Uninitialized),
		Error:  "the result depends on a variable, or on memory from malloc or new, that was never given a value",
		Frames: uses[:min(len(uses), 1)],
	}
	return failed, err
}

// suspectedUses lists the lines at which the compiler warns of a variable without a value.
func (m memoryCheck) suspectedUses(ctx context.Context) ([]crash.Frame, error) {
	built, err := m.submission.Prepared.Engine.Programs.CheckedBuild(ctx, m.submission.Program, program.Quick)
	if err != nil || built.Failure != nil {
		return nil, err
	}
	return crash.UninitializedUses(built.CompilerWarnings), nil
}

// explainFailed adds to a case that has failed already what the check finds, which is often the cause. The verdict stays.
func (m memoryCheck) explainFailed(ctx context.Context) error {
	a := m.judged
	run, err := m.run(ctx, program.Thorough)
	if err != nil || run.built.Failure != nil {
		return err
	}
	// Another build is worth its time only if the pattern in uninitialized memory may have changed the output.
	hasCrashed := a.Facts.Signal != 0 || a.Crash != nil
	if !hasCrashed && run.Finished && !run.isAsExpected {
		run, err = m.lookForUninitialized(ctx, run)
	}
	if err != nil || run.Report == nil {
		return err
	}
	found := newCrash(run.built, run.Report)
	a.Memcheck.Fault = run.Fault
	switch {
	case hasCrashed && run.Fault == crash.MemoryLeak:
		a.Memcheck.Fault = "" // The checked run did not crash, and so says nothing of why this one did.
	case hasCrashed && (run.Fault != "" || a.Crash == nil && len(found.Stack) > 0):
		a.Crash = found
		a.Message = run.describe(found)
	case run.Fault != "":
		a.Crash = found
		a.Message += "; " + run.describe(found)
	}
	return nil
}

// run runs one kind of checked build on the case, unless that does not compile.
func (m memoryCheck) run(ctx context.Context, kind program.CheckedKind) (checkedRun, error) {
	built, err := m.submission.Prepared.Engine.Programs.CheckedBuild(ctx, m.submission.Program, kind)
	if err != nil || built.Failure != nil {
		return checkedRun{built: built}, err
	}
	run, err := m.runBuild(ctx, built)
	if err != nil || !run.LeakedThroughLibrary {
		return run, err
	}
	traced, err := m.runBuild(ctx, built.WithFullStacks())
	if err != nil || traced.Fault != crash.MemoryLeak {
		return run, err
	}
	return traced, nil
}

func (m memoryCheck) runBuild(ctx context.Context, built *program.Program) (checkedRun, error) {
	// The sanitizers take a while to start and to name lines, however short the time limit is.
	const leastTime = 5 * time.Second
	s := m.submission
	limits := LimitsOf(s.Prepared.Problem, built)
	limits.Time = max(limits.Time, leastTime)
	c := m.judged.Case
	// The exit status has been judged, and that of a main which returns no value differs from build to build.
	c.ExitCode = problem.ExitCode{Rule: problem.AnyExit}
	run := newCaseRun(s.Prepared, c, invocation{program: built, limits: limits})
	run.unchecked = s.Unchecked || m.judged.Verdict == problem.RuntimeError

	err := run.runPasses(ctx)
	run.helperDir.remove()
	a := run.attempt
	defer a.Close()
	// A checker or an interactor may break on what a faulty run prints, and has then at least not accepted it.
	_, helperFailed := errors.AsType[*Fault](err)
	if err != nil && (!helperFailed || a.Execution == nil) {
		return checkedRun{}, err
	}
	isAsExpected, err := m.isAsExpected(a)
	reported := crash.ReadMemcheck(a.Facts.Stderr)
	return checkedRun{
		MemcheckReport: reported,
		built:          built,
		isAsExpected:   isAsExpected && !helperFailed,
		ranOut:         reported.WasRefusedMemory || a.Verdict == problem.TimeLimit || a.Verdict == problem.MemoryLimit,
	}, err
}

// isAsExpected reports whether the attempt of a checked build has passed, or has failed just as the ordinary build did.
func (m memoryCheck) isAsExpected(checked *Attempt) (bool, error) {
	passed := !checked.Verdict.Failed()
	judged := m.judged
	switch {
	case judged.Verdict == problem.RuntimeError && passed:
		return checked.Output.Equal(judged.Output) // Only its end has been judged.
	case judged.Verdict == problem.WrongAnswer && !passed && checked.Message == judged.Message:
		return checked.Output.Equal(judged.Output)
	}
	return passed, nil
}

// describe gives the message of a run's report, as in "memory leak: 40 bytes allocated at list.c:12".
func (r checkedRun) describe(found *Crash) string {
	if r.Fault != crash.MemoryLeak {
		return found.String()
	}
	message := found.Kind + ": " + r.Leak.String()
	switch {
	case len(found.Stack) == 0:
		return message
	case r.Leak.Blocks > 1:
		message += ", one"
	}
	return message + " allocated at " + found.place()
}
