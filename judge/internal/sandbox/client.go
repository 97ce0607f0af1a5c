package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"
)

// client is gavel's end of one supervisor.
type client struct {
	process *os.Process
	conn    *connection
	died    bool
}

// startClient starts a supervisor, and returns once that is ready for runs.
func startClient(setup setup, slots *slotPipe) (*client, Enforcement, error) {
	c, err := spawn(setup.Layers, slots)
	if err != nil {
		return nil, Enforcement{}, fmt.Errorf("starting a supervisor: %w", err)
	}
	enforced, err := c.setUp(setup)
	if err != nil {
		c.stop()
		return nil, Enforcement{}, err
	}
	return c, enforced, nil
}

func (c *client) setUp(setup setup) (Enforcement, error) {
	if err := send(c.conn, setup); err != nil {
		return Enforcement{}, fmt.Errorf("starting a supervisor: %w", err)
	}
	reply, err := receive[setupReply](c.conn)
	if err != nil {
		return Enforcement{}, fmt.Errorf("starting a supervisor: %w", err)
	}
	if reply.Failure != "" {
		return Enforcement{}, errors.New(reply.Failure)
	}
	return reply.Enforced, nil
}

func spawn(layers Layers, slots *slotPipe) (*client, error) {
	self, err := ownExecutable()
	if err != nil {
		return nil, err
	}
	null, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	defer null.Close()
	near, far, err := socketPair()
	if err != nil {
		return nil, err
	}
	farEnd := os.NewFile(uintptr(far), "supervisor")
	defer farEnd.Close()
	if err := unix.SetNonblock(near, true); err != nil {
		unix.Close(near)
		return nil, err
	}
	conn, err := newConnection(near)
	if err != nil {
		return nil, err
	}
	// A session of its own keeps Ctrl-C from the supervisor, which must live to clean up.
	attributes := &syscall.SysProcAttr{Setsid: true}
	if layers.Has(Namespaces) {
		enterNamespaces(attributes)
	}
	process, err := os.StartProcess(self, []string{supervisorName}, &os.ProcAttr{
		Dir:   "/",
		Env:   supervisorEnv(),
		Files: []*os.File{null, null, os.Stderr, controlFD: farEnd, slotReadFD: slots.reader, slotWriteFD: slots.writer},
		Sys:   attributes,
	})
	if err != nil {
		conn.file.Close()
		return nil, err
	}
	return &client{process: process, conn: conn}, nil
}

// supervisorEnv passes on only what a supervisor needs to make temporary
// folders and to reach systemd.
func supervisorEnv() []string {
	env := []string{"GOMAXPROCS=2"}
	if temp, err := filepath.Abs(os.TempDir()); err == nil {
		env = append(env, "TMPDIR="+temp)
	}
	for _, name := range []string{"PATH", "XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS", "GOCOVERDIR"} {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// run sends one run to the supervisor, and copies its output to stdout until it ends.
func (c *client) run(ctx context.Context, run request, stdout io.Writer, streams streams) (Facts, error) {
	if err := ctx.Err(); err != nil {
		return Facts{}, err
	}
	if err := send(c.conn, run, streams.files...); err != nil {
		return Facts{}, c.markDead(err)
	}
	if streams.sent != nil {
		streams.sent()
	}
	cancelSent := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		_ = send(c.conn, request{}) // The loop below notices a supervisor that has died.
		close(cancelSent)
	})
	defer func() {
		if !stop() {
			<-cancelSent
		}
	}()
	var writeErr error
	for {
		reply, err := receive[update](c.conn)
		if err != nil {
			return Facts{}, c.markDead(err)
		}
		if stdout != nil && writeErr == nil && len(reply.Output) > 0 {
			_, writeErr = stdout.Write(reply.Output)
		}
		if len(reply.Stderr) > 0 && writeErr == nil {
			_, writeErr = streams.liveStderr.Write(reply.Stderr)
		}
		switch {
		case !reply.Done:
		case ctx.Err() != nil:
			return reply.Facts, ctx.Err()
		case reply.NotStarted != nil:
			return Facts{}, reply.NotStarted
		case reply.Failure != "":
			return Facts{}, errors.New("sandbox: " + reply.Failure)
		default:
			return reply.Facts, writeErr
		}
	}
}

// handOverDir gives away the working folder that has come with the end of a run, or closes it if the run has failed.
func (c *client) handOverDir(receive func(*os.File), runErr error) error {
	received := c.conn.received
	c.conn.received = nil
	if runErr != nil || len(received) != 1 {
		closeAll(received...)
		return cmp.Or(runErr, errNoPrivateDir)
	}
	receive(os.NewFile(uintptr(received[0]), "working folder"))
	return nil
}

func (c *client) markDead(err error) error {
	c.died = true
	return fmt.Errorf("the sandbox's supervisor died: %w", err)
}

// stop closes the connection and waits while the supervisor cleans up.
func (c *client) stop() {
	c.conn.file.Close()
	_, _ = c.process.Wait() // How it ended changes nothing now.
}
