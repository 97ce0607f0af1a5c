package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"strconv"
	"sync"
	"syscall"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"github.com/gavel-judge/gavel/judge/internal/cluster"
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/pack"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
)

// display shows some of the engine's events in the command's output.
type display interface{ Show(engine.Event) }

// call is one use of a command: its arguments, its output and its engine.
type call struct {
	ctx   context.Context
	line  line
	flags *cli.Context

	// With --json, both printers discard.
	out, err    *terminal.Printer
	status      *terminal.Status
	options     engine.Options
	engine      *engine.Engine
	coordinator *cluster.Coordinator
	loader      pack.Loader

	// The progress view and the command's own display read the engine's events, one event at a time.
	displaysMu sync.Mutex
	progress   *terminal.ProgressView
	display    display
}

func newCall(ctx context.Context, line line) *call {
	c := &call{ctx: ctx, line: line, options: engine.Options{Sandbox: sandbox.Auto}}
	if !line.json && isTerminal(os.Stdout) && isTerminal(os.Stderr) {
		c.status = terminal.NewStatus(os.Stderr, width(os.Stderr))
	}
	c.progress = terminal.NewProgressView(c.status)
	c.options.Listener = c.showEvent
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
		parseFlag(c, "jobs", &c.options.Jobs, wholeNumber(1, engine.MaxJobs)))
	c.openPrinters(color)
	return err
}

// openEngine starts the engine, once. It is closed with the call.
func (c *call) openEngine() (*engine.Engine, error) {
	var err error
	if c.engine == nil {
		c.engine, err = engine.Open(c.options)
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

func (c *call) showEvent(event engine.Event) {
	c.displaysMu.Lock()
	defer c.displaysMu.Unlock()
	c.progress.Show(event)
	if c.display != nil {
		c.display.Show(event)
	}
}

// setDisplay has the events from now on shown by d, as well as in the status line.
func (c *call) setDisplay(d display) {
	c.displaysMu.Lock()
	defer c.displaysMu.Unlock()
	c.display = d
}

// showStage names, in the status line, work that cannot be counted.
func (c *call) showStage(stage string) { c.showEvent(engine.Progress{Stage: stage}) }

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
