package crash

import (
	"regexp"
	"slices"
	"sync"
)

// uncaughtError is what one runtime does about an error that nothing caught.
type uncaughtError struct {
	// languages are the ids of the languages in which the trace is looked for.
	languages []string
	// trace matches the report of any error, even one that the program has caught and printed itself.
	// It may follow whatever was printed last, even in the middle of a line.
	trace *regexp.Regexp
	// ending matches only what is printed as the runtime ends the program, with a status from firstStatus to lastStatus.
	ending                  *regexp.Regexp
	firstStatus, lastStatus int
}

// uncaughtErrors has a row for each runtime. A row may lack either pattern.
var uncaughtErrors = sync.OnceValue(func() []uncaughtError {
	return []uncaughtError{
		{
			// A sanitizer may exit with any status, so its ending is told by Report.BySanitizer.
			languages: []string{"c", "cpp"},
			trace:     regexp.MustCompile(`(?m)^\S+:\d+:\d+: runtime error: |^==\d+==ERROR: `),
		},
		{
			languages: []string{"python", "pypy"},
			trace:     regexp.MustCompile(`(?m)^Traceback \(most recent call last\):$|Traceback \(most recent call last\):\n  File "`),
			// This also matches an error that is caught and printed outside any function.
			ending:      regexp.MustCompile(`(?m)Traceback \(most recent call last\):\n[ |]+File .*, in (?:<module>|_run_module_as_main)$`),
			firstStatus: 1, lastStatus: 1,
		},
		{
			languages:   []string{"java", "kotlin"},
			trace:       regexp.MustCompile(`(?m)^Exception in thread "|Exception in thread ".*\n\tat `),
			ending:      regexp.MustCompile(`(?m)Exception in thread "main" |^Error: (?:Main method|Could not find or load main class)`),
			firstStatus: 1, lastStatus: 1,
		},
		{
			languages:   []string{"javascript"},
			trace:       regexp.MustCompile(`(?m)^Node\.js v\d`),
			ending:      regexp.MustCompile(`(?m)^Node\.js v\d|\.[cm]?js:\d+\n.*\n[ \t]*\^+\n`),
			firstStatus: 1, lastStatus: 1,
		},
		{
			languages:   []string{"go"},
			trace:       regexp.MustCompile(`(?m)^goroutine \d+ .*\]:$`),
			ending:      regexp.MustCompile(`(?m)(?:panic|fatal error): (?s:.*)^goroutine \d+ .*\]:$`),
			firstStatus: 2, lastStatus: 2,
		},
		{
			// This row is Rust's.
			ending:      regexp.MustCompile(`thread '.*' .*panicked at `),
			firstStatus: 101, lastStatus: 101,
		},
		{
			// A shell prints this if its last command cannot start or is killed.
			ending: regexp.MustCompile(`(?m)Segmentation fault|Aborted|Floating point exception|Bus error|Illegal instruction|` +
				`: (?:command )?not found$`),
			firstStatus: 126, lastStatus: 159,
		},
	}
})

// HasErrorTrace reports whether the standard error of a program in a language has the runtime's report of an error.
// It suits a checker, whose crash must never be taken for a rejection.
func HasErrorTrace(language, stderr string) bool {
	return slices.ContainsFunc(uncaughtErrors(), func(e uncaughtError) bool {
		return slices.Contains(e.languages, language) && e.trace.MatchString(stderr)
	})
}

// CausedExit reports whether an exit status is that of a runtime or a sanitizer, and not one that the program chose.
// It suits a submission, which may print an error that it has caught. Every runtime is tried, since a script may start any.
func CausedExit(status int, stderr string) bool {
	if stderr == "" {
		return false
	}
	if report := Find(stderr); report != nil && report.BySanitizer {
		return true
	}
	return slices.ContainsFunc(uncaughtErrors(), func(e uncaughtError) bool {
		return e.ending != nil && status >= e.firstStatus && status <= e.lastStatus && e.ending.MatchString(stderr)
	})
}
