package engine

import (
	"cmp"
	"context"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// Execution is one finished run of a program, in any role.
type Execution struct {
	// Verdict is AC if the program ended well, whatever it printed.
	Verdict problem.Verdict
	Message string
	Facts   sandbox.Facts
	Output  store.Blob
	// Files are the case's output files, in their order, if the program came to its end.
	Files []WrittenFile
	// WrongExit means that the program chose to exit with another status than the case expects.
	WrongExit bool

	spool      store.Spool
	fileSpools []*store.Spool
}

// Close frees the output and the files.
func (x *Execution) Close() {
	x.spool.Close()
	for _, spool := range x.fileSpools {
		spool.Close()
	}
}

// takeOutput makes a file that the program wrote its output. If there is no such file, the output is empty.
func (x *Execution) takeOutput(dir *workDir, name string) (found bool, err error) {
	x.spool.Close()
	x.spool = store.Spool{}
	found, err = dir.take(name, &x.spool)
	x.Output = x.spool.Blob()
	return found, err
}

// invocation says how to run a program once.
type invocation struct {
	program *program.Program
	args    []string
	input   store.Blob
	limits  problem.Limits
	// overtime lets the program go on past its time limit, to see by how much it misses.
	overtime time.Duration
	// extraWall is more wall time, for what the program has to wait for.
	extraWall time.Duration
	// alone means that no other program runs meanwhile.
	alone bool
	// dir, if it is set and has been made, is the working folder. Otherwise the program gets an empty one.
	dir *workDir
}

// execute runs a program once on the standard streams. The caller closes the Execution.
func (e *Engine) execute(ctx context.Context, call invocation) (*Execution, error) {
	process, err := e.process(call)
	if err != nil {
		return nil, err
	}
	x := &Execution{}
	command := sandbox.Command{Process: process, Stdin: call.input.WithContext(ctx), Stdout: &x.spool, Alone: call.alone}
	if call.dir != nil && call.dir.memory != nil {
		call.dir.memory.addTo(&command)
	}
	facts, err := e.Sandbox.Run(ctx, command)
	err = cmp.Or(err, call.dir.checkRoom())
	if err != nil {
		x.Close()
		return nil, errorOfRun(err, call, facts)
	}
	e.setOutcome(x, call, facts)
	x.Output = withStandardName(x.Output, e.ownPath(process, call))
	return x, nil
}

// process describes an invocation to the sandbox.
func (e *Engine) process(call invocation) (sandbox.Process, error) {
	process, err := call.program.Process(e.sandboxLimits(call), call.args...)
	process.Limits.CPU += call.overtime
	if call.dir != nil {
		process.Dir = call.dir.dir
		process.Limits.Disk += call.dir.size
	}
	return process, err
}

// setOutcome fills in an Execution from what the sandbox observed.
func (e *Engine) setOutcome(x *Execution, call invocation, facts sandbox.Facts) {
	facts.Stderr = call.program.Tidy(facts.Stderr)
	x.Facts = facts
	x.Output = x.spool.Blob()
	exhaustedHeap := !facts.Succeeded() && call.program.ExhaustedHeap(facts.Stderr)
	x.Verdict, x.Message = verdictOfRun(facts, e.sandboxLimits(call), exhaustedHeap)
}
