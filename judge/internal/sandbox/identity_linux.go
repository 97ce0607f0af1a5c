//go:build amd64 || arm64

package sandbox

import (
	"fmt"
	"os"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// enterNamespaces makes a supervisor start in the namespaces that all its runs
// share: those that are slow to make and in which a run can leave nothing.
func enterNamespaces(attributes *syscall.SysProcAttr) {
	attributes.Cloneflags = unix.CLONE_NEWUSER | unix.CLONE_NEWNS | unix.CLONE_NEWNET | unix.CLONE_NEWIPC | unix.CLONE_NEWUTS
	if os.Geteuid() == 0 {
		attributes.UidMappings = ownIDs("uid_map")
		attributes.GidMappings = ownIDs("gid_map")
		groups, _ := os.ReadFile("/proc/self/setgroups") // A denial is inherited and cannot be lifted.
		attributes.GidMappingsEnableSetgroups = strings.HasPrefix(string(groups), "allow")
		return
	}
	attributes.UidMappings = []syscall.SysProcIDMap{{ContainerID: os.Geteuid(), HostID: os.Geteuid(), Size: 1}}
	attributes.GidMappings = []syscall.SysProcIDMap{{ContainerID: os.Getegid(), HostID: os.Getegid(), Size: 1}}
	attributes.AmbientCaps = []uintptr{unix.CAP_SYS_ADMIN, unix.CAP_SYS_CHROOT}
}

// ownIDs maps every id that exists here to itself.
func ownIDs(file string) []syscall.SysProcIDMap {
	table, _ := os.ReadFile("/proc/self/" + file) // The file is absent where there are no user namespaces.
	var ranges []syscall.SysProcIDMap
	for line := range strings.Lines(string(table)) {
		var first, outside, size int
		if _, err := fmt.Sscan(line, &first, &outside, &size); err == nil {
			ranges = append(ranges, syscall.SysProcIDMap{ContainerID: first, HostID: first, Size: size})
		}
	}
	return ranges
}

// isHostRoot tells the real root from that of a container without privileges.
func isHostRoot() bool {
	var setting unix.Stat_t
	return os.Geteuid() == 0 && (unix.Stat("/proc/sys/kernel/ostype", &setting) != nil || setting.Uid == 0)
}

// unusedUser picks the id that root's programs run under, or 0 if there is none.
// Outside namespaces each supervisor needs its own, since the kernel counts
// processes and permits signals by user.
func unusedUser(inNamespaces bool) int {
	const nobody = 65534
	if os.Geteuid() != 0 {
		return 0
	}
	candidates := []int{2_000_000_000 + os.Getpid(), 60_600 + os.Getpid()%4900, nobody}
	if inNamespaces {
		candidates = []int{nobody}
	}
	ranges := ownIDs("uid_map")
	for _, id := range candidates {
		for _, r := range ranges {
			if r.ContainerID <= id && id < r.ContainerID+r.Size {
				return id
			}
		}
	}
	return 0
}

// dropPrivileges leaves the program no capability, with one exception. When gavel
// is root and the program runs as an unused user, it keeps CAP_DAC_OVERRIDE, so
// that it can use root's private toolchains as an ordinary user's program can use
// that user's. The capability opens nothing that the mounts or Landlock deny.
func (l *nativeLauncher) dropPrivileges() {
	const keepCapsOnSetuid = 1 << 2 // SECBIT_NO_SETUID_FIXUP
	s := l.script
	var kept uint32
	if l.Layers.Has(OwnUser) {
		kept = 1 << unix.CAP_DAC_OVERRIDE
		id := uintptr(l.user)
		s.must("change", "the user", unix.SYS_PRCTL, unix.PR_SET_SECUREBITS, keepCapsOnSetuid)
		s.must("drop", "groups", unix.SYS_SETGROUPS)
		s.must("change", "the group", unix.SYS_SETRESGID, id, id, id)
		s.must("change", "the user", unix.SYS_SETRESUID, id, id, id)
	}
	header := place(s, unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3})
	sets := place(s, [2]unix.CapUserData{{Effective: kept, Permitted: kept, Inheritable: kept}})
	s.must("drop", "capabilities", unix.SYS_CAPSET, address(header), address(sets))
	if kept != 0 {
		s.must("keep", "file access", unix.SYS_PRCTL, unix.PR_CAP_AMBIENT, unix.PR_CAP_AMBIENT_RAISE, unix.CAP_DAC_OVERRIDE)
	}
}
