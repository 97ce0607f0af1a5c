package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/validate"
)

// Checks is the result of testing the cases, the validators, the checker and the generators.
// It does not depend on the known solutions, so it stays in the cache while they are edited.
type Checks struct {
	Findings []diag.Finding
	// JudgeError means that one of the problem's own programs failed.
	JudgeError bool
	// These count the inputs that were validated, the inputs that had to be rejected,
	// the outputs that the problem gives to test its checker, and the kinds of junk output.
	Inputs, InvalidInputs, Outputs, Junk int
	// Corrupted counts the corrupted answers that the checker was given, and WeakChecker means that they led to a warning.
	Corrupted   int
	WeakChecker bool
	// Remembered means that the result came from the cache.
	Remembered bool
}

// checkRunner produces the Checks of a problem whose cases have been prepared.
type checkRunner struct {
	prepared *engine.Prepared
}

// run takes the result from the cache if it can. A result that involves a failed program is never cached.
func (r checkRunner) run(ctx context.Context) (Checks, error) {
	key, err := checksKey(ctx, r.prepared)
	if err != nil || r.prepared.Fault != nil {
		return r.runUncached(ctx) // The checks meet the same error, and report it at its place.
	}
	var cached Checks
	if r.prepared.Engine.Cache.Recall(key, &cached) {
		cached.Remembered = true
		return cached, nil
	}
	checks, err := r.runUncached(ctx)
	if err == nil && !checks.JudgeError {
		r.prepared.Engine.Cache.Keep(key, checks)
	}
	return checks, err
}

func (r checkRunner) runUncached(ctx context.Context) (Checks, error) {
	p := r.prepared.Problem
	// When every case has its answer, the reference is compared with them later, as one of the solutions.
	incomplete := r.prepared.Fault != nil
	validation, err := validate.Cases(ctx, r.prepared, r.prepared.Cases, incomplete)
	if err != nil {
		return Checks{}, err
	}
	checks := Checks{Findings: validation.Findings, JudgeError: validation.JudgeError}
	if p.CanValidate() {
		checks.Inputs = validation.Inputs
	} else if err := validate.Require(p); err != nil {
		warning := diag.Findings(err)[0]
		warning.Severity = diag.SeverityWarning
		checks.Findings = append(checks.Findings, warning)
	}
	if checks.JudgeError || incomplete {
		return checks, nil
	}

	junkTests := r.junkTests()
	checks.InvalidInputs = len(p.SelfTests.InvalidInputs)
	checks.Outputs = len(p.SelfTests.Outputs)
	checks.Junk = len(junkTests)
	tests := slices.Concat(r.invalidInputTests(), r.outputTests(), junkTests)
	if err := r.runTests(ctx, tests, &checks); err != nil {
		return checks, err
	}
	// Errors come first, and a checker that fails the plainer tests would fail these in the same way.
	if diag.Count(checks.Findings, diag.SeverityError) == 0 {
		if err := r.tryCorruptions(ctx, &checks); err != nil {
			return checks, err
		}
		if err := r.tryLazyOutputs(ctx, &checks); err != nil {
			return checks, err
		}
	}
	warnings, err := r.tryGenerators(ctx)
	checks.Findings = append(checks.Findings, warnings...)
	return checks, err
}

// helperTest is one test of a validator, a checker or an interactor.
type helperTest struct {
	pos diag.Pos // where a failure is reported
	// warnOnly makes any failure a warning, even a crash of the program under test.
	warnOnly bool
	// run returns what the program did wrong, or "". A crash of the program is a *engine.Fault.
	run func(ctx context.Context) (failure string, err error)
}

// runTests runs the tests in parallel, and adds their failures to checks in the order of the tests.
func (r checkRunner) runTests(ctx context.Context, tests []helperTest, checks *Checks) error {
	failures := make([]string, len(tests))
	crashed := make([]bool, len(tests))
	_, err := r.prepared.Engine.Each(ctx, len(tests), func(ctx context.Context, i int) (_ bool, err error) {
		failures[i], err = tests[i].run(ctx)
		_, crashed[i] = errors.AsType[*engine.Fault](err)
		if crashed[i] {
			failures[i] = err.Error()
			return false, nil
		}
		return false, err
	})
	for i, test := range tests {
		if failures[i] == "" {
			continue
		}
		finding := errorAt(test.pos, failures[i])
		if test.warnOnly {
			finding.Severity = diag.SeverityWarning
		} else if crashed[i] {
			checks.JudgeError = true
		}
		checks.Findings = append(checks.Findings, finding)
	}
	return err
}

// invalidInputTests has a test for each input that the validators must reject.
func (r checkRunner) invalidInputTests() []helperTest {
	var tests []helperTest
	for _, c := range r.prepared.Problem.SelfTests.InvalidInputs {
		run := func(ctx context.Context) (string, error) {
			rejection, err := r.prepared.Inputs().Validate(ctx, c, nil)
			if err != nil || rejection != nil {
				return "", err
			}
			return c.Name + " must be rejected as an input, and is not", nil
		}
		tests = append(tests, helperTest{pos: c.Pos, run: run})
	}
	return tests
}

// outputTests has a test for each output that the checker must accept or must reject.
func (r checkRunner) outputTests() []helperTest {
	var tests []helperTest
	for _, test := range r.prepared.Problem.SelfTests.Outputs {
		run := func(ctx context.Context) (string, error) { return r.tryOutput(ctx, test) }
		tests = append(tests, helperTest{pos: test.Pos, run: run})
	}
	return tests
}

func (r checkRunner) tryOutput(ctx context.Context, test problem.OutputTest) (failure string, err error) {
	if r.prepared.Problem.Interactor != nil {
		return "an output cannot be tested on an interactive problem", nil
	}
	test.Case = preparedCase(r.prepared.Cases, test.Case)
	attempt, err := r.prepared.Check(ctx, test.Case, test.Output)
	if err != nil {
		return "", err
	}
	defer attempt.Close()
	accepted := attempt.Verdict == problem.Accepted
	switch {
	case test.Accept && !accepted:
		return fmt.Sprintf("this output must be accepted on %s, and is not: %s", test.Case.Name, attempt.Message), nil
	case !test.Accept && accepted:
		return fmt.Sprintf("this output must be rejected on %s, and is not", test.Case.Name), nil
	}
	return "", nil
}

// preparedCase returns the prepared copy of a case, with its generated input and its computed answer, if there is one.
func preparedCase(prepared []problem.Case, c problem.Case) problem.Case {
	if i := indexOfCase(prepared, c.Name); i >= 0 {
		return prepared[i]
	}
	return c
}

func indexOfCase(cases []problem.Case, name string) int {
	return slices.IndexFunc(cases, func(c problem.Case) bool { return c.Name == name })
}

// junkTests has a test for each kind of junk output, if a program of the problem's own judges the outputs.
func (r checkRunner) junkTests() []helperTest {
	p := r.prepared.Problem
	helper := cmp.Or(p.Interactor, p.Checker.Program)
	if helper == nil {
		return nil
	}
	tester := junkTester{role: "checker", cases: pickJunkCases(r.prepared.Cases), accepts: r.acceptsInFull}
	if p.Interactor != nil {
		tester.role = "interactor"
	}
	var tests []helperTest
	for _, kind := range junkKinds(p.Interactor != nil) {
		tests = append(tests, helperTest{
			pos:      diag.Pos{File: helper.Source.Path},
			warnOnly: p.SelfTests.JunkOnlyWarns,
			run:      func(ctx context.Context) (string, error) { return tester.try(ctx, kind) },
		})
	}
	return tests
}

// acceptsInFull reports whether an output would earn all the credit for a case.
func (r checkRunner) acceptsInFull(ctx context.Context, c problem.Case, output []byte) (bool, error) {
	attempt, err := r.judgeOutput(ctx, c, output)
	if err != nil {
		return false, err
	}
	defer attempt.Close()
	if attempt.InteractorFault != nil {
		// gavel blames the program for this failure, but other judges make a judge error of it.
		return false, attempt.InteractorFault
	}
	p := r.prepared.Problem
	morePassesFollow := p.Interactor == nil && p.Passes > 1
	partial := attempt.Credit.Scale == problem.Points || attempt.Credit.Of(1) < 1
	return attempt.Verdict == problem.Accepted && !morePassesFollow && !partial, nil
}

// judgeOutput gives an output to the checker. An interactor needs a program to talk to,
// so it gets one that prints the output and reads nothing.
func (r checkRunner) judgeOutput(ctx context.Context, c problem.Case, output []byte) (*engine.Attempt, error) {
	if r.prepared.Problem.Interactor == nil {
		return r.prepared.Check(ctx, c, store.Bytes(output))
	}
	shell, err := r.prepared.Engine.Programs.Languages.Named("shell")
	if err != nil {
		return nil, err
	}
	script := program.File{Name: "junk.sh", Data: scriptPrinting(output)}
	bundle := &program.Bundle{Name: "junk", Language: shell, Files: []program.File{script}}
	printer, err := r.prepared.Engine.Programs.Compile(ctx, bundle, nil)
	if err != nil {
		return nil, err
	}
	return r.prepared.NewSubmission(printer).Try(ctx, c)
}

// tryGenerators runs each generator that no case uses, as "gavel stress" would, and warns of those that fail.
func (r checkRunner) tryGenerators(ctx context.Context) ([]diag.Finding, error) {
	var warnings []diag.Finding
	for _, generator := range r.prepared.Problem.Generators {
		usesIt := func(c problem.Case) bool {
			return c.Recipe != nil && c.Recipe.Generator != nil && c.Recipe.Generator.Source.Path == generator.Source.Path
		}
		if slices.ContainsFunc(r.prepared.Cases, usesIt) {
			continue
		}
		_, err := r.prepared.Inputs().Generate(ctx, generator.Seeded(1))
		if err == nil {
			continue
		}
		if ctx.Err() != nil {
			return nil, err
		}
		warning := diag.Warningf(diag.Pos{File: generator.Source.Path}, "%v", err)
		if fault, ok := errors.AsType[*engine.Fault](err); ok {
			warning.Hint = fault.LogSummary()
		}
		warnings = append(warnings, warning)
	}
	return warnings, nil
}
