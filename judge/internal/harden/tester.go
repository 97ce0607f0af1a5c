package harden

import (
	"context"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// tester runs suspects. It changes nothing in the Result, so it can test many suspects at once.
type tester struct {
	prepared *engine.Prepared
	scopes   []*scope
	order    *caseOrder
	// proposed holds, for each scope, the proposals that counted for it before any suspect was tested.
	proposed map[*scope][]*Proposal
}

func newTester(prepared *engine.Prepared, scopes []*scope, proposals []*Proposal) *tester {
	t := &tester{prepared: prepared, scopes: scopes, order: newCaseOrder(prepared.Cases), proposed: map[*scope][]*Proposal{}}
	for _, s := range scopes {
		t.proposed[s] = s.proposalsOf(proposals)
	}
	return t
}

// outcome is what is known about one suspect.
type outcome struct {
	suspect
	// buildError says why the suspect cannot be built. If it is set, nothing else is known.
	buildError error
	builtProgram
	// killed says that the suspect fails one of the problem's cases.
	killed bool
	// trials has an item for each scope whose cases the suspect passes.
	trials []*trial
	// failures holds the results on the candidates that prove the suspect wrong, and passed the others that it was run on.
	failures map[*Proposal]engine.Result
	passed   map[*Proposal]bool
	// timeouts counts the new inputs on which the suspect has run out of time.
	timeouts int
}

// trial is the search for a witness in one scope.
type trial struct {
	scope *scope
	// witness is nil until a candidate is found on which the suspect is wrong. smaller is nil until that has been shrunk.
	witness, smaller *Proposal
	// shown is the input that the report shows, which may be a shrunk witness, and failure is the result on it.
	shown   []byte
	failure engine.Result
	// fault, if set, ended the shrinking.
	fault *engine.Fault
	// isRecorded says that the witness is in the Result.
	isRecorded bool
}

// hasWitness reports whether the suspect is known to be wrong within some scope whose cases it passes.
func (o *outcome) hasWitness() bool {
	return slices.ContainsFunc(o.trials, func(t *trial) bool { return t.witness != nil })
}

// openTrials returns the trials that have no witness.
func (o *outcome) openTrials() []*trial {
	return lists.Filter(o.trials, func(t *trial) bool { return t.witness == nil })
}

// test builds a suspect and runs it on the cases. It looks for a witness in each scope whose cases the suspect passes.
func (t *tester) test(ctx context.Context, s suspect) (*outcome, error) {
	built, err := s.build(ctx, t.prepared)
	if isUnbuildable(err) {
		return &outcome{suspect: s, buildError: err}, nil
	}
	if err != nil {
		return nil, err
	}
	o := &outcome{suspect: s, builtProgram: built, failures: map[*Proposal]engine.Result{}, passed: map[*Proposal]bool{}}
	if s.isMutant() && o.artifact == s.original.artifact {
		return o, nil // The mutation made no difference to the program, so there is nothing to run.
	}

	passed, err := t.scopesPassed(ctx, o)
	if err != nil {
		return nil, err
	}
	o.killed = len(passed) < len(t.scopes)
	o.trials = lists.Map(passed, func(s *scope) *trial { return &trial{scope: s} })
	return o.findWitnesses(ctx, t.firstCandidates)
}

// firstCandidates returns the proposals that a suspect is first tried on in a scope. The small ones come first, since
// the report needs a witness that a person can read. A mutant gets the large ones only in the longer search, and
// before those a person's program gets the start of the reserve.
func (t *tester) firstCandidates(o *outcome, s *scope) []*Proposal {
	small := lists.Filter(t.proposed[s], func(p *Proposal) bool { return p.Kind != Largest })
	if o.isMutant() {
		return small
	}
	return slices.Concat(small, s.reserve[:min(len(s.reserve), firstChunk)], t.proposed[s])
}

// isProvedWrongBy reports whether a verdict shows that a suspect is wrong. A mutant that only goes over a limit is
// not, because it may just have lost an optimisation.
func (s suspect) isProvedWrongBy(verdict problem.Verdict) bool {
	if s.isMutant() {
		return verdict == problem.WrongAnswer || verdict == problem.RuntimeError
	}
	return verdict.Failed() && verdict != problem.JudgeError
}
