package sandbox

import (
	"bufio"
	"encoding/gob"
	"errors"
	"io"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// setup is the first message to a supervisor.
type setup struct {
	Layers Layers
	Probe  bool // whether to do without the layers that fail, instead of failing
}

// setupReply answers a setup.
type setupReply struct {
	Enforced Enforcement
	Failure  string
}

// request asks for a run or, without a Process, cancels the one in progress.
type request struct {
	Process    *Process
	TakesSlot  bool // whether the program waits for a slot itself
	Streams    int  // descriptors attached: standard input, then maybe standard output
	Live       bool // whether standard output and standard error are sent as soon as they are written
	ReturnsDir bool // whether the private working folder is attached to the last update
}

// update is a piece of standard output or, when Done, the end of a run.
type update struct {
	Output     []byte
	Stderr     []byte // only in a live run
	Done       bool
	Facts      Facts
	NotStarted *StartError
	Failure    string
}

// connection carries gob messages, and descriptors with them, over a Unix socket.
type connection struct {
	file     *os.File
	socket   syscall.RawConn
	incoming *bufio.Reader
	outgoing *bufio.Writer
	decoder  *gob.Decoder
	encoder  *gob.Encoder
	attach   []int // the descriptors to send with the next write
	received []int // the descriptors that have arrived and are not yet taken
	control  []byte
}

func newConnection(fd int) (*connection, error) {
	file := os.NewFile(uintptr(fd), "supervisor")
	socket, err := file.SyscallConn()
	if err != nil {
		return nil, err
	}
	c := &connection{file: file, socket: socket, control: make([]byte, unix.CmsgSpace(64))}
	c.incoming = bufio.NewReader(c)
	c.outgoing = bufio.NewWriter(c)
	c.decoder = gob.NewDecoder(c.incoming)
	c.encoder = gob.NewEncoder(c.outgoing)
	return c, nil
}

type message interface {
	setup | setupReply | request | update
}

func send[M message](c *connection, m M, files ...*os.File) error {
	for _, file := range files {
		c.attach = append(c.attach, int(file.Fd()))
	}
	if err := c.encoder.Encode(m); err != nil {
		return err
	}
	return c.outgoing.Flush()
}

func receive[M message](c *connection) (M, error) {
	var m M
	err := c.decoder.Decode(&m)
	return m, err
}

func (c *connection) Write(p []byte) (int, error) {
	if len(c.attach) == 0 {
		return c.file.Write(p)
	}
	rights := unix.UnixRights(c.attach...)
	c.attach = nil
	var n int
	var err error
	pollErr := c.socket.Write(func(fd uintptr) bool {
		n, err = retryInterrupted(func() (int, error) { return unix.SendmsgN(int(fd), p, rights, nil, 0) })
		return !errors.Is(err, unix.EAGAIN)
	})
	err = errors.Join(pollErr, err)
	if err != nil || n == len(p) {
		return max(n, 0), err
	}
	rest, err := c.file.Write(p[n:])
	return n + rest, err
}

func (c *connection) Read(p []byte) (int, error) {
	var n, controlSize int
	var err error
	pollErr := c.socket.Read(func(fd uintptr) bool {
		n, err = retryInterrupted(func() (n int, err error) {
			n, controlSize, _, _, err = unix.Recvmsg(int(fd), p, c.control, 0)
			return n, err
		})
		return !errors.Is(err, unix.EAGAIN)
	})
	if err := errors.Join(pollErr, err); err != nil {
		return 0, err
	}
	if n == 0 {
		return 0, io.EOF
	}
	fds, err := parseDescriptors(c.control[:controlSize])
	c.received = append(c.received, fds...)
	return n, err
}

// parseDescriptors returns the descriptors that have come with a message, and keeps them from programs.
func parseDescriptors(control []byte) ([]int, error) {
	var all []int
	messages, err := unix.ParseSocketControlMessage(control)
	for i := range messages {
		fds, _ := unix.ParseUnixRights(&messages[i]) // The receiver notices a descriptor that is missing.
		for _, fd := range fds {
			unix.CloseOnExec(fd)
		}
		all = append(all, fds...)
	}
	return all, err
}
