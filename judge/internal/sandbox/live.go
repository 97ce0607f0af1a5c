package sandbox

import (
	"context"
	"errors"
	"io"
	"os"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/units"
)

// Live is a process tree that a person talks to. Its streams are pipes, as they are in a Pair.
//
// The time spent waiting for Stdin is not limited. Limits.Wall bounds how long the program may go
// on after the end of its input, and how long it may leave a full pipe unread.
type Live struct {
	Process
	// Stdin is passed on as it is read. A Read that is waiting when the run ends is left behind.
	Stdin io.Reader
	// Stdout and Stderr get what the program prints, within a few milliseconds. Both must be set.
	Stdout, Stderr io.Writer
}

var errOverWall = errors.New("over the wall limit")

// RunLive runs a process to its end, as Run does. If ctx is cancelled, it returns the facts so far with the error.
func (s *Sandbox) RunLive(ctx context.Context, live Live) (Facts, error) {
	if err := live.prepare(); err != nil {
		return Facts{}, err
	}
	release, err := s.admit(ctx, false)
	if err != nil {
		return Facts{}, err
	}
	defer release()
	if err := s.slots.acquire(ctx); err != nil {
		return Facts{}, err
	}
	defer s.slots.release()
	input, err := newPipeFiles()
	if err != nil {
		return Facts{}, err
	}
	defer input.close()

	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go feed(input.writer, live.Stdin, live.Limits.Wall, func() { stop(errOverWall) })
	command := Command{Process: live.Process, Stdout: live.Stdout}
	command.Limits.Wall = units.MaxDuration
	facts, err := retryWhileBusy(func() (Facts, error) {
		return s.dispatch(running, command, false, streams{files: []*os.File{input.reader}, liveStderr: live.Stderr})
	})
	if errors.Is(err, context.Canceled) && errors.Is(context.Cause(running), errOverWall) {
		facts.Over.Wall = true
		return facts, nil
	}
	return facts, err
}

// feed copies a program's input and then closes it. It calls tooLong if one write takes longer
// than the limit, and also when that much time has passed since the end of the input.
func feed(program io.WriteCloser, input io.Reader, limit time.Duration, tooLong func()) {
	buffer := make([]byte, 16<<10)
	for {
		n, readErr := input.Read(buffer)
		timer := time.AfterFunc(limit, tooLong)
		_, writeErr := program.Write(buffer[:n])
		if readErr != nil || writeErr != nil {
			_ = program.Close() // It fails only once the run is over.
			return              // The timer keeps running.
		}
		timer.Stop()
	}
}
