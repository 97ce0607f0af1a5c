package json

import (
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

type debugDocument struct {
	versioned
	Debug debugBuild `json:"debug"`
}

type debugBuild struct {
	Enabled          bool      `json:"enabled"`
	Sanitizers       bool      `json:"sanitizers"`
	CompilerWarnings string    `json:"compiler_warnings"`
	Notes            []finding `json:"notes"`
}

// Debug is what --debug adds to a command's document.
func Debug(built *program.Program, notes []diag.Finding) Document {
	debug := debugBuild{Notes: newFindings(notes)}
	if built.Debug != nil {
		debug.Enabled = true
		debug.Sanitizers = built.Debug.Sanitized
		debug.CompilerWarnings = built.CompilerWarnings
	}
	return debugDocument{Debug: debug}
}

type crash struct {
	Kind  string `json:"kind"`
	Error string `json:"error"`
	// The embedded line is the innermost of the program's own, if one is known.
	*sourceLine
	Callers []*sourceLine `json:"callers,omitempty"`
	FreedAt *sourceLine   `json:"freed_at,omitempty"`
	Dump    string        `json:"dump,omitempty"`
}

type sourceLine struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Source string `json:"source"`
}

func newSourceLine(l program.SourceLine) *sourceLine {
	return &sourceLine{File: l.File, Line: l.Number, Source: l.Text}
}

// newCrash returns nil unless there is a detail that tells of a crash.
func newCrash(d *engine.Detail) *crash {
	if d == nil || d.Crash == nil {
		return nil
	}
	c := d.Crash
	described := &crash{Kind: c.Kind, Error: c.Error, Dump: c.Dump}
	if len(c.Stack) > 0 {
		described.sourceLine = newSourceLine(c.Stack[0])
		described.Callers = lists.Map(c.Stack[1:], newSourceLine)
	}
	if c.FreedAt != nil {
		described.FreedAt = newSourceLine(*c.FreedAt)
	}
	return described
}
