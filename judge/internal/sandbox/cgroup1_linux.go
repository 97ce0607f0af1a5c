//go:build amd64 || arm64

package sandbox

import (
	"errors"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gavel-judge/gavel/judge/internal/units"
)

// cgroupsV1 makes a memory group for each run. Its groups for time and tasks
// serve every run, since neither keeps a peak.
type cgroupsV1 struct {
	memoryParent string
	swaps        bool
	time, tasks  *reusedGroup // nil when the controller cannot be used
}

// reusedGroup is a group that serves one run after another.
type reusedGroup struct {
	groupDir
	tasksFD int // the open "tasks" file, which a process writes to in order to join
}

func openV1() (cgroups, error) {
	parent, _ := ownCgroup("memory")
	if err := unix.Access(parent, unix.W_OK); err != nil {
		return nil, errors.New("no permission to make a cgroup in " + parent)
	}
	removeStaleGroups(parent)
	c := &cgroupsV1{memoryParent: parent, swaps: hostSwaps()}
	c.time = c.openReused("cpuacct")
	c.tasks = c.openReused("pids")
	if c.tasks != nil {
		if err := c.tasks.set("pids.max", MaxTasks); err != nil {
			c.tasks.close()
			c.tasks = nil
		}
	}
	if c.time == nil {
		c.close()
		return nil, errors.New("cannot make a cpuacct cgroup")
	}
	return c, nil
}

func (c *cgroupsV1) openReused(controller string) *reusedGroup {
	parent, ok := ownCgroup(controller)
	if !ok || parent == c.memoryParent {
		return nil
	}
	removeStaleGroups(parent)
	dir, err := makeGroup(parent)
	if err != nil {
		return nil
	}
	tasksFD, err := dir.open("tasks", unix.O_WRONLY)
	if err != nil {
		dir.remove()
		return nil
	}
	return &reusedGroup{groupDir: dir, tasksFD: tasksFD}
}

func (g *reusedGroup) close() {
	if g != nil {
		unix.Close(g.tasksFD)
		g.remove()
	}
}

func (c *cgroupsV1) limitsTasks() bool { return c.tasks != nil }

func (c *cgroupsV1) close() {
	c.time.close()
	c.tasks.close()
}

type groupV1 struct {
	parent    *cgroupsV1
	dir       groupDir
	tasksFD   int
	limit     units.Size
	cpuBefore time.Duration
}

func (c *cgroupsV1) create(memory units.Size) (cgroup, error) {
	dir, err := makeGroup(c.memoryParent)
	if err != nil {
		return nil, err
	}
	if err := c.limitMemory(dir, memory); err != nil {
		dir.remove()
		return nil, err
	}
	tasksFD, err := dir.open("tasks", unix.O_WRONLY)
	if err != nil {
		dir.remove()
		return nil, err
	}
	g := &groupV1{parent: c, dir: dir, tasksFD: tasksFD, limit: memory}
	g.cpuBefore = g.cpu()
	return g, nil
}

func (c *cgroupsV1) limitMemory(dir groupDir, memory units.Size) error {
	err := dir.set("memory.limit_in_bytes", int64(memory))
	if err != nil || !c.swaps {
		return err
	}
	if err := dir.set("memory.memsw.limit_in_bytes", int64(memory)); err != nil {
		return dir.set("memory.swappiness", 0) // The kernel does not count swap, so the group must not use it.
	}
	return nil
}

// join has the process move its own thread, the one kind of move that takes no global lock.
func (g *groupV1) join(s *script) {
	self := s.text("0")
	s.must("join", "a memory cgroup", unix.SYS_WRITE, uintptr(g.tasksFD), self, 1)
	for _, reused := range []*reusedGroup{g.parent.time, g.parent.tasks} {
		if reused != nil {
			s.must("join", reused.path, unix.SYS_WRITE, uintptr(reused.tasksFD), self, 1)
		}
	}
}

func (g *groupV1) cpu() time.Duration {
	return time.Duration(parseInt(g.parent.time.get("cpuacct.usage"))) - g.cpuBefore
}

func (g *groupV1) memory(maxRSS units.Size) (units.Size, bool) {
	peak := units.Size(parseInt(g.dir.get("memory.max_usage_in_bytes")))
	if peak >= g.limit/2 && numberAfter(g.dir.get("memory.oom_control"), "oom_kill") > 0 {
		return peak, true
	}
	return min(g.dir.withoutCache(peak, maxRSS, "cache"), g.limit), false
}

// kill does nothing, because version 1 has no way to kill a group. The signals that follow do it.
func (g *groupV1) kill() {}

func (g *groupV1) remove() {
	unix.Close(g.tasksFD)
	g.dir.remove()
}
