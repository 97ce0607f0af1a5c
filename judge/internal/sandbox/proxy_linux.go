//go:build amd64 || arm64

package sandbox

import (
	"errors"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sys/unix"
)

// callProxy makes, on a program's behalf, the system calls that are safe or not depending
// on a path, which a seccomp filter cannot read. The filter holds such a call back, and
// the proxy answers it with a descriptor that it has opened itself. The program's own
// call never goes ahead, so changing the path after it was checked gains nothing.
//
// The filter applies only to the supervisor's locked thread, on which the proxy's goroutines never run.
type callProxy struct {
	listener int // the descriptor from which the held calls are read
	run      atomic.Pointer[proxiedRun]
}

// proxiedRun is what the proxy knows of the supervisor's current run.
type proxiedRun struct {
	temp        string       // its temporary folder
	connections atomic.Int64 // how many it has asked for
}

// heldCall is the kernel's struct seccomp_notif.
type heldCall struct {
	id     uint64
	thread uint32
	_      uint32
	number int32
	_      uint32
	_      uint64
	args   [6]uint64
}

// callAnswer is the kernel's struct seccomp_notif_resp.
type callAnswer struct {
	id           uint64
	value        int64
	negatedErrno int32
	_            uint32
}

// givenDescriptor is the kernel's struct seccomp_notif_addfd.
type givenDescriptor struct {
	id          uint64
	flags       uint32
	source      uint32
	target      uint32
	targetFlags uint32
}

// begin tells the proxy that another run starts. It does nothing on a nil proxy.
func (p *callProxy) begin(temp string) {
	if p != nil {
		p.run.Store(&proxiedRun{temp: temp})
	}
}

// serve answers calls for as long as the supervisor lives. It works on several at once,
// because a connection may have to wait for a process that is itself making one.
func (p *callProxy) serve() {
	// Once the listener is closed, held calls fail and do not wait.
	defer unix.Close(p.listener)
	var answering errgroup.Group
	answering.SetLimit(MaxTasks)
	defer answering.Wait() //nolint:errcheck // Errors go to the program, in the answers.
	for {
		var call heldCall
		_, err := p.control(unix.SECCOMP_IOCTL_NOTIF_RECV, unsafe.Pointer(&call))
		if errors.Is(err, unix.ENOENT) {
			continue // The caller has been interrupted or killed.
		}
		if err != nil {
			return
		}
		run := p.run.Load()
		answering.Go(func() error {
			result, err := p.carryOut(call, run)
			p.answer(call, result, err)
			return nil
		})
	}
}

// carryOut does what a held connect, openat or open asks for, and returns what that call is to return.
func (p *callProxy) carryOut(call heldCall, run *proxiedRun) (result int, err error) {
	switch {
	case run == nil:
		return 0, unix.EACCES
	case call.number == unix.SYS_CONNECT:
		return 0, p.connect(call, run)
	case call.number == unix.SYS_OPENAT:
		return p.openNameless(call, int(call.args[2]), run)
	}
	return p.openNameless(call, int(call.args[1]), run)
}

// openNameless puts a file that will never have a name in the run's temporary folder, whatever
// folder the call named. C's tmpfile ignores TMPDIR, and without namespaces /tmp is the host's.
func (p *callProxy) openNameless(call heldCall, flags int, run *proxiedRun) (int, error) {
	access := flags & (unix.O_ACCMODE | unix.O_APPEND)
	file, err := unix.Open(run.temp, namelessFlags|unix.O_CLOEXEC|access, 0o600)
	if err != nil {
		return 0, err
	}
	defer unix.Close(file)
	return p.give(givenDescriptor{id: call.id, source: uint32(file), targetFlags: uint32(flags & unix.O_CLOEXEC)})
}

// give copies a descriptor into the calling process, and returns its number there.
func (p *callProxy) give(descriptor givenDescriptor) (int, error) {
	return p.control(unix.SECCOMP_IOCTL_NOTIF_ADDFD, unsafe.Pointer(&descriptor))
}

// checkWaiting fails unless the caller still waits, which also shows that its thread id has not been reused.
func (p *callProxy) checkWaiting(call heldCall) error {
	_, err := p.control(unix.SECCOMP_IOCTL_NOTIF_ID_VALID, unsafe.Pointer(&call.id))
	return err
}

// answer lets a held call return. A failure that is no errno becomes EACCES.
func (p *callProxy) answer(call heldCall, result int, failure error) {
	answer := callAnswer{id: call.id, value: int64(result)}
	if failure != nil {
		errno := unix.EACCES
		errors.As(failure, &errno)
		answer = callAnswer{id: call.id, negatedErrno: -int32(errno)}
	}
	_, _ = p.control(unix.SECCOMP_IOCTL_NOTIF_SEND, unsafe.Pointer(&answer)) // It fails only if the caller no longer waits.
}

// control makes an ioctl request of the listener.
func (p *callProxy) control(request uintptr, argument unsafe.Pointer) (int, error) {
	return retryInterrupted(func() (int, error) {
		result, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(p.listener), request, uintptr(argument))
		if errno != 0 {
			return 0, errno
		}
		return int(result), nil
	})
}
