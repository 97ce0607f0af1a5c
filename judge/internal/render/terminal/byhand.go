package terminal

import (
	"bytes"
	"strings"
	"sync"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

const (
	// newlineWait is how long the start of a line is held back, in case the rest is about to follow.
	newlineWait = 200 * time.Millisecond
	// maxLiveLine is how many bytes of one line are shown.
	maxLiveLine = 4096
	// maxLinesInARow is how many lines of one stream are shown between two inputs, so that an endless loop cannot flood the screen.
	maxLinesInARow = 1000
)

// ByHandView prints the dialogue of "run --interactive" while it goes on. Each line starts with who
// said it, except those that the user types on a terminal. It is safe for concurrent use.
type ByHandView struct {
	p *Printer
	// echoes is set if the input is not typed on a terminal, which would show it.
	echoes bool

	mu                    sync.Mutex
	input, stdout, stderr liveStream
	waiting               *time.Timer
}

// liveStream is one of the three streams of the program.
type liveStream struct {
	// line is the start of a line whose end has not come yet. If cut is set, more of it has come and was dropped.
	line []byte
	cut  bool
	// inARow counts the lines since the last input.
	inARow int
}

// NewByHandView returns a view, which the caller must Close. If the input is typed, it says how to take part.
func NewByHandView(p *Printer, typed bool) *ByHandView {
	if typed {
		p.Suggestion("You play the judge: type its lines. Ctrl-D ends the input, and Ctrl-C the program.")
		p.Suggestion("As on a real judge, what the program has not flushed does not appear.")
	}
	v := &ByHandView{p: p, echoes: !typed}
	v.waiting = time.AfterFunc(newlineWait, v.printOpenLines)
	return v
}

// Input takes bytes that go to the program.
func (v *ByHandView) Input(said []byte) { v.add(&v.input, said) }

// Stdout takes bytes of the program's standard output.
func (v *ByHandView) Stdout(said []byte) { v.add(&v.stdout, said) }

// Stderr takes bytes of the program's standard error.
func (v *ByHandView) Stderr(said []byte) { v.add(&v.stderr, said) }

func (v *ByHandView) add(stream *liveStream, said []byte) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if stream == &v.input {
		v.stdout.inARow = 0
		v.stderr.inARow = 0
		if !v.echoes {
			return
		}
	}
	for piece := range bytes.Lines(said) {
		if stream.inARow > maxLinesInARow {
			return
		}
		piece, ended := bytes.CutSuffix(piece, []byte("\n"))
		room := maxLiveLine - len(stream.line)
		stream.line = append(stream.line, piece[:min(len(piece), room)]...)
		stream.cut = stream.cut || len(piece) > room
		if ended {
			v.printLine(stream, false)
		}
	}
	v.waiting.Reset(newlineWait)
}

// printLine prints a stream's line, and starts the next. The caller holds mu.
func (v *ByHandView) printLine(stream *liveStream, unfinished bool) {
	p := v.p
	said := engine.DialogueLine{By: engine.ByInteractor, Text: strings.TrimSuffix(string(stream.line), "\r"), Unfinished: unfinished}
	if stream.cut {
		said.Text += text.Ellipsis
	}
	*stream = liveStream{inARow: stream.inARow}
	if stream != &v.input {
		said.By = engine.ByProgram
		stream.inARow++
	}
	speaker, visible := render.DialogueLine(said)
	switch {
	case stream.inARow > maxLinesInARow:
		p.println(indent + p.warn(text.Ellipsis+" after "+text.Count(maxLinesInARow, "line")+", no more are shown until the next input"))
	case stream == &v.stderr:
		p.println(indent + p.dim("stderr  │ "+visible))
	case stream == &v.stdout:
		p.println(indent + p.dim(speaker) + " " + p.bold(visible))
	default:
		p.println(indent + p.dim(speaker) + " " + visible)
	}
}

func (v *ByHandView) printOpenLines() {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, stream := range []*liveStream{&v.input, &v.stderr, &v.stdout} {
		if len(stream.line) > 0 {
			v.printLine(stream, true)
		}
	}
}

// Close prints the lines that never got their newline. The view must be given nothing afterwards.
func (v *ByHandView) Close() {
	v.waiting.Stop()
	v.printOpenLines()
}

// Finish prints how the program ended, and then next, as RunView.Finish does. The view must be closed.
func (v *ByHandView) Finish(r engine.Result, next ...string) {
	printCauses(v.p, r.Detail, "", 0) // The standard error was shown as it came.
	printEnding(v.p, r, next)
}
