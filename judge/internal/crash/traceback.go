package crash

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

const pythonTracebackPattern = `Traceback \(most recent call last\):\n((?: .*\n)+)(.+)`

var (
	pythonTraceback = text.LazyRegexp(pythonTracebackPattern)
	pythonFrame     = text.LazyRegexp(`File "([^<"][^"]*)", line (\d+)`)
	// pythonFault is what faulthandler prints.
	pythonFault = text.LazyRegexp(`Fatal Python error: (.+)\n(?s:.*?)\(most recent call first\):\n((?: .*\n)+)`)
)

// readPython reads the last traceback, since the earlier ones are of errors that were caught.
func readPython(stderr string) *Report {
	if match := pythonFault().FindStringSubmatch(stderr); match != nil {
		return &Report{Kind: "fatal error", Error: match[1], Frames: framesIn(match[2], pythonFrame())}
	}
	return pythonReport(lastMatch(pythonTraceback(), stderr))
}

// pythonReport makes a report of a match of pythonTracebackPattern, which may be nil.
func pythonReport(match []string) *Report {
	if match == nil {
		return nil
	}
	frames := framesIn(match[1], pythonFrame())
	slices.Reverse(frames)
	return &Report{Kind: before(match[2], ":"), Error: match[2], Frames: frames}
}

var (
	// The message of an exception may go on for some lines before the trace.
	jvmException = text.LazyRegexp(`Exception in thread ".*?" (.+)(?:(?:\n[^\t\n].*){0,5}?((?:\n\t.*)+))?`)
	jvmCause     = text.LazyRegexp(`\nCaused by: (.+)((?:\n\t.*)*)`)
	// The program's own classes are in no module.
	jvmFrame = text.LazyRegexp(`\tat [^/(]+\(([^:)]+):(\d+)\)`)
)

// readJVM reads the first exception that nothing caught, or its root cause if it has one.
func readJVM(stderr string) *Report {
	_, rest := findToEnd(jvmException(), stderr)
	outermost, _, _ := strings.Cut(rest, "\nCaused by: ")
	match := jvmException().FindStringSubmatch(outermost)
	if match == nil {
		return nil
	}
	said, trace := match[1], match[2]
	if cause := lastMatch(jvmCause(), rest); cause != nil {
		said = cause[1]
		trace = cause[2] + trace // The trace of a cause leaves out the frames that the two share.
	}
	class := before(said, ":")
	kind := class[strings.LastIndex(class, ".")+1:]
	if kind == "StackOverflowError" {
		kind = StackOverflow
	}
	return &Report{Kind: kind, Error: said, Frames: framesIn(trace, jvmFrame())}
}

var (
	goPanic = text.LazyRegexp(`(panic|fatal error): (.+)\n(?s:.*?)\ngoroutine \d+ .*\]:\n((?:.+\n?)+)`)
	goFrame = text.LazyRegexp(`(?m)^\t(.+\.go):(\d+)`)
)

func readGo(stderr string) *Report {
	match := goPanic().FindStringSubmatch(stderr)
	if match == nil {
		return nil
	}
	kind := "panic"
	said, isRuntimeError := strings.CutPrefix(match[2], "runtime error: ")
	if isRuntimeError || match[1] != "panic" {
		kind = before(said, "[:")
	}
	return &Report{Kind: kind, Error: said, Frames: framesIn(match[3], goFrame())}
}

const rustPanicPattern = `thread '.*?'(?: \(\d+\))? panicked at (.+):(\d+):\d+:\n(.+)`

var (
	rustPanic     = text.LazyRegexp(rustPanicPattern)
	rustBacktrace = text.LazyRegexp(`(?m)^stack backtrace:\n`)
	rustFrame     = text.LazyRegexp(`(?m)^ +at (.+?):(\d+)(?::\d+)?$`)
	rustOverflow  = text.LazyRegexp(`thread '.*?'(?: \(\d+\))? has overflowed its stack`)
)

// readRust reads the first panic, since a main thread that waits for another panics only because that one did.
func readRust(stderr string) *Report {
	if rustOverflow().MatchString(stderr) {
		return &Report{Kind: StackOverflow, Error: "the recursion is endless or too deep"}
	}
	match, rest := findToEnd(rustPanic(), stderr)
	if match == nil {
		return nil
	}
	said := match[3]
	report := &Report{Kind: "panic", Error: said, Frames: framesIn(match[0], rustPanic())}
	if strings.HasPrefix(said, "attempt to ") || strings.HasPrefix(said, outOfBounds) {
		report.Kind = before(said, ":")
	}
	if backtrace, dump := findToEnd(rustBacktrace(), rest); backtrace != nil {
		report.DumpLength = len(dump)
		firstBacktrace, _, _ := strings.Cut(dump, "\nnote: ")
		report.Frames = append(report.Frames, framesIn(firstBacktrace, rustFrame())...)
	}
	return report
}

var (
	nodeError = text.LazyRegexp(`(?m)^(\w*Error\b.*)\n(?:.*\n){0,10}?((?:    at .*\n)+)`)
	nodeFrame = text.LazyRegexp(`(?m)^    at (?:async )?(?:.*? \()?(?:file://)?([^:\n]+):(\d+):\d+\)?`)
	// nodeThrow is the line that Node quotes above an error. A value that is no Error has no other trace.
	nodeThrow = text.LazyRegexp(`(?m)^(?:file://)?([^:\n]+\.[cm]?js):(\d+)\n.*\n[ \t]*\^+\n+(.+)`)
)

func readNode(stderr string) *Report {
	if match := lastMatch(nodeError(), stderr); match != nil {
		kind := before(match[1], ": ")
		if strings.Contains(match[1], "Maximum call stack size exceeded") {
			kind = StackOverflow
		}
		return &Report{Kind: kind, Error: match[1], Frames: framesIn(match[2], nodeFrame())}
	}
	if match := lastMatch(nodeThrow(), stderr); match != nil {
		return &Report{Kind: "uncaught exception", Error: match[3], Frames: framesIn(match[0], nodeThrow())}
	}
	return nil
}

var pythonThreadTraceback = text.LazyRegexp(`(?m)(?:Exception in thread .*|^Process \S+):\n` + pythonTracebackPattern)

// FindInThread returns the first error that ended one thread or child process of a program, or nil.
// In Python, on the JVM and in Rust, the program then goes on, and can even exit with status 0.
func FindInThread(stderr string) *Report {
	if stderr == "" {
		return nil
	}
	report := pythonReport(pythonThreadTraceback().FindStringSubmatch(stderr))
	if report == nil {
		report = readJVM(stderr)
	}
	// A Rust program that goes on after a panic of its main thread has caught that panic.
	if report == nil && !strings.HasPrefix(rustPanic().FindString(stderr), "thread 'main'") {
		report = readRust(stderr)
	}
	if report == nil {
		return nil
	}
	return report.inShort()
}
