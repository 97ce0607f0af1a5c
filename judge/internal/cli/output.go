package cli

import (
	"errors"
	"io"
	"os"
	"slices"
	"strconv"
	"sync"
	"syscall"

	"golang.org/x/term"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/explain"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
)

// maxWarningsShown keeps the warnings of a command to about one screen.
const maxWarningsShown = 10

// display shows the engine's events, or those of them that it cares for.
type display interface{ Show(engine.Event) }

// output is where a command prints: text for a person, or with --json one object for a script.
type output struct {
	asJSON bool
	// out and err write to standard output and standard error. With --json, both discard.
	out, err *terminal.Printer
	// prompts writes to standard error even with --json. It is for talking to a user who is typing.
	prompts *terminal.Printer
	status  *terminal.Status // nil unless a person watches

	// displaysMu has the two displays read one event at a time.
	displaysMu sync.Mutex
	progress   *terminal.ProgressView
	display    display // the command's own, if it has one
}

func newOutput(asJSON bool) *output {
	o := &output{asJSON: asJSON}
	if !asJSON && isTerminal(os.Stdout) && isTerminal(os.Stderr) {
		o.status = terminal.NewStatus(os.Stderr, width(os.Stderr))
	}
	o.progress = terminal.NewProgressView(o.status)
	o.setColor("auto")
	return o
}

// setColor makes the printers for a value of --color.
func (o *output) setColor(when string) {
	o.prompts = o.newPrinter(os.Stderr, when)
	o.out = o.newPrinter(os.Stdout, when)
	o.err = o.prompts
	if o.asJSON {
		o.out = terminal.NewPrinter(io.Discard, false, 0)
		o.err = o.out
	}
}

func (o *output) newPrinter(file *os.File, color string) *terminal.Printer {
	suitsColor := isTerminal(file) && os.Getenv("NO_COLOR") == ""
	colored := color == "always" || color == "auto" && suitsColor
	return terminal.NewPrinter(o.status.Above(file), colored, width(file))
}

// showEvent is the engine's listener. It passes each event to the displays.
func (o *output) showEvent(event engine.Event) {
	o.displaysMu.Lock()
	defer o.displaysMu.Unlock()
	o.progress.Show(event)
	if o.display != nil {
		o.display.Show(event)
	}
}

// setDisplay has the events from now on shown by d, as well as in the status line.
func (o *output) setDisplay(d display) {
	o.displaysMu.Lock()
	defer o.displaysMu.Unlock()
	o.display = d
}

// showStage names, in the status line, work that cannot be counted.
func (o *output) showStage(stage string) { o.showEvent(engine.Progress{Stage: stage}) }

// report prints a command's result. With --json it prints the document, and otherwise it calls show.
func (o *output) report(document json.Document, show func()) error {
	o.status.Set("")
	if o.asJSON {
		return json.Write(os.Stdout, document)
	}
	show()
	return nil
}

// printText prints text of gavel's own making, as it is.
func (o *output) printText(text string) error {
	if o.asJSON {
		return json.Write(os.Stdout, json.Text(text))
	}
	_, err := io.WriteString(o.status.Above(os.Stdout), text)
	if errors.Is(err, syscall.EPIPE) {
		return nil // The reader has all that it wants.
	}
	return err
}

// warn prints findings that do not stop the command.
func (o *output) warn(findings ...diag.Finding) {
	if len(findings) > maxWarningsShown+1 {
		rest := diag.Warningf(diag.Pos{}, "and %d more warnings", len(findings)-maxWarningsShown)
		findings = slices.Concat(findings[:maxWarningsShown], []diag.Finding{rest})
	}
	terminal.Findings(o.err, findings)
}

// printError prints the error that ended the command.
func (o *output) printError(err error) {
	o.status.Close()
	if o.asJSON {
		_ = json.Write(os.Stdout, json.Error(err)) // If this fails too, the exit code still tells.
		return
	}
	terminal.Findings(o.err, diag.Findings(err))
	fault, isFault := errors.AsType[*engine.Fault](err)
	if isFault {
		evidence := *fault
		evidence.Hint = "" // It has been printed with the error.
		terminal.Detail(o.err, explain.Explainer{}.Fault(&evidence), fault.Log)
	}
}

func isTerminal(file *os.File) bool {
	return term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// width is that of the terminal, or else the value of COLUMNS, or else one that suits a log.
func width(file *os.File) int {
	columns, _, err := term.GetSize(int(file.Fd()))
	if err == nil && columns > 0 {
		return columns
	}
	columns, err = strconv.Atoi(os.Getenv("COLUMNS"))
	if err == nil && columns > 0 {
		return min(columns, 1000)
	}
	return 120
}
