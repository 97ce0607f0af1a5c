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

// judgeInteractorFault decides a run in which the interactor failed. It returns the fault, unless
// the program caused it. The attempt then has the program's own verdict, or WA if it quit early.
func (r *caseRun) judgeInteractorFault(ctx context.Context, call invocation, interactor *helperCall, run pairRun) error {
	if run.PartnerFirst {
		return run.fault
	}
	a := r.attempt
	late := lateFault{engine: r.prepared.Engine, program: call, interactor: interactor, programFailed: a.Verdict != problem.Accepted}
	// A run with a transcript replays an attempt that was not JE, so the program is known to be the cause.
	if r.transcript == nil {
		causedByProgram, err := late.isCausedByProgram(ctx, run.PairFacts)
		if err != nil {
			return err
		}
		if !causedByProgram {
			return run.fault
		}
	}
	a.InteractorFault = run.fault
	if !late.programFailed {
		r.applyReply(reply{message: "the program ended while the interactor was waiting for more"})
	}
	return nil
}

// lateFault is a failure of the interactor that came after the program had ended. Many interactors
// crash when their input ends too soon, and then the program is the cause. Others would have failed
// anyway. Neither the order of events nor the words of the error tell the two apart, so the
// interactor is run again on what the program said, with and without more input after it.
type lateFault struct {
	engine     *Engine
	program    invocation
	interactor *helperCall
	// programFailed means that the program has a verdict of its own, other than AC.
	programFailed bool
}

// isCausedByProgram reports whether the interactor failed only because the program had gone. In
// doubt, a program that failed keeps its verdict, and one that ended well is not blamed.
func (f lateFault) isCausedByProgram(ctx context.Context, facts sandbox.PairFacts) (bool, error) {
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
	if again.fault == nil || said.tooLong { // The failure cannot be repeated.
		return f.programFailed, nil
	}
	ended, err := f.runOn(ctx, said.data)
	if err != nil {
		return false, err
	}
	if ended.failure != again.fault.signature() {
		return f.programFailed, nil
	}
	return f.failsForWantOfInput(ctx, said.data, ended)
}

// failsForWantOfInput reports whether the interactor would have gone on if the program had said more.
// The parameter "ended" is its reaction to "said" with nothing after it.
func (f lateFault) failsForWantOfInput(ctx context.Context, said []byte, ended reaction) (bool, error) {
	continued, err := f.runOnMoreInput(ctx, said, ended)
	if err != nil {
		return false, err
	}
	if continued.lines > ended.lines { // It was ready to reply to another query.
		return true, nil
	}
	programMayBeRight := !f.programFailed && len(said) > 0
	if continued.failure == ended.failure {
		if programMayBeRight {
			return false, nil
		}
		// It may fail in the same way on junk as on the end of its input.
		return f.waitsForInput(ctx, said, ended.wall)
	}
	if !programMayBeRight {
		return true, nil
	}
	// An interactor may look for surplus output after a right answer, and then fail by itself.
	// That failure is not the one that it has when it gets no input at all.
	onNoInput, err := f.runOn(ctx, nil)
	return onNoInput.failure == ended.failure, err
}

// runOnMoreInput runs the interactor on what the program said and more. It tries a little more
// first, because an interactor that replies to each line is slow to take much.
func (f lateFault) runOnMoreInput(ctx context.Context, said []byte, ended reaction) (reaction, error) {
	continued, err := f.runOn(ctx, withMoreInput(said, units.KiB))
	if err != nil {
		return reaction{}, err
	}
	if continued.failure != ended.failure || continued.lines > ended.lines {
		return continued, nil
	}
	return f.runOn(ctx, withMoreInput(said, units.MiB))
}

// reaction is what an interactor does with an input that is fixed beforehand.
type reaction struct {
	// failure is the signature of its fault, or "" if it gave a verdict.
	failure string
	// lines counts the lines that it printed.
	lines int
	wall  time.Duration
}

// runOn runs the interactor with a fixed input in place of a program.
func (f lateFault) runOn(ctx context.Context, input []byte) (reaction, error) {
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
		result.failure = fault.signature()
		return result, nil
	}
	return result, err
}

// waitsForInput reports whether the interactor keeps running for as long as its input stays open. It is
// paired with a stand-in that says what the program said, and then waits for much longer than timeToFail.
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

// withMoreInput adds about size bytes to a program's output. They are what an interactor is
// likeliest to take: the last line again and again, or numbers if there is no line.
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

// mostRecorded bounds how much of an output is held in memory to run a helper again.
const mostRecorded = 16 * units.MiB

// programOutput is what the program says in a dialogue.
type programOutput struct {
	data    []byte
	tooLong bool
}

func (o *programOutput) record(byProgram bool, said []byte) {
	if !byProgram {
		return
	}
	if units.Size(len(o.data)+len(said)) > mostRecorded {
		o.tooLong = true
		return
	}
	o.data = append(o.data, said...)
}
