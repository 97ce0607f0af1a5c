package harden

import (
	"context"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/stress"
)

// tester runs suspects. It changes nothing in the Result, so it can test many suspects at once.
type tester struct {
	prepared *engine.Prepared
	order    *caseOrder
	// explored holds the explorer's proposals, at the indexes that they have in the Result.
	explored []Proposal
	inputs   stressInputs
	// slowSearch is for the search for an input on which a suspect runs out of time.
	slowSearch stress.Options
}

// outcome is what is known about one suspect.
type outcome struct {
	suspect
	// buildError says why the suspect cannot be built. If it is set, nothing else is known.
	buildError error
	builtProgram
	// killed says that the suspect fails one of the problem's cases.
	killed bool
	// witness, if it exists, is an input on which the suspect is wrong, and failure is its result on that input.
	witness SolvedInput
	failure engine.Result
	// closedBy is the index of a proposal that the suspect fails, or noProposal.
	closedBy int
}

// test builds a suspect and runs it on the cases. If it passes them, test looks for a witness.
func (t *tester) test(ctx context.Context, s suspect) (*outcome, error) {
	built, err := s.build(ctx, t.prepared)
	if isUnbuildable(err) {
		return &outcome{suspect: s, buildError: err}, nil
	}
	if err != nil {
		return nil, err
	}
	o := &outcome{suspect: s, builtProgram: built, closedBy: noProposal}
	if s.isMutant() && o.artifact == s.original.artifact {
		return o, nil // The mutation made no difference to the program, so there is nothing to run.
	}

	o.killed, err = t.killed(ctx, o)
	if err != nil {
		return nil, err
	}
	if o.killed {
		return o, nil
	}
	err = t.findWitness(ctx, o)
	if ctx.Err() != nil && o.witness.exists() {
		return o, nil // Only the search for a smaller witness was cut short.
	}
	return o, err
}
