package cli

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"
)

// This file stops a command. The first signal cancels its context, and the command then ends by itself.
// If it is stuck where no context reaches, such as in a write to a pipe that nobody reads, it is abandoned.

// Together, these times keep a stop within a second.
const (
	// unwindTime is how long a command has after the signal to get to its report.
	unwindTime = 400 * time.Millisecond
	// reportTime is how long it then has to print the report and to close.
	reportTime = 300 * time.Millisecond
	// abandonTime is how long abandoning it waits for the sandbox and for the terminal.
	abandonTime = 150 * time.Millisecond
)

// interruptibleContext returns a context that ends with the first signal to stop.
func interruptibleContext() (context.Context, context.CancelFunc) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	// Under nohup, SIGHUP is ignored and must stay so.
	if !signal.Ignored(syscall.SIGHUP) {
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	// A second signal ends gavel at once. The sandbox's supervisors clean up by themselves.
	context.AfterFunc(ctx, stop)
	// If the reader of the output exits early, as head does, gavel must still get to clean up.
	signal.Ignore(syscall.SIGPIPE)
	return ctx, stop
}

// exitHold keeps a command from being abandoned while that would lose what it has found, or leave staged files
// among the user's. Its mutex is locked for the length of a hold.
type exitHold struct {
	mu sync.Mutex
	// unlock is nil until the first hold. Only the command's own goroutine uses it.
	unlock func()
}

// begin holds off the exit until the command reports, or until the returned function is called from any goroutine.
func (h *exitHold) begin() (end func()) {
	h.end()
	h.mu.Lock()
	h.unlock = sync.OnceFunc(h.mu.Unlock)
	return h.unlock
}

// end releases the hold, if there is one.
func (h *exitHold) end() {
	if h.unlock != nil {
		h.unlock()
	}
}

// await returns once there is no hold, and lets no other begin.
func (h *exitHold) await() { h.mu.Lock() }

// runUntilStopped runs a command, closes its call and returns its exit code. If a signal does not end all that in
// time, it returns while the command is still stuck.
func runUntilStopped(c *call, run func() (exitCode int)) int {
	exitCode := make(chan int, 1)
	closed := make(chan struct{})
	go func() {
		func() {
			defer c.close()
			defer c.hold.end()
			exitCode <- run()
		}()
		close(closed) // After a panic this is not reached, so that the panic ends gavel.
	}()
	overdue := make(chan struct{})
	forget := context.AfterFunc(c.ctx, func() {
		time.Sleep(unwindTime)
		c.hold.await()
		time.Sleep(reportTime)
		close(overdue)
	})
	defer forget()

	select {
	case <-closed:
		return <-exitCode
	case <-overdue:
	}
	select {
	case code := <-exitCode: // The command has ended and only closing is slow, as when the cache is being trimmed.
		abandon(c, func() {})
		return code
	default:
		abandon(c, c.printInterrupted)
		return exitInterrupted
	}
}

// abandon cleans up for a command that is stuck. It waits at most abandonTime for printMessage, because the output may
// be what is stuck, and for the sandbox, whose supervisors also clean up by themselves. Then it removes the
// temporary files, however long that takes.
func abandon(c *call, printMessage func()) {
	limit := time.After(abandonTime)
	var steps sync.WaitGroup
	steps.Go(printMessage)
	if e := c.openedEngine.Load(); e != nil {
		steps.Go(e.Sandbox.Close)
		defer e.Cache.RemoveTemporaryFiles()
	}
	done := make(chan struct{})
	go func() {
		steps.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-limit:
	}
}
