package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"strconv"
	"syscall"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"github.com/gavel-judge/gavel/judge/internal/cluster"
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
)

// call is one use of a command: its arguments, its output and its engine.
type call struct {
	ctx   context.Context
	line  line
	flags *cli.Context

	// With --json, both printers discard.
	out, err    *terminal.Printer
	status      *terminal.Status
	options     grade.Options
	engine      *grade.Engine
	coordinator *cluster.Coordinator
}

func newCall(ctx context.Context, line line) *call {
	c := &call{ctx: ctx, line: line, options: grade.Options{Sandbox: sandbox.Auto}}
	if !line.json && isTerminal(os.Stdout) && isTerminal(os.Stderr) {
		c.status = terminal.NewStatus(os.Stderr, width(os.Stderr))
	}
	c.openPrinters("auto")
	return c
}

func (c *call) openPrinters(color string) {
	printer := func(file *os.File) *terminal.Printer {
		if c.line.json {
			return terminal.NewPrinter(io.Discard, false, 0)
		}
		colored := color == "always" || color == "auto" && isTerminal(file) && os.Getenv("NO_COLOR") == ""
		return terminal.NewPrinter(c.status.Above(file), colored, width(file))
	}
	c.out, c.err = printer(os.Stdout), printer(os.Stderr)
}

func isTerminal(file *os.File) bool {
	return term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// width is the terminal's, or COLUMNS, or one that suits a log.
func width(file *os.File) int {
	if columns, _, err := term.GetSize(int(file.Fd())); err == nil && columns > 0 {
		return columns
	}
	if columns, err := strconv.Atoi(os.Getenv("COLUMNS")); err == nil && columns > 0 {
		return min(columns, 1000)
	}
	return 120
}

// checkShared reads the flags that every command has.
func (c *call) checkShared() error {
	color := "auto"
	c.options.NoCache = c.flags.Bool("no-cache")
	err := errors.Join(
		parseFlag(c, "color", &color, oneOf[string](choices("color"))),
		parseFlag(c, "sandbox", &c.options.Sandbox, oneOf[sandbox.Mode](choices("sandbox"))),
		parseFlag(c, "jobs", &c.options.Jobs, wholeNumber(1, grade.MaxJobs)))
	c.openPrinters(color)
	return err
}

// openEngine starts the engine, once. It is closed with the call.
func (c *call) openEngine() (*grade.Engine, error) {
	var err error
	if c.engine == nil {
		c.engine, err = grade.Open(c.options)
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
}

// report prints the document for a script, or else calls show for a person.
func (c *call) report(document func() json.Document, show func()) error {
	c.status.Set("")
	if c.line.json {
		return json.Write(os.Stdout, document())
	}
	show()
	return nil
}

// printText prints text of gavel's own making, as it is.
func (c *call) printText(text string) error {
	if c.line.json {
		return json.Write(os.Stdout, json.Text(text))
	}
	_, err := io.WriteString(c.status.Above(os.Stdout), text)
	return ignoreClosedPipe(err)
}

func ignoreClosedPipe(err error) error {
	if errors.Is(err, syscall.EPIPE) {
		return nil
	}
	return err
}

// warn prints findings that do not stop the command, up to a screenful.
func (c *call) warn(findings []diag.Finding) {
	const most = 10
	if len(findings) > most+1 {
		findings = append(findings[:most:most], diag.Warningf(diag.Pos{}, "and %d more warnings", len(findings)-most))
	}
	terminal.Findings(c.err, findings)
}

// open loads the PROBLEM argument and starts judging it.
func (c *call) open() (*grade.Judge, error) {
	judge, err := c.openUntimed()
	if err != nil {
		return nil, err
	}
	return judge, judge.SettleTime(c.ctx, c.progress)
}

// openUntimed is open for a command that has no use for the time limit.
func (c *call) openUntimed() (*grade.Judge, error) {
	p, err := c.problem()
	if saves := c.flags.Bool("save") || c.flags.Command.Name == "add" && !c.flags.Bool("dry-run"); err == nil && saves {
		err = p.CheckWritable()
	}
	if err != nil {
		return nil, err
	}
	engine, err := c.openEngine()
	if err != nil {
		return nil, err
	}
	judge := engine.For(p)
	judge.DropUnusableValidators(c.ctx)
	return judge, nil
}

// fileCase reads a file argument as the input of a case of p.
func (c *call) fileCase(p *problem.Problem, path string) (problem.Case, error) {
	input, err := c.readArgument(path)
	if !p.Raw {
		input = input.Cleaned()
	}
	if path == "-" {
		path = "standard input"
	}
	return problem.Case{Name: path, Input: input, Pos: diag.Pos{File: path}}, err
}

func (c *call) counting(stage string) func(done, total int) {
	return func(done, total int) { c.status.Count(stage, done, total) }
}
