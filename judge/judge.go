// Package judge judges solutions to programming problems, as the gavel command does:
// load a problem, judge a program, read the report.
//
// Programs run in a sandbox, from supervisors that are copies of the calling
// executable. In such a copy, this package's initialisation runs the supervisor and
// never returns to the caller's main, so there is nothing to set up.
package judge

import (
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/classroom"
	"github.com/gavel-judge/gavel/judge/internal/cli"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/pack"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// Main runs the gavel command with args, which leave out the program's name,
// and returns its exit code.
func Main(args []string) int { return cli.Main(args) }

// Problem is a loaded problem. It is safe for concurrent use.
type Problem struct {
	model *problem.Problem
	// loader keeps an unpacked zip in the cache for as long as the Problem is reachable.
	loader *pack.Loader
}

// Load reads a problem, given as its id in the workspace around the working
// folder, the path of its spec, a folder of cases, or an ICPC or Polygon package
// as a folder or a zip.
func Load(name string) (*Problem, error) {
	loader := &pack.Loader{}
	model, err := loader.Load(context.Background(), name, ".")
	if err != nil {
		loader.Close()
		return nil, err
	}
	return &Problem{model: model, loader: loader}, nil
}

// ID is the problem's short name.
func (p *Problem) ID() string { return p.model.ID }

// Program is what to judge: a Path, or else a Command.
type Program struct {
	Path     string   // a source file, a source folder or an executable
	Command  []string // run as it is
	Language string   // when the extension does not tell, such as "pypy"
}

// Options changes how a program is judged. The zero value judges every case
// under the problem's limits, in the strongest sandbox that the host allows.
type Options struct {
	Cases       []string // globs of the cases to judge
	FailFast    bool     // skip the cases after the first that fails
	Time        time.Duration
	MemoryBytes int64
	Jobs        int  // how many cases run at once
	Strict      bool // fail unless files, network and processes can be contained
	NoCache     bool
}

// Judge builds a program and runs it on the problem's cases. Whatever the program
// does wrong is in the report, and so is a broken reference. An error means that
// it could not be judged, or that ctx was cancelled.
func (p *Problem) Judge(ctx context.Context, submission Program, options Options) (*Report, error) {
	if submission.Path == "" && len(submission.Command) == 0 {
		return nil, errors.New("the program has neither a path nor a command")
	}
	memory := units.Size(options.MemoryBytes)
	if options.Time < 0 || options.Time > units.MaxDuration || memory < 0 || memory > units.MaxSize {
		return nil, errors.New("a limit is negative or too large")
	}
	defer runtime.KeepAlive(p.loader)
	model := p.model.With(problem.Overrides{Time: options.Time, Memory: memory})
	cases, err := model.Select(options.Cases)
	if err != nil {
		return nil, err
	}
	mode := sandbox.Auto
	if options.Strict {
		mode = sandbox.Strict
	}
	e, err := engine.Open(engine.Options{Jobs: options.Jobs, Sandbox: mode, NoCache: options.NoCache})
	if err != nil {
		return nil, err
	}
	defer e.Close()

	source := program.Source{Path: submission.Path, Command: submission.Command, Language: submission.Language}
	built, err := classroom.Build(ctx, e, model, source)
	if err != nil {
		return nil, err
	}
	if built.Failure != nil {
		return newReport(e.NotBuilt(model, cases, built)), nil
	}
	prepared, err := e.Prepare(ctx, model, engine.PrepareOptions{Cases: cases, SkipValidatorCheck: true})
	if err != nil {
		return nil, err
	}
	report, err := prepared.Run(ctx, prepared.NewSubmission(built), engine.RunOptions{FailFast: options.FailFast})
	if err != nil {
		return nil, err
	}
	return newReport(report), nil
}
