package cli

import (
	"context"
	"io"
	"os"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/explain"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
)

// startsByHand reports whether a run is by hand without --interactive. That is so if nothing else can
// be done with the problem, a person is at the terminal, and no flag asks for judging.
func startsByHand(c *call, p *problem.Problem) bool {
	onlyByHand := p.LacksInteractor() && len(p.Cases) == 0
	asksForJudging := c.asJSON || c.flags.Bool("watch") || c.flags.IsSet("case") || c.flags.IsSet("gradescope")
	return onlyByHand && !asksForJudging && isTyped() && isTerminal(os.Stdout)
}

// runByHand is "run --interactive".
func runByHand(ctx context.Context, c *call, p *problem.Problem) (int, error) {
	if p.Files != (problem.Files{}) {
		return 0, diag.Errorf(diag.Pos{}, "--interactive: %s uses files in place of the standard streams", p.ID).
			WithHint("to type an input, use --input -")
	}
	submission, notBuilt, err := submitWithoutCases(ctx, c, p, engine.PrepareOptions{SkipValidatorCheck: true})
	if err != nil {
		return 0, err
	}
	if notBuilt != nil {
		return reportNotBuilt(c, notBuilt)
	}
	c.status.Close()
	screen := c.out
	if c.asJSON && isTyped() {
		screen = c.prompts
	}
	d := &dialogue{view: terminal.NewByHandView(screen, isTyped()), recorded: explainerFor(c).NewTranscript()}
	showStderr := func(said []byte) {
		tidy := submission.Program.Tidy(string(said))
		d.view.Stderr([]byte(submission.Program.OwnNames().Replace(tidy)))
	}
	attempt, err := submission.RunByHand(ctx, engine.Person{
		Typed:  io.TeeReader(os.Stdin, d.writer(d.showInput)),
		Stdout: d.writer(d.showStdout),
		Stderr: d.writer(showStderr),
	})
	d.close()
	if err != nil {
		return 0, err
	}
	defer attempt.Close()

	result := attempt.Result()
	result.Detail = explain.ByHand(ctx, attempt, d.recorded)
	report := submission.ReportAlone(result)
	var next []string
	if c.debugWouldTellMore(report.Program, result) {
		next = append(next, findTheCause+c.suggestCommand("run", "--interactive", "--debug"))
	}
	show := func() {
		d.view.Finish(report.Cases[0], next...)
		c.warn(report.Warnings...)
	}
	return c.finish(outcome{document: json.Run(report), show: show, exitCode: exitCodeOfLoneRun(result)})
}

// dialogue shows and records what is said in a run by hand, one piece at a time.
type dialogue struct {
	view     *terminal.ByHandView
	recorded *explain.Transcript

	mu sync.Mutex
	// closed is set when the run has ended. The user may still type a line after that.
	closed bool
}

func (d *dialogue) showInput(said []byte) {
	d.view.Input(said)
	d.recorded.Record(false, said)
}

func (d *dialogue) showStdout(said []byte) {
	d.view.Stdout(said)
	d.recorded.Record(true, said)
}

// writer returns a writer that passes each piece to show, until the dialogue is closed.
func (d *dialogue) writer(show func(said []byte)) io.Writer {
	return writerFunc(func(said []byte) {
		d.mu.Lock()
		defer d.mu.Unlock()
		if !d.closed {
			show(said)
		}
	})
}

func (d *dialogue) close() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.closed = true
	d.view.Close()
}

// writerFunc is a writer that never fails.
type writerFunc func([]byte)

func (f writerFunc) Write(p []byte) (int, error) {
	f(p)
	return len(p), nil
}
