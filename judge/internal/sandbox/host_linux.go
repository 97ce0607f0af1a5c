package sandbox

import (
	"os"
	"strconv"

	"golang.org/x/sys/unix"

	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

const (
	locale     = "C.UTF-8"
	maxrssUnit = units.KiB
)

// ownExecutable returns a path to this executable that stays right when the file is replaced while gavel runs.
func ownExecutable() (string, error) { return "/proc/self/exe", nil }

func pipe() (read, write int, err error) {
	var fds [2]int
	err = unix.Pipe2(fds[:], unix.O_CLOEXEC)
	return fds[0], fds[1], err
}

func socketPair() (near, far int, err error) {
	fds, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	return fds[0], fds[1], err
}

func growPipe(fd int) {
	_, _ = unix.FcntlInt(uintptr(fd), unix.F_SETPIPE_SZ, 1<<20) // A small pipe is only slower.
}

// privateCopy gives a program its input in a sealed file without a name. It can
// be mapped and rewound, and /proc/self/fd/0 leads neither to the original nor
// to the answer beside it.
func privateCopy(content store.Blob) (*os.File, error) {
	fd, err := unix.MemfdCreate("input", unix.MFD_CLOEXEC|unix.MFD_ALLOW_SEALING)
	if err != nil {
		return nil, os.NewSyscallError("memfd_create", err)
	}
	file := os.NewFile(uintptr(fd), "input")
	defer file.Close()
	if _, err := content.WriteTo(file); err != nil {
		return nil, err
	}
	const seals = unix.F_SEAL_WRITE | unix.F_SEAL_GROW | unix.F_SEAL_SHRINK | unix.F_SEAL_SEAL
	if _, err := unix.FcntlInt(uintptr(fd), unix.F_ADD_SEALS, seals); err != nil {
		return nil, err
	}
	// Before Linux 6.7, a sealed file can be mapped as shared only through a descriptor that is read-only.
	readOnly, err := unix.Open("/proc/self/fd/"+strconv.Itoa(fd), unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, os.NewSyscallError("open", err)
	}
	return os.NewFile(uintptr(readOnly), "input"), nil
}
