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
	dialogueLines     = 12
	longDialogueLines = 200
	longestLine       = 200
)

// addDialogue runs an interactive attempt again, and puts the end of what was said in the detail.
func (e Explainer) addDialogue(ctx context.Context, attempt *engine.Attempt, detail *engine.Detail) error {
	recorded := e.NewTranscript()
	again, err := attempt.Replay(ctx, recorded)
	_, helperFailed := errors.AsType[*engine.Fault](err)
	if err != nil && !helperFailed {
		return err
	}
	if !helperFailed {
		again.Close()
	}
	recorded.addTo(detail)
	if fault := attempt.InteractorFault; fault != nil {
		note := strings.TrimSuffix(fault.Message+": "+fault.LogSummary(), ": ")
		detail.Hints = append(detail.Hints, "because the program had ended, "+note)
	}
	endedAlike := !helperFailed && (again.Verdict == attempt.Verdict || attempt.Memcheck.IsOnlyFailure && !again.Verdict.Failed())
	if !endedAlike {
		detail.Hints = append(detail.Hints, "the dialogue is from a second run, which ended differently")
	}
	return nil
}

// ByHand describes an attempt in which a person played the interactor's side, given what was recorded of it.
func ByHand(ctx context.Context, attempt *engine.Attempt, recorded *Transcript) *engine.Detail {
	detail := &engine.Detail{Crash: attempt.Crash}
	recorded.addTo(detail)
	if attempt.Verdict.Failed() {
		addHints(ctx, attempt, detail)
	}
	return detail
}

// Transcript is an engine.Transcript that keeps the last few lines.
type Transcript struct {
	lines     []engine.DialogueLine
	mostLines int
	dropped   int
}

// NewTranscript returns an empty Transcript.
func (e Explainer) NewTranscript() *Transcript {
	if e.LongDialogues {
		return &Transcript{mostLines: longDialogueLines}
	}
	return &Transcript{mostLines: dialogueLines}
}

func (t *Transcript) addTo(detail *engine.Detail) {
	detail.Interactive = true
	detail.Dialogue = t.lines
	detail.EarlierLines = t.dropped
}

// Record takes the bytes of one side.
func (t *Transcript) Record(byProgram bool, said []byte) {
	speaker := engine.ByInteractor
	if byProgram {
		speaker = engine.ByProgram
	}
	for piece := range bytes.Lines(said) {
		t.add(speaker, piece)
	}
}

// NextPass marks where the program starts again.
func (t *Transcript) NextPass() {
	for i := range t.lines {
		t.lines[i].Unfinished = false
	}
	t.add(engine.NextPass, []byte("\n"))
}

// add takes a line or a part of one.
func (t *Transcript) add(speaker engine.Speaker, piece []byte) {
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
func (t *Transcript) openLine(speaker engine.Speaker) *engine.DialogueLine {
	for i, line := range slices.Backward(t.lines) {
		if line.By != speaker {
			continue
		}
		if line.Unfinished {
			return &t.lines[i]
		}
		break
	}
	if len(t.lines) == t.mostLines {
		t.lines = t.lines[1:]
		t.dropped++
	}
	t.lines = append(t.lines, engine.DialogueLine{By: speaker})
	return &t.lines[len(t.lines)-1]
}
