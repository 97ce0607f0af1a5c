//go:build amd64 || arm64

package sandbox

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// These are the versions of Landlock that added what is used here.
const (
	landlockRefer    = 2
	landlockTruncate = 3
	landlockTCP      = 4
	landlockScopes   = 6
)

const (
	readRights = unix.LANDLOCK_ACCESS_FS_EXECUTE | unix.LANDLOCK_ACCESS_FS_READ_FILE | unix.LANDLOCK_ACCESS_FS_READ_DIR
	fileRights = unix.LANDLOCK_ACCESS_FS_EXECUTE | unix.LANDLOCK_ACCESS_FS_READ_FILE |
		unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_TRUNCATE
)

func landlockVersion() (int, error) {
	version, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	if errno != 0 {
		return 0, fmt.Errorf("the kernel does not offer Landlock: %w", errno)
	}
	return int(version), nil
}

// ruleset is a Landlock ruleset being filled. Only the program's process applies it.
//
// It does not come from landlock-lsm/go-landlock, for two reasons. That module
// follows a symlink when it adds a path, so allowAroundHidden would allow a hidden
// folder that a link beside it points to. And it imports libcap's psx, which is C
// code in any build that does not switch cgo off.
type ruleset struct {
	fd      int
	handled uint64
	view    view
}

// landlockRules returns a ruleset that allows the view and the folder temp.
func (l *nativeLauncher) landlockRules(v view, temp string) (int, error) {
	attributes := unix.LandlockRulesetAttr{Handled_access_fs: unix.LANDLOCK_ACCESS_FS_REFER - 1} // all of the first version
	if l.landlock >= landlockRefer {
		attributes.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_REFER
	}
	if l.landlock >= landlockTruncate {
		attributes.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_TRUNCATE
	}
	if l.landlock >= landlockTCP {
		attributes.Handled_access_net = unix.LANDLOCK_ACCESS_NET_BIND_TCP | unix.LANDLOCK_ACCESS_NET_CONNECT_TCP
	}
	if l.Layers.Has(LandlockScope) {
		attributes.Scoped = unix.LANDLOCK_SCOPE_SIGNAL | unix.LANDLOCK_SCOPE_ABSTRACT_UNIX_SOCKET
	}
	fd, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&attributes)), unsafe.Sizeof(attributes), 0)
	if errno != 0 {
		return -1, os.NewSyscallError("landlock_create_ruleset", errno)
	}
	r := ruleset{fd: int(fd), handled: attributes.Handled_access_fs, view: v}
	// Runtimes read /proc/self. Landlock denies the private files of other processes there, by its rule for ptrace.
	err := errors.Join(r.allow(temp, r.handled), r.allow("/proc", unix.LANDLOCK_ACCESS_FS_READ_FILE))
	// Python's library fails if this public table exists and cannot be read.
	err = errors.Join(err, r.allow("/etc/mime.types", unix.LANDLOCK_ACCESS_FS_READ_FILE))
	for _, rule := range v.rules {
		switch rule.access {
		case readable, system:
			err = errors.Join(err, r.allowAroundHidden(rule.path))
		case device:
			err = errors.Join(err, r.allow(rule.path, fileRights))
		case writable:
			err = errors.Join(err, r.allow(rule.path, r.handled))
		case hidden:
		}
	}
	if err != nil {
		unix.Close(r.fd)
		return -1, err
	}
	return r.fd, nil
}

// allowAroundHidden allows reading below path. Landlock has no rule that denies,
// so a folder with something hidden in it is allowed entry by entry.
func (r ruleset) allowAroundHidden(path string) error {
	if r.view.accessAt(path) == hidden {
		return nil
	}
	isHiddenInside := func(inner rule) bool { return inner.access == hidden && within(inner.path, path) }
	if !slices.ContainsFunc(r.view.rules, isHiddenInside) {
		return r.allow(path, readRights)
	}
	var err error
	for _, name := range listNames(path) {
		err = errors.Join(err, r.allowAroundHidden(filepath.Join(path, name)))
	}
	return err
}

func (r ruleset) allow(path string, rights uint64) error {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil // What cannot be reached stays denied.
	}
	defer unix.Close(fd)
	var stat unix.Stat_t
	if err := unix.Fstat(fd, &stat); err != nil {
		return err
	}
	if stat.Mode&unix.S_IFMT != unix.S_IFDIR {
		rights &= fileRights
	}
	beneath := unix.LandlockPathBeneathAttr{Allowed_access: rights & r.handled, Parent_fd: int32(fd)}
	_, _, errno := unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE, uintptr(r.fd), unix.LANDLOCK_RULE_PATH_BENEATH,
		uintptr(unsafe.Pointer(&beneath)), 0, 0, 0)
	if errno != 0 {
		return fmt.Errorf("cannot allow %s with Landlock: %w", path, errno)
	}
	return nil
}
