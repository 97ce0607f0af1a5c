package shrink

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// maxCounts is the most tokens that a line may have for them to be tried as counts.
const maxCounts = 4

// textShrinker sees an input as lines of tokens, and guesses which tokens count what.
type textShrinker struct {
	*search
	lines [][]string
}

// tokenPos is the place of a token.
type tokenPos struct{ line, token int }

// Text is Input for an input with no format. Its candidates need not be
// valid, so the oracle must refuse those that are not.
func Text(ctx context.Context, input []byte, fails Oracle) ([]byte, error) {
	s := &textShrinker{search: newSearch(ctx, input, fails, "")}
	s.valid = func([]byte) (bool, error) { return true, nil }
	s.adopt = s.split
	if err := s.split(input); err != nil {
		return input, err
	}
	usual := func() {
		s.eachLine(s.removeCounted)
		s.removeEqualTests()
		s.removeGuessedTests(0)
		s.removeGuessedTests(1)
		s.removeLines()
		s.eachLine(s.removeTokens)
		s.eachLine(s.shrinkTokens)
	}
	return s.run(usual, func() { s.eachLine(s.removeBlocks) })
}

// split makes an input the lines that the passes edit.
func (s *textShrinker) split(input []byte) (err error) {
	defer interrupt.Catch(&err)
	s.lines = nil
	for line := range strings.Lines(string(input)) {
		s.poller.Step()
		s.lines = append(s.lines, strings.Split(strings.TrimSuffix(line, "\n"), " "))
	}
	return nil
}

func (s *textShrinker) join(lines [][]string) []byte {
	out := []byte{}
	for _, line := range lines {
		s.poller.Step()
		out = append(out, strings.Join(line, " ")...)
		out = append(out, '\n')
	}
	return out
}

// line returns the tokens of a line, or none if it is gone.
func (s *textShrinker) line(i int) []string { return elementOrZero(s.lines, i) }

// token returns the text of a token, or "" if it is gone.
func (s *textShrinker) token(at tokenPos) string { return elementOrZero(s.line(at.line), at.token) }

// count reads a token as a count. It returns 0 if the token is not one.
func (s *textShrinker) count(at tokenPos) int {
	n, err := strconv.Atoi(s.token(at))
	if err != nil {
		return 0
	}
	return max(n, 0)
}

// with returns a copy of the lines with one token changed.
func (s *textShrinker) with(at tokenPos, token string) [][]string {
	lines := slices.Clone(s.lines)
	lines[at.line] = slices.Clone(lines[at.line])
	lines[at.line][at.token] = token
	return lines
}

// lowered returns a copy of the lines with a count lowered.
func (s *textShrinker) lowered(at tokenPos, by int) [][]string {
	return s.with(at, strconv.Itoa(s.count(at)-by))
}

func (s *textShrinker) eachLine(visit func(line int)) {
	s.sample(func() int { return len(s.lines) }, visit)
}

// removeCounted takes each number on a short line as the count of the tokens, characters or lines that follow.
func (s *textShrinker) removeCounted(line int) {
	tokens := s.lengthOf(line)
	for token := 0; token < tokens() && tokens() <= maxCounts; token++ {
		at := tokenPos{line, token}
		count := func() int {
			n := s.count(at)
			if n > len(s.best) {
				return 0 // The input is too short for it to count anything.
			}
			return n
		}
		s.sweep(count, 1, func(from, to, _ int) []byte { return s.withoutColumns(at, from, to) })
		for skip := range 3 { // The lines of an array or two may come between.
			s.sweep(count, 2, func(from, to, way int) []byte { return s.withoutRows(at, line+1+skip, from, to, way == 1) })
		}
	}
}

// withoutColumns lowers a count, and cuts the first run of later lines that have that many tokens or characters.
func (s *textShrinker) withoutColumns(at tokenPos, from, to int) []byte {
	n := s.count(at)
	lines := s.lowered(at, to-from)
	cut := false
	for i := at.line + 1; i < len(lines); i++ {
		s.poller.Step()
		shorter, ok := cutLine(lines[i], n, from, to)
		if ok {
			lines[i] = shorter
			cut = true
		} else if cut {
			break
		}
	}
	if !cut {
		return nil
	}
	return s.join(lines)
}

// cutLine removes the places from..to from a line that has n tokens, or one token of n characters.
func cutLine(line []string, n, from, to int) (shorter []string, ok bool) {
	switch {
	case len(line) == n:
		return slices.Concat(line[:from], line[to:]), true
	case len(line) == 1 && len(line[0]) == n:
		return []string{line[0][:from] + line[0][to:]}, true
	}
	return nil, false
}

// withoutRows removes some of the counted lines that start at first. If square, it removes those columns too.
func (s *textShrinker) withoutRows(at tokenPos, first, from, to int, square bool) []byte {
	n := s.count(at)
	if first+n-1 > len(s.lines) || first+to > len(s.lines) {
		return nil
	}
	lines := s.lowered(at, to-from)
	for i := first; square && i < min(first+n, len(lines)); i++ {
		shorter, ok := cutLine(lines[i], n, from, to)
		if !ok {
			return nil
		}
		lines[i] = shorter
	}
	return s.join(slices.Delete(lines, first+from, first+to))
}

// removeEqualTests takes the first token as the number of tests, each of the same few lines.
func (s *textShrinker) removeEqualTests() {
	top := tokenPos{}
	for _, height := range []int{2, 3, 4} {
		tests := func() int {
			n := s.count(top)
			if n*height != len(s.lines)-1 {
				return 0
			}
			return n
		}
		s.sweep(tests, 1, func(from, to, _ int) []byte {
			return s.join(slices.Delete(s.lowered(top, to-from), 1+from*height, 1+to*height))
		})
	}
}

// removeGuessedTests removes runs of tests that start at line first, which is 1 if a count comes before them.
func (s *textShrinker) removeGuessedTests(first int) {
	top := tokenPos{}
	s.sweep(func() int { return len(s.testStarts(first)) - 1 }, 1, func(from, to, _ int) []byte {
		lines := slices.Clone(s.lines)
		if first == 1 {
			if s.count(top) < to-from {
				return nil
			}
			lines = s.lowered(top, to-from)
		}
		starts := s.testStarts(first)
		return s.join(slices.Delete(lines, starts[from], starts[to]))
	})
}

// testStarts guesses the first line of each test, and adds the end of the input. A test
// starts at a line that has as many tokens as line first, if the line before it has not.
func (s *textShrinker) testStarts(first int) (starts []int) {
	for i := first; i < len(s.lines); i++ {
		tokens := len(s.lines[i])
		if tokens == len(s.lines[first]) && (i == first || len(s.lines[i-1]) != tokens) {
			starts = append(starts, i)
		}
	}
	return append(starts, len(s.lines))
}

// removeLines removes runs of lines, and changes no count.
func (s *textShrinker) removeLines() {
	s.sweep(func() int { return len(s.lines) }, 1, func(from, to, _ int) []byte {
		return s.join(slices.Concat(s.lines[:from], s.lines[to:]))
	})
}

// removeBlocks tries each short run that starts at a line as one test, with or without a count of tests on the first line.
func (s *textShrinker) removeBlocks(from int) {
	const maxHeight = 12
	top := tokenPos{}
	s.keepTrying(func(yield func([]byte) bool) {
		counted := from > 0 && s.count(top) > 0
		for to := from + 1; to <= min(from+maxHeight, len(s.lines)); to++ {
			if counted && !yield(s.join(slices.Delete(s.lowered(top, 1), from, to))) {
				return
			}
			if !yield(s.join(slices.Concat(s.lines[:from], s.lines[to:]))) {
				return
			}
		}
	})
}

// lengthOf returns a function that gives the current number of tokens on a line.
func (s *textShrinker) lengthOf(line int) func() int {
	return func() int { return len(s.line(line)) }
}

// removeTokens removes runs of a line's tokens, alone or with the first token as their count.
func (s *textShrinker) removeTokens(line int) {
	length := s.lengthOf(line)
	s.sweep(length, 2, func(from, to, way int) []byte {
		lines := slices.Clone(s.lines)
		if way == 1 {
			if from == 0 || s.count(tokenPos{line, 0}) != length()-1 {
				return nil
			}
			lines = s.lowered(tokenPos{line, 0}, to-from)
		}
		lines[line] = slices.Concat(lines[line][:from], lines[line][to:])
		return s.join(lines)
	})
}

// shrinkTokens lowers the integers of a line and shortens its other tokens.
func (s *textShrinker) shrinkTokens(line int) {
	s.sample(s.lengthOf(line), func(token int) {
		at := tokenPos{line, token}
		if isInteger(s.token(at)) {
			value := func() bigint.Int { return bigint.Parse(s.token(at)) }
			s.lower(value, bigint.Int{}, func(x bigint.Int) []byte { return s.join(s.with(at, x.String())) })
			return
		}
		s.sweep(func() int { return len(s.token(at)) }, 1, func(from, to, _ int) []byte {
			old := s.token(at)
			return s.join(s.with(at, old[:from]+old[to:]))
		})
	})
}

// isInteger reports whether a token is best shrunk as a number. One that is very long or has a leading zero is more likely a string.
func isInteger(token string) bool {
	digits := strings.TrimPrefix(token, "-")
	return digits != "" && bigint.AllDigits(digits) && len(digits) < 1000 && (digits[0] != '0' || digits == "0")
}
