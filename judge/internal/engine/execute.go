package engine

import (
	"cmp"
	"context"
	"runtime"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// Execution is one finished run of a program, in any role.
type Execution struct {
	// Verdict is AC if the program ended well, whatever it printed.
	Verdict problem.Verdict
	Message string
	Facts   sandbox.Facts
	Output  store.Blob

	spool store.Spool
}

// Close frees the output.
func (x *Execution) Close() { x.spool.Close() }

// takeOutput makes a file that the program wrote its output. If there is no such file, the output is empty.
func (x *Execution) takeOutput(dir *workDir, name string) (found bool, err error) {
	x.Close()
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
	facts, err := e.Sandbox.Run(ctx, sandbox.Command{Process: process, Stdin: call.input, Stdout: &x.spool, Alone: call.alone})
	if err != nil {
		x.Close()
		return nil, err
	}
	e.conclude(x, call, facts)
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

// conclude fills in an Execution from what the sandbox observed.
func (e *Engine) conclude(x *Execution, call invocation, facts sandbox.Facts) {
	facts.Stderr = call.program.Tidy(facts.Stderr)
	x.Facts = facts
	x.Output = x.spool.Blob()
	x.Verdict, x.Message = verdictOfRun(facts, e.sandboxLimits(call), call.program.ExhaustedHeap(facts))
}

// sandboxLimits derives all the limits that a verdict goes by. The wall limit grows when there
// are more jobs than cores to run them.
func (e *Engine) sandboxLimits(call invocation) sandbox.Limits {
	const leastDisk = 64 * units.MiB
	cores := runtime.GOMAXPROCS(0)
	jobsPerCore := (e.Sandbox.Jobs() + cores - 1) / cores
	cpu := call.limits.Time
	wall := max(2*cpu, (cpu+call.overtime)*5/4) + time.Second + call.extraWall
	return sandbox.Limits{
		CPU:    cpu,
		Wall:   wall * time.Duration(jobsPerCore),
		Memory: call.limits.Memory,
		Output: call.limits.Output,
		Disk:   max(call.limits.Output, leastDisk),
	}
}

// referenceLimits are looser than the problem's limits, because the reference may be a brute
// force, and must still work when a submission is tried under tighter limits.
func referenceLimits(p *problem.Problem) problem.Limits {
	longest := p.Limits.Time
	for _, factor := range p.Timing.Multipliers {
		longest = max(longest, time.Duration(factor*float64(p.Limits.Time)))
	}
	return problem.Limits{
		Time:   max(4*longest, 5*time.Second),
		Memory: max(p.Limits.Memory, units.GiB),
		Output: max(2*p.Limits.Output, 256*units.MiB),
	}
}

// helperLimits are those that the problem states for its helpers, and otherwise the reference's.
func helperLimits(p *problem.Problem) problem.Limits {
	stated, loose := p.HelperLimits, referenceLimits(p)
	return problem.Limits{
		Time:   cmp.Or(stated.Time, loose.Time),
		Memory: cmp.Or(stated.Memory, loose.Memory),
		Output: cmp.Or(stated.Output, loose.Output),
	}
}
