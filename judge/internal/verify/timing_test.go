package verify

import (
	"testing"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/program"
)

func TestTheProposedLimitAndItsWarnings(t *testing.T) {
	const (
		ms      = time.Millisecond
		noLimit = " (no limit is known to leave both margins: make the cases larger, or the accepted solutions faster)"
	)
	tests := []struct {
		name, fast, slow string
		proposed         time.Duration
		fits             bool
		warnings         []string
	}{
		{name: "no time at all", fast: "AC AC AC", proposed: 1000 * ms, fits: true},
		{name: "both margins exactly", fast: "AC:10ms AC:500ms AC", slow: "AC TLE:1499ms SKIP", proposed: 1000 * ms, fits: true},
		{
			name: "the limit is too tight", fast: "AC:10ms AC:501ms AC", slow: "TLE:3s+ SKIP SKIP", proposed: 2000 * ms, fits: true,
			warnings: []string{"p.yaml: warning: the time limit of 1 s is less than 2 times the 501 ms that fast takes on c2" +
				" (2 s would leave both margins; --write-limit stores it)"},
		},
		{
			name: "only a finer step fits", fast: "AC:120ms AC AC", slow: "AC AC TLE:1200ms", proposed: 300 * ms, fits: true,
			warnings: []string{"p.yaml: warning: slow takes 1.2 s, which is less than 1.5 times the time limit of 1 s" +
				" (300 ms would leave both margins; --write-limit stores it)"},
		},
		{
			name: "nothing fits", fast: "AC:600ms AC AC", slow: "AC AC TLE:1200ms", proposed: 2000 * ms,
			warnings: []string{
				"p.yaml: warning: the time limit of 1 s is less than 2 times the 600 ms that fast takes on c1" + noLimit,
				"p.yaml: warning: slow takes 1.2 s, which is less than 1.5 times the time limit of 1 s" + noLimit,
			},
		},
		{
			name: "the accepted solution was stopped", fast: "AC TLE:4s+ SKIP", proposed: 8000 * ms,
			warnings: []string{
				"p.yaml: warning: the time limit of 1 s is less than 2 times the over 4 s that fast takes on c2" + noLimit,
			},
		},
		{name: "the slow solution passes", fast: "AC:100ms AC AC", slow: "AC:900ms AC AC", proposed: 200 * ms, fits: true},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			p := newProblem()
			solutions := []Solution{solved(p, "fast", test.fast, inFolder("accepted"))}
			if test.slow != "" {
				solutions = append(solutions, solved(p, "slow", test.slow, inFolder("time_limit_exceeded")))
			}
			timing := measureTiming(p, solutions)
			if timing.Proposed != test.proposed || timing.Fits != test.fits {
				t.Errorf("got %+v", *timing)
			}
			checkFindings(t, timingWarnings(p, timing), test.warnings...)
		})
	}
}

func TestWhichSolutionsAreTimed(t *testing.T) {
	p := newProblem()
	sanitized := solved(p, "sanitized", "AC:900ms AC AC", inFolder("accepted"))
	sanitized.sanitized = true
	ignored := []Solution{
		sanitized,
		unrun("skipped", inFolder("accepted")...),
		solved(p, "broken", "WA:900ms AC AC", inFolder("accepted")),
		solved(p, "wrong", "WA:900ms AC AC", inFolder("wrong_answer")),
		solved(p, "crashes", "RE:5ms AC AC", inFolder("time_limit_exceeded")),
		solved(p, "untimed", "TLE:1100ms AC AC", []expectation{{Verdicts: verdicts{tle}, Untimed: true}}),
	}
	if timing := measureTiming(p, ignored); timing != nil {
		t.Errorf("got %+v", *timing)
	}
	checkFindings(t, timingWarnings(p, nil))

	timing := measureTiming(p, append(ignored,
		solved(p, "partial", "AC:300ms AC:200ms TLE:2s", []expectation{{Verdicts: verdicts{ac}, Cases: []string{"c1", "c2"}}}),
		solved(p, "quick", "AC:100ms AC AC", inFolder("accepted")),
		solved(p, "slow", "TLE:1100ms TLE:1800ms SKIP", []expectation{{Required: verdicts{tle}}}),
		solved(p, "slower", "TLE:3s+ SKIP SKIP", inFolder("time_limit_exceeded")),
	))
	if want := (SlowestCase{Solution: "partial", Case: "c1", Time: 300 * time.Millisecond}); timing.Slowest != want {
		t.Errorf("the slowest is %#v", timing.Slowest)
	}
	if want := (SlowestCase{Solution: "slow", Case: "c2", Time: 1800 * time.Millisecond}); *timing.TooSlow != want {
		t.Errorf("the fastest of the slow is %#v", *timing.TooSlow)
	}
}

func TestTimesAreMadeComparableWithTheLimit(t *testing.T) {
	p := newProblem()
	p.Timing.Multipliers = map[string]float64{"python": 2}
	s := solved(p, "s.py", "AC:600ms TLE:10ms+ TLE:3s+", nil)
	s.Report.Program.Language = &program.Language{ID: "python"}
	for i, want := range []time.Duration{300 * time.Millisecond, 2500 * time.Millisecond, 1500 * time.Millisecond} {
		c := s.Report.Cases[i]
		c.Wall = 5 * time.Second
		if got := NormalizedTime(s.Report, c); got != want {
			t.Errorf("%s: got %v, want %v", c.Name, got, want)
		}
	}
}
