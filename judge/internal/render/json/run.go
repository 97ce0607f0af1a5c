package json

import (
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

type runDocument struct {
	versioned
	Problem  string          `json:"problem"`
	Program  judgedProgram   `json:"program"`
	Verdict  problem.Verdict `json:"verdict"`
	Message  string          `json:"message"`
	Score    float64         `json:"score"`
	MaxScore float64         `json:"max_score"`
	Limits   limits          `json:"limits"`
	Sandbox  enforcement     `json:"sandbox"`
	Warnings []finding       `json:"warnings"`
	Cases    []caseResult    `json:"cases"`
	Groups   []groupResult   `json:"groups"`
}

type judgedProgram struct {
	Name      string   `json:"name"`
	Language  string   `json:"language,omitempty"`
	Toolchain string   `json:"toolchain,omitempty"`
	Entry     string   `json:"entry,omitempty"`
	BuildLog  string   `json:"build_log,omitempty"`
	Hints     []string `json:"hints,omitempty"`

	CompilerWarnings string `json:"compiler_warnings,omitempty"`
}

// Run is the document of `gavel run`.
func Run(r *engine.Report) Document {
	return runDocument{
		Problem:  r.Problem.ID,
		Program:  newJudgedProgram(r.Program),
		Verdict:  r.Verdict,
		Message:  r.Message,
		Score:    r.Score,
		MaxScore: r.MaxScore,
		Limits:   newLimits(r.Limits),
		Sandbox:  newEnforcement(r.Sandbox),
		Warnings: newFindings(r.Warnings),
		Cases:    lists.Map(r.Cases, newCaseResult),
		Groups:   newGroupResults(r.Groups),
	}
}

func newJudgedProgram(p *program.Program) judgedProgram {
	judged := judgedProgram{Name: p.Name, Toolchain: p.Toolchain, Entry: p.Entry, CompilerWarnings: p.CompilerWarnings}
	if p.Language != nil {
		judged.Language = p.Language.ID
	}
	if p.Failure != nil {
		judged.BuildLog = p.Failure.Log
		judged.Hints = p.Failure.Hints
	}
	return judged
}
