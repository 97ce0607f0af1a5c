//go:build amd64 || arm64

package sandbox

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gavel-judge/gavel/judge/internal/units"
)

// nativeTree follows a run that nativeLauncher started.
type nativeTree struct {
	launcher    *nativeLauncher
	measured    *measurements
	releaseSlot *step // the step by which init gives back the slot
	init        int   // its process id
	eventFD     int
	dirSocket   int    // where the private working folder arrives, or -1
	cgroup      cgroup // nil if the host has none to use
	scratch     scratch
	input       mappedInput // used only without a cgroup

	stragglers   bool // whether processes were left when the program ended
	initFinished bool // whether init lived to the end of the run
}

func (t *nativeTree) events() int { return t.eventFD }

func (t *nativeTree) ended() bool {
	var event [1]byte
	n, err := unix.Read(t.eventFD, event[:])
	switch {
	case errors.Is(err, unix.EINTR):
		return false
	case n == 1 && string(event[:]) == eventStragglers:
		t.stragglers = true
		t.kill()
		return false
	}
	t.initFinished = n == 1
	if !t.initFinished {
		t.kill()
	}
	return true
}

func (t *nativeTree) elapsed() time.Duration {
	if t.measured.start.Nano() == 0 {
		return 0
	}
	var now unix.Timespec
	if err := unix.ClockGettime(unix.CLOCK_MONOTONIC, &now); err != nil {
		return 0
	}
	return time.Duration(now.Nano() - t.measured.start.Nano())
}

func (t *nativeTree) sample() usage {
	if t.stragglers {
		t.kill() // One may have forked while the others were being killed.
	}
	var now usage
	var pids []int
	if t.cgroup == nil || t.scratch.temp != "" || t.scratch.given != "" {
		pids = descendants(t.init)
		now.disk = t.scratch.use() + unlinkedFiles(pids, t.scratch)
	}
	if t.cgroup != nil {
		now.cpu = t.cgroup.cpu()
		return now
	}
	t.noteMappedInput(pids)
	var memory residentMemory
	now.cpu, memory = treeUsage(t.init, pids)
	t.noteMappedInput(pids) // The program may have mapped it while it was measured.
	now.memory = t.input.subtractFrom(memory.total, memory.fromFiles)
	return now
}

// noteMappedInput looks for mappings of a large standard input, and of the files in the folder that the run was given.
func (t *nativeTree) noteMappedInput(pids []int) {
	if t.input.stdin == nil && t.scratch.given == "" {
		return
	}
	for _, pid := range pids {
		var mapped units.Size
		for _, m := range fileMappings(pid) {
			// A mapping may reach far beyond the end of its file, where it has no pages.
			mapped += min(m.size, t.inputSize(m))
		}
		t.input.seen = max(t.input.seen, mapped)
	}
}

// inputSize is the size of the file that a mapping shows, or 0 if that is no input of the run.
func (t *nativeTree) inputSize(m mapping) units.Size {
	isStdin := t.input.stdin != nil && m.inode == t.input.stat.Ino && strings.HasPrefix(m.path, "/memfd:")
	if isStdin {
		return units.Size(t.input.stat.Size)
	}
	// With namespaces, the path starts with the folder in which the run's root was put together.
	_, name, isGiven := strings.Cut(m.path, t.scratch.given+"/")
	if t.scratch.given == "" || !isGiven {
		return 0
	}
	info, err := os.Lstat(filepath.Join(t.scratch.given, name))
	if err != nil {
		return 0
	}
	return units.Size(info.Size())
}

// kill ends everything below init, which stays to write down the measurements.
func (t *nativeTree) kill() {
	// Each signal fails only for a process that has ended by itself.
	pid := int(t.measured.pid)
	if pid > 0 && !t.launcher.Layers.Has(Namespaces) {
		_ = unix.Kill(-pid, unix.SIGKILL)
	}
	if t.cgroup != nil {
		t.cgroup.kill()
	}
	for _, pid := range descendants(t.init) {
		_ = unix.Kill(pid, unix.SIGKILL)
	}
	_ = unix.Kill(t.init, unix.SIGCONT) // Without isolation, the program may have stopped init.
}

func (t *nativeTree) facts() (Facts, error) {
	if err := t.launcher.script.failure(); err != nil {
		return Facts{}, err
	}
	if !t.initFinished {
		return Facts{}, errors.New("the process that watches the program was killed")
	}
	r := t.measured
	facts := Facts{
		CPU:    cpuTime(&r.used),
		Memory: units.Size(r.used.Maxrss) * maxrssUnit,
		Over:   Excess{Disk: t.scratch.use() > t.scratch.limit},
	}
	if r.start.Nano() != 0 {
		facts.Wall = time.Duration(r.end.Nano() - r.start.Nano())
	}
	if r.space.Blocks != 0 && (r.space.Bfree == 0 || r.space.Ffree == 0) {
		facts.Over.Disk = true
	}
	facts.setStatus(r.status)
	if t.cgroup != nil {
		facts.CPU = max(facts.CPU, t.cgroup.cpu())
		facts.Memory, facts.Over.Memory = t.cgroup.memory(facts.Memory)
	} else {
		facts.Memory = t.input.subtractFrom(facts.Memory, facts.Memory)
	}
	return facts, nil
}

func (t *nativeTree) release() {
	if t.init > 0 {
		_, _ = retryInterrupted(func() (int, error) { return unix.Wait4(t.init, nil, 0, nil) })
		// If the program took a slot and init was killed before it gave it back, the supervisor does.
		if t.releaseSlot.args[2] == slotByte && t.releaseSlot.result != 1 {
			_, _ = unix.Write(slotWriteFD, []byte{slotByte}) // It fails only when gavel is gone.
		}
	}
	if t.eventFD >= 0 {
		unix.Close(t.eventFD)
	}
	if t.dirSocket >= 0 {
		unix.Close(t.dirSocket)
	}
	if t.cgroup != nil {
		t.cgroup.remove()
	}
	t.input.close()
	t.scratch.remove()
}
