package icpc

import (
	"maps"
	"strings"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// These are the keys under "limits" in problem.yaml, and those under its "time_multipliers".
const (
	limitKeys keySet = `time_multiplier time_safety_margin time_multipliers time_limit time_resolution memory output code
		compilation_time compilation_memory validation_time validation_memory validation_output validation_passes
		generator_time visualizer_time `
	multiplierKeys keySet = "ac_to_time_limit time_limit_to_tle "
)

// timeWhileInferring is the time that a known solution gets while the limit is still to be inferred.
const timeWhileInferring = 30 * time.Second

// readLimits sets the format's default limits, and then those that problem.yaml states.
func (r configReader) readLimits(limits fields, c config) {
	p := r.problem
	p.Limits = problem.Limits{Time: timeWhileInferring, Memory: 2 * units.GiB, Output: 8 * units.MiB}
	p.Timing.Infer = true
	p.HelperLimits.Time = time.Minute
	if c.legacy {
		p.Timing.Margins.Accepted = 5
		p.Timing.Margins.TooSlow = 2
	}
	if c.multiPass {
		p.Passes = 2
	}

	maps.Copy(limits, limits.nested("time_multipliers", multiplierKeys, r.report))
	if n, ok := limits["memory"]; ok {
		p.Limits.Memory = n.Size()
	}
	if n, ok := limits["output"]; ok {
		p.Limits.Output = n.Size()
	}
	if n, ok := limits["validation_memory"]; ok {
		p.HelperLimits.Memory = n.Size()
	}
	if n, ok := limits["validation_output"]; ok {
		p.HelperLimits.Output = n.Size()
	}
	if n, ok := limits["validation_time"]; ok {
		p.HelperLimits.Time = n.Duration()
	}
	if n, ok := limits["time_limit"]; ok {
		p.Limits.Time = n.Duration()
		p.Timing.Infer = false
	}
	if n, ok := limits["time_resolution"]; ok {
		p.Timing.Margins.Resolution = n.Duration()
	}
	if n, ok := limits.first("ac_to_time_limit", "time_multiplier"); ok {
		p.Timing.Margins.Accepted = numberBetween(n, 1, 1000)
	}
	if n, ok := limits.first("time_limit_to_tle", "time_safety_margin"); ok {
		p.Timing.Margins.TooSlow = numberBetween(n, 1, 1000)
	}
	if n, ok := limits["code"]; ok {
		p.Submissions.MaxSize = units.Size(numberBetween(n, 1, 1<<30)) * units.KiB
	}
	if n, ok := limits["validation_passes"]; ok && c.multiPass {
		p.Passes = int(numberBetween(n, 2, 1000))
	}
	if n, ok := limits["compilation_time"]; ok && n.Duration() != time.Minute {
		r.report.warn(n.Pos(), "", "not enforced: every build gets 60 s")
	}
	if n, ok := limits["compilation_memory"]; ok && n.Size() != 2*units.GiB {
		r.report.warn(n.Pos(), "", "not enforced: every build gets 2 GiB")
	}
}

// readTimeLimitFile reads .timelimit, which holds a number of seconds and nothing else.
func (r configReader) readTimeLimitFile() {
	path := r.files.path(".timelimit")
	seconds := strings.TrimSpace(string(r.files.readText(path)))
	if seconds != "" {
		r.setTimeLimit(diag.Pos{File: path}, seconds)
	}
}

// setTimeLimit takes a time limit that the package states. If it states several, the first stays.
func (r configReader) setTimeLimit(pos diag.Pos, seconds string) {
	p := r.problem
	limit, err := units.ParseDuration(seconds)
	switch {
	case err != nil:
		r.report.fail(pos, "", "%v", err)
	case p.Timing.Infer:
		p.Limits.Time = limit
		p.Timing.Infer = false
	case limit != p.Limits.Time:
		r.report.warn(pos, "", "the time limit of %s is not used, since the package also states %s",
			units.Duration(limit), units.Duration(p.Limits.Time))
	}
}
