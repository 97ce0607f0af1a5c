//go:build amd64 || arm64

package sandbox

import (
	"errors"
	"math"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Go cannot run between fork and exec, and os/exec can neither mount nor confine
// there. So that work is written down beforehand as a script of system calls,
// which a loop of a few machine instructions follows in the new process. The loop
// uses no stack and no part of the Go runtime, so the process can share the
// supervisor's memory, which makes starting it cheap.
//
// The loop is assembly because the ready-made ways are slower or need cgo. runc's
// libcontainer starts the executable again for each container and enters namespaces
// from C. A helper written in Go would add an exec and the start of the Go runtime
// to every run.

// step is one system call and where to go after it. The assembly loop reads these fields.
type step struct {
	number  uintptr
	args    [6]uintptr
	next    *step
	onMatch *step  // taken, and nothing stored, when the call returns match
	onError *step  // taken when it fails
	out     *int32 // where a result is stored
	match   int32
	result  int32 // what it returned last, a negated errno on failure
}

// cloneInto starts a process with the given clone flags at the step first.
// It returns the process id or a negated errno.
func cloneInto(flags, filterKey uintptr, first *step) int

// script builds steps in memory that is outside the Go heap, and shared so that
// a forked process can report through it too.
type script struct {
	memory    []byte
	used      int
	full      bool    // whether something did not fit in memory
	filterKey uintptr // the value that lets a call through the seccomp filter
	last      *step   // the step that the next one is appended to
	exit      *step   // where a required step goes when it fails
	required  []requiredStep
}

// requiredStep is a step whose failure keeps the program from starting.
type requiredStep struct {
	*step
	verb, object string
}

const scriptSize = 4 << 20

var errScriptFull = errors.New("the command and the files that it is shown take more than 4 MiB to describe")

func newScript(filterKey uintptr) (*script, error) {
	memory, err := unix.Mmap(-1, 0, scriptSize, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED|unix.MAP_ANONYMOUS)
	return &script{memory: memory, filterKey: filterKey}, err
}

// reset forgets the last script. No process may still be following it.
func (s *script) reset() {
	clear(s.memory[:s.used])
	*s = script{memory: s.memory, filterKey: s.filterKey, required: s.required[:0]}
	s.exit = s.try(unix.SYS_EXIT_GROUP, 127)
	s.last = nil
}

func (s *script) allocate(size int) unsafe.Pointer {
	size = (size + 7) &^ 7
	if s.used+size > len(s.memory) {
		s.full = true
		return unsafe.Pointer(&make([]uint64, size/8)[0]) // The script will not be run.
	}
	s.used += size
	return unsafe.Pointer(&s.memory[s.used-size])
}

// place copies a value that holds no Go pointers into the script's memory.
func place[T any](s *script, value T) *T {
	p := (*T)(s.allocate(int(unsafe.Sizeof(value))))
	*p = value
	return p
}

func placeAll[T any](s *script, values []T) []T {
	placed := unsafe.Slice((*T)(s.allocate(len(values)*int(unsafe.Sizeof(values[0])))), len(values))
	copy(placed, values)
	return placed
}

func address[T any](p *T) uintptr { return uintptr(unsafe.Pointer(p)) }

// text places a C string.
func (s *script) text(value string) uintptr {
	p := (*byte)(s.allocate(len(value) + 1))
	copy(unsafe.Slice(p, len(value)), value)
	return address(p)
}

// texts places an array of C strings as execve takes it.
func (s *script) texts(values []string) uintptr {
	pointers := make([]uintptr, len(values)+1)
	for i, value := range values {
		pointers[i] = s.text(value)
	}
	return address(&placeAll(s, pointers)[0])
}

// signed passes a negative argument.
func signed(n int) uintptr { return uintptr(n) }

// try appends a call of up to five arguments whose failure does not matter.
func (s *script) try(number uintptr, args ...uintptr) *step {
	st := place(s, step{number: number, match: math.MinInt32})
	copy(st.args[:], args)
	st.args[5] = s.filterKey
	st.out = &st.result
	if s.last != nil {
		s.last.next = st
		if s.last.onError == nil {
			s.last.onError = st
		}
	}
	s.last = st
	return st
}

// must appends a call whose failure ends the process and is reported.
func (s *script) must(verb, object string, number uintptr, args ...uintptr) *step {
	st := s.try(number, args...)
	st.onError = s.exit
	s.required = append(s.required, requiredStep{step: st, verb: verb, object: object})
	return st
}

// end finishes a sequence. The next step begins another.
func (s *script) end() {
	s.try(unix.SYS_EXIT_GROUP, 0)
	s.last = nil
}

// failure reports the required step that failed, if one did.
func (s *script) failure() error {
	for _, st := range s.required {
		if st.result < 0 {
			return &StartError{Step: st.verb + " " + st.object, Errno: syscall.Errno(-st.result)}
		}
	}
	return nil
}

// start runs the script from first in a new process that shares this one's memory.
func (s *script) start(flags uintptr, first *step) (pid int, err error) {
	if s.full {
		return 0, errScriptFull
	}
	// A signal would run a Go handler in the new process, on this thread's stack.
	var all, before unix.Sigset_t
	all.Val[0] = math.MaxUint64
	if err := unix.PthreadSigmask(unix.SIG_SETMASK, &all, &before); err != nil {
		return 0, err
	}
	pid = cloneInto(flags|unix.CLONE_VM|uintptr(unix.SIGCHLD), s.filterKey, first)
	_ = unix.PthreadSigmask(unix.SIG_SETMASK, &before, nil) // The same call has just worked.
	if pid < 0 {
		return 0, &StartError{Step: "start a process", Errno: syscall.Errno(-pid)}
	}
	return pid, nil
}
