package forbid

import (
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

// lineMarker is a line with which the preprocessor says where its next lines come from.
type lineMarker struct {
	line int
	path string
	// enters means that an #include starts here, and leaves that one has ended.
	enters, leaves bool
}

var lineMarkerPattern = text.LazyRegexp(`^# (\d{1,10}) ("(?:[^"\\]|\\.)*")( [12]\b)?`)

func parseLineMarker(line string) (lineMarker, bool) {
	if !strings.HasPrefix(line, "# ") {
		return lineMarker{}, false
	}
	match := lineMarkerPattern().FindStringSubmatch(line)
	if match == nil {
		return lineMarker{}, false
	}
	number, _ := strconv.Atoi(match[1]) // The pattern allows only digits.
	return lineMarker{line: number, path: unquoted(match[2]), enters: match[3] == " 1", leaves: match[3] == " 2"}, true
}

// unquoted returns the content of a string literal. It leaves the escapes as they are if Go does not know one of them.
func unquoted(literal string) string {
	content, err := strconv.Unquote(literal)
	if err != nil {
		return strings.Trim(literal, `"`)
	}
	return content
}

// The marked code has these in place of the names of its files. So the compiler's messages and
// its assembly say whose code they are about, and which mention is nearest.
const (
	inLibrary = "gavel-library"
	inTeacher = "gavel-teacher"
	inStudent = "gavel-student"
	// atMention is followed by the mention's index.
	atMention = "gavel-mention-"
)

// markerOf is the line that gives the code after it one of those names.
func markerOf(region string) string {
	if region == inLibrary {
		return "\n# 1 \"" + region + "\" 3\n" // The flag makes it a system header, with which a compiler is lenient.
	}
	return "\n# 1 \"" + region + "\"\n"
}

// mentionAt returns the index of the mention that a region is named after.
func (u *Unit) mentionAt(region string) (int, bool) {
	digits, isMention := strings.CutPrefix(region, atMention)
	index, err := strconv.Atoi(digits)
	return index, isMention && err == nil && index >= 0 && index < len(u.mentions)
}

// statementOf returns the mentions in the statement of the one at an index.
func (u *Unit) statementOf(index int) []mention {
	first := u.mentions[index].firstOfStatement
	end := index
	for end < len(u.mentions) && u.mentions[end].firstOfStatement == first {
		end++
	}
	return u.mentions[first:end]
}

// compilerError is an error in the marked code.
type compilerError struct {
	region string
	// message includes the notes that follow it.
	message string
}

var errorLine = text.LazyRegexp(`^(gavel-[\w-]+):\d+:(?:\d+:)? (?:fatal )?error: `)

func compilerErrors(log string) []compilerError {
	var found []compilerError
	for line := range strings.Lines(log) {
		if match := errorLine().FindStringSubmatch(line); match != nil {
			found = append(found, compilerError{region: match[1], message: line})
		} else if len(found) > 0 && strings.Contains(line, ": note: ") {
			found[len(found)-1].message += line
		}
	}
	return found
}

// BlamesCode reports whether a compiler's log has an error in marked code, and not merely one about its options.
func BlamesCode(log string) bool { return len(compilerErrors(log)) > 0 }
