package explain

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

var (
	// The branch after one of these conditions is built only with --debug, or only without it.
	whenDebugging = text.LazyRegexp(`^#\s*if(?:def\s+LOCAL|ndef\s+ONLINE_JUDGE|\s+(?:defined\W+)?LOCAL|\s*!\s*(?:defined\W+)?ONLINE_JUDGE)\b`)
	whenJudging   = text.LazyRegexp(`^#\s*if(?:ndef\s+LOCAL|def\s+ONLINE_JUDGE|\s+(?:defined\W+)?ONLINE_JUDGE|\s*!\s*(?:defined\W+)?LOCAL)\b`)
	directive     = text.LazyRegexp(`^#\s*(if|el|endif)`)

	redirection    = text.LazyRegexp(`\bfreopen\s*\(.*\bstd(?:in|out)\b|\b[io]fstream\s+c(?:in|out)\b`)
	printsToStdout = text.LazyRegexp(`\bcout\s*<<|\b(?:printf|puts)\s*\(`)
)

// debugHint explains a failure that may come from code which only a debug build has, or returns "".
func debugHint(failed *engine.Attempt) string {
	built := failed.Submission.Program
	if built.Debug == nil {
		return ""
	}
	const because = ", since --debug defines LOCAL and not ONLINE_JUDGE; "
	usesStreams := failed.Submission.Prepared.Problem.Files == problem.Files{}
	place := findInDebugCode(built.Bundle, redirection())
	if place != "" && usesStreams {
		return place + " opens a file" + because +
			"gavel uses standard input and output, so remove that line, or put it under a macro of your own"
	}
	if failed.Verdict != problem.WrongAnswer {
		return ""
	}
	place = findInDebugCode(built.Bundle, printsToStdout())
	if place != "" {
		return place + " may print to the judged output" + because + "print to standard error, which is shown and not judged"
	}
	return ""
}

// findInDebugCode returns the place of the first line that matches a pattern and that only a debug build compiles, or "".
func findInDebugCode(bundle *program.Bundle, pattern *regexp.Regexp) string {
	for _, file := range bundle.Files {
		number := firstDebugLine(string(file.Data), pattern)
		if number > 0 {
			return fmt.Sprintf("%s:%d", file.Name, number)
		}
	}
	return ""
}

// branch says which builds compile one branch of a conditional of the preprocessor.
type branch int

const (
	anyBuild branch = iota
	debugOnly
	ordinaryOnly
)

// firstDebugLine is findInDebugCode for one source. It returns the number of the line, or 0.
func firstDebugLine(source string, pattern *regexp.Regexp) int {
	open := []branch{anyBuild} // These are the conditionals around the line, the innermost last.
	for i, line := range strings.Split(source, "\n") {
		code, _, _ := strings.Cut(strings.TrimSpace(line), "//")
		innermost := len(open) - 1
		var keyword string
		if match := directive().FindStringSubmatch(code); match != nil {
			keyword = match[1]
		}
		switch {
		case whenDebugging().MatchString(code):
			open = append(open, debugOnly)
		case whenJudging().MatchString(code):
			open = append(open, ordinaryOnly)
		case keyword == "if":
			open = append(open, anyBuild)
		case keyword == "el" && open[innermost] == ordinaryOnly:
			open[innermost] = debugOnly
		case keyword == "el" && open[innermost] == debugOnly:
			open[innermost] = ordinaryOnly
		case keyword == "endif" && innermost > 0:
			open = open[:innermost]
		case slices.Contains(open, debugOnly) && !slices.Contains(open, ordinaryOnly) && pattern.MatchString(code):
			return i + 1
		}
	}
	return 0
}
