//go:build amd64 || arm64

package sandbox

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/moby/sys/mountinfo"
	"golang.org/x/sys/unix"

	"github.com/gavel-judge/gavel/judge/internal/units"
)

// cgroups makes a fresh group for each run, beneath the supervisor's own.
//
// This package writes the few files that it needs itself. The managers of
// containerd/cgroups and opencontainers/cgroups are built to move a running
// process into a group and to parse whole tables of statistics. Here a program
// enters its group by itself, through a descriptor that was opened beforehand,
// and one number is read every few milliseconds. Those modules would also add
// D-Bus, eBPF or logging packages to the start of every supervisor.
type cgroups interface {
	create(memory units.Size) (cgroup, error)
	limitsTasks() bool
	close()
}

// cgroup limits and measures one run.
type cgroup interface {
	// join adds the steps, if any are needed, by which the program enters the group.
	join(s *script)
	cpu() time.Duration
	// memory gives the peak, and whether the kernel killed for the limit.
	// maxRSS is the largest single process, as wait4 counted it.
	memory(maxRSS units.Size) (peak units.Size, killed bool)
	kill()
	remove()
}

// smallestGroup leaves room to start a program, which is then found to be over
// a lower limit. In less, the exec itself would fail.
const smallestGroup = 2 * units.MiB

var errOtherVersion = errors.New("the memory controller is on the other version of cgroups")

func openCgroups(version Layer) (cgroups, error) {
	_, onV1 := ownCgroup("memory")
	if onV1 != (version == CgroupV1) {
		return nil, errOtherVersion
	}
	if onV1 {
		return openV1()
	}
	return openV2()
}

// ownCgroup finds the folder of this process's group: under a v1 controller or,
// for "", in the v2 tree.
func ownCgroup(controller string) (string, bool) {
	for line := range strings.Lines(readText("/proc/self/cgroup")) {
		fields := strings.SplitN(strings.TrimSpace(line), ":", 3)
		if len(fields) == 3 && listHas(fields[1], controller) {
			return cgroupFolder(cgroupMounts(), controller, fields[2])
		}
	}
	return "", false
}

var cgroupMounts = sync.OnceValue(func() []*mountinfo.Info {
	mounts, _ := mountinfo.GetMounts(mountinfo.FSTypeFilter("cgroup", "cgroup2")) // Without a table there are no cgroups to use.
	return mounts
})

// cgroupFolder finds the folder of a group, as /proc/PID/cgroup names it, in the first mount that shows it.
func cgroupFolder(mounts []*mountinfo.Info, controller, group string) (string, bool) {
	for _, mount := range mounts {
		hasController := controller == "" && mount.FSType == "cgroup2" || listHas(mount.VFSOptions, controller)
		if hasController && within(group, mount.Root) {
			return filepath.Join(mount.Mountpoint, strings.TrimPrefix(group, mount.Root)), true
		}
	}
	return "", false
}

// listHas reports whether a list with commas between its items has item.
func listHas(list, item string) bool { return slices.Contains(strings.Split(list, ","), item) }

// groupDir is a cgroup that this supervisor made.
type groupDir struct {
	path string
	fd   int
}

const groupPrefix = "gavel-run-"

// makeGroup makes a group that is named after this supervisor, which has one at a time in each parent.
func makeGroup(parent string) (groupDir, error) {
	path := filepath.Join(parent, groupPrefix+strconv.Itoa(os.Getpid()))
	err := unix.Mkdir(path, 0o755)
	if errors.Is(err, unix.EEXIST) {
		_ = unix.Rmdir(path) // A killed process with the same id left it. If it stays, the next line fails.
		err = unix.Mkdir(path, 0o755)
	}
	if err != nil {
		return groupDir{}, fmt.Errorf("cannot make a cgroup in %s: %w", parent, err)
	}
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return groupDir{}, errors.Join(err, unix.Rmdir(path))
	}
	return groupDir{path: path, fd: fd}, nil
}

// removeStaleGroups removes the empty groups of supervisors that were killed.
func removeStaleGroups(parent string) {
	for _, name := range listNames(parent) {
		pid, ours := strings.CutPrefix(name, groupPrefix)
		if ours && unix.Access("/proc/"+pid, unix.F_OK) != nil {
			_ = unix.Rmdir(filepath.Join(parent, name)) // Another supervisor may have removed it first.
		}
	}
}

func (d groupDir) open(name string, mode int) (int, error) {
	fd, err := unix.Openat(d.fd, name, mode|unix.O_CLOEXEC, 0)
	if err != nil {
		return -1, &os.PathError{Op: "open", Path: filepath.Join(d.path, name), Err: err}
	}
	return fd, nil
}

func (d groupDir) set(name string, value int64) error {
	fd, err := d.open(name, unix.O_WRONLY)
	if err != nil {
		return err
	}
	defer unix.Close(fd)
	// Version 1 abandons a change of the memory limit on any signal, even one whose handler asks for a restart.
	_, err = retryInterrupted(func() (int, error) { return unix.Write(fd, strconv.AppendInt(nil, value, 10)) })
	if err != nil {
		return &os.PathError{Op: "write", Path: filepath.Join(d.path, name), Err: err}
	}
	return nil
}

// get reads one of the group's files. It returns "" for a file that this kernel does not have.
func (d groupDir) get(name string) string {
	fd, err := d.open(name, unix.O_RDONLY)
	if err != nil {
		return ""
	}
	defer unix.Close(fd)
	var buffer [4096]byte
	n, _ := retryInterrupted(func() (int, error) { return unix.Read(fd, buffer[:]) })
	return string(buffer[:max(n, 0)])
}

func (d groupDir) remove() {
	unix.Close(d.fd)
	// If init was killed, the group is busy until the other processes have died too.
	for range 100 {
		err := unix.Rmdir(d.path)
		if !errors.Is(err, unix.EBUSY) {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// withoutCache takes the page cache out of a group's peak. The cache left at the
// end only approximates the cache at the peak, so the largest process is a floor.
func (d groupDir) withoutCache(peak, maxRSS units.Size, cacheKey string) units.Size {
	const negligible = 2 * units.MiB
	if peak <= negligible {
		return peak
	}
	stat := d.get("memory.stat")
	cache := units.Size(numberAfter(stat, cacheKey) - numberAfter(stat, "shmem"))
	return max(peak-cache, min(peak, maxRSS))
}

// hostSwaps reports whether the host may have swap space. Without any, /proc/swaps has only its heading.
func hostSwaps() bool { return strings.Count(readText("/proc/swaps"), "\n") != 1 }
