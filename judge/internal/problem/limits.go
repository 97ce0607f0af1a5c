package problem

import (
	"cmp"
	"fmt"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/units"
)

// Limits bound one run of a program on one case.
type Limits struct {
	Time           time.Duration
	Memory, Output units.Size
}

// DefaultLimits are the limits of a problem that states none.
func DefaultLimits() Limits {
	return Limits{Time: 2 * time.Second, Memory: 256 * units.MiB, Output: 64 * units.MiB}
}

// These say how much more a program gets when it is built with sanitizers or other checks.
const (
	relaxedTimeFactor   = 5
	relaxedMemoryFactor = 4
	relaxedExtraMemory  = 512 * units.MiB
)

// Relaxed returns the limits for a program that is built with sanitizers or other checks.
func (l Limits) Relaxed() Limits {
	l.Time = relaxedTimeFactor * l.Time
	l.Memory = relaxedMemoryFactor*l.Memory + relaxedExtraMemory
	return l
}

// Relaxation says in words what Limits.Relaxed does.
func Relaxation() string {
	return fmt.Sprintf("%d× the time and %d× the memory plus %s", relaxedTimeFactor, relaxedMemoryFactor, relaxedExtraMemory)
}

// Timing says how the time limit is chosen, and how it differs between languages.
type Timing struct {
	// Infer means that the problem states no time limit. Limits.Time then only bounds the known
	// solutions while the engine times them.
	Infer   bool
	Margins Margins
	// Multipliers give some languages, by id, a multiple of the time limit.
	Multipliers map[string]float64
}

// Multiplier is how many times the time limit a language gets.
func (t Timing) Multiplier(language string) float64 { return cmp.Or(t.Multipliers[language], 1) }

// Margins say where a time limit should lie between the known solutions.
type Margins struct {
	// Accepted is the least ratio of the limit to the time of the slowest accepted solution.
	Accepted float64
	// TooSlow is the least ratio of a too slow solution's time to the limit.
	TooSlow float64
	// Resolution is the step of which the limit is a multiple.
	Resolution time.Duration
}

// DefaultMargins are those of the ICPC package format.
func DefaultMargins() Margins {
	return Margins{Accepted: 2, TooSlow: 1.5, Resolution: time.Second}
}

// LimitsFor returns the limits of a submission in a language.
func (p *Problem) LimitsFor(language string) Limits {
	limits := p.Limits
	scaled := time.Duration(float64(limits.Time) * p.Timing.Multiplier(language))
	limits.Time = min(scaled, units.MaxDuration)
	return limits
}
