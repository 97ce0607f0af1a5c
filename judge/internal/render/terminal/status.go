package terminal

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

const (
	redrawInterval = 80 * time.Millisecond
	eraseLine      = "\r\x1b[K"
	cursorUp       = "\x1b[A"
)

// Status shows temporary lines at the foot of a terminal, and erases them before
// any other output. It draws on a timer, so a quick command shows nothing.
// A nil Status shows nothing either, and all its methods may be called.
type Status struct {
	terminal io.Writer
	width    int
	stop     func() // stops the timer, and waits for the last drawing

	mu         sync.Mutex
	text       string
	drawnLines int
}

// NewStatus starts a Status. The caller must close it.
func NewStatus(terminal io.Writer, width int) *Status {
	s := &Status{terminal: terminal, width: max(width, minWidth)}
	done := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() { s.drawUntil(done) })
	s.stop = sync.OnceFunc(func() {
		close(done)
		drawing.Wait()
	})
	return s
}

// Set replaces the text, which may have several lines. An empty text shows nothing.
func (s *Status) Set(lines string) {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.text = lines
}

// Count shows a bar for how far a stage has come.
func (s *Status) Count(stage string, done, total int) {
	const cells = 20
	filled := cells * done / max(total, 1)
	bar := strings.Repeat("█", filled) + strings.Repeat("░", cells-filled)
	s.Set(fmt.Sprintf("%s %s %s of %s", stage, bar, text.Number(done), text.Number(total)))
}

// Above returns a writer that erases the status before each write to w.
func (s *Status) Above(w io.Writer) io.Writer {
	if s == nil {
		return w
	}
	return aboveStatus{status: s, w: w}
}

// Close erases the status and stops drawing it.
func (s *Status) Close() {
	if s == nil {
		return
	}
	s.stop()
	s.Set("")
	s.draw(0)
}

func (s *Status) drawUntil(done <-chan struct{}) {
	ticker := time.NewTicker(redrawInterval)
	defer ticker.Stop()
	for frame := 0; ; frame++ {
		select {
		case <-done:
			return
		case <-ticker.C:
			s.draw(frame)
		}
	}
}

// draw erases the old lines and draws the new ones in a single write, so that they do not flicker.
func (s *Status) draw(frame int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var lines []string
	if s.text != "" {
		spinner := []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")
		for line := range strings.SplitSeq(string(spinner[frame%len(spinner)])+" "+s.text, "\n") {
			lines = append(lines, text.Truncate(text.Visible(line), s.width-1))
		}
	}
	s.replaceLines(lines)
}

// replaceLines erases the lines on the screen, and writes others in their place. The caller holds mu.
func (s *Status) replaceLines(lines []string) {
	erase := ""
	if s.drawnLines > 0 {
		erase = eraseLine + strings.Repeat(cursorUp+eraseLine, s.drawnLines-1)
	}
	fmt.Fprint(s.terminal, erase+strings.Join(lines, "\n"))
	s.drawnLines = len(lines)
}

type aboveStatus struct {
	status *Status
	w      io.Writer
}

func (a aboveStatus) Write(p []byte) (int, error) {
	a.status.mu.Lock()
	defer a.status.mu.Unlock()
	a.status.replaceLines(nil)
	return a.w.Write(p)
}
