package yamlnode

import (
	"bytes"
	"sort"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
)

const quoteHint = "if this is meant as text, put it in quotes"

// syntaxError gives a failure of yaml.v3 a line and a next step.
func syntaxError(name string, source []byte, err error) *diag.Error {
	cause := strings.TrimPrefix(err.Error(), "yaml: ")
	line := 0
	if rest, ok := strings.CutPrefix(cause, "line "); ok {
		number, after, _ := strings.Cut(rest, ": ")
		line, _ = strconv.Atoi(number)
		cause = after
	}
	var culprit []byte
	const largestSearched = 1 << 20
	if len(source) <= largestSearched {
		line, culprit = failingLine(source, err)
	}
	if number := noBreakSpaceLine(source, line); number > 0 {
		return diag.Errorf(diag.Pos{File: name, Line: number}, "not valid YAML: a no-break space (U+00A0) stands where a space must").
			WithHint("web pages and word processors write these; retype the spaces of this line")
	}
	return diag.Errorf(diag.Pos{File: name, Line: line}, "not valid YAML: %s", cause).WithHint(syntaxHint(cause, culprit))
}

// noBreakSpaceLine finds the last line up to the failing one that has such a
// space, provided that the file would be valid with plain spaces. It is 0 otherwise.
func noBreakSpaceLine(source []byte, failing int) (found int) {
	noBreak := []byte("\u00a0")
	number := 0
	for line := range bytes.Lines(source) {
		number++
		if number <= failing && bytes.Contains(line, noBreak) {
			found = number
		}
	}
	if found > 0 {
		if _, err := decode(bytes.ReplaceAll(source, noBreak, []byte(" "))); err != nil {
			return 0
		}
	}
	return found
}

// failingLine finds the shortest run of first lines that fails as the whole
// does. yaml.v3 itself names the line before the enclosing block, or no line.
func failingLine(source []byte, whole error) (number int, line []byte) {
	ends := []int{0}
	for line := range bytes.Lines(source) {
		ends = append(ends, ends[len(ends)-1]+len(line))
	}
	number = sort.Search(len(ends)-1, func(i int) bool {
		_, err := decode(source[:ends[i]])
		return err != nil && err.Error() == whole.Error()
	})
	return number, source[ends[max(number-1, 0)]:ends[number]]
}

func syntaxHint(cause string, line []byte) string {
	indent := line[:len(line)-len(bytes.TrimLeft(line, " \t"))]
	has := func(s string) bool { return strings.Contains(cause, s) }
	switch {
	case bytes.ContainsRune(indent, '\t') || has("tab character"):
		return "indent with spaces: YAML does not allow tabs there"
	case bytes.HasPrefix(line, []byte("```")):
		return "remove the ``` lines: they are Markdown's fence around the YAML"
	case has("UTF-8") || has("Unicode"):
		return "save the file as UTF-8"
	case has("control characters"):
		return `remove the control character, or write it as an escape such as "\x1b" in double quotes`
	case has("escape") || has("hexdecimal"):
		return "a backslash starts an escape in double quotes; use single quotes"
	case has("end of stream"):
		return "a quote is never closed"
	case has("',' or"):
		return "a bracket is never closed, or a comma is missing"
	case has("mapping values"):
		return `check the indentation and the space after each colon; text that holds ": " needs quotes`
	case has("expected ':'") || has("expected key") || has("'-' indicator"):
		return "check the indentation: keys of one mapping line up, and no line of a | block starts left of its first"
	}
	return quoteHint
}
