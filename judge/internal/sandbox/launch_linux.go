//go:build amd64 || arm64

package sandbox

import (
	"cmp"
	"os"
	"strconv"
	"strings"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

const hasNative = true

// nativeLauncher starts each run as two processes. The first, its init, sets up
// the file system, starts the program, waits for it and reaps what it leaves.
// The program is not process 1 itself, because that ignores fatal signals.
type nativeLauncher struct {
	Enforcement
	script   *script
	cgroups  cgroups // nil if the host has none to use
	landlock int     // the kernel's version of Landlock
	user     int     // the id that programs run under with OwnUser
	views    viewCache
	proxy    *callProxy // nil if there is no seccomp filter that it could serve
}

func (l *nativeLauncher) close() {
	if l.cgroups != nil {
		l.cgroups.close()
	}
}

func (l *nativeLauncher) hasCgroup() bool { return l.Layers.Has(CgroupV2) || l.Layers.Has(CgroupV1) }

// measurements is what a run's two processes write down for the supervisor.
type measurements struct {
	start, end unix.Timespec
	used       unix.Rusage
	space      unix.Statfs_t // of the private file system, at the end
	status     unix.WaitStatus
	pid        int32 // the program's, in its own namespace
}

// These are the events that init reports to the supervisor.
const (
	eventStragglers = "s" // the program has ended, and others have not
	eventEnded      = "e"
)

func (l *nativeLauncher) launch(run request, streams [3]int) (tree, error) {
	l.script.reset()
	t := &nativeTree{launcher: l, measured: place(l.script, measurements{}), eventFD: -1, dirSocket: -1}
	if err := l.start(t, run, streams); err != nil {
		t.release()
		return nil, err
	}
	return t, nil
}

// start prepares what the run needs, writes the script for its two processes, and starts init on it.
func (l *nativeLauncher) start(t *nativeTree, run request, streams [3]int) (err error) {
	s, p := l.script, run.Process
	inNamespaces := l.Layers.Has(Namespaces)
	t.scratch = scratch{given: p.Dir, limit: p.Limits.Disk}
	temp, emptyDir := privateTemp, privateWorkDir
	if !inNamespaces {
		t.scratch, err = newScratch(p)
		if err != nil {
			return err
		}
		temp, emptyDir = t.scratch.temp, t.scratch.temp
	}
	l.proxy.begin(temp)
	if l.hasCgroup() {
		t.cgroup, err = l.cgroups.create(max(p.Limits.Memory, smallestGroup))
	} else {
		err = t.input.watch(streams[0])
	}
	if err != nil {
		return err
	}
	ruleset := -1
	if l.Layers.Has(Landlock) {
		ruleset, err = l.landlockRules(l.views.get(p), temp)
		if err != nil {
			return err
		}
		defer unix.Close(ruleset)
	}
	events, report, err := pipe()
	if err != nil {
		return err
	}
	t.eventFD = events
	defer unix.Close(report)

	// These are init's steps.
	first := s.try(unix.SYS_PRCTL, unix.PR_SET_PDEATHSIG, uintptr(unix.SIGKILL))
	l.resetSignals()
	var flags uintptr
	if inNamespaces {
		flags = unix.CLONE_NEWPID | unix.CLONE_NEWNS
		if !l.Layers.Has(Seccomp) {
			flags |= unix.CLONE_NEWIPC // With seccomp, the filter denies System V IPC altogether.
		}
		l.buildRoot(l.views.get(p), p.Limits.Disk, p.Files)
	} else {
		s.must("adopt", "orphans", unix.SYS_PRCTL, unix.PR_SET_CHILD_SUBREAPER, 1)
	}
	if run.ReturnsDir {
		near, far, err := socketPair()
		if err != nil {
			return err
		}
		t.dirSocket = near
		defer unix.Close(far)
		sendPrivateDir(s, far)
	}
	fork := l.forkProgram(t.cgroup)
	s.try(unix.SYS_CLOSE, uintptr(streams[1])) // Otherwise a reader would not see the program close its output.
	l.reap(t, fork, report)

	// These are the program's steps, which the fork's child goes on with.
	fork.match = 0
	fork.onMatch = s.must("start", "a session", unix.SYS_SETSID)
	s.try(unix.SYS_GETPID).out = &t.measured.pid
	if t.cgroup != nil {
		t.cgroup.join(s)
	}
	for target, fd := range streams {
		s.must("set up", "the standard streams", unix.SYS_DUP3, uintptr(fd), uintptr(target))
	}
	dir := cmp.Or(p.Dir, emptyDir)
	s.must("enter", dir, unix.SYS_CHDIR, s.text(dir))
	l.confine(p.Limits, ruleset)
	if run.TakesSlot {
		s.must("wait", "for a turn", unix.SYS_READ, slotReadFD, address(&t.releaseSlot.args[2]), 1)
	}
	s.try(unix.SYS_CLOCK_GETTIME, unix.CLOCK_MONOTONIC, address(&t.measured.start))
	if len(p.Args) > 0 {
		s.must("unblock", "signals", unix.SYS_RT_SIGPROCMASK, unix.SIG_SETMASK, address(place(s, uint64(0))), 0, 8)
		s.must("run", p.Args[0], unix.SYS_EXECVE, s.text(p.Args[0]), s.texts(p.Args), s.texts(environment(p, temp)))
	}
	s.end()

	t.init, err = s.start(flags, first)
	return err
}

// resetSignals removes Go's handlers, and any "ignore" that gavel was started with.
func (l *nativeLauncher) resetSignals() {
	s := l.script
	standard := address(place(s, [4]uint64{}))
	for signal := uintptr(1); signal <= 64; signal++ {
		s.try(unix.SYS_RT_SIGACTION, signal, standard, 0, 8)
	}
}

func (l *nativeLauncher) forkProgram(group cgroup) *step {
	// A process inherits the peak size of the memory that it execs from. That only
	// matters without a cgroup, and then a real fork leaves most of it behind.
	var flags uintptr
	if group != nil {
		flags = unix.CLONE_VM | unix.CLONE_VFORK
	}
	if v2, ok := group.(*groupV2); ok {
		// Moving a process into a v2 group afterwards takes milliseconds.
		arguments := place(l.script, cloneArguments{
			flags: uint64(flags) | unix.CLONE_INTO_CGROUP, exitSignal: uint64(unix.SIGCHLD), cgroup: uint64(v2.dir.fd),
		})
		return l.script.must("start", "a process in its cgroup", unix.SYS_CLONE3, address(arguments), unsafe.Sizeof(*arguments))
	}
	return l.script.must("start", "a process", unix.SYS_CLONE, flags|uintptr(unix.SIGCHLD))
}

// cloneArguments is the kernel's struct clone_args.
type cloneArguments struct {
	flags      uint64
	_          [3]uint64
	exitSignal uint64
	_          [5]uint64
	cgroup     uint64
}

// reap adds init's steps after the fork: it waits for the program, ends what that
// has left running, gives back the slot, and writes down the measurements.
func (l *nativeLauncher) reap(t *nativeTree, fork *step, report int) {
	s := l.script
	anyChild := signed(-1)
	wait := s.must("wait", "for the program", unix.SYS_WAIT4, anyChild, address(&t.measured.status), unix.WALL)
	fork.out = &wait.match
	wait.onMatch = s.try(unix.SYS_CLOCK_GETTIME, unix.CLOCK_MONOTONIC, address(&t.measured.end))
	wait.next = wait

	peek := s.try(unix.SYS_WAIT4, anyChild, 0, unix.WALL|unix.WNOHANG)
	if l.Layers.Has(Namespaces) {
		s.try(unix.SYS_KILL, anyChild, uintptr(unix.SIGKILL)) // Init is process 1, so this reaches only the run's own namespace.
	} else {
		s.try(unix.SYS_WRITE, uintptr(report), s.text(eventStragglers), 1)
	}
	rest := s.try(unix.SYS_WAIT4, anyChild, 0, unix.WALL)
	// The length stays 0 unless the program reads a slot into it.
	t.releaseSlot = s.try(unix.SYS_WRITE, slotWriteFD, address(place(s, byte(slotByte))), 0)
	rest.next = rest
	peek.onError = t.releaseSlot

	s.try(unix.SYS_GETRUSAGE, signed(unix.RUSAGE_CHILDREN), address(&t.measured.used))
	if l.Layers.Has(Namespaces) {
		s.try(unix.SYS_STATFS, s.text(privateTemp), address(&t.measured.space))
	}
	s.try(unix.SYS_WRITE, uintptr(report), s.text(eventEnded), 1)
	s.end()
}

// confine takes from the program's process all that it must not have.
func (l *nativeLauncher) confine(limits Limits, ruleset int) {
	s := l.script
	tasks := uint64(MaxTasks)
	if !l.Layers.Has(Namespaces) && !l.Layers.Has(OwnUser) || countsTasksHostWide() {
		tasks += hostTasks() // The kernel counts everything that the user runs.
	}
	for _, limit := range []struct {
		resource int
		value    uint64
	}{
		{unix.RLIMIT_FSIZE, uint64(limits.Disk) + 1}, // A file that reaches this size has passed the limit.
		{unix.RLIMIT_NPROC, tasks},
		{unix.RLIMIT_NOFILE, MaxOpenFiles},
		{unix.RLIMIT_CORE, 1}, // Unlike 0, this also stops a dump through a pipe.
	} {
		value := min(limit.value, hardLimit(limit.resource))
		placed := place(s, unix.Rlimit{Cur: value, Max: value})
		s.must("set", "a limit", unix.SYS_PRLIMIT64, 0, uintptr(limit.resource), address(placed))
	}
	// Programs raise their own stack limit for deep recursion. The memory limit holds all the same.
	stack := unix.Rlimit{Max: hardLimit(unix.RLIMIT_STACK)}
	stack.Cur = min(limits.stack(), largestStack(), stack.Max)
	s.must("set", "the stack limit", unix.SYS_PRLIMIT64, 0, unix.RLIMIT_STACK, address(place(s, stack)))
	l.dropPrivileges()
	s.try(unix.SYS_PRCTL, unix.PR_SET_PDEATHSIG, uintptr(unix.SIGKILL))
	if ruleset >= 0 {
		s.must("apply", "Landlock", unix.SYS_LANDLOCK_RESTRICT_SELF, uintptr(ruleset))
	}
	if l.Layers.Has(Seccomp) && !l.Layers.Has(Namespaces) && !l.Layers.Has(LandlockScope) {
		confineSignals(s)
	}
}

// largestStack is half the host's memory. Each thread reserves the stack limit,
// and the kernel refuses a reservation that is larger than the host.
var largestStack = sync.OnceValue(func() uint64 {
	var host unix.Sysinfo_t
	if err := unix.Sysinfo(&host); err != nil {
		return unix.RLIM_INFINITY
	}
	return host.Totalram * uint64(host.Unit) / 2
})

// countsTasksHostWide is true before Linux 5.14, which began to count a user's
// processes in each user namespace apart.
func countsTasksHostWide() bool {
	var host unix.Utsname
	if err := unix.Uname(&host); err != nil {
		return true
	}
	release := unix.ByteSliceToString(host.Release[:])
	return strings.HasPrefix(release, "5.12.") || strings.HasPrefix(release, "5.13.")
}

// hostTasks is the number of threads on the host.
func hostTasks() uint64 {
	load, _ := os.ReadFile("/proc/loadavg") // "0.10 0.20 0.30 1/234 5678"
	_, rest, _ := strings.Cut(string(load), "/")
	total, _, _ := strings.Cut(rest, " ")
	n, err := strconv.ParseUint(total, 10, 64)
	if err == nil && n > 0 {
		return n
	}
	return 4096
}
