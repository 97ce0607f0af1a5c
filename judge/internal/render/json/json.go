package json

import (
	"bytes"
	stdjson "encoding/json"
	"fmt"
	"io"
	"time"
	"unicode/utf8"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// Document is the one JSON object that a command prints. Its fields are a
// contract: they may be added to, never renamed or removed.
type Document interface{ document() }

type versioned struct {
	Version int `json:"version"`
}

func (versioned) document() {}

func version() versioned { return versioned{1} }

// Write prints a document.
func Write(w io.Writer, d Document) error {
	var encoded bytes.Buffer
	encoder := stdjson.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(d); err != nil {
		return err
	}
	// JSON allows DEL and the C1 controls as they are, and some terminals obey them.
	safe := make([]byte, 0, encoded.Len())
	for _, r := range encoded.String() {
		if r >= 0x7f && r <= 0x9f {
			safe = fmt.Appendf(safe, `\u%04x`, r)
		} else {
			safe = utf8.AppendRune(safe, r)
		}
	}
	_, err := w.Write(safe)
	return err
}

type findingJSON struct {
	Severity diag.Severity `json:"severity"`
	File     string        `json:"file"`
	Line     int           `json:"line"`
	Column   int           `json:"column"`
	Message  string        `json:"message"`
	Hint     string        `json:"hint,omitempty"`
}

func findingsJSON(findings []diag.Finding) []findingJSON {
	return render.Each(findings, func(f diag.Finding) findingJSON {
		return findingJSON{f.Severity, diag.Path(f.Pos.File), f.Pos.Line, f.Pos.Column, f.Message, f.Hint}
	})
}

// Error is the document of a command that failed.
func Error(err error) Document {
	type details struct {
		Message  string        `json:"message"`
		Hint     string        `json:"hint,omitempty"`
		Findings []findingJSON `json:"findings"`
	}
	findings := diag.Findings(err)
	return struct {
		versioned
		Error details `json:"error"`
	}{version(), details{err.Error(), findings[0].Hint, findingsJSON(findings)}}
}

type sandboxJSON struct {
	Level      string   `json:"level"`
	Files      bool     `json:"files"`
	Network    bool     `json:"network"`
	Processes  bool     `json:"processes"`
	Accounting string   `json:"accounting"`
	Layers     []string `json:"layers"`
}

func enforcementJSON(e sandbox.Enforcement) sandboxJSON {
	return sandboxJSON{e.Level(), e.Files(), e.Network(), e.Processes(), e.Accounting(), e.Layers.Names()}
}

type caseJSON struct {
	Name      string          `json:"name"`
	Verdict   problem.Verdict `json:"verdict"`
	TimeMS    int64           `json:"time_ms"`
	WallMS    int64           `json:"wall_ms"`
	MemoryKiB int64           `json:"memory_kib"`
	Message   string          `json:"message"`
	Test      int             `json:"test,omitempty"`
	Rerun     bool            `json:"rerun,omitempty"`
	Stderr    string          `json:"stderr,omitempty"`
	Hints     []string        `json:"hints,omitempty"`
	Diff      *compare.Diff   `json:"diff,omitempty"`
	// Fraction and Points are what a checker awarded.
	Fraction   *float64        `json:"fraction,omitempty"`
	Points     *float64        `json:"points,omitempty"`
	Dialogue   []utteranceJSON `json:"dialogue,omitempty"`
	Remembered bool            `json:"remembered,omitempty"`
	Worker     string          `json:"worker,omitempty"`
	Toolchain  string          `json:"toolchain,omitempty"`
}

func milliseconds(d time.Duration) int64 { return d.Round(time.Millisecond).Milliseconds() }

func resultJSON(r grade.Result) caseJSON {
	c := caseJSON{
		Name: r.Name, Verdict: r.Verdict, Message: r.Message, Rerun: r.Rerun, Stderr: r.Stderr, Remembered: r.Remembered,
		Worker: r.Worker, Toolchain: r.Toolchain,
		TimeMS: milliseconds(r.Time), WallMS: milliseconds(r.Wall), MemoryKiB: int64(r.Memory / units.KiB),
	}
	if r.Detail != nil {
		c.Test, c.Hints, c.Diff = r.Detail.Test, r.Detail.AllHints(), r.Detail.Diff
		c.Dialogue = dialogueJSON(r.Detail.Dialogue)
	}
	switch r.Credit.Scale {
	case problem.Fraction:
		c.Fraction = &r.Credit.Value
	case problem.Points:
		c.Points = &r.Credit.Value
	}
	return c
}

type limitsJSON struct {
	TimeMS    int64 `json:"time_ms"`
	MemoryKiB int64 `json:"memory_kib"`
	OutputKiB int64 `json:"output_kib"`
}

func problemLimitsJSON(l problem.Limits) limitsJSON {
	return limitsJSON{milliseconds(l.Time), int64(l.Memory / units.KiB), int64(l.Output / units.KiB)}
}

type programJSON struct {
	Name      string   `json:"name"`
	Language  string   `json:"language,omitempty"`
	Toolchain string   `json:"toolchain,omitempty"`
	Entry     string   `json:"entry,omitempty"`
	BuildLog  string   `json:"build_log,omitempty"`
	Hints     []string `json:"hints,omitempty"`
}

func subjectJSON(p *program.Program) programJSON {
	described := programJSON{Name: p.Name, Toolchain: p.Toolchain, Entry: p.Entry}
	if p.Language != nil {
		described.Language = p.Language.ID
	}
	if p.Failure != nil {
		described.BuildLog, described.Hints = p.Failure.Log, p.Failure.Hints
	}
	return described
}

// Run is the document of `run`.
func Run(r *grade.Report) Document {
	return struct {
		versioned
		Problem  string          `json:"problem"`
		Program  programJSON     `json:"program"`
		Verdict  problem.Verdict `json:"verdict"`
		Message  string          `json:"message"`
		Score    float64         `json:"score"`
		MaxScore float64         `json:"max_score"`
		Limits   limitsJSON      `json:"limits"`
		Sandbox  sandboxJSON     `json:"sandbox"`
		Warnings []findingJSON   `json:"warnings"`
		Cases    []caseJSON      `json:"cases"`
		Groups   []groupJSON     `json:"groups"`
	}{
		version(), r.Problem.ID, subjectJSON(r.Program), r.Verdict, r.Message, r.Score, r.MaxScore,
		problemLimitsJSON(r.Limits), enforcementJSON(r.Sandbox), findingsJSON(r.Warnings), render.Each(r.Cases, resultJSON), groupsJSON(r.Groups),
	}
}

// Comparison is the document of `diff`. A nil diff is a match.
func Comparison(d *compare.Diff) Document {
	verdict, message := problem.Accepted, ""
	if d != nil {
		verdict, message = problem.WrongAnswer, d.Mismatch.Message
	}
	return struct {
		versioned
		Verdict problem.Verdict `json:"verdict"`
		Message string          `json:"message"`
		Diff    *compare.Diff   `json:"diff,omitempty"`
	}{version(), verdict, message, d}
}

// Created is the document of a command that makes files.
func Created(paths []string) Document {
	return struct {
		versioned
		Created []string `json:"created"`
	}{version(), render.Each(paths, diag.Path)}
}

// Worker is the document of `worker`, once it has stopped.
func Worker(name string, jobs int) Document {
	return struct {
		versioned
		Worker string `json:"worker"`
		Jobs   int    `json:"jobs"`
	}{version(), name, jobs}
}

// Text is the document of a command that only prints text, such as help.
func Text(text string) Document {
	return struct {
		versioned
		Text string `json:"text"`
	}{version(), text}
}
