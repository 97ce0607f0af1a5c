//go:build amd64 || arm64

package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gavel-judge/gavel/judge/internal/units"
)

// ownLeaf is the group that gavel's own processes move into, because a v2 group
// cannot both hold processes and give controllers to groups beneath it.
const ownLeaf = "gavel-main"

type cgroupsV2 struct {
	parent string
	tasks  bool
	swaps  bool
}

func openV2() (cgroups, error) {
	parent, err := claimParentGroup()
	if err != nil {
		return nil, err
	}
	removeStaleGroups(parent)
	return &cgroupsV2{parent: parent, tasks: delegates(parent, "pids"), swaps: hostSwaps()}, nil
}

// claimParentGroup returns the group to make runs beneath: this process's own, or a scope that systemd makes for it.
func claimParentGroup() (string, error) {
	// Systemd stops a unit that it has not delegated when the kernel kills
	// anything in it for memory, so such a unit's group is the last resort.
	if !underSystemd() || isDelegated() {
		if parent, err := claimOwnGroup(); err == nil {
			return parent, nil
		}
	}
	scopeErr := askSystemdForScope()
	parent, err := claimOwnGroup()
	if err != nil && scopeErr != nil {
		return "", fmt.Errorf("%w; systemd gave no scope: %w", err, scopeErr)
	}
	return parent, err
}

func underSystemd() bool { return unix.Access("/run/systemd/system", unix.F_OK) == nil }

// isDelegated looks for the mark that systemd 251 and later put on such a group.
func isDelegated() bool {
	own, _ := ownCgroup("")
	_, err := unix.Getxattr(own, "user.delegate", nil)
	return err == nil || filepath.Base(own) == ownLeaf
}

func delegates(group, controller string) bool {
	return slices.Contains(strings.Fields(readText(group+"/cgroup.subtree_control")), controller)
}

// claimOwnGroup makes this process's group one that runs can be made beneath.
// It changes a group only if nothing but gavel is in it.
func claimOwnGroup() (string, error) {
	own, ok := ownCgroup("")
	if !ok {
		return "", errors.New("no cgroup file system is mounted")
	}
	if filepath.Base(own) == ownLeaf {
		own = filepath.Dir(own)
	}
	if err := unix.Access(own, unix.W_OK); err != nil {
		return "", errors.New("no permission to make a cgroup in " + own)
	}
	if delegates(own, "memory") {
		return own, nil
	}
	if !slices.Contains(strings.Fields(readText(own+"/cgroup.controllers")), "memory") {
		return "", errors.New("the memory controller is not delegated to " + own)
	}
	members := strings.Fields(readText(own + "/cgroup.procs"))
	for _, member := range members {
		pid := int(parseInt(member))
		if pid != os.Getpid() && pid != os.Getppid() {
			return "", errors.New("other processes share " + own)
		}
	}
	leaf := filepath.Join(own, ownLeaf)
	err := os.MkdirAll(leaf, 0o755)
	for _, member := range members {
		err = errors.Join(err, os.WriteFile(leaf+"/cgroup.procs", []byte(member), 0))
	}
	if err != nil {
		return "", err
	}
	_ = os.WriteFile(own+"/cgroup.subtree_control", []byte("+pids"), 0) // Without it, an rlimit bounds the tasks.
	return own, os.WriteFile(own+"/cgroup.subtree_control", []byte("+memory"), 0)
}

// askSystemdForScope has systemd move this supervisor into a scope delegated
// to it. Systemd removes the scope when the supervisor ends.
func askSystemdForScope() error {
	if !underSystemd() {
		return errors.New("it is not running")
	}
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	bus := "--user"
	if os.Geteuid() == 0 {
		bus = "--system"
	}
	pid := strconv.Itoa(os.Getpid())
	scope := "gavel-" + pid + ".scope"
	call := []string{
		bus, "--quiet", "call", "org.freedesktop.systemd1", "/org/freedesktop/systemd1", "org.freedesktop.systemd1.Manager",
		"StartTransientUnit", "ssa(sv)a(sa(sv))", scope, "fail",
	}
	const properties = "Delegate b true CollectMode s inactive-or-failed PIDs au 1 "
	ask := func(count, extra string) ([]byte, error) {
		args := slices.Concat(call, strings.Fields(count+" "+extra+" "+properties+pid+" 0"))
		return exec.CommandContext(ctx, "busctl", args...).CombinedOutput()
	}
	// From version 253 systemd stops a scope in which the kernel killed for memory,
	// unless told not to. Earlier versions refuse the setting.
	output, err := ask("4", "OOMPolicy s continue")
	if err != nil {
		output, err = ask("3", "")
	}
	if err != nil {
		return fmt.Errorf("busctl: %w: %s", err, strings.TrimSpace(string(output)))
	}
	// The call only queues the move.
	for !strings.Contains(readText("/proc/self/cgroup"), scope) {
		if ctx.Err() != nil {
			return errors.New("the scope did not start")
		}
		time.Sleep(time.Millisecond)
	}
	return nil
}

func (c *cgroupsV2) limitsTasks() bool { return c.tasks }
func (c *cgroupsV2) close()            {}

type groupV2 struct {
	dir   groupDir
	limit units.Size
}

func (c *cgroupsV2) create(memory units.Size) (cgroup, error) {
	dir, err := makeGroup(c.parent)
	if err != nil {
		return nil, err
	}
	if err := c.setLimits(dir, memory); err != nil {
		dir.remove()
		return nil, err
	}
	return &groupV2{dir: dir, limit: memory}, nil
}

func (c *cgroupsV2) setLimits(dir groupDir, memory units.Size) error {
	if err := dir.set("memory.max", int64(memory)); err != nil {
		return err
	}
	if c.swaps {
		// The file is missing if the kernel does not count swap.
		err := dir.set("memory.swap.max", 0)
		if err != nil && !errors.Is(err, unix.ENOENT) {
			return err
		}
	}
	if c.tasks {
		return dir.set("pids.max", MaxTasks)
	}
	return nil
}

// join has nothing to do: the program is started in the group.
func (g *groupV2) join(*script) {}

func (g *groupV2) cpu() time.Duration {
	return time.Duration(numberAfter(g.dir.get("cpu.stat"), "usage_usec")) * time.Microsecond
}

func (g *groupV2) memory(maxRSS units.Size) (units.Size, bool) {
	peak := units.Size(parseInt(g.dir.get("memory.peak")))
	if (peak == 0 || peak >= g.limit/2) && numberAfter(g.dir.get("memory.events"), "oom_kill") > 0 {
		return max(peak, g.limit), true
	}
	if peak == 0 { // Linux keeps no peak before 5.19.
		return min(maxRSS, g.limit), false
	}
	return min(g.dir.withoutCache(peak, maxRSS, "file"), g.limit), false
}

func (g *groupV2) kill() {
	_ = g.dir.set("cgroup.kill", 1) // Before Linux 5.14 this fails, and the signals that follow do it.
}

func (g *groupV2) remove() { g.dir.remove() }
