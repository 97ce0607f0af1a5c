package cli

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/classroom"
	"github.com/gavel-judge/gavel/judge/internal/cluster"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/pack"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// call is one use of a command. It owns what the command opens, and close releases all of that.
type call struct {
	*output
	ctx   context.Context
	line  commandLine
	flags flagValues
	// matchedSource is the absolute path of the source from which the PROBLEM argument was found, or "".
	matchedSource string

	loader        pack.Loader
	engineOptions engine.Options
	engine        *engine.Engine       // nil until openEngine
	coordinator   *cluster.Coordinator // nil unless there are workers
	built         *program.Program     // nil until buildProgram

	// These are shared with runUntilStopped, which is on another goroutine.
	hold            exitHold
	openedEngine    atomic.Pointer[engine.Engine]
	saidInterrupted sync.Once
}

func newCall(ctx context.Context, line commandLine) *call {
	out := newOutput(line.json)
	return &call{
		output:        out,
		ctx:           ctx,
		line:          line,
		engineOptions: engine.Options{Sandbox: sandbox.Auto, Listener: out.showEvent},
	}
}

// useFlags keeps the parsed flags for the command, and applies those that every command has.
func (c *call) useFlags(flags flagValues) error {
	c.flags = flags
	c.engineOptions.NoCache = flags.Bool("no-cache")
	color := "auto"
	err := errors.Join(
		flags.checkDebugFlag(),
		parseFlag(flags, "color", &color, oneOf[string](choices("color"))),
		parseFlag(flags, "sandbox", &c.engineOptions.Sandbox, oneOf[sandbox.Mode](choices("sandbox"))),
		parseFlag(flags, "jobs", &c.engineOptions.Jobs, wholeNumber(1, engine.MaxJobs)))
	c.setColor(color)
	return err
}

// preferStrictSandbox makes the strict sandbox the default, for a command that runs strangers' code.
func (c *call) preferStrictSandbox() {
	if !c.flags.IsSet("sandbox") {
		c.engineOptions.Sandbox = sandbox.Strict
	}
}

// openEngine returns the call's engine, which it starts the first time.
func (c *call) openEngine() (*engine.Engine, error) {
	var err error
	if c.engine == nil {
		c.engine, err = engine.Open(c.engineOptions)
		c.openedEngine.Store(c.engine)
	}
	return c.engine, err
}

func (c *call) close() {
	c.status.Close()
	if c.coordinator != nil {
		c.coordinator.Close()
	}
	if c.engine != nil {
		c.engine.Close()
	}
	c.loader.Close()
}

// report prints the command's result. It first ends any hold on the exit, because all is saved by then, and a
// full pipe must not keep an interrupted command from ending.
func (c *call) report(document json.Document, show func()) error {
	c.hold.end()
	return c.output.report(c.withDebugBuild(document), show)
}

// printInterrupted says that the command was interrupted, unless that has been said.
func (c *call) printInterrupted() {
	c.saidInterrupted.Do(func() { c.printError(errors.New("interrupted")) })
}

// durationStart returns the time from which --duration counts, which is now. Without the flag it returns the zero time,
// so that a slow compiler cannot use up a duration that the user never chose.
func (c *call) durationStart() time.Time {
	if !c.flags.IsSet("duration") {
		return time.Time{}
	}
	return time.Now()
}

// load reads the problem that a user has named.
func (c *call) load(name string) (*problem.Problem, error) {
	p, err := c.loader.Load(c.ctx, name, ".")
	if err == nil && c.matchedSource != "" {
		c.warnOfLeftOut(p)
	}
	return p, err
}

// loadProblem loads the PROBLEM argument, with the changes that the flags ask for.
func (c *call) loadProblem() (*problem.Problem, error) {
	p, err := c.loadProblemArgument()
	if err != nil {
		return nil, err
	}
	overrides, err := c.flags.overrides(p)
	if err != nil {
		return nil, err
	}
	return p.With(overrides), nil
}

// prepare prepares a problem with the call's engine.
func (c *call) prepare(ctx context.Context, p *problem.Problem, options engine.PrepareOptions) (*engine.Prepared, error) {
	e, err := c.openEngine()
	if err != nil {
		return nil, err
	}
	prepared, err := e.Prepare(ctx, p, options)
	if err != nil {
		return nil, err
	}
	// An optional validator whose build was interrupted would otherwise be reported as one that cannot be built.
	return prepared, ctx.Err()
}

// prepareForInputs prepares the PROBLEM argument for a command that only validates or generates inputs.
func (c *call) prepareForInputs() (*engine.Prepared, error) {
	p, err := c.loadProblem()
	if err != nil {
		return nil, err
	}
	return c.prepare(c.ctx, p, engine.PrepareOptions{TimeLimit: engine.NoTimeLimit})
}

// programSource describes the PROGRAM argument, which is always the second.
func (c *call) programSource() program.Source {
	encoding, _ := text.ParseEncoding(c.flags.String("encoding")) // loadProblem has reported a bad name.
	return program.Source{
		Path:     c.line.arguments[1],
		Command:  c.line.command,
		Language: c.flags.String("language"),
		Entry:    c.flags.String("entry"),
		Encoding: encoding,
		Debug:    c.flags.Bool("debug"),
	}
}

// buildProgram builds the PROGRAM argument as a submission to a problem. That comes before the
// problem is prepared, so that a compile error is shown at once.
func (c *call) buildProgram(ctx context.Context, p *problem.Problem) (*program.Program, error) {
	e, err := c.openEngine()
	if err != nil {
		return nil, err
	}
	source := c.programSource()
	c.showStage("building " + source.Name())
	c.built, err = classroom.Build(ctx, e, p, source)
	return c.built, err
}

// printHeading says what is judged, and under which conditions. The program may be nil.
func (c *call) printHeading(p *problem.Problem, built *program.Program) {
	terminal.Heading(c.out, p, built, c.engine.Sandbox.Enforced())
	c.printDebugBuild(built)
	c.printCompilerWarnings(built)
}

// suggestCommand writes another command for the user to type. It has the same PROBLEM, PROGRAM and
// judging flags as this one, and then the extra words.
func (c *call) suggestCommand(name string, extra ...string) string {
	words := []string{"gavel", name}
	if c.line.arguments[0] != "" {
		words = append(words, c.line.arguments[0])
	}
	if len(c.line.command) == 0 {
		words = append(words, c.line.arguments[1])
	}
	for _, flag := range judgingFlags() {
		words = append(words, c.flags.asTyped(flag.Names()[0])...)
	}
	words = append(words, extra...)
	if len(c.line.command) > 0 {
		words = slices.Concat(words, []string{"--"}, c.line.command)
	}
	return terminal.CommandLine(words...)
}
