package engine

import (
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

func TestLimitsDecideBeforeTheWayARunEnded(t *testing.T) {
	limits := sandbox.Limits{CPU: time.Second, Wall: 3 * time.Second, Memory: 64 * units.MiB, Output: units.MiB, Disk: 2 * units.MiB}
	type facts = sandbox.Facts
	killed := func(over sandbox.Excess) facts { return facts{Signal: syscall.SIGKILL, Over: over} }
	for _, c := range []struct {
		about   string
		facts   facts
		heap    bool
		verdict problem.Verdict
		message string
	}{
		{"exactly at the limits", facts{CPU: time.Second, Memory: 64 * units.MiB}, false, problem.Accepted, ""},
		{"debug text", facts{Stderr: "error"}, false, problem.Accepted, ""},
		{"finished in overtime", facts{CPU: time.Second + 1}, false, problem.TimeLimit, "time limit of 1 s"},
		{"crashed in overtime", facts{CPU: 2 * time.Second, Signal: syscall.SIGSEGV}, false, problem.TimeLimit, "time limit"},
		{"asleep", killed(sandbox.Excess{Wall: true}), false, problem.TimeLimit, "wall-clock limit of 3 s"},
		{"killed for memory", killed(sandbox.Excess{Memory: true}), false, problem.MemoryLimit, "64 MiB"},
		{"over memory, yet ended well", facts{Over: sandbox.Excess{Memory: true}}, false, problem.MemoryLimit, "64 MiB"},
		{"waiting for a child that was killed", killed(sandbox.Excess{Memory: true, Wall: true}), false, problem.MemoryLimit, "64 MiB"},
		{"refused by its runtime", facts{ExitCode: 1}, true, problem.MemoryLimit, "64 MiB"},
		{"flooded output", killed(sandbox.Excess{Output: true}), false, problem.OutputLimit, "1 MiB"},
		{"flooded standard error", killed(sandbox.Excess{Stderr: true}), false, problem.OutputLimit, "standard error"},
		{"filled its folder", facts{ExitCode: 1, Over: sandbox.Excess{Disk: true}}, false, problem.OutputLimit, "2 MiB"},
		{"killed itself", killed(sandbox.Excess{}), false, problem.RuntimeError, "SIGKILL"},
		{"a status that looks like a kill", facts{ExitCode: 137}, false, problem.RuntimeError, "exit status 137"},
	} {
		if verdict, message := verdictOfRun(c.facts, limits, c.heap); verdict != c.verdict || !strings.Contains(message, c.message) {
			t.Errorf("%s: got %s %q, want %s with %q", c.about, verdict, message, c.verdict, c.message)
		}
	}
}

func TestOnlyATimeOutThatLoadMayHaveCausedIsRunAgain(t *testing.T) {
	stopped := sandbox.Facts{CPU: 2 * time.Second, Wall: 2 * time.Second, Over: sandbox.Excess{CPU: true}}
	for _, c := range []struct {
		about     string
		jobs      int
		knownSlow bool
		facts     sandbox.Facts
		again     bool
	}{
		{"finished in overtime", 1, true, sandbox.Facts{CPU: time.Second}, true},
		{"finished far too late", 2, false, sandbox.Facts{CPU: 2 * time.Second}, false},
		{"stopped beside others", 2, false, stopped, true},
		{"stopped alone", 1, false, stopped, false},
		{"stopped, and known to be slow", 2, true, stopped, false},
		{"starved", 2, false, sandbox.Facts{CPU: time.Second / 2, Wall: 3 * time.Second, Over: sandbox.Excess{Wall: true}}, true},
		{"asleep", 2, false, sandbox.Facts{CPU: time.Millisecond, Wall: 3 * time.Second, Over: sandbox.Excess{Wall: true}}, false},
	} {
		submission := &Submission{Prepared: &Prepared{Engine: openEngine(t, c.jobs)}}
		submission.Limits.Time = 900 * time.Millisecond
		submission.knownSlow.Store(c.knownSlow)
		if again := submission.needsRerun(&Attempt{Execution: &Execution{Verdict: problem.TimeLimit, Facts: c.facts}}); again != c.again {
			t.Errorf("%s: run again is %v", c.about, again)
		}
	}
}

func TestAStarvedRunIsNeitherCalledAsleepNorRemembered(t *testing.T) {
	for cpu, starved := range map[time.Duration]bool{time.Millisecond: false, time.Second / 2: true} {
		x := &Execution{Facts: sandbox.Facts{CPU: cpu, Wall: 3 * time.Second, Over: sandbox.Excess{Wall: true}}}
		x.Verdict, x.Message = verdictOfRun(x.Facts, sandbox.Limits{CPU: time.Second, Wall: 3 * time.Second}, false)
		again := isNearLimit((&Attempt{Execution: x}).Result(), problem.Limits{Time: time.Second, Memory: 1 << 30})
		if again != starved || strings.Contains(x.Message, "asleep") == starved {
			t.Errorf("with %v of CPU time: %q, and measured again is %v", cpu, x.Message, again)
		}
	}
}

func TestARunThatWasStoppedIsRememberedOnlyIfItWasFarOverTheLimit(t *testing.T) {
	limits := problem.Limits{Time: time.Second, Memory: 1 << 30}
	for cpu, want := range map[time.Duration]bool{1100 * time.Millisecond: false, 2 * time.Second: true} {
		stopped := Result{Verdict: problem.TimeLimit, Stopped: true, Time: cpu, Wall: 3 * time.Second}
		remembered := !isNearLimit(stopped, limits)
		if remembered != want {
			t.Errorf("with %v of CPU time, remembered is %v", cpu, remembered)
		}
	}
}
