package engine

import (
	"cmp"
	"runtime"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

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
