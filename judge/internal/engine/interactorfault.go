package engine

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// lateFault is a failure of the interactor that came after the program had ended. Many interactors
// crash when their input ends too soon, and that is the program's doing. Others would have failed
// anyway. Neither the order of events nor the words of the error tell the two apart, so the
// interactor is run again on what the program said, with and without more input after it.
type lateFault struct {
	engine     *Engine
	program    invocation
	interactor *helperCall
	// programFailed means that the program has a verdict of its own, other than AC.
	programFailed bool
}

// isProgramsDoing reports whether the interactor failed only because the program had gone. In
// doubt, a program that failed keeps its verdict, and one that ended well is not blamed.
func (f lateFault) isProgramsDoing(ctx context.Context, facts sandbox.PairFacts) (bool, error) {
	switch {
	case facts.Partner.Over.Any():
		// If both ran out of time, the program may have been waiting for an interactor that hangs.
		return f.programFailed && !facts.Program.Over.Wall, nil
	case facts.Program.Over.CPU:
		return true, nil
	}
	var said programOutput
	again, err := f.engine.runPair(ctx, f.program, f.interactor, said.record)
	if err != nil {
		return false, err
	}
	if again.fault != nil && again.PartnerFirst {
		return false, nil
	}
	if again.fault == nil || said.tooLong {
		return f.programFailed, nil
	}
	ended, err := f.feed(ctx, said.data)
	if err != nil {
		return false, err
	}
	if ended.failure != again.fault.identity() {
		return f.programFailed, nil
	}
	return f.wantedMore(ctx, said.data, ended)
}

// wantedMore reports whether the interactor, which fails on what the program said, does so for want of more.
func (f lateFault) wantedMore(ctx context.Context, said []byte, ended reaction) (bool, error) {
	// Little more input is tried first, because an interactor that replies to each line is slow to take much.
	continued, err := f.feed(ctx, withMoreInput(said, units.KiB))
	if err == nil && continued.failure == ended.failure && continued.lines <= ended.lines {
		continued, err = f.feed(ctx, withMoreInput(said, units.MiB))
	}
	if err != nil {
		return false, err
	}
	mayBeRight := !f.programFailed && len(said) > 0
	sameFailure := continued.failure == ended.failure
	switch {
	case continued.lines > ended.lines: // It was ready to reply to another query.
		return true, nil
	case sameFailure && mayBeRight:
		return false, nil
	case sameFailure:
		return f.waitsForInput(ctx, said, ended.wall)
	case !mayBeRight:
		return true, nil
	}
	// An interactor may look for surplus output after a right answer, and then fail by itself.
	// That failure is not the one that it has when it gets no input at all.
	unfed, err := f.feed(ctx, nil)
	return unfed.failure == ended.failure, err
}

// reaction is what an interactor does with an input that is fixed beforehand.
type reaction struct {
	// failure is the identity of its fault, or "" if it gave a verdict.
	failure string
	// lines counts the lines that it printed.
	lines int
	wall  time.Duration
}

// feed runs the interactor with an input in place of a program.
func (f lateFault) feed(ctx context.Context, input []byte) (reaction, error) {
	call := f.interactor.invocation
	call.input = store.Bytes(input)
	x, err := f.engine.execute(ctx, call)
	if err != nil {
		return reaction{}, err
	}
	defer x.Close()
	printed, err := x.Output.Head(int64(mostRecorded))
	if err != nil {
		return reaction{}, err
	}
	result := reaction{lines: bytes.Count(printed, []byte("\n")), wall: x.Facts.Wall}
	x.Output = store.Blob{} // In a dialogue, what it prints is for the program and is no message.
	_, err = f.interactor.readReply(x)
	if fault, ok := errors.AsType[*Fault](err); ok {
		result.failure = fault.identity()
		return result, nil
	}
	return result, err
}

// waitsForInput reports whether the interactor lives on, for much longer than it needs to fail,
// beside a stand-in that says what the program said and then stays.
func (f lateFault) waitsForInput(ctx context.Context, said []byte, timeToFail time.Duration) (bool, error) {
	partner, err := f.engine.process(f.interactor.invocation)
	if err != nil {
		return false, err
	}
	dir := &workDir{cache: f.engine.Cache}
	defer dir.remove()
	if err := dir.put("said", store.Bytes(said)); err != nil {
		return false, err
	}
	const script = "cat said & while read -r reply; do :; done"
	standIn := sandbox.Process{Args: []string{"/bin/sh", "-c", script}, Dir: dir.dir, Limits: partner.Limits}
	standIn.Limits.Wall = time.Second + 4*timeToFail
	facts, err := f.engine.Sandbox.RunPair(ctx, sandbox.Pair{Program: standIn, Partner: partner})
	return facts.Program.Over.Wall && !facts.PartnerFirst, err
}

// withMoreInput continues a program's output, by about some size, with what an interactor is
// likeliest to take: its last line again and again, or else numbers.
func withMoreInput(said []byte, size units.Size) []byte {
	line := []byte("1\n")
	if len(said) > 0 {
		said = bytes.TrimSuffix(said, []byte("\n"))
		start := bytes.LastIndexByte(said, '\n') + 1
		said = slices.Concat(said, []byte("\n"))
		line = said[start:]
	}
	return slices.Concat(said, bytes.Repeat(line, 1+int(size)/len(line)))
}

// mostRecorded bounds what is kept of either side's output.
const mostRecorded = 16 * units.MiB

// programOutput is what the program says in a dialogue.
type programOutput struct {
	data    []byte
	tooLong bool
}

func (o *programOutput) record(byProgram bool, said []byte) {
	switch {
	case !byProgram:
	case units.Size(len(o.data)+len(said)) > mostRecorded:
		o.tooLong = true
	default:
		o.data = append(o.data, said...)
	}
}

// judgeInteractorFault decides a run in which the interactor failed. It returns the fault, unless
// the program caused it. The attempt then has the program's own verdict, or WA if it quit early.
func (r *caseRun) judgeInteractorFault(ctx context.Context, call invocation, interactor *helperCall, run pairRun) error {
	if run.PartnerFirst {
		return run.fault
	}
	a := r.attempt
	late := lateFault{engine: r.prepared.Engine, program: call, interactor: interactor, programFailed: a.Verdict != problem.Accepted}
	// A replay is of an attempt whose verdict is known, and is not JE.
	if r.transcript == nil {
		programsDoing, err := late.isProgramsDoing(ctx, run.PairFacts)
		if err != nil {
			return err
		}
		if !programsDoing {
			return run.fault
		}
	}
	a.InteractorFault = run.fault
	if !late.programFailed {
		r.applyReply(reply{message: "the program ended while the interactor was waiting for more"})
	}
	return nil
}
