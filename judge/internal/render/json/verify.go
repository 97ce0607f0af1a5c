package json

import (
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/score"
	"github.com/gavel-judge/gavel/judge/internal/verify"
)

type verifyDocument struct {
	versioned
	OK       bool              `json:"ok"`
	Problems []verifiedProblem `json:"problems"`
}

type verifiedProblem struct {
	ID        string         `json:"id"`
	OK        bool           `json:"ok"`
	Findings  []finding      `json:"findings"`
	Solutions []solution     `json:"solutions"`
	Cases     []verifiedCase `json:"cases"`
	TimeLimit *timeLimit     `json:"time_limit"`
}

type solution struct {
	Name     string          `json:"name"`
	Verdict  problem.Verdict `json:"verdict"`
	OK       bool            `json:"ok"`
	Skipped  bool            `json:"skipped"`
	Message  string          `json:"message"`
	Score    float64         `json:"score"`
	MaxScore float64         `json:"max_score"`
	Groups   []groupResult   `json:"groups"`
	Cases    []caseResult    `json:"cases"`
}

// verifiedCase names a case and the solutions that it fails.
type verifiedCase struct {
	Name  string   `json:"name"`
	Fails []string `json:"fails"`
}

type timeLimit struct {
	LimitMS    int64     `json:"limit_ms"`
	ProposedMS int64     `json:"proposed_ms"`
	Fits       bool      `json:"fits"`
	Slowest    *timedRun `json:"slowest_accepted"`
	TooSlow    *timedRun `json:"fastest_too_slow"`
}

type timedRun struct {
	Solution string `json:"solution"`
	Case     string `json:"case"`
	TimeMS   int64  `json:"time_ms"`
	AtLeast  bool   `json:"at_least"`
}

// Verify is the document of `gavel verify`.
func Verify(reports []*verify.Report) Document {
	ready, _ := render.VerifyTotal(reports)
	return verifyDocument{OK: ready, Problems: lists.Map(reports, newVerifiedProblem)}
}

func newVerifiedProblem(r *verify.Report) verifiedProblem {
	cases := make([]verifiedCase, len(r.Cases))
	for i, name := range r.Cases {
		cases[i] = verifiedCase{Name: name, Fails: append([]string{}, r.FailedBy(i)...)}
	}
	return verifiedProblem{
		ID:        r.ID,
		OK:        r.Outcome == verify.Ready,
		Findings:  newFindings(r.AllFindings()),
		Solutions: lists.Map(r.Solutions, newSolution),
		Cases:     cases,
		TimeLimit: newTimeLimit(r.Timing),
	}
}

func newSolution(s verify.Solution) solution {
	r := s.Report
	if r == nil {
		r = &engine.Report{Total: score.Total{Verdict: problem.Skipped}, Message: s.Skipped}
	}
	return solution{
		Name:     s.Name,
		Verdict:  r.Verdict,
		OK:       s.OK(),
		Skipped:  s.Report == nil,
		Message:  r.Message,
		Score:    r.Score,
		MaxScore: r.MaxScore,
		Groups:   newGroupResults(r.Groups),
		Cases:    lists.Map(r.Cases, newCaseResult),
	}
}

func newTimeLimit(t *verify.Timing) *timeLimit {
	if t == nil {
		return nil
	}
	return &timeLimit{
		LimitMS:    milliseconds(t.Limit),
		ProposedMS: milliseconds(t.Proposed),
		Fits:       t.Fits,
		Slowest:    newTimedRun(&t.Slowest),
		TooSlow:    newTimedRun(t.TooSlow),
	}
}

func newTimedRun(r *verify.SlowestCase) *timedRun {
	if r == nil {
		return nil
	}
	return &timedRun{Solution: r.Solution, Case: r.Case, TimeMS: milliseconds(r.Time), AtLeast: r.AtLeast}
}
