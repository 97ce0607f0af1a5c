package json

import (
	"time"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/score"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// This file holds the objects that appear in several documents.

func milliseconds(d time.Duration) int64 { return d.Round(time.Millisecond).Milliseconds() }

func kibibytes(s units.Size) int64 { return int64(s / units.KiB) }

type finding struct {
	Severity diag.Severity `json:"severity"`
	File     string        `json:"file"`
	Line     int           `json:"line"`
	Column   int           `json:"column"`
	Message  string        `json:"message"`
	Hint     string        `json:"hint,omitempty"`
}

func newFindings(findings []diag.Finding) []finding {
	return lists.Map(findings, func(f diag.Finding) finding {
		return finding{
			Severity: f.Severity,
			File:     diag.Path(f.Pos.File),
			Line:     f.Pos.Line,
			Column:   f.Pos.Column,
			Message:  f.Message,
			Hint:     f.Hint,
		}
	})
}

type enforcement struct {
	Level      string   `json:"level"`
	Files      bool     `json:"files"`
	Network    bool     `json:"network"`
	Processes  bool     `json:"processes"`
	Accounting string   `json:"accounting"`
	Layers     []string `json:"layers"`
}

func newEnforcement(e sandbox.Enforcement) enforcement {
	return enforcement{
		Level:      e.Level(),
		Files:      e.Files(),
		Network:    e.Network(),
		Processes:  e.Processes(),
		Accounting: e.Accounting(),
		Layers:     e.Layers.Names(),
	}
}

type limits struct {
	TimeMS    int64 `json:"time_ms"`
	MemoryKiB int64 `json:"memory_kib"`
	OutputKiB int64 `json:"output_kib"`
}

func newLimits(l problem.Limits) limits {
	return limits{TimeMS: milliseconds(l.Time), MemoryKiB: kibibytes(l.Memory), OutputKiB: kibibytes(l.Output)}
}

type caseResult struct {
	Name        string          `json:"name"`
	Verdict     problem.Verdict `json:"verdict"`
	TimeMS      int64           `json:"time_ms"`
	WallMS      int64           `json:"wall_ms"`
	MemoryKiB   int64           `json:"memory_kib"`
	Message     string          `json:"message"`
	Test        int             `json:"test,omitempty"`
	Rerun       bool            `json:"rerun,omitempty"`
	Stderr      string          `json:"stderr,omitempty"`
	Hints       []string        `json:"hints,omitempty"`
	Diff        *compare.Diff   `json:"diff,omitempty"`
	Crash       *crash          `json:"crash,omitempty"`
	Arguments   string          `json:"arguments,omitempty"`
	OutputFiles []wrongFile     `json:"output_files,omitempty"`
	// MemoryFault is the class of what the memory check found. OnlyMemcheck means that nothing else fails the case.
	MemoryFault  string `json:"memory_fault,omitempty"`
	OnlyMemcheck bool   `json:"only_memcheck,omitempty"`
	// MemcheckDoubt says why the case passed without a full memory check.
	MemcheckDoubt string `json:"memcheck_doubt,omitempty"`
	// WithoutDebug means that the debug build went over a limit, and the result is that of the ordinary build.
	WithoutDebug bool `json:"without_debug,omitempty"`
	// Fraction or Points is what a checker awarded.
	Fraction   *float64       `json:"fraction,omitempty"`
	Points     *float64       `json:"points,omitempty"`
	Dialogue   []dialogueLine `json:"dialogue,omitempty"`
	Remembered bool           `json:"remembered,omitempty"`
	Worker     string         `json:"worker,omitempty"`
	Toolchain  string         `json:"toolchain,omitempty"`
	Unanswered bool           `json:"unanswered,omitempty"`
	// Output is at most the first MaxOutput of the OutputBytes.
	Output      *string `json:"output,omitempty"`
	OutputBytes *int64  `json:"output_bytes,omitempty"`
	// EarlierLines counts the lines that were said before the Dialogue.
	EarlierLines int `json:"earlier_lines,omitempty"`
}

// MaxOutput is the most of one case's output that a document holds.
const MaxOutput = units.MiB

// wrongFile is an output file that was not accepted.
type wrongFile struct {
	Name    string        `json:"name"`
	Message string        `json:"message"`
	Missing bool          `json:"missing,omitempty"`
	Diff    *compare.Diff `json:"diff,omitempty"`
}

func newWrongFile(file engine.FileDetail) wrongFile {
	return wrongFile{Name: file.Name, Message: file.Message, Missing: file.Missing, Diff: file.Diff}
}

type dialogueLine struct {
	By   engine.Speaker `json:"by"`
	Text string         `json:"text"`
}

func newCaseResult(r engine.Result) caseResult {
	c := caseResult{
		Name:       r.Name,
		Verdict:    r.Verdict,
		TimeMS:     milliseconds(r.Time),
		WallMS:     milliseconds(r.Wall),
		MemoryKiB:  kibibytes(r.Memory),
		Message:    r.Message,
		Rerun:      r.Rerun,
		Stderr:     r.Stderr,
		Remembered: r.Remembered,
		Worker:     r.Worker,
		Toolchain:  r.Toolchain,
		Unanswered: r.Unanswered,

		Crash:        newCrash(r.Detail),
		WithoutDebug: r.WithoutDebug,

		MemoryFault:   string(r.Memcheck.Fault),
		OnlyMemcheck:  r.Memcheck.IsOnlyFailure,
		MemcheckDoubt: r.Memcheck.Doubt,
	}
	if output := r.Output; output != nil {
		c.Output = new(string(output.Start[:min(len(output.Start), int(MaxOutput))]))
		c.OutputBytes = new(int64(output.Size))
	}
	if d := r.Detail; d != nil {
		c.Test = d.Test
		c.Hints = render.Hints(d)
		c.Diff = d.Diff
		c.Arguments = d.Arguments
		c.OutputFiles = lists.Map(d.WrongFiles, newWrongFile)
		c.EarlierLines = d.EarlierLines
		c.Dialogue = lists.Map(d.Dialogue, func(u engine.DialogueLine) dialogueLine { return dialogueLine{By: u.By, Text: u.Text} })
	}
	switch r.Credit.Scale {
	case problem.Fraction:
		c.Fraction = &r.Credit.Value
	case problem.Points:
		c.Points = &r.Credit.Value
	}
	return c
}

type groupResult struct {
	Name     string          `json:"name"`
	Verdict  problem.Verdict `json:"verdict"`
	Score    float64         `json:"score"`
	MaxScore float64         `json:"max_score"`
	Passed   int             `json:"passed"`
	Cases    int             `json:"cases"`
	Blocked  string          `json:"blocked_by,omitempty"`
}

func newGroupResults(groups []score.Group) []groupResult {
	return lists.Map(groups, func(g score.Group) groupResult { return groupResult(g) })
}

type savedCase struct {
	Case   string   `json:"case"`
	File   string   `json:"file"`
	Groups []string `json:"groups,omitempty"`
}

// newSavedCase returns nil if the case was not saved.
func newSavedCase(saved *spec.Saved) *savedCase {
	if saved == nil {
		return nil
	}
	return &savedCase{Case: saved.Name, File: diag.Path(saved.Path), Groups: saved.Groups}
}
