package validate

import (
	"bytes"
	"context"
	"fmt"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// maxAnswerSize is how much of each answer is read. An answer that is longer counts as unlike all others.
const maxAnswerSize = 1 << 20

// commonAnswerWarnings warns if a program that always prints the same would pass most cases, or most tests within them.
func commonAnswerWarnings(ctx context.Context, p *problem.Problem, cases []problem.Case) ([]diag.Finding, error) {
	if p.Interactor != nil || p.Passes > 1 {
		return nil, nil // The answers of such a problem are not what a program prints.
	}
	stats := answerStats{linePerTest: p.Format != nil && p.Format.MaxTests() > 1}
	for _, c := range cases {
		if c.Answer == nil {
			continue
		}
		if len(c.OutputFiles) > 0 || p.ExitCodeOf(c).Status != 0 {
			stats.cases.total++ // Printing is not enough to pass this case.
			continue
		}
		answer, err := c.Answer.WithContext(ctx).Head(maxAnswerSize)
		if err != nil {
			return nil, err
		}
		stats.add(answer)
	}
	message := stats.warning()
	if message == "" {
		return nil, nil
	}
	return []diag.Finding{diag.Warningf(diag.Pos{File: p.Path}, "%s", message)}, nil
}

// answerStats counts how often each answer occurs in a case set.
type answerStats struct {
	// linePerTest means that an input holds several tests, and that each line of the answer is taken to answer one.
	linePerTest bool
	// cases counts the cases by the constant output that would pass them, and lines counts the answers' lines.
	cases, lines counter
}

func (s *answerStats) add(answer []byte) {
	var constant []byte
	if s.linePerTest {
		constant = s.addLines(answer)
	} else {
		constant = bytes.Join(bytes.Fields(answer), []byte(" "))
	}
	if len(constant) == 0 || len(answer) == maxAnswerSize {
		s.cases.total++ // No constant output passes this case.
		return
	}
	s.cases.add(string(constant))
}

// addLines counts an answer's lines. If they are all the same, it returns that line.
func (s *answerStats) addLines(answer []byte) []byte {
	var first []byte
	allSame := true
	for line := range bytes.Lines(answer) {
		line = bytes.TrimSpace(line)
		s.lines.add(string(line))
		if first == nil {
			first = line
		}
		allSame = allSame && bytes.Equal(line, first)
	}
	if !allSame {
		return nil
	}
	return first
}

// warning describes an answer that makes up over four fifths of the lines, or else over two thirds of the cases.
// It returns "" if there is none, or if there are too few to tell.
func (s *answerStats) warning() string {
	const (
		minLines = 20
		minCases = 4
	)
	lines, cases := s.lines, s.cases
	switch {
	case lines.total >= minLines && 5*lines.highest() > 4*lines.total:
		return s.describe(lines.commonest) + fmt.Sprintf(", and get %d%% of their lines right", 100*lines.highest()/lines.total)
	case cases.total >= minCases && 3*cases.highest() > 2*cases.total:
		return s.describe(cases.commonest)
	}
	return ""
}

func (s *answerStats) describe(output string) string {
	passed := s.cases.counts[output]
	return fmt.Sprintf("the answers are lopsided: always printing %q would pass %d of %s (%d%%)",
		text.Truncate(output, 30), passed, text.Count(s.cases.total, "case"), 100*passed/s.cases.total)
}

// counter counts strings. Its zero value is ready for use.
type counter struct {
	counts map[string]int
	total  int
	// commonest has the highest count. Of several, it is the one that got there first.
	commonest string
}

func (c *counter) add(value string) {
	const maxDistinct = 10_000 // This bounds the memory. Later values count only toward the total.
	if c.counts == nil {
		c.counts = map[string]int{}
	}
	c.total++
	if len(c.counts) >= maxDistinct && c.counts[value] == 0 {
		return
	}
	c.counts[value]++
	if c.counts[value] > c.highest() {
		c.commonest = value
	}
}

// highest is the count of the commonest value.
func (c *counter) highest() int { return c.counts[c.commonest] }
