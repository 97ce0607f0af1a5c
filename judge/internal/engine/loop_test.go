package engine

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// fakeRunner is a remote Runner. It gives each case the verdict that the case's input spells, and
// like a worker it goes on until the job's options would end the run.
type fakeRunner struct {
	// jobs has the indexes that each job was run on.
	jobs [][]int
}

func (r *fakeRunner) Toolchain(context.Context, *program.Language) (string, error) {
	return "fake", nil
}

func (r *fakeRunner) Run(_ context.Context, job Job) (*Outcome, error) {
	outcome := &Outcome{Program: job.Submission.Program, Results: map[int]Result{}}
	var ran []int
	for _, i := range append([]int{job.First}, job.Later()...) {
		input, err := job.Prepared.Cases[i].Input.ReadAll()
		if err != nil {
			return nil, err
		}
		verdict, points, awarded := strings.Cut(strings.TrimRight(string(input), "'"), "=")
		result := Result{Verdict: problem.Verdict(verdict)}
		if awarded {
			result.Credit.Scale = problem.Points
			result.Credit.Value, _ = strconv.ParseFloat(points, 64)
		}
		outcome.Results[i] = result
		ran = append(ran, i)
		if job.Options.stopsAt(result) || job.Options.MostTimeouts > 0 && result.Verdict == problem.TimeLimit {
			break
		}
	}
	r.jobs = append(r.jobs, ran)
	return outcome, nil
}

// spelledProblem has a case for each word. Marks such as in "AC'" make inputs differ.
func spelledProblem(words string) *problem.Problem {
	p := problem.New("", "p")
	for i, word := range strings.Fields(words) {
		p.Cases = append(p.Cases, problem.Case{Name: strconv.Itoa(i), Input: store.Bytes([]byte(word)), Answer: &store.Blob{}})
	}
	return p
}

func verdictsOf(results []Result) string {
	var words []string
	for _, result := range results {
		words = append(words, string(result.Verdict))
	}
	return strings.Join(words, " ")
}

// runRemotely runs a program on all cases through a fakeRunner. It returns the report and the jobs.
func runRemotely(t *testing.T, e *Engine, p *problem.Problem, options RunOptions) (*Report, string) {
	t.Helper()
	runner := &fakeRunner{}
	e.Remote = runner
	prepared, err := e.Prepare(t.Context(), p, PrepareOptions{Cases: p.Cases, Remember: true})
	if err != nil {
		t.Fatal(err)
	}
	report, err := prepared.Run(t.Context(), prepared.NewSubmission(&program.Program{Unbuilt: true}), options)
	if err != nil {
		t.Fatal(err)
	}
	return report, fmt.Sprint(runner.jobs)
}

func TestTheLoopRunsOnlyTheCasesThatMatter(t *testing.T) {
	inTwoGroups := func(p *problem.Problem) {
		p.RootGroup = &problem.Group{Scoring: problem.Sum}
		for _, cases := range [][]problem.Case{p.Cases[:3], p.Cases[3:]} {
			g := &problem.Group{Scoring: problem.AllOrNothing, Points: 50}
			g.Members = g.Shares(cases)
			p.RootGroup.Members = append(p.RootGroup.Members, problem.Member{Group: g})
		}
		p.Cases = problem.InGroups(p.Cases, p.RootGroup)
	}
	stopsAtFailure := func(p *problem.Problem) { p.StopsAtFailure = true }
	runsDuplicatesOnce := func(p *problem.Problem) { p.RunDuplicatesOnce = true }
	for _, c := range []struct {
		about, cases   string
		change         func(*problem.Problem)
		options        RunOptions
		verdicts, jobs string
	}{
		{"all", "AC WA AC", nil, RunOptions{}, "AC WA AC", "[[0 1 2]]"},
		{"fail fast", "AC WA AC", nil, RunOptions{FailFast: true}, "AC WA SKIP", "[[0 1]]"},
		{"a judge error", "WA JE AC", nil, RunOptions{}, "WA JE SKIP", "[[0 1]]"},
		{"time-outs", "TLE AC TLE AC", nil, RunOptions{MostTimeouts: 2}, "TLE AC TLE SKIP", "[[0] [1 2]]"},
		{"time-outs in one group", "TLE AC AC AC WA", inTwoGroups, RunOptions{MostTimeouts: 1}, "TLE SKIP SKIP AC WA", "[[0] [3 4]]"},
		{"discounted, though it was run", "AC WA AC", stopsAtFailure, RunOptions{SkipDiscounted: true}, "AC WA SKIP", "[[0 1 2]]"},
		{"duplicates", "AC WA AC AC' WA", runsDuplicatesOnce, RunOptions{}, "AC WA AC AC WA", "[[0 1 3]]"},
	} {
		p := spelledProblem(c.cases)
		if c.change != nil {
			c.change(p)
		}
		report, jobs := runRemotely(t, openEngine(t, 2), p, c.options)
		if got := verdictsOf(report.Cases); got != c.verdicts || jobs != c.jobs {
			t.Errorf("%s: got %q from the jobs %s, want %q from %s", c.about, got, jobs, c.verdicts, c.jobs)
		}
	}
}

func TestEventsGiveTheVerdictsOfTheReportInOrder(t *testing.T) {
	var shown []Result
	e := openEngine(t, 2)
	e.options.Listener = func(event Event) {
		if judged, ok := event.(CaseJudged); ok && judged.Index == len(shown) && judged.Label == "run" {
			shown = append(shown, judged.Result)
		}
	}
	report, _ := runRemotely(t, e, spelledProblem("AC=20 WA AC=26 AC"), RunOptions{Label: "run"})
	if verdictsOf(shown) != "AC WA JE" || verdictsOf(report.Cases) != "AC WA JE SKIP" || report.Verdict != problem.JudgeError {
		t.Errorf("%q was shown, and %q reported as %s", verdictsOf(shown), verdictsOf(report.Cases), report.Verdict)
	}
}

func TestAResultIsRememberedUntilWhatItDependsOnChanges(t *testing.T) {
	for about, c := range map[string]struct {
		change   func(p *problem.Problem, c *problem.Case)
		runAgain bool
	}{
		"nothing":       {func(*problem.Problem, *problem.Case) {}, false},
		"the name":      {func(_ *problem.Problem, c *problem.Case) { c.Name, c.Pos.Line = "other", 7 }, false},
		"the input":     {func(_ *problem.Problem, c *problem.Case) { c.Input = store.Bytes([]byte("AC'")) }, true},
		"the answer":    {func(_ *problem.Problem, c *problem.Case) { c.Answer = new(store.Bytes([]byte("1"))) }, true},
		"an argument":   {func(_ *problem.Problem, c *problem.Case) { c.Args = []string{"-x"} }, true},
		"a file":        {func(_ *problem.Problem, c *problem.Case) { c.Files = []problem.File{{Name: "a"}} }, true},
		"the comparer":  {func(_ *problem.Problem, c *problem.Case) { c.Comparer = &compare.Options{IgnoreCase: true} }, true},
		"the checker":   {func(p *problem.Problem, _ *problem.Case) { p.Checker.Options.Absolute = 1 }, true},
		"the limit":     {func(p *problem.Problem, _ *problem.Case) { p.Limits.Memory++ }, true},
		"a named file":  {func(p *problem.Problem, _ *problem.Case) { p.Files.Input = "in.txt" }, true},
		"interact once": {func(p *problem.Problem, _ *problem.Case) { p.InteractsOnce = true }, true},
	} {
		e := openEngine(t, 1)
		runRemotely(t, e, spelledProblem("AC"), RunOptions{})
		p := spelledProblem("AC")
		c.change(p, &p.Cases[0])
		report, jobs := runRemotely(t, e, p, RunOptions{})
		if ranAgain := jobs != "[]"; ranAgain != c.runAgain || report.Cases[0].Remembered == c.runAgain {
			t.Errorf("after a change of %s, the jobs are %s and the result is %+v", about, jobs, report.Cases[0])
		}
	}
}

func TestAResultFromTimingHoldsOnlyIfTheNewLimitAgrees(t *testing.T) {
	limits := problem.Limits{Time: 35 * time.Second}
	for _, c := range []struct {
		verdict problem.Verdict
		seconds int64
		want    bool
	}{
		{problem.Accepted, 7, true},
		{problem.Accepted, 36, false},
		{problem.TimeLimit, 36, true},
		{problem.TimeLimit, 30, false},
	} {
		if got := holdsUnder(Result{Verdict: c.verdict, Time: time.Duration(c.seconds) * time.Second}, limits); got != c.want {
			t.Errorf("%s after %d s: holds is %v", c.verdict, c.seconds, got)
		}
	}
}

// failingRunner is a remote Runner on which no program builds.
type failingRunner struct {
	fakeRunner
	reason string
	builds int
}

func (r *failingRunner) Run(context.Context, Job) (*Outcome, error) {
	r.builds++
	return &Outcome{Program: &program.Program{Failure: &program.Failure{Reason: r.reason}}}, nil
}

func TestOnlyACompileErrorInTheSourceIsRemembered(t *testing.T) {
	for reason, wantBuilds := range map[string]int{"it does not compile": 1, "the compiler ran out of disk space": 2} {
		e := openEngine(t, 1)
		runner := &failingRunner{reason: reason}
		e.Remote = runner
		p := spelledProblem("AC")
		prepared, err := e.Prepare(t.Context(), p, PrepareOptions{Cases: p.Cases, Remember: true})
		if err != nil {
			t.Fatal(err)
		}
		bundle := &program.Bundle{Language: e.Programs.Languages[0]}
		for range 2 {
			report, err := prepared.BuildAndRun(t.Context(), bundle, RunOptions{})
			if err != nil || report.Verdict != problem.CompileError {
				t.Fatalf("%s: got %+v, %v", reason, report, err)
			}
		}
		if runner.builds != wantBuilds {
			t.Errorf("%s: it was built %d times, want %d", reason, runner.builds, wantBuilds)
		}
	}
}
