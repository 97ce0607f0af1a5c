package engine

import (
	"regexp"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/text"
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

var (
	pythonThreadCrash = text.LazyRegexp(
		`(?m)(?:Exception in thread .*|^Process \S+):\nTraceback \(most recent call last\):\n(?P<trace>(?: .*\n)+)(?P<error>.+)`)
	jvmThreadCrash  = text.LazyRegexp(`Exception in thread ".*?" (?P<error>.+)(?P<trace>(?:\n\tat .*)*)`)
	rustThreadCrash = text.LazyRegexp(`thread '.*?'(?: \(\d+\))? panicked at (?P<trace>.+):\n(?P<error>.+)`)

	// The program's own files have relative paths in Python and Rust. On the JVM, its classes are in no module.
	pythonFrame = text.LazyRegexp(`File "([^/<"][^"]*)", line (\d+)`)
	jvmFrame    = text.LazyRegexp(`\tat [^/(]+\(([^:)]+):(\d+)\)`)
	rustFrame   = text.LazyRegexp(`^(?:\./)?([^/].*):(\d+):\d+$`)
)

// ThreadCrash returns the first crash of a thread that the run's standard error tells of, or nil.
func (x *Execution) ThreadCrash() *ThreadCrash { return findThreadCrash(x.Facts.Stderr) }

// failIfThreadCrashed is for a run whose output nothing checks, and which may have printed only a part of it.
func (x *Execution) failIfThreadCrashed() {
	crash := x.ThreadCrash()
	if x.Verdict == problem.Accepted && crash != nil {
		x.Verdict, x.Message = problem.RuntimeError, crash.String()
	}
}

func findThreadCrash(stderr string) *ThreadCrash {
	if stderr == "" {
		return nil
	}
	for _, runtime := range []struct {
		crash, frame    *regexp.Regexp
		innermostIsLast bool
	}{
		{crash: pythonThreadCrash(), frame: pythonFrame(), innermostIsLast: true},
		{crash: jvmThreadCrash(), frame: jvmFrame()},
		{crash: rustThreadCrash(), frame: rustFrame()},
	} {
		match := runtime.crash.FindStringSubmatch(stderr)
		// A Rust program that goes on after a panic of its main thread has caught that panic.
		if match == nil || strings.HasPrefix(match[0], "thread 'main'") {
			continue
		}
		crash := &ThreadCrash{Error: oneLine(match[runtime.crash.SubexpIndex("error")])}
		frames := runtime.frame.FindAllStringSubmatch(match[runtime.crash.SubexpIndex("trace")], -1)
		if len(frames) == 0 {
			return crash
		}
		innermost := frames[0]
		if runtime.innermostIsLast {
			innermost = frames[len(frames)-1]
		}
		crash.Place = innermost[1] + ":" + innermost[2]
		return crash
	}
	return nil
}
