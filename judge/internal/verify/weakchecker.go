package verify

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/score"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// These bound the runs of the checker. A sound checker ends most trials with its first run.
const (
	maxTrials          = 60
	maxTriesOfATrial   = 12
	maxPatternRejected = 6 // a trial that breaks a pattern ends after this many rejections
)

// trial is a series of corruptions to give to the checker, and then what came of it.
type trial struct {
	kind        corruptionKind
	corruptions []corruption

	tried    int
	accepted []corruption
	// fault is how the checker failed on the last corruption that was tried, if it did.
	fault *engine.Fault
}

// planTrials plans the trials on some of the cases. A kind of corruption is left out if the
// problem lists one of its outputs as right.
func planTrials(cases []problem.Case, knownOutputs []problem.OutputTest) ([]*trial, error) {
	picked, known, err := pickCasesToCorrupt(cases)
	if err != nil {
		return nil, err
	}
	var parsed []*parsedCase
	for _, c := range picked {
		p, err := parseCase(c)
		if err != nil {
			return nil, err
		}
		parsed = append(parsed, p)
	}
	right, err := readRightOutputs(cases, knownOutputs)
	if err != nil {
		return nil, err
	}
	// The cases of the right outputs always take part, so that a warning stays silent when more cases are added.
	for _, r := range right {
		isSame := func(p *parsedCase) bool { return p.input == r.of.input && p.answer == r.of.answer }
		if !slices.ContainsFunc(parsed, isSame) {
			parsed = append(parsed, r.of)
		}
	}

	found := findSites(parsed, known)
	var trials []*trial
	for _, kind := range corruptionKinds() {
		corruptions := kind.find(found)
		if !slices.ContainsFunc(corruptions, right.has) {
			trials = append(trials, trialsOfKind(kind, corruptions)...)
		}
	}
	return trials[:min(maxTrials, len(trials))], nil
}

// rightOutput is an output that the problem says its checker must accept.
type rightOutput struct {
	of     *parsedCase
	tokens []string
}

type rightOutputs []rightOutput

func readRightOutputs(cases []problem.Case, tests []problem.OutputTest) (rightOutputs, error) {
	var right rightOutputs
	for _, test := range tests {
		c := preparedCase(cases, test.Case)
		if !test.Accept || !isSmallEnoughToCorrupt(c) {
			continue
		}
		parsed, err := parseCase(c)
		if err != nil {
			return nil, err
		}
		output, err := test.Output.ReadAll()
		if err != nil {
			return nil, err
		}
		right = append(right, rightOutput{parsed, strings.Fields(string(output))})
	}
	return right, nil
}

func (right rightOutputs) has(c corruption) bool {
	return slices.ContainsFunc(right, func(r rightOutput) bool {
		return r.of.input == c.of.input && slices.Equal(r.tokens, strings.Fields(c.output()))
	})
}

// trialsOfKind makes a trial of each series that is long enough to give evidence.
func trialsOfKind(kind corruptionKind, corruptions []corruption) []*trial {
	var trials []*trial
	for _, alike := range lists.GroupBy(corruptions, func(c corruption) series { return c.series }) {
		tries := pickTries(alike)
		if kind.isEvidence(tries) {
			trials = append(trials, &trial{kind: kind, corruptions: tries})
		}
	}
	return trials
}

// pickTries picks corruptions that differ from the answer and from each other, from each case in turn.
func pickTries(corruptions []corruption) []corruption {
	type change struct {
		of   *parsedCase
		edit edit
	}
	seen := map[change]bool{}
	corruptions = lists.Filter(corruptions, func(c corruption) bool {
		isNew := !seen[change{c.of, c.edit}]
		seen[change{c.of, c.edit}] = true
		return isNew && !slices.Equal(strings.Fields(c.with), strings.Fields(c.of.answer[c.start:c.end]))
	})
	byCase := spread(lists.GroupBy(corruptions, func(c corruption) *parsedCase { return c.of }), maxTriesOfATrial)
	var tries []corruption
	for round := range maxTriesOfATrial {
		for i, ofCase := range byCase {
			// Each case starts at another of its corruptions, so that the first few tries are of every variety.
			if round < len(ofCase) && len(tries) < maxTriesOfATrial {
				tries = append(tries, ofCase[(i+round)%len(ofCase)])
			}
		}
	}
	return tries
}

// isEvidence reports whether it would mean something if the checker accepted all these corruptions.
// It takes twice as many if they are all of one case.
func (k corruptionKind) isEvidence(accepted []corruption) bool {
	return len(accepted) >= 2*k.needed || len(accepted) >= k.needed && countCases(accepted) > 1
}

func countCases(corruptions []corruption) int {
	return len(lists.Unique(lists.Map(corruptions, func(c corruption) *parsedCase { return c.of })))
}

// acceptsFunc reports whether an output earns all the credit for a case. A failure of the checker is a *engine.Fault.
type acceptsFunc func(ctx context.Context, c problem.Case, output []byte) (bool, error)

// run gives the corruptions to the checker until they can no longer show it to be weak.
func (t *trial) run(ctx context.Context, accepts acceptsFunc) error {
	for _, c := range t.corruptions {
		t.tried++
		accepted, err := accepts(ctx, c.of.Case, []byte(c.output()))
		if fault, failed := errors.AsType[*engine.Fault](err); failed {
			return t.recordFault(ctx, accepts, c, fault)
		}
		if err == nil && accepted {
			accepted, err = passesControls(ctx, accepts, c)
		}
		if err != nil {
			return err
		}
		if accepted {
			t.accepted = append(t.accepted, c)
		} else if !t.kind.breaksPattern || t.tried-len(t.accepted) >= maxPatternRejected {
			return nil
		}
	}
	return nil
}

// recordFault keeps a fault only if the answer itself is a right output. Some hold no more than a hint for the checker.
func (t *trial) recordFault(ctx context.Context, accepts acceptsFunc, c corruption, fault *engine.Fault) error {
	accepted, err := accepts(ctx, c.of.Case, []byte(c.of.answer))
	if accepted {
		t.fault = fault
	}
	return unlessFault(err)
}

// passesControls reports whether it counts against the checker that it accepted a corruption.
func passesControls(ctx context.Context, accepts acceptsFunc, c corruption) (bool, error) {
	switch {
	case c.control != nil:
		accepted, err := accepts(ctx, c.of.Case, []byte(c.control.applyTo(c.of.answer)))
		return !accepted, unlessFault(err)
	case c.juryControl != nil:
		changed := c.of.Case
		changed.Answer = new(store.Bytes([]byte(c.juryControl.applyTo(c.of.answer))))
		accepted, err := accepts(ctx, changed, []byte(c.of.answer))
		return !accepted && err == nil, unlessFault(err)
	}
	return true, nil
}

func unlessFault(err error) error {
	if _, failed := errors.AsType[*engine.Fault](err); failed {
		return nil
	}
	return err
}

// showsWeakness reports whether the checker accepted enough of the trial to be warned of.
func (t *trial) showsWeakness() bool {
	return t.kind.isEvidence(t.accepted) && (t.kind.breaksPattern || len(t.accepted) == t.tried)
}

// earnsAsMuchAsAnswer is acceptsInFull, but where the checker awards points, those of the jury's answer are the full score.
func (r checkRunner) earnsAsMuchAsAnswer(ctx context.Context, c problem.Case, output []byte) (bool, error) {
	accepted, credit, err := r.creditFor(ctx, c, store.Bytes(output))
	if err != nil || !accepted {
		return false, err
	}
	if credit.Scale != problem.Points {
		return credit.Of(1) >= 1, nil
	}
	_, jurys, err := r.creditFor(ctx, c, *c.Answer)
	return jurys.Value > 0 && credit.Value >= jurys.Value, unlessFault(err)
}

func (r checkRunner) creditFor(ctx context.Context, c problem.Case, output store.Blob) (accepted bool, credit score.Credit, err error) {
	attempt, err := r.prepared.Check(ctx, c, output)
	if err != nil {
		return false, score.Credit{}, err
	}
	defer attempt.Close()
	return attempt.Verdict == problem.Accepted, attempt.Credit, nil
}

// tryCorruptions gives corrupted answers to the problem's checker program, and adds its warnings to checks.
func (r checkRunner) tryCorruptions(ctx context.Context, checks *Checks) error {
	p := r.prepared.Problem
	if p.Checker.Program == nil || p.Interactor != nil || p.Passes > 1 {
		return nil
	}
	trials, err := planTrials(r.prepared.Cases, p.SelfTests.Outputs)
	if err != nil {
		return err
	}
	_, err = r.prepared.Engine.Each(ctx, len(trials), func(ctx context.Context, i int) (bool, error) {
		return false, trials[i].run(ctx, r.earnsAsMuchAsAnswer)
	})
	if err != nil {
		return err
	}
	for _, t := range trials {
		checks.Corrupted += t.tried
	}
	warnings := weakCheckerWarnings(p, trials)
	checks.WeakChecker = len(warnings) > 0
	checks.Findings = append(checks.Findings, warnings...)
	return nil
}
