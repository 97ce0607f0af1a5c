package shrink

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// maxCounts bounds how many tokens are tried as the count of one list.
const maxCounts = 4

// textShrinker sees an input as lines of tokens, and guesses which tokens count what.
type textShrinker struct {
	*search
	lines [][]string
}

// tokenPos is the place of a token.
type tokenPos struct{ line, token int }

// Text is Shrink for an input with no format. Its candidates need not be
// valid, so the oracle must refuse those that are not.
func Text(ctx context.Context, input []byte, fails Oracle) ([]byte, error) {
	s := &textShrinker{search: newSearch(ctx, input, fails, "")}
	s.valid = func([]byte) bool { return true }
	s.adopt = func(best []byte) {
		s.lines = nil
		for line := range strings.Lines(string(best)) {
			s.lines = append(s.lines, strings.Split(strings.TrimSuffix(line, "\n"), " "))
		}
	}
	s.adopt(input)
	return s.run(func() {
		s.removeCounted()
		s.removeLines()
		s.eachLine(s.removeTokens)
		s.eachLine(s.shrinkTokens)
	}, s.removeBlocks)
}

func joinLines(lines [][]string) []byte {
	out := []byte{}
	for _, line := range lines {
		out = append(append(out, strings.Join(line, " ")...), '\n')
	}
	return out
}

// token returns the text at a spot, or "" if the spot is gone.
func (s *textShrinker) token(at tokenPos) string {
	if at.line >= len(s.lines) || at.token >= len(s.lines[at.line]) {
		return ""
	}
	return s.lines[at.line][at.token]
}

// count reads a token as a count, or gives 0.
func (s *textShrinker) count(at tokenPos) int {
	n, err := strconv.Atoi(s.token(at))
	if err != nil {
		return 0
	}
	return max(n, 0)
}

// with returns the lines with one token changed.
func (s *textShrinker) with(at tokenPos, token string) [][]string {
	lines := slices.Clone(s.lines)
	lines[at.line] = slices.Clone(lines[at.line])
	lines[at.line][at.token] = token
	return lines
}

func (s *textShrinker) lowered(at tokenPos, by int) [][]string {
	return s.with(at, strconv.Itoa(s.count(at)-by))
}

func (s *textShrinker) eachLine(visit func(line int)) {
	s.sample(func() int { return len(s.lines) }, visit)
}

// removeCounted takes each number on a short line as the count of what follows.
func (s *textShrinker) removeCounted() {
	s.eachLine(func(line int) {
		for token := 0; line < len(s.lines) && len(s.lines[line]) <= maxCounts && token < len(s.lines[line]); token++ {
			at := tokenPos{line, token}
			s.sweep(func() int { return s.countable(at) }, 1, func(from, to, _ int) []byte { return s.withoutColumns(at, from, to) })
			for skip := range 3 { // the lines of an array or two may come between
				s.sweep(func() int { return s.countable(at) }, 2, func(from, to, way int) []byte {
					return s.withoutRows(at, line+1+skip, from, to, way == 1)
				})
			}
		}
	})
}

// countable is the value of a token, if the input is long enough for it to count something.
func (s *textShrinker) countable(at tokenPos) int {
	if n := s.count(at); n <= len(s.best) {
		return n
	}
	return 0
}

// withoutColumns cuts the following lines that have as many tokens or characters as the count says.
func (s *textShrinker) withoutColumns(at tokenPos, from, to int) []byte {
	n, lines, cut := s.count(at), s.lowered(at, to-from), false
	for i := at.line + 1; i < len(lines); i++ {
		if narrowed(&lines[i], n, from, to) {
			cut = true
		} else if cut {
			break
		}
	}
	if !cut {
		return nil
	}
	return joinLines(lines)
}

// narrowed removes from..to from a line, if it is of n tokens or is one token of n characters.
func narrowed(line *[]string, n, from, to int) bool {
	switch old := *line; {
	case len(old) == n:
		*line = slices.Concat(old[:from], old[to:])
	case len(old) == 1 && len(old[0]) == n:
		*line = []string{old[0][:from] + old[0][to:]}
	default:
		return false
	}
	return true
}

// withoutRows removes some of the counted lines that start at first. If square, it removes those columns too.
func (s *textShrinker) withoutRows(at tokenPos, first, from, to int, square bool) []byte {
	n := s.count(at)
	if first+n-1 > len(s.lines) || first+to > len(s.lines) {
		return nil
	}
	lines := s.lowered(at, to-from)
	for i := first; square && i < min(first+n, len(lines)); i++ {
		if !narrowed(&lines[i], n, from, to) {
			return nil
		}
	}
	return joinLines(slices.Delete(lines, first+from, first+to))
}

// removeLines removes runs of lines, alone or as whole tests that the first line counts.
func (s *textShrinker) removeLines() {
	top := tokenPos{}
	for _, height := range []int{2, 3, 4} {
		s.sweep(func() int {
			if n := s.count(top); n*height == len(s.lines)-1 {
				return n
			}
			return 0
		}, 1, func(from, to, _ int) []byte {
			return joinLines(slices.Delete(s.lowered(top, to-from), 1+from*height, 1+to*height))
		})
	}
	// A line unlike the one before it, and like the first, may start a test.
	for first := range 2 {
		starts := func() (all []int) {
			for i := first; i < len(s.lines); i++ {
				if len(s.lines[i]) == len(s.lines[first]) && (i == first || len(s.lines[i-1]) != len(s.lines[i])) {
					all = append(all, i)
				}
			}
			return append(all, len(s.lines))
		}
		s.sweep(func() int { return len(starts()) - 1 }, 1, func(from, to, _ int) []byte {
			lines, at := slices.Clone(s.lines), starts()
			if first == 1 {
				if s.count(top) < to-from {
					return nil
				}
				lines = s.lowered(top, to-from)
			}
			return joinLines(slices.Delete(lines, at[from], at[to]))
		})
	}
	s.sweep(func() int { return len(s.lines) }, 1, func(from, to, _ int) []byte {
		return joinLines(slices.Concat(s.lines[:from], s.lines[to:]))
	})
}

// removeBlocks tries each short run of lines as one test, with or without a count of tests on the first line.
func (s *textShrinker) removeBlocks() {
	const tallest = 12
	top := tokenPos{}
	s.eachLine(func(from int) {
		for found := true; found; {
			_, found = s.tryInOrder(func(yield func(int, []byte) bool) {
				for to := from + 1; to <= min(from+tallest, len(s.lines)); to++ {
					if from > 0 && s.count(top) > 0 && !yield(0, joinLines(slices.Delete(s.lowered(top, 1), from, to))) ||
						!yield(0, joinLines(slices.Concat(s.lines[:from], s.lines[to:]))) {
						return
					}
				}
			})
		}
	})
}

// lengthOf follows the number of tokens on a line.
func (s *textShrinker) lengthOf(line int) func() int {
	return func() int {
		if line >= len(s.lines) {
			return 0
		}
		return len(s.lines[line])
	}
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
		return joinLines(lines)
	})
}

// shrinkTokens lowers the integers of a line and shortens its other tokens.
func (s *textShrinker) shrinkTokens(line int) {
	s.sample(s.lengthOf(line), func(token int) {
		at := tokenPos{line, token}
		if digits := strings.TrimPrefix(s.token(at), "-"); digits != "" && bigint.AllDigits(digits) && len(digits) < 1000 && (digits[0] != '0' || digits == "0") {
			s.lower(func() bigint.Int { return bigint.Parse(s.token(at)) }, bigint.Int{}, func(x bigint.Int) []byte { return joinLines(s.with(at, x.String())) })
			return
		}
		s.sweep(func() int { return len(s.token(at)) }, 1, func(from, to, _ int) []byte {
			return joinLines(s.with(at, s.token(at)[:from]+s.token(at)[to:]))
		})
	})
}
