package engine

import (
	"context"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// runWithInteractor runs the program and the interactor against each other, and applies the
// interactor's reply unless the program's own failure decides.
func (r *caseRun) runWithInteractor(ctx context.Context, call invocation, input store.Blob) (nextInput []byte, err error) {
	e := r.prepared.Engine
	interactor, err := r.newHelperCall(ctx, problem.InteractorRole, *r.prepared.Problem.Interactor, input)
	if err != nil {
		return nil, err
	}
	facts, said, err := r.runPair(ctx, call, interactor)
	if err != nil {
		return nil, err
	}
	r.attempt.interactorCPU = facts.Partner.CPU
	x := &Execution{}
	e.setOutcome(x, call, facts.Program)
	r.setExecution(x)

	if !interactorDecides(x.Verdict, said, facts.PartnerFirst) {
		if facts.Program.Over.Wall && !facts.Program.Over.CPU {
			x.Message += "; is the output flushed, and every reply read?"
		}
		return nil, nil
	}
	x.Verdict = problem.Accepted
	r.applyReply(said)
	if interactor.helper.Protocol == problem.Testlib {
		_, err = x.takeOutput(interactor.dir, resultFile)
	}
	return said.nextInput, err
}

// runPair runs both processes and reads the interactor's reply. If the interactor ends first and
// does not accept, the program is stopped, since nothing that it does can matter any more.
func (r *caseRun) runPair(ctx context.Context, call invocation, interactor *helperCall) (sandbox.PairFacts, reply, error) {
	e := r.prepared.Engine
	pair := sandbox.Pair{Alone: call.alone}
	var err error
	pair.Program, err = e.process(call)
	if err != nil {
		return sandbox.PairFacts{}, reply{}, err
	}
	interactor.extraWall = pair.Program.Limits.Wall
	pair.Partner, err = e.process(interactor.invocation)
	if err != nil {
		return sandbox.PairFacts{}, reply{}, err
	}
	if r.transcript != nil {
		pair.Record = r.transcript.Record
	}

	// Reading the reply removes its files, so it is read only once.
	var said reply
	var fault error
	var read sync.Once
	readReply := func(facts sandbox.Facts) {
		read.Do(func() {
			var x Execution
			e.setOutcome(&x, interactor.invocation, facts)
			said, fault = interactor.readReply(&x)
		})
	}
	pair.ShouldStopProgram = func(partner sandbox.Facts) bool {
		readReply(partner)
		return fault != nil || !said.accepted
	}
	facts, err := e.Sandbox.RunPair(ctx, pair)
	if err != nil {
		return facts, reply{}, err
	}
	readReply(facts.Partner)
	return facts, said, fault
}
