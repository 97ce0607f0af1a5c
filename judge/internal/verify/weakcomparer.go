package verify

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// maxLazyCases is on how many cases a built-in checker is given the outputs of a program that solves nothing.
const maxLazyCases = 50

// lazyOutput is what a program might print without solving the problem.
type lazyOutput struct {
	description string
	content     []byte
}

// tryLazyOutputs warns if a built-in checker that leaves text out accepts no output at all, or one output on every case.
func (r checkRunner) tryLazyOutputs(ctx context.Context, checks *Checks) error {
	p := r.prepared.Problem
	if p.Checker.Program != nil || !p.NeedsAnswers() || !p.Checker.Options.LeavesTextOut() {
		return nil
	}
	cases := lists.Filter(r.prepared.Cases, func(c problem.Case) bool { return c.Answer != nil && c.Answer.Size() <= maxAnswerSize })
	cases = spread(cases, maxLazyCases)
	answers := make([][]byte, len(cases))
	for i, c := range cases {
		var err error
		answers[i], err = c.Answer.ReadAll()
		if err != nil {
			return err
		}
	}
	for _, find := range []func(context.Context, []problem.Case, [][]byte) (*diag.Finding, error){r.findEmptyAccepted, r.findOneForAll} {
		warning, err := find(ctx, cases, answers)
		if err != nil {
			return err
		}
		if warning != nil {
			checks.WeakChecker = true
			checks.Findings = append(checks.Findings, *warning)
			return nil
		}
	}
	return nil
}

// findEmptyAccepted warns of the first case that has an answer and yet passes with no output. It returns nil if there is none.
func (r checkRunner) findEmptyAccepted(ctx context.Context, cases []problem.Case, answers [][]byte) (*diag.Finding, error) {
	for i, c := range cases {
		if len(bytes.TrimSpace(answers[i])) == 0 {
			continue
		}
		accepted, err := r.comparerAccepts(ctx, nil, c)
		if err != nil {
			return nil, err
		}
		if !accepted {
			continue
		}
		warning := diag.Warningf(c.Pos, "the checker accepts an empty output on %s, whose answer is not empty", c.Name)
		warning.Hint = "all of that answer reads as a prompt; if more must be printed, reword it or remove ignore_prompts"
		if r.prepared.Problem.Checker.Options.Mode == compare.Regex {
			warning.Hint = "make the pattern ask for some text, as with + in place of *"
		}
		return &warning, nil
	}
	return nil, nil
}

// findOneForAll warns of the first lazy output that passes on every case. It returns nil if there is none.
func (r checkRunner) findOneForAll(ctx context.Context, cases []problem.Case, answers [][]byte) (*diag.Finding, error) {
	outputs, err := r.lazyOutputs(ctx, cases, answers)
	if err != nil {
		return nil, err
	}
	for _, output := range outputs {
		accepted, err := r.comparerAccepts(ctx, output.content, cases...)
		if err != nil {
			return nil, err
		}
		if accepted {
			warning := diag.Warningf(diag.Pos{File: r.prepared.Problem.Path}, "the checker accepts %s on every case that was tried", output.description)
			warning.Hint = "add a case whose answer differs in what the checker compares, or make the checker stricter"
			return &warning, nil
		}
	}
	return nil, nil
}

// lazyOutputs lists the outputs that must fail on some case. Where there is only one case, a right output is not among them.
func (r checkRunner) lazyOutputs(ctx context.Context, cases []problem.Case, answers [][]byte) ([]lazyOutput, error) {
	if len(cases) == 0 {
		return nil, nil
	}
	outputs := []lazyOutput{{"a line of nonsense", []byte("qwerty 31415 asdf\n")}}
	if len(cases) == 1 {
		return outputs, nil
	}
	p := r.prepared.Problem
	right := slices.Clone(answers)
	if p.Checker.Options.Mode == compare.Regex && p.Reference != nil {
		// A pattern is no output, but the reference's is one.
		for i, c := range cases {
			output, err := r.prepared.Reference().Answer(ctx, c)
			if err == nil {
				right[i], err = output.Head(maxAnswerSize)
			}
			if err = unlessFault(err); err != nil {
				return nil, err
			}
		}
	}
	different := lists.Unique(lists.Map(right, func(output []byte) string { return string(bytes.TrimSpace(output)) }))
	return append(outputs,
		lazyOutput{"the output of " + cases[0].Name, right[0]},
		lazyOutput{"all the answers one after another", []byte(strings.Join(different, "\n") + "\n")},
	), nil
}

// comparerAccepts reports whether an output passes on each of some cases. It leaves out the exit status
// and the files that a case may also ask for.
func (r checkRunner) comparerAccepts(ctx context.Context, output []byte, cases ...problem.Case) (bool, error) {
	for _, c := range cases {
		mismatch, err := compare.Compare(c.Answer.WithContext(ctx), store.Bytes(output), r.prepared.Problem.Checker.ComparerFor(c))
		if err != nil || mismatch != nil {
			return false, err
		}
	}
	return true, nil
}
