// Package crash reads what a runtime or a sanitizer prints when a program crashes.
//
// [Find] turns a run's standard error into a [Report], which says what went wrong and lists the
// lines that were running. native.go reads the reports of C and C++, and traceback.go those of
// the other languages. [ReadMemcheck] does the same for a run of the memory check. The package knows
// nothing of a program's files, so a caller picks the frames that are the program's own.
//
// uncaught.go tells a crash from an exit that the program chose.
package crash

import (
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Report describes one crash. Its texts come from the program, and are not yet safe to show.
type Report struct {
	// Kind is a few words, such as "heap-buffer-overflow" or "IndexError".
	Kind string
	// Error is what the runtime said, in one line.
	Error string
	// Frames are the lines that were running, the innermost first. They leave out what is plainly in a library.
	Frames []Frame
	// FreedAt are the frames that had freed the memory, in a use after free.
	FreedAt []Frame
	// BySanitizer means that a sanitizer ended the program, so that the exit status is not the program's own.
	BySanitizer bool
	// DumpLength is how many bytes at the end of standard error are too verbose to show beside the report.
	DumpLength int

	// fault is set if the crash is one that the memory check fails a program for.
	fault MemoryFault
}

// Frame is a line of a source file.
type Frame struct {
	File string
	Line int
}

func (f Frame) String() string { return f.File + ":" + strconv.Itoa(f.Line) }

// StackOverflow is the Kind of a report on a stack that ran out, in any language.
const StackOverflow = "stack overflow"

// Find returns the crash that the standard error of a failed run tells of, or nil.
func Find(stderr string) *Report {
	if stderr == "" {
		return nil
	}
	for _, read := range []func(string) *Report{readNative, readPython, readJVM, readGo, readRust, readNode} {
		report := read(stderr)
		if report != nil {
			return report.inShort()
		}
	}
	return nil
}

// inShort puts each of the report's texts on one line of a bounded length.
func (r *Report) inShort() *Report {
	const longestKind, longestError = 60, 500
	r.Kind = oneLine(r.Kind, longestKind)
	r.Error = oneLine(r.Error, longestError)
	return r
}

func oneLine(said string, width int) string {
	return text.Truncate(strings.Join(strings.Fields(strings.ToValidUTF8(said, "?")), " "), width)
}

// framesIn lists the frames of a trace that have relative paths, which a library's files do not.
// The pattern's first group is a file, and its second a line.
func framesIn(trace string, pattern *regexp.Regexp) []Frame {
	var frames []Frame
	for _, match := range pattern.FindAllStringSubmatch(trace, -1) {
		line, err := strconv.Atoi(match[2])
		if err == nil && !path.IsAbs(match[1]) {
			frames = append(frames, Frame{File: path.Clean(match[1]), Line: line})
		}
	}
	return frames
}

// lastMatch returns the groups of a pattern's last match, or nil.
func lastMatch(pattern *regexp.Regexp, s string) []string {
	matches := pattern.FindAllStringSubmatch(s, -1)
	if len(matches) == 0 {
		return nil
	}
	return matches[len(matches)-1]
}

// before returns the text up to the first of some characters.
func before(s, characters string) string {
	end := strings.IndexAny(s, characters)
	if end < 0 {
		return s
	}
	return s[:end]
}
