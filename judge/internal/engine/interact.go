package engine

import (
	"context"
	"errors"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// runWithInteractor runs the program and the interactor against each other, and applies the
// interactor's reply unless the program's own failure decides.
func (r *caseRun) runWithInteractor(ctx context.Context, call invocation, input store.Blob) (nextInput []byte, err error) {
	e := r.prepared.Engine
	answer, err := r.answer(ctx)
	if err != nil {
		return nil, err
	}
	interactor, err := r.newHelperCall(ctx, problem.InteractorRole, *r.prepared.Problem.Interactor, input, answer)
	if err != nil {
		return nil, err
	}
	var record func(byProgram bool, said []byte)
	if r.transcript != nil {
		record = r.transcript.Record
	}
	run, err := e.runPair(ctx, call, interactor, record)
	if err != nil {
		return nil, err
	}
	r.attempt.interactorCPU = run.Partner.CPU
	x := &Execution{}
	e.setOutcome(x, call, run.Program)
	r.setExecution(x)
	if run.Program.Over.Wall && !run.Program.Over.CPU {
		x.Message += "; is the output flushed, and every reply read?"
	}

	if run.fault != nil {
		return nil, r.judgeInteractorFault(ctx, call, interactor, run)
	}
	if !interactorDecides(x.Verdict, run.said, run.PartnerFirst) {
		return nil, nil
	}
	x.Verdict, x.WrongExit = problem.Accepted, false
	r.applyReply(run.said)
	if interactor.helper.Protocol == problem.Testlib {
		_, err = x.takeOutput(interactor.dir, resultFile)
	}
	return run.said.nextInput, err
}

// pairRun is one finished run of a program against the interactor.
type pairRun struct {
	sandbox.PairFacts
	// said is the interactor's reply, unless it has a fault.
	said  reply
	fault *Fault
}

// runPair runs both processes and reads the interactor's reply. If the interactor ends first and
// does not accept, the program is stopped, since nothing that it does can matter any more. The
// dialogue goes to record, unless that is nil.
func (e *Engine) runPair(ctx context.Context, call invocation, interactor *helperCall, record func(bool, []byte)) (pairRun, error) {
	pair := sandbox.Pair{Alone: call.alone, Record: record}
	var err error
	pair.Program, err = e.process(call)
	if err != nil {
		return pairRun{}, err
	}
	interactor.extraWall = pair.Program.Limits.Wall
	pair.Partner, err = e.process(interactor.invocation)
	if err != nil {
		return pairRun{}, err
	}

	// Reading the reply removes its files, so it is read only once.
	var run pairRun
	var replyErr error
	var read sync.Once
	readReply := func(facts sandbox.Facts) {
		read.Do(func() {
			var x Execution
			e.setOutcome(&x, interactor.invocation, facts)
			run.said, replyErr = interactor.readReply(&x)
		})
	}
	pair.ShouldStopProgram = func(partner sandbox.Facts) bool {
		readReply(partner)
		return replyErr != nil || !run.said.accepted
	}
	run.PairFacts, err = e.Sandbox.RunPair(ctx, pair)
	if err != nil {
		return pairRun{}, errorOfRun(err, call, run.Program)
	}
	readReply(run.Partner)
	if fault, ok := errors.AsType[*Fault](replyErr); ok {
		run.fault = fault
		return run, nil
	}
	return run, replyErr
}
