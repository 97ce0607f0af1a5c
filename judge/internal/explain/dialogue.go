package explain

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/engine"
)

// The bounds on what is kept of a dialogue.
const (
	dialogueLines = 12
	longestLine   = 200
)

// addDialogue runs a failed interactive attempt again, and puts the end of what was said in the detail.
func addDialogue(ctx context.Context, failed *engine.Attempt, detail *engine.Detail) error {
	var recorded transcript
	again, err := failed.Replay(ctx, &recorded)
	_, helperFailed := errors.AsType[*engine.Fault](err)
	if err != nil && !helperFailed {
		return err
	}
	if !helperFailed {
		again.Close()
	}
	detail.Interactive = true
	detail.Dialogue = recorded.lines
	detail.EarlierLines = recorded.dropped
	if fault := failed.InteractorFault; fault != nil {
		note := strings.TrimSuffix(fault.Message+": "+fault.LogSummary(), ": ")
		detail.Hints = append(detail.Hints, "because the program had ended, "+note)
	}
	if helperFailed || again.Verdict != failed.Verdict {
		detail.Hints = append(detail.Hints, "the dialogue is from a second run, which ended differently")
	}
	return nil
}

// transcript is an engine.Transcript that keeps the last few lines.
type transcript struct {
	lines   []engine.DialogueLine
	dropped int
}

func (t *transcript) Record(byProgram bool, said []byte) {
	speaker := engine.ByInteractor
	if byProgram {
		speaker = engine.ByProgram
	}
	for piece := range bytes.Lines(said) {
		t.add(speaker, piece)
	}
}

func (t *transcript) NextPass() {
	for i := range t.lines {
		t.lines[i].Unfinished = false
	}
	t.add(engine.NextPass, []byte("\n"))
}

// add takes a line or a part of one.
func (t *transcript) add(speaker engine.Speaker, piece []byte) {
	line := t.openLine(speaker)
	piece, ended := bytes.CutSuffix(piece, []byte("\n"))
	room := longestLine - len(line.Text)
	line.Text += string(piece[:min(len(piece), room)])
	line.Unfinished = !ended
	if ended {
		line.Text = strings.TrimSuffix(line.Text, "\r")
	}
}

// openLine returns the line that a speaker has not finished, or else a new one.
func (t *transcript) openLine(speaker engine.Speaker) *engine.DialogueLine {
	for i, line := range t.lines {
		if line.By == speaker && line.Unfinished {
			return &t.lines[i]
		}
	}
	if len(t.lines) == dialogueLines {
		t.lines = slices.Delete(t.lines, 0, 1)
		t.dropped++
	}
	t.lines = append(t.lines, engine.DialogueLine{By: speaker})
	return &t.lines[len(t.lines)-1]
}
