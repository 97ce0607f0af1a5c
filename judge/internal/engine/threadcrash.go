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

// failIfThreadCrashed changes AC to RE if a thread crashed. It is for the reference and the generators,
// whose output may then be incomplete, and is checked by nothing else.
func (x *Execution) failIfThreadCrashed() {
	crash := x.ThreadCrash()
	if x.Verdict == problem.Accepted && crash != nil {
		x.Verdict, x.Message = problem.RuntimeError, crash.String()
	}
}

// crashSyntax is how one runtime reports the crash of a thread.
type crashSyntax struct {
	// report has the groups "error" and "trace".
	report *regexp.Regexp
	// frame matches the file and the line of each of the program's own frames in the trace.
	frame           *regexp.Regexp
	innermostIsLast bool
}

func findThreadCrash(stderr string) *ThreadCrash {
	if stderr == "" {
		return nil
	}
	for _, syntax := range []crashSyntax{
		{report: pythonThreadCrash(), frame: pythonFrame(), innermostIsLast: true},
		{report: jvmThreadCrash(), frame: jvmFrame()},
		{report: rustThreadCrash(), frame: rustFrame()},
	} {
		match := syntax.report.FindStringSubmatch(stderr)
		// A Rust program that goes on after a panic of its main thread has caught that panic.
		if match == nil || strings.HasPrefix(match[0], "thread 'main'") {
			continue
		}
		message := match[syntax.report.SubexpIndex("error")]
		trace := match[syntax.report.SubexpIndex("trace")]
		return &ThreadCrash{Error: oneLine(message), Place: syntax.innermostPlace(trace)}
	}
	return nil
}

// innermostPlace returns the Place of a crash, given its trace.
func (s crashSyntax) innermostPlace(trace string) string {
	frames := s.frame.FindAllStringSubmatch(trace, -1)
	if len(frames) == 0 {
		return ""
	}
	innermost := frames[0]
	if s.innermostIsLast {
		innermost = frames[len(frames)-1]
	}
	return innermost[1] + ":" + innermost[2]
}
