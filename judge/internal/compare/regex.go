package compare

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"regexp/syntax"
	"sort"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
)

// maxPattern is the size of the largest pattern.
const maxPattern = 64 << 10

// PatternError means that an answer is no pattern that the mode Regex can use. The fault is the problem's, and not the output's.
type PatternError struct {
	// Line counts from 1. It is 0 if the fault is on no one line.
	Line   int
	Reason string
}

func (e *PatternError) Error() string { return "the answer is not a valid pattern: " + e.Reason }

// Hint says how to mend the pattern.
func (e *PatternError) Hint() string {
	return `put \ before a character that is meant as it stands; the syntax is RE2, which has no lookaround and no backreferences`
}

// At returns the error with its place in the file that holds the pattern.
func (e *PatternError) At(file string) *diag.Error {
	return diag.Errorf(diag.Pos{File: file, Line: e.Line}, "%v", e).WithHint(e.Hint())
}

// CheckPattern returns a *PatternError if the mode Regex cannot use an answer.
func CheckPattern(answer Source) error {
	lines, err := readPattern(answer)
	if err != nil {
		return err
	}
	_, err = compilePattern(lines, "", wholeOutput)
	return err
}

// readPattern returns the lines of a pattern, without blanks at their ends or empty lines at the end.
func readPattern(answer Source) ([]string, error) {
	pattern, whole, err := readHead(answer, maxPattern)
	if err != nil {
		return nil, err
	}
	if !whole {
		return nil, &PatternError{Reason: fmt.Sprintf("it is longer than %d KiB", maxPattern>>10)}
	}
	lines := strings.Split(strings.TrimRight(string(pattern), spaceBytes), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, spaceBytes)
	}
	return lines, nil
}

// These end a pattern that must match all of an output, or whole lines at its start.
const (
	wholeOutput = `\s*\z`
	firstLines  = `(?:\n|\z)`
)

func compilePattern(lines []string, flags, ending string) (*regexp.Regexp, error) {
	pattern := strings.Join(lines, "\n")
	// It is parsed alone first, since "a)|(b" would be valid inside the brackets that follow.
	_, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return nil, newPatternError(lines, err)
	}
	compiled, err := regexp.Compile(`\A(?m` + flags + `:` + pattern + `)` + ending)
	if err != nil {
		return nil, &PatternError{Reason: `it is too complex, or has \Q without \E`}
	}
	return compiled, nil
}

// newPatternError blames the first line that has the same fault by itself.
func newPatternError(lines []string, err error) *PatternError {
	fault, _ := errors.AsType[*syntax.Error](err)
	for i, line := range lines {
		_, err := syntax.Parse(line, syntax.Perl)
		if own, ok := errors.AsType[*syntax.Error](err); ok && own.Code == fault.Code {
			return &PatternError{Line: i + 1, Reason: describeSyntaxError(own)}
		}
	}
	return &PatternError{Reason: describeSyntaxError(fault)}
}

func describeSyntaxError(fault *syntax.Error) string {
	return fmt.Sprintf(`%s in "%s"`, fault.Code, quote([]byte(fault.Expr)))
}

// compareWithPattern is the mode Regex. Blanks at the end of a line may be matched by the pattern, or else are forgiven.
func compareWithPattern(expected, actual Source, o Options) (lazyMismatch, error) {
	lines, err := readPattern(expected)
	if err != nil {
		return nil, err
	}
	// A class like [^a] matches less when letter case is ignored, so the pattern is tried as it stands too.
	allFlags := []string{""}
	if o.IgnoreCase {
		allFlags = append(allFlags, "i")
	}
	trimmed := withLineEndsTrimmed(actual, spaceBytes)
	for _, flags := range allFlags {
		pattern, err := compilePattern(lines, flags, wholeOutput)
		if err != nil {
			return nil, err
		}
		for _, output := range []Source{trimmed, withLineEndsTrimmed(actual, "\r\n")} {
			end, err := matchEnd(pattern, output)
			if err != nil || end >= 0 {
				return nil, err
			}
		}
	}
	return func() (*Mismatch, error) {
		return describeUnmatched(expected, trimmed, lines, allFlags[len(allFlags)-1])
	}, nil
}

func withLineEndsTrimmed(src Source, cutset string) *rewritten {
	trim := func(e *edit) {
		last := len(e.chunk) - 1
		if e.chunk[last] != '\n' {
			e.keepAll()
			return
		}
		e.keep(0, len(bytes.TrimRight(e.chunk, cutset)))
		e.keep(last, last+1)
	}
	return &rewritten{source: src, newEditor: func() editor { return trim }}
}

// matchEnd returns the offset at which a match at the start of a text ends, or -1.
func matchEnd(pattern *regexp.Regexp, src Source) (int64, error) {
	r, err := src.Open()
	if err != nil {
		return -1, err
	}
	defer r.Close()
	runes := &runeReader{reader: bufio.NewReader(r)}
	found := pattern.FindReaderIndex(runes)
	if found == nil || runes.failure != nil {
		return -1, runes.failure
	}
	return int64(found[1]), nil
}

// runeReader keeps the error of a read, which package regexp would take for the end of the text.
type runeReader struct {
	reader  *bufio.Reader
	failure error
}

func (r *runeReader) ReadRune() (rune, int, error) {
	c, size, err := r.reader.ReadRune()
	if err != nil && !errors.Is(err, io.EOF) {
		r.failure = err
	}
	return c, size, err
}

// describeUnmatched finds the first line of the pattern at which the output stops matching.
func describeUnmatched(expected, actual Source, lines []string, flags string) (*Mismatch, error) {
	var readErr error
	// ends[n] is the offset in the output at which the match of the first n lines ends.
	ends := make([]int64, len(lines)+1)
	matched := sort.Search(len(lines), func(i int) bool {
		pattern, err := compilePattern(lines[:i+1], flags, firstLines)
		if err != nil {
			return true // A group spans this line and the next.
		}
		ends[i+1], err = matchEnd(pattern, actual)
		readErr = errors.Join(readErr, err)
		return ends[i+1] < 0
	})
	want := position{expected, math.MaxInt64}
	if matched < len(lines) {
		err := withStream(expected, func(s *stream) {
			s.skipLines(matched)
			want.offset = s.offset()
		})
		readErr = errors.Join(readErr, err)
	}
	if readErr != nil {
		return nil, readErr
	}
	return refuseAt(want, position{actual, ends[matched]}, func(want, got Place) string {
		switch {
		case matched == len(lines):
			return fmt.Sprintf("line %d: the output goes on after the pattern has ended", got.Line)
		case got.EOF:
			return fmt.Sprintf(`line %d: expected a match of "%s", got end of output`, want.Line, quote([]byte(lines[matched])))
		}
		return fmt.Sprintf(`line %d: the output does not match "%s"`, got.Line, quote([]byte(lines[matched])))
	})()
}
