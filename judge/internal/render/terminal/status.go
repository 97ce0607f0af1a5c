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
)

// Status is live lines at the foot of a terminal, which make way for other
// output. They are drawn on a timer, so a quick command shows none. A nil Status
// shows nothing.
type Status struct {
	terminal io.Writer
	width    int
	stop     func()

	mu    sync.Mutex
	text  string
	drawn int // lines on the screen
}

// NewStatus starts a Status, which must be closed.
func NewStatus(terminal io.Writer, width int) *Status {
	s := &Status{terminal: terminal, width: max(width, minWidth)}
	done := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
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
	})
	s.stop = sync.OnceFunc(func() { close(done); drawing.Wait() })
	return s
}

func (s *Status) draw(frame int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	screen := s.eraser()
	if s.text != "" {
		spinner := []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")
		lines := strings.Split(string(spinner[frame%len(spinner)])+" "+s.text, "\n")
		for i, line := range lines {
			lines[i] = text.Truncate(text.Visible(line), s.width-1)
		}
		screen, s.drawn = screen+strings.Join(lines, "\n"), len(lines)
	}
	fmt.Fprint(s.terminal, screen)
}

// eraser returns what removes the drawn lines, and counts them gone.
func (s *Status) eraser() string {
	if s.drawn == 0 {
		return ""
	}
	erase := eraseLine + strings.Repeat("\x1b[A"+eraseLine, s.drawn-1)
	s.drawn = 0
	return erase
}

// Set changes the text. With "" nothing is shown.
func (s *Status) Set(lines string) {
	if s != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.text = lines
	}
}

// Count shows how far a stage has come.
func (s *Status) Count(stage string, done, total int) {
	if s != nil {
		const cells = 20
		filled := cells * done / max(total, 1)
		s.Set(fmt.Sprintf("%s %s%s %s of %s", stage, strings.Repeat("█", filled), strings.Repeat("░", cells-filled), text.Number(done), text.Number(total)))
	}
}

// Above returns a writer to w that clears the status first.
func (s *Status) Above(w io.Writer) io.Writer {
	if s == nil {
		return w
	}
	return aboveStatus{s, w}
}

type aboveStatus struct {
	status *Status
	w      io.Writer
}

func (a aboveStatus) Write(p []byte) (int, error) {
	a.status.mu.Lock()
	defer a.status.mu.Unlock()
	fmt.Fprint(a.status.terminal, a.status.eraser())
	return a.w.Write(p)
}

// Close removes the status for good.
func (s *Status) Close() {
	if s != nil {
		s.stop()
		s.Set("")
		s.draw(0)
	}
}
