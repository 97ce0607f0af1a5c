package sheet

import (
	"fmt"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/classroom"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/score"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

type gradescopeResults struct {
	json.Unversioned
	Score            float64          `json:"score"`
	Output           string           `json:"output"`
	OutputFormat     string           `json:"output_format"`
	TestOutputFormat string           `json:"test_output_format"`
	TestNameFormat   string           `json:"test_name_format"`
	StdoutVisibility string           `json:"stdout_visibility"`
	Tests            []gradescopeTest `json:"tests"`
}

type gradescopeTest struct {
	Name     string   `json:"name"`
	Status   string   `json:"status"`
	Score    *float64 `json:"score,omitempty"`
	MaxScore *float64 `json:"max_score,omitempty"`
	Output   string   `json:"output"`
}

// Gradescope returns the results.json that Gradescope shows to a student. It has
// a test for each group and each case, and reveals no more than Feedback does.
func Gradescope(r *engine.Report) json.Document {
	summary := fmt.Sprintf("%s, %s", r.Verdict, render.ScoreOutOf(r.Score, r.MaxScore))
	if failure := r.Program.Failure; failure != nil {
		summary = terminal.Plain(func(p *terminal.Printer) { terminal.BuildFailure(p, failure) })
	} else if warnings := r.Program.CompilerWarnings; strings.TrimSpace(warnings) != "" {
		summary += "\n\n" + terminal.Plain(func(p *terminal.Printer) { printCompilerWarnings(p, warnings) })
	}
	cases := classroom.ShownToStudent(r.Cases, r.Problem.Cases)
	return gradescopeResults{
		Score:            r.Score,
		Output:           summary,
		OutputFormat:     "text",
		TestOutputFormat: "text",
		TestNameFormat:   "text",
		StdoutVisibility: "hidden",
		Tests:            append(lists.Map(r.Groups, groupTest), lists.Map(cases, caseTest)...),
	}
}

func groupTest(g score.Group) gradescopeTest {
	return gradescopeTest{
		Name:     "group " + text.Visible(g.Name),
		Status:   testStatus(g.Score >= g.MaxScore && !g.Verdict.Failed()),
		Score:    &g.Score,
		MaxScore: &g.MaxScore,
		Output:   string(g.Verdict),
	}
}

func caseTest(c engine.Result) gradescopeTest {
	output := terminal.Plain(func(p *terminal.Printer) {
		p.Line(strings.TrimSuffix(string(c.Verdict)+": "+c.Message, ": "))
		if c.Detail != nil {
			terminal.Detail(p, c.Detail, c.Stderr)
		}
	})
	return gradescopeTest{Name: text.Visible(c.Name), Status: testStatus(c.Verdict == problem.Accepted), Output: output}
}

func testStatus(passed bool) string {
	if passed {
		return "passed"
	}
	return "failed"
}
