package html

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
	"github.com/gavel-judge/gavel/judge/internal/verify"
)

// plotHTML has a strip for each solution. Places are percentages of its width,
// so that it fits any screen while its marks and letters keep their size.
type plotHTML struct {
	Ticks           []tickHTML
	Limit, Proposed *tickHTML
	// The margins lie from Fast to Limit, and from there to Slow.
	Fast, Slow *tickHTML
	Width      float64 // from Fast to Slow
	Strips     []stripHTML
	Arithmetic []string
}

type tickHTML struct {
	X     float64
	Label string
}

type stripHTML struct {
	Name, Slowest, Note string
	Marks               []markHTML
}

type markHTML struct {
	X               float64
	Failed, Stopped bool
	Title           string
}

// timeAxis is logarithmic, so that a margin, being a factor, looks the same at any limit.
type timeAxis struct{ least, most time.Duration }

func (a timeAxis) place(d time.Duration) float64 {
	const inset = 2
	share := math.Log(float64(max(d, a.least))/float64(a.least)) / math.Log(float64(a.most)/float64(a.least))
	return math.Round(5*(inset+share*(100-2*inset))) / 5
}

func (a timeAxis) tick(d time.Duration) *tickHTML { return &tickHTML{a.place(d), units.Duration(d)} }

func scaled(d time.Duration, factor float64) time.Duration { return time.Duration(float64(d) * factor) }

func newPlotHTML(r *verify.Report) *plotHTML {
	timed := slices.DeleteFunc(slices.Clone(r.Solutions), func(s verify.Solution) bool {
		return s.Report == nil || s.Report.Count(problem.Skipped) == len(s.Report.Cases)
	})
	if len(timed) == 0 {
		return nil
	}
	limit, margins := r.Problem.Limits.Time, r.Problem.Margins
	if r.Timing != nil {
		limit, margins = r.Timing.Limit, r.Timing.Margins
	}
	fast, slow := scaled(limit, 1/margins.Accepted), scaled(limit, margins.TooSlow)
	var proposed time.Duration
	plot := &plotHTML{}
	if t := r.Timing; t != nil {
		if plot.Arithmetic = render.TimingLines(t); !t.Slowest.AtLeast {
			proposed = t.Proposed
		}
	}
	most := max(slow, proposed, 10*time.Millisecond)
	for _, s := range timed {
		for _, c := range s.Report.Cases {
			most = max(most, verify.WeighedTime(s.Report, c))
		}
	}
	axis := timeAxis{time.Millisecond, scaled(most, 1.3)}
	for d := axis.least; d <= axis.most; d *= 10 {
		plot.Ticks = append(plot.Ticks, *axis.tick(d))
	}
	plot.Limit, plot.Fast, plot.Slow = axis.tick(limit), axis.tick(fast), axis.tick(slow)
	if plot.Width = math.Round(10*(plot.Slow.X-plot.Fast.X)) / 10; proposed > 0 {
		plot.Proposed = axis.tick(proposed)
	}
	plot.Strips = render.Each(timed, func(s verify.Solution) stripHTML { return newStripHTML(s, axis) })
	return plot
}

func newStripHTML(s verify.Solution, axis timeAxis) stripHTML {
	strip := stripHTML{Name: s.Name}
	factor := s.Report.Problem.Multiplier(s.Report.Program.LanguageID())
	if factor != 1 {
		strip.Note = fmt.Sprintf("times ÷ %v", factor)
	}
	if own := s.Report.Problem.LimitsFor(s.Report.Program.LanguageID()).Time; s.Report.Limits.Time > own {
		strip.Note = "run with a limit of " + units.Duration(s.Report.Limits.Time)
	}
	var slowest verify.Run
	drawn := map[markHTML]bool{} // marks that would hide each other are drawn once
	for _, c := range s.Report.Cases {
		if c.Verdict == problem.Skipped {
			continue
		}
		run := verify.Run{Time: verify.WeighedTime(s.Report, c), AtLeast: c.Stopped}
		if run.Time >= slowest.Time {
			slowest = run
		}
		if mark := (markHTML{X: axis.place(run.Time), Failed: c.Verdict.Failed(), Stopped: c.Stopped}); !drawn[mark] {
			drawn[mark] = true
			mark.Title = fmt.Sprintf("%s: %s, %s", text.Visible(c.Name), c.Verdict, run)
			strip.Marks = append(strip.Marks, mark)
		}
	}
	strip.Slowest = slowest.String()
	return strip
}
