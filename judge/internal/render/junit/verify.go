package junit

import (
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/verify"
)

// Verify returns the report of `gavel verify`. Each problem has a test for itself, and one for each of its solutions.
func Verify(reports []*verify.Report) ([]byte, error) {
	var suites []testSuite
	for _, r := range reports {
		tests := []testCase{problemTest(r)}
		for _, s := range r.Solutions {
			tests = append(tests, solutionTest(r.ID, s))
		}
		suites = append(suites, testSuite{Name: text.Visible(r.ID), Cases: tests})
	}
	return encode("gavel verify", suites)
}

func problemTest(r *verify.Report) testCase {
	test := newTestCase(r.ID, "spec, cases and checker", nil)
	findings := terminal.Plain(func(p *terminal.Printer) { terminal.Findings(p, r.Findings) })
	switch {
	case diag.Count(r.Findings, diag.SeverityError) == 0:
		test.Output = findings
	case r.Outcome == verify.NotReady:
		test.Failure = newMessage(findings)
	default:
		test.Error = newMessage(findings)
	}
	return test
}

func solutionTest(suite string, s verify.Solution) testCase {
	test := newTestCase(suite, s.Name, s.Report)
	unmet := strings.Join(lists.Map(s.Unmet, func(u verify.UnmetExpectation) string { return u.Message }), "\n")
	switch {
	case s.Report == nil:
		test.Skipped = newMessage(s.Skipped)
	case s.Report.Verdict == problem.JudgeError:
		test.Error = newMessage(unmet)
	case !s.OK():
		test.Failure = newMessage(unmet)
	}
	return test
}
