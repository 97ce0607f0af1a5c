package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gavel-judge/gavel/judge/internal/units"
)

// portableLauncher enforces limits alone, with only what every Unix has: a
// process group, the shell's ulimit, wait4 and ps.
type portableLauncher struct{}

func (portableLauncher) close() {}

// portableTree follows a run that portableLauncher started.
type portableTree struct {
	pid     int
	scratch scratch
	input   mappedInput
	start   time.Time
	done    int // a pipe that is closed when the first process has ended
	lastPS  time.Time
	last    usage
	result  chan Facts
}

func (portableLauncher) launch(run request, streams [3]int) (tree, error) {
	p := run.Process
	// The shell would report this as the program's own exit status.
	err := unix.Access(p.Args[0], unix.X_OK)
	if errno, failed := errors.AsType[syscall.Errno](err); failed {
		return nil, &StartError{Step: "run " + p.Args[0], Errno: errno}
	}
	scratch, err := newScratch(p)
	if err != nil {
		return nil, err
	}
	done, signalDone, err := pipe()
	if err != nil {
		scratch.remove()
		return nil, err
	}
	t := &portableTree{scratch: scratch, done: done, start: time.Now(), result: make(chan Facts, 1)}
	if err := t.input.watch(streams[0]); err != nil {
		unix.Close(signalDone)
		t.release()
		return nil, err
	}
	// Shells disagree on the unit of -f. Where it is larger than 512 bytes, sampling enforces the limit.
	limit := fmt.Sprintf(`{ ulimit -c 0; ulimit -S -s %d; ulimit -f %d; } 2>/dev/null; exec "$@"`,
		min(p.Limits.stack(), hardLimit(unix.RLIMIT_STACK))/1024, p.Limits.Disk/512+1)
	t.pid, err = syscall.ForkExec("/bin/sh", append([]string{"sh", "-c", limit, "sh"}, p.Args...), &syscall.ProcAttr{
		Dir:   cmp.Or(p.Dir, scratch.temp),
		Env:   environment(p, scratch.temp),
		Files: []uintptr{uintptr(streams[0]), uintptr(streams[1]), uintptr(streams[2])},
		Sys:   &syscall.SysProcAttr{Setsid: true},
	})
	if err != nil {
		unix.Close(signalDone)
		t.release()
		return nil, err
	}
	go func() {
		defer unix.Close(signalDone)
		t.result <- t.wait()
	}()
	return t, nil
}

func (t *portableTree) wait() Facts {
	var status unix.WaitStatus
	var used unix.Rusage
	_, _ = retryInterrupted(func() (int, error) { return unix.Wait4(t.pid, &status, 0, &used) })
	facts := Facts{Wall: time.Since(t.start), CPU: cpuTime(&used), Memory: units.Size(used.Maxrss) * maxrssUnit}
	facts.setStatus(status)
	t.kill()
	return facts
}

func cpuTime(used *unix.Rusage) time.Duration {
	return time.Duration(used.Utime.Nano() + used.Stime.Nano())
}

func (t *portableTree) events() int            { return t.done }
func (t *portableTree) ended() bool            { return true }
func (t *portableTree) elapsed() time.Duration { return time.Since(t.start) }

func (t *portableTree) facts() (Facts, error) {
	facts := <-t.result
	facts.Memory = t.input.subtractFrom(facts.Memory, facts.Memory)
	facts.Over.Disk = t.scratch.use() > t.scratch.limit
	return facts, nil
}

func (t *portableTree) kill() {
	_ = unix.Kill(-t.pid, unix.SIGKILL) // macOS refuses this for a group that has ended.
}

func (*portableTree) privateDir() (*os.File, error) { return nil, errNoPrivateDir }

func (t *portableTree) release() {
	unix.Close(t.done)
	t.input.close()
	t.scratch.remove()
}

func (t *portableTree) sample() usage {
	const interval = 50 * time.Millisecond
	if t.elapsed() < interval || time.Since(t.lastPS) < interval {
		return t.last
	}
	t.lastPS = time.Now()
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	// Without ps the wall limit still stops the run, and wait4 still measures it.
	table, _ := exec.CommandContext(ctx, "/bin/ps", "-A", "-o", "pgid=", "-o", "rss=", "-o", "time=").Output()
	t.last = groupUsage(string(table), t.pid)
	t.last.memory = t.input.subtractFrom(t.last.memory, t.last.memory)
	t.last.disk = t.scratch.use()
	return t.last
}

// groupUsage adds up the rows of ps that belong to a process group.
func groupUsage(table string, group int) usage {
	var sum usage
	for row := range strings.Lines(table) {
		fields := strings.Fields(row)
		if len(fields) != 3 || fields[0] != strconv.Itoa(group) {
			continue
		}
		kib, _ := strconv.ParseInt(fields[1], 10, 64)
		sum.memory += units.Size(kib) * units.KiB
		var seconds float64
		for part := range strings.SplitSeq(fields[2], ":") { // 0:01.25 or 00:00:01
			value, _ := strconv.ParseFloat(part, 64)
			seconds = 60*seconds + value
		}
		sum.cpu += time.Duration(seconds * float64(time.Second))
	}
	return sum
}
