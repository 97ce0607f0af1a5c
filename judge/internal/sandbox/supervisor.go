package sandbox

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gavel-judge/gavel/judge/internal/units"
)

// supervisorName is the argument zero that makes an executable a supervisor.
const supervisorName = "gavel-supervisor"

// These are the descriptors that a supervisor inherits.
const (
	controlFD = 3 + iota
	slotReadFD
	slotWriteFD
)

// init turns the process into a supervisor if it was started as one. Doing that
// here means that a program which imports gavel needs no set-up in its main.
func init() {
	if len(os.Args) != 1 || os.Args[0] != supervisorName {
		return
	}
	// Seccomp filters and the signal on a parent's death belong to one thread.
	runtime.LockOSThread()
	if err := supervise(); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", supervisorName, err)
		os.Exit(3)
	}
	os.Exit(0)
}

// launcher starts process trees in the way that a host allows.
type launcher interface {
	// launch starts a run on the three standard streams. If it takes a slot, the program waits for that just before its exec.
	launch(run request, streams [3]int) (tree, error)
	close()
}

// tree is the processes of one run.
type tree interface {
	// events is a descriptor that is readable when ended should be called.
	events() int
	// ended reports whether every process is gone.
	ended() bool
	// elapsed is the wall time so far, or 0 while the program waits for a slot.
	elapsed() time.Duration
	sample() usage
	kill()
	// facts is called once the tree has ended.
	facts() (Facts, error)
	// privateDir opens the working folder of a run that ReturnsDir, once the tree has ended.
	privateDir() (*os.File, error)
	// release does the cleaning up that the result need not wait for.
	release()
}

// usage is what a running tree is using.
type usage struct {
	cpu    time.Duration
	memory units.Size // 0 where the kernel enforces the limit
	disk   units.Size // likewise
}

func supervise() error {
	closeInheritedOnExec()
	conn, err := newConnection(controlFD)
	if err != nil {
		return err
	}
	setup, err := receive[setup](conn)
	if err != nil {
		return err
	}
	launcher, enforced, err := newLauncher(setup)
	if err != nil {
		return send(conn, setupReply{Failure: err.Error()})
	}
	defer launcher.close()
	enforced.MaxStack = units.Size(min(hardLimit(unix.RLIMIT_STACK), uint64(units.MaxSize)))
	buffer := make([]byte, 64<<10)
	// From here on, an error on the connection means that gavel is gone, which is the normal way to end.
	gone := send(conn, setupReply{Enforced: enforced})
	for gone == nil {
		var run request
		run, gone = receive[request](conn)
		// A request without a process is a cancellation that came after its run had ended.
		if gone == nil && run.Process != nil {
			m := &monitor{conn: conn, process: run.Process, live: run.Live, buffer: buffer}
			gone = m.serve(launcher, run)
		}
	}
	return nil
}

// closeInheritedOnExec keeps from programs every descriptor that gavel's own parent leaked.
func closeInheritedOnExec() {
	for fd := controlFD; fd <= slotWriteFD; fd++ {
		unix.CloseOnExec(fd)
	}
	open, err := os.ReadDir("/proc/self/fd")
	if err != nil {
		open, _ = os.ReadDir("/dev/fd") // On a host with neither, only the known descriptors are closed.
	}
	for _, entry := range open {
		fd, err := strconv.Atoi(entry.Name())
		if err == nil && fd > slotWriteFD {
			unix.CloseOnExec(fd)
		}
	}
}

func hardLimit(resource int) uint64 {
	var limit unix.Rlimit
	if err := unix.Getrlimit(resource, &limit); err != nil {
		return unix.RLIM_INFINITY
	}
	return limit.Max
}

// userName is the name of the user that programs run as, whichever id that user has.
const userName = "gavel"

// environment is all that a program is told of its surroundings.
func environment(p *Process, scratch string) []string {
	env := []string{
		"PATH=/usr/local/bin:/usr/bin:/bin", "LANG=" + locale, "LC_ALL=" + locale, "HOME=" + scratch, "TMPDIR=" + scratch,
		"USER=" + userName, "LOGNAME=" + userName, "TZ=UTC",
		"ASAN_OPTIONS=detect_leaks=0", // The leak check needs ptrace, and fails the program without it.
	}
	env = slices.DeleteFunc(env, func(standard string) bool {
		name, _, _ := strings.Cut(standard, "=")
		return slices.ContainsFunc(p.Env, func(given string) bool { return strings.HasPrefix(given, name+"=") })
	})
	return append(env, p.Env...)
}

func failedUpdate(err error) update {
	if notStarted, ok := errors.AsType[*StartError](err); ok {
		return update{Done: true, NotStarted: notStarted}
	}
	return update{Done: true, Failure: err.Error()}
}
