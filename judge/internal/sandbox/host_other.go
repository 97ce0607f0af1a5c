//go:build !linux

package sandbox

import (
	"errors"
	"io"
	"os"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/gavel-judge/gavel/judge/internal/store"
)

const (
	locale     = "en_US.UTF-8"
	maxrssUnit = 1
)

func growPipe(int)                   {}
func ownExecutable() (string, error) { return os.Executable() }

func pipe() (read, write int, err error) {
	return closedOnExec(func() (fds [2]int, err error) {
		err = unix.Pipe(fds[:])
		return fds, err
	})
}

func socketPair() (near, far int, err error) {
	return closedOnExec(func() ([2]int, error) { return unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0) })
}

func closedOnExec(open func() ([2]int, error)) (int, int, error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	fds, err := open()
	if err == nil {
		unix.CloseOnExec(fds[0])
		unix.CloseOnExec(fds[1])
	}
	return fds[0], fds[1], err
}

// privateCopy gives a program its input in a file without a name, which leads neither to the original nor to the answer.
func privateCopy(content store.Blob) (*os.File, error) {
	file, err := store.NamelessFile()
	if err != nil {
		return nil, err
	}
	if _, err := content.WriteTo(file); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}
