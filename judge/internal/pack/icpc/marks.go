package icpc

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// mark is an @EXPECTED_RESULTS@ or an @EXPECTED_SCORE@, which DOMjudge reads from a comment in a submission.
type mark struct {
	isScore bool
	value   string
	pos     diag.Pos
}

var markPattern = text.LazyRegexp(`(?i)@EXPECTED_(RESULTS|SCORE)@: *([\w ,.\t-]*)`)

// findMarks returns the first two marks in the code of a file, which is enough for one of each kind.
func findMarks(path, code string) []mark {
	var marks []mark
	for _, at := range markPattern().FindAllStringSubmatchIndex(code, 2) {
		before, kind, value := code[:at[0]], code[at[2]:at[3]], code[at[4]:at[5]]
		marks = append(marks, mark{
			isScore: strings.EqualFold(kind, "score"),
			value:   strings.Trim(value, " \t-"),
			pos:     diag.Pos{File: path, Line: 1 + strings.Count(before, "\n")},
		})
	}
	return marks
}

// apply changes what is expected of the submission that has the mark.
func (m mark) apply(s *submission, report *findings) {
	if m.isScore {
		m.applyScore(s, report)
	} else {
		m.applyResults(s, report)
	}
}

func (m mark) applyScore(s *submission, report *findings) {
	score, err := strconv.ParseFloat(m.value, 64)
	if err != nil {
		report.warn(m.pos, "", "the expected score %q is not a number, and has no effect", m.value)
		return
	}
	s.described = true
	s.Expect = append(s.Expect, problem.Expectation{Score: &problem.Range{Low: score, High: score}, Pos: m.pos})
}

// applyResults lets the listed verdicts take the place of the folder's, unless they contradict one of
// the format's standard folders.
func (m mark) applyResults(s *submission, report *findings) {
	var listed verdicts
	for name := range strings.SplitSeq(m.value, ",") {
		named := verdictsNamed(strings.Join(strings.Fields(name), "_"))
		if named == nil {
			report.warn(m.pos, "", "the unknown verdict %q has no effect", strings.TrimSpace(name))
		}
		listed = union(listed, named)
	}
	if listed == nil {
		return
	}

	s.described = true
	ofFolder := verdictsNamed(s.Folder)
	isStandard := slices.Contains([]string{"accepted", "wrong_answer", "time_limit_exceeded", "run_time_error"}, s.Folder)
	switch {
	case isStandard && !slices.Contains(listed, ofFolder[0]):
		report.warn(m.pos, "", "the expected results have no effect, since they contradict the folder %s", s.Folder)
	case isStandard && slices.Equal(listed, ofFolder): // The mark only repeats the folder.
	default:
		s.Expect[0] = problem.Expectation{Verdicts: listed, Pos: m.pos}
	}
}
