package terminal

import (
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
)

// WorkerLog prints each notice as a line with the time of day.
type WorkerLog struct{ Printer *Printer }

// Show takes the next event.
func (l WorkerLog) Show(event engine.Event) {
	if notice, ok := event.(engine.Notice); ok {
		l.Printer.Line(time.Now().Format(time.TimeOnly) + " " + notice.Text)
	}
}

// NoticeWarnings prints each notice as a warning, for a command that has workers judge for it.
type NoticeWarnings struct{ Printer *Printer }

// Show takes the next event.
func (w NoticeWarnings) Show(event engine.Event) {
	if notice, ok := event.(engine.Notice); ok {
		Findings(w.Printer, []diag.Finding{diag.Warningf(diag.Pos{}, "%s", notice.Text)})
	}
}
