package json

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/verify"
)

type verifiedJSON struct {
	ID        string         `json:"id"`
	OK        bool           `json:"ok"`
	Findings  []findingJSON  `json:"findings"`
	Solutions []solutionJSON `json:"solutions"`
	Cases     []failedByJSON `json:"cases"`
	TimeLimit *timeLimitJSON `json:"time_limit"`
}

type solutionJSON struct {
	Name     string          `json:"name"`
	Verdict  problem.Verdict `json:"verdict"`
	OK       bool            `json:"ok"`
	Skipped  bool            `json:"skipped"`
	Message  string          `json:"message"`
	Score    float64         `json:"score"`
	MaxScore float64         `json:"max_score"`
	Groups   []groupJSON     `json:"groups"`
	Cases    []caseJSON      `json:"cases"`
}

type failedByJSON struct {
	Name  string   `json:"name"`
	Fails []string `json:"fails"`
}

type timeLimitJSON struct {
	LimitMS    int64         `json:"limit_ms"`
	ProposedMS int64         `json:"proposed_ms"`
	Fits       bool          `json:"fits"`
	Slowest    *timedRunJSON `json:"slowest_accepted"`
	TooSlow    *timedRunJSON `json:"fastest_too_slow"`
}

type timedRunJSON struct {
	Solution string `json:"solution"`
	Case     string `json:"case"`
	TimeMS   int64  `json:"time_ms"`
	AtLeast  bool   `json:"at_least"`
}

func timedJSON(r *verify.Run) *timedRunJSON {
	if r == nil {
		return nil
	}
	return &timedRunJSON{r.Solution, r.Case, milliseconds(r.Time), r.AtLeast}
}

func knownSolutionJSON(s verify.Solution) solutionJSON {
	r := s.Report
	if r == nil {
		r = &grade.Report{Verdict: problem.Skipped, Message: s.Skipped}
	}
	return solutionJSON{s.Name, r.Verdict, s.OK(), s.Report == nil, r.Message, r.Score, r.MaxScore, groupsJSON(r.Groups), render.Each(r.Cases, resultJSON)}
}

// Verify is the document of `verify`.
func Verify(reports []*verify.Report) Document {
	problems := render.Each(reports, func(r *verify.Report) verifiedJSON {
		v := verifiedJSON{r.ID, r.Outcome == verify.Ready, findingsJSON(r.AllFindings()), render.Each(r.Solutions, knownSolutionJSON), []failedByJSON{}, nil}
		for i, name := range r.Cases {
			v.Cases = append(v.Cases, failedByJSON{name, append([]string{}, r.FailedBy(i)...)})
		}
		if t := r.Timing; t != nil {
			v.TimeLimit = &timeLimitJSON{milliseconds(t.Limit), milliseconds(t.Proposed), t.Fits, timedJSON(&t.Slowest), timedJSON(t.TooSlow)}
		}
		return v
	})
	return struct {
		versioned
		OK       bool           `json:"ok"`
		Problems []verifiedJSON `json:"problems"`
	}{version(), !slices.ContainsFunc(problems, func(v verifiedJSON) bool { return !v.OK }), problems}
}
