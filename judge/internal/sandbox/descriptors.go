package sandbox

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// pipeFiles is the two ends of a pipe. Unlike those of os.Pipe they block, as the programs that inherit them expect.
type pipeFiles struct{ reader, writer *os.File }

func newPipeFiles() (pipeFiles, error) {
	read, write, err := pipe()
	if err != nil {
		return pipeFiles{}, err
	}
	return pipeFiles{reader: os.NewFile(uintptr(read), "pipe"), writer: os.NewFile(uintptr(write), "pipe")}, nil
}

func (p pipeFiles) close() {
	p.writer.Close()
	p.reader.Close()
}

// hungUp reports whether nothing can write to the pipe any more.
func (p pipeFiles) hungUp() bool {
	fds := []unix.PollFd{{Fd: int32(p.reader.Fd()), Events: unix.POLLIN}}
	_, _ = retryInterrupted(func() (int, error) { return unix.Poll(fds, 0) })
	return fds[0].Revents&unix.POLLHUP != 0
}

func closeAll(fds ...int) {
	for _, fd := range fds {
		unix.Close(fd)
	}
}

// retryInterrupted repeats a system call for as long as a signal interrupts it.
func retryInterrupted(call func() (int, error)) (int, error) {
	for {
		n, err := call()
		if !errors.Is(err, unix.EINTR) {
			return n, err
		}
	}
}
