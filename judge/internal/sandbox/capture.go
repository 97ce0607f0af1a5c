package sandbox

import (
	"fmt"

	"golang.org/x/sys/unix"

	"github.com/gavel-judge/gavel/judge/internal/units"
)

// capture reads one output stream of a program through a pipe. A file would be
// charged to the program's memory as cache, and could not be bounded exactly.
// A nil capture is a stream that goes elsewhere.
type capture struct {
	fd    int
	total units.Size
	busy  bool // whether the last read filled much of the buffer
	grown bool // whether the pipe has been enlarged
}

func newCapture() (c *capture, writeEnd int, err error) {
	read, write, err := pipe()
	if err != nil {
		return nil, 0, err
	}
	if err := unix.SetNonblock(read, true); err != nil {
		closeAll(read, write)
		return nil, 0, err
	}
	return &capture{fd: read}, write, nil
}

// pollable is the descriptor to wait on, or -1 while little is written. Waking a
// reader for each line would multiply the time of a program that flushes often.
func (c *capture) pollable() int32 {
	if c == nil || !c.busy {
		return -1
	}
	return int32(c.fd)
}

func (c *capture) read(buffer []byte) []byte {
	if c == nil {
		return nil
	}
	n, _ := unix.Read(c.fd, buffer) // The only error of an open pipe is that it is empty.
	n = max(n, 0)
	c.total += units.Size(n)
	c.busy = n >= len(buffer)/4
	if c.busy && !c.grown {
		c.grown = true
		growPipe(c.fd)
	}
	return buffer[:n]
}

func (c *capture) close() {
	if c != nil {
		unix.Close(c.fd)
	}
}

// headAndTail keeps the start and the end of a stream.
type headAndTail struct {
	head, tail []byte
	dropped    int
}

const keptAtEachEnd = 16 << 10

func (h *headAndTail) add(p []byte) {
	room := min(keptAtEachEnd-len(h.head), len(p))
	h.head = append(h.head, p[:room]...)
	h.tail = append(h.tail, p[room:]...)
	if extra := len(h.tail) - keptAtEachEnd; extra > 0 {
		h.tail = h.tail[:copy(h.tail, h.tail[extra:])]
		h.dropped += extra
	}
}

func (h *headAndTail) String() string {
	if h.dropped == 0 {
		return string(h.head) + string(h.tail)
	}
	return fmt.Sprintf("%s\n[%s left out]\n%s", h.head, units.Size(h.dropped), h.tail)
}
