package html

import (
	"fmt"
	"math"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
	"github.com/gavel-judge/gavel/judge/internal/verify"
)

// plot shows the time of every case against the limit, with a strip for each
// solution. Positions are percentages of its width, so that it fits any screen
// while its marks and letters keep their size.
type plot struct {
	Ticks    []tick
	Limit    tick
	Proposed *tick // nil if no limit is proposed
	// Accepted solutions should take less time than Fast, and those that are too slow more than Slow.
	Fast, Slow tick
	Width      float64 // from Fast to Slow
	Strips     []strip
	Arithmetic []string
}

type tick struct {
	X     float64
	Label string
}

type strip struct {
	Name, Slowest, Note string
	Marks               []plotMark
}

type plotMark struct {
	X               float64
	Failed, Stopped bool
	Title           string
}

// newPlot returns nil if no solution ran a case.
func newPlot(r *verify.Report) *plot {
	solutions := lists.Filter(r.Solutions, func(s verify.Solution) bool {
		return s.Report != nil && s.Report.Count(problem.Skipped) < len(s.Report.Cases)
	})
	if len(solutions) == 0 {
		return nil
	}
	limit, margins := r.Problem.Limits.Time, r.Problem.Timing.Margins
	var proposed time.Duration
	var arithmetic []string
	if t := r.Timing; t != nil {
		limit, margins = t.Limit, t.Margins
		arithmetic = render.TimingLines(t)
		if !t.Slowest.AtLeast {
			proposed = t.Proposed
		}
	}
	fast := scale(limit, 1/margins.Accepted)
	slow := scale(limit, margins.TooSlow)
	axis := newTimeAxis(max(slow, proposed, longestTime(solutions)))
	p := &plot{
		Ticks:      axis.powersOfTen(),
		Limit:      axis.tick(limit),
		Fast:       axis.tick(fast),
		Slow:       axis.tick(slow),
		Width:      render.Round(axis.position(slow)-axis.position(fast), 1),
		Strips:     lists.Map(solutions, func(s verify.Solution) strip { return newStrip(s, axis) }),
		Arithmetic: arithmetic,
	}
	if proposed > 0 {
		p.Proposed = new(axis.tick(proposed))
	}
	return p
}

func longestTime(solutions []verify.Solution) time.Duration {
	var longest time.Duration
	for _, s := range solutions {
		for _, c := range s.Report.Cases {
			longest = max(longest, verify.NormalizedTime(s.Report, c))
		}
	}
	return longest
}

func newStrip(s verify.Solution, axis timeAxis) strip {
	var slowest verify.SlowestCase
	var marks []plotMark
	drawn := map[plotMark]bool{} // Marks that would hide each other are drawn once.
	for _, c := range s.Report.Cases {
		if c.Verdict == problem.Skipped {
			continue
		}
		run := verify.SlowestCase{Time: verify.NormalizedTime(s.Report, c), AtLeast: c.Stopped}
		if run.Time >= slowest.Time {
			slowest = run
		}
		mark := plotMark{X: axis.position(run.Time), Failed: c.Verdict.Failed(), Stopped: c.Stopped}
		if drawn[mark] {
			continue
		}
		drawn[mark] = true
		mark.Title = fmt.Sprintf("%s: %s, %s", text.Visible(c.Name), c.Verdict, run)
		marks = append(marks, mark)
	}
	return strip{Name: s.Name, Slowest: slowest.String(), Note: limitNote(s.Report), Marks: marks}
}

// limitNote says if a solution ran under a longer limit than the problem's, or had its times scaled for its language.
func limitNote(r *engine.Report) string {
	language := r.Program.LanguageID()
	if r.Limits.Time > r.Problem.LimitsFor(language).Time {
		return "run with a limit of " + units.Duration(r.Limits.Time)
	}
	if factor := r.Problem.Timing.Multiplier(language); factor != 1 {
		return fmt.Sprintf("times ÷ %v", factor)
	}
	return ""
}

// timeAxis places times on a logarithmic scale, so that a margin, which is a factor, looks the same at any limit.
type timeAxis struct{ start, end time.Duration }

// newTimeAxis returns an axis that ends a little after the longest time that it must show.
func newTimeAxis(longest time.Duration) timeAxis {
	return timeAxis{start: time.Millisecond, end: scale(max(longest, 10*time.Millisecond), 1.3)}
}

// position is where a time lies, as a percentage of the width. It is rounded to
// a fifth of a percent, so that marks that nearly coincide are drawn once.
func (a timeAxis) position(d time.Duration) float64 {
	const inset = 2
	share := math.Log(float64(max(d, a.start))/float64(a.start)) / math.Log(float64(a.end)/float64(a.start))
	return math.Round(5*(inset+share*(100-2*inset))) / 5
}

func (a timeAxis) tick(d time.Duration) tick { return tick{X: a.position(d), Label: units.Duration(d)} }

func (a timeAxis) powersOfTen() []tick {
	var ticks []tick
	for d := a.start; d <= a.end; d *= 10 {
		ticks = append(ticks, a.tick(d))
	}
	return ticks
}

func scale(d time.Duration, factor float64) time.Duration { return time.Duration(float64(d) * factor) }
