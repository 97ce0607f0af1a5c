package engine

import (
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// WithOwnNames returns the report with the author's own names for files in all its messages.
// If that would change nothing, it returns the same report.
func (r *Report) WithOwnNames(names program.OwnNames) *Report {
	if len(names) == 0 || r.Verdict == problem.Accepted && r.Program.CompilerWarnings == "" {
		return r
	}
	isChanged := false
	rename := func(printed string) string {
		renamed := names.Replace(printed)
		isChanged = isChanged || renamed != printed
		return renamed
	}
	own := *r
	own.Message = rename(r.Message)
	own.Program = r.Program.WithMessages(rename)
	own.Cases = lists.Map(r.Cases, func(result Result) Result { return result.withFileNames(rename) })
	if !isChanged {
		return r
	}
	return &own
}

// WithOwnNames returns the result with the author's own names for files in all its messages.
// It is for a result that is shown outside a Report.
func (r Result) WithOwnNames(names program.OwnNames) Result {
	return r.withFileNames(names.Replace)
}

// withFileNames returns the result with a function applied to each of its texts that may name a source file.
func (r Result) withFileNames(rename func(string) string) Result {
	r.Message = rename(r.Message)
	r.Stderr = rename(r.Stderr)
	r.Detail = r.Detail.withFileNames(rename)
	return r
}

func (d *Detail) withFileNames(rename func(string) string) *Detail {
	if d == nil {
		return nil
	}
	own := *d
	own.Hints = lists.Map(d.Hints, rename)
	own.Crash = d.Crash.withFileNames(rename)
	return &own
}

func (c *Crash) withFileNames(rename func(string) string) *Crash {
	if c == nil {
		return nil
	}
	renameLine := func(line program.SourceLine) program.SourceLine {
		line.File = rename(line.File)
		return line
	}
	own := *c
	own.Error = rename(c.Error)
	own.Dump = rename(c.Dump)
	own.Stack = lists.Map(c.Stack, renameLine)
	if c.FreedAt != nil {
		own.FreedAt = new(renameLine(*c.FreedAt))
	}
	return &own
}
