package judge

import (
	"time"

	"github.com/gavel-judge/gavel/judge/internal/engine"
)

// Verdict is the outcome of a case, or of a whole submission.
type Verdict string

// The verdicts.
const (
	Accepted     Verdict = "AC"
	WrongAnswer  Verdict = "WA"
	TimeLimit    Verdict = "TLE"
	MemoryLimit  Verdict = "MLE"
	OutputLimit  Verdict = "OLE"
	RuntimeError Verdict = "RE"
	CompileError Verdict = "CE"
	JudgeError   Verdict = "JE" // the problem is at fault, not the submission
	Skipped      Verdict = "SKIP"
)

// Report is the judgement of a program.
type Report struct {
	Verdict         Verdict // that of the first failing case
	Message         string
	Score, MaxScore float64
	Sandbox         string // the level of isolation, such as "full"
	BuildLog        string // what the compiler printed, for a CompileError
	Cases           []Case
}

// Case is the judgement of one case.
type Case struct {
	Name        string
	Verdict     Verdict
	Message     string
	Time, Wall  time.Duration
	MemoryBytes int64
	Stderr      string // its start and its end, as the program wrote them
}

// newReport turns the engine's report into the public one.
func newReport(r *engine.Report) *Report {
	report := &Report{
		Verdict:  Verdict(r.Verdict),
		Message:  r.Message,
		Score:    r.Score,
		MaxScore: r.MaxScore,
		Sandbox:  r.Sandbox.Level(),
	}
	if r.Program.Failure != nil {
		report.BuildLog = r.Program.Failure.Log
	}
	for _, c := range r.Cases {
		report.Cases = append(report.Cases, Case{
			Name:        c.Name,
			Verdict:     Verdict(c.Verdict),
			Message:     c.Message,
			Time:        c.Time,
			Wall:        c.Wall,
			MemoryBytes: int64(c.Memory),
			Stderr:      c.Stderr,
		})
	}
	return report
}
