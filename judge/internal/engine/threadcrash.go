package engine

import (
	"github.com/gavel-judge/gavel/judge/internal/crash"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// ThreadCrash is an error that ended one thread or child process of a program. In Python, on
// the JVM and in Rust, the program then goes on, and can even exit with status 0.
type ThreadCrash struct {
	// Error is what the runtime said, in one line. It is not yet safe to show.
	Error string
	// Place is the innermost line of the program's own source, such as "main.py:3". It may be "".
	Place string
}

func (c ThreadCrash) String() string {
	if c.Place == "" {
		return "a thread crashed: " + c.Error
	}
	return "a thread crashed at " + c.Place + ": " + c.Error
}

// ThreadCrash returns the first crash of a thread that the run's standard error tells of, or nil.
func (x *Execution) ThreadCrash() *ThreadCrash { return findThreadCrash(x.Facts.Stderr) }

// failIfThreadCrashed changes AC to RE if a thread crashed. It is for the reference and the generators,
// whose output may then be incomplete, and is checked by nothing else.
func (x *Execution) failIfThreadCrashed() {
	crashed := x.ThreadCrash()
	if x.Verdict == problem.Accepted && crashed != nil {
		x.Verdict, x.Message = problem.RuntimeError, crashed.String()
	}
}

func findThreadCrash(stderr string) *ThreadCrash {
	report := crash.FindInThread(stderr)
	if report == nil {
		return nil
	}
	found := &ThreadCrash{Error: report.Error}
	if len(report.Frames) > 0 {
		found.Place = report.Frames[0].String()
	}
	return found
}
