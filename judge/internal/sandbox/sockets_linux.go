//go:build amd64 || arm64

package sandbox

import (
	"encoding/binary"
	"errors"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// Inside namespaces, the processes of a run may talk to each other through Unix stream
// sockets, as Python's multiprocessing does. Abstract names belong to the network namespace,
// and so are private. But a socket of the host's may lie in a folder that the run is shown,
// and a read-only mount does not keep a program from connecting to it. So the proxy makes
// each connection, and only to a socket in a folder that the run can write in.

// maxConnections bounds the kernel memory of a run's connections, which is charged to the supervisor.
const maxConnections = 16384

// connect replaces the caller's socket by one that is connected to the address of the call.
func (p *callProxy) connect(call heldCall, run *proxiedRun) error {
	thread := int(call.thread)
	socket := int(int32(call.args[0]))
	flags, err := descriptorFlags(thread, socket)
	if err != nil {
		return err
	}
	name, err := socketName(thread, uintptr(call.args[1]), int(int32(call.args[2])))
	if err != nil {
		return err
	}
	isAbstract := strings.HasPrefix(name, "\x00")
	if !isAbstract {
		file, err := openOwnSocket(thread, name)
		if err != nil {
			return err
		}
		defer unix.Close(file)
		name = "/proc/self/fd/" + strconv.Itoa(file) // This leads to the very file that was checked.
	}
	connections := run.connections.Add(1)
	if connections > maxConnections {
		return unix.ENOBUFS
	}
	return p.giveConnection(call, socket, flags, name)
}

// giveConnection connects a new socket to name, and puts it in place of the caller's, with the same flags.
func (p *callProxy) giveConnection(call heldCall, target, flags int, name string) error {
	socket, err := unix.Socket(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_NONBLOCK|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	blocks := flags&unix.O_NONBLOCK == 0
	if err := p.connectWhenFree(call, socket, name, blocks); err != nil {
		return err
	}
	if err := unix.SetNonblock(socket, !blocks); err != nil {
		return err
	}
	_, err = p.give(givenDescriptor{
		id:          call.id,
		flags:       unix.SECCOMP_ADDFD_FLAG_SETFD,
		source:      uint32(socket),
		target:      uint32(target),
		targetFlags: uint32(flags & unix.O_CLOEXEC),
	})
	return err
}

// connectWhenFree connects a socket that does not block, and tries again while the listener's queue is
// full if the caller's socket does block. A wait in the kernel could outlast the run.
func (p *callProxy) connectWhenFree(call heldCall, socket int, name string, blocks bool) error {
	const longestPause = 16 * time.Millisecond
	for pause := time.Millisecond; ; pause = min(2*pause, longestPause) {
		if err := p.checkWaiting(call); err != nil {
			return err
		}
		err := unix.Connect(socket, &unix.SockaddrUnix{Name: name})
		if !blocks || !errors.Is(err, unix.EAGAIN) {
			return err
		}
		time.Sleep(pause)
	}
}

// descriptorFlags returns the flags of another thread's descriptor, with O_CLOEXEC among them.
func descriptorFlags(thread, fd int) (int, error) {
	info := readText(procPath(thread, "fdinfo/"+strconv.Itoa(fd)))
	_, rest, found := strings.Cut(info, "flags:\t")
	if !found {
		return 0, unix.EBADF
	}
	octal, _, _ := strings.Cut(rest, "\n")
	flags, err := strconv.ParseInt(octal, 8, 32)
	return int(flags), err
}

// socketName reads a struct sockaddr_un from another thread's memory. An abstract name starts with a NUL byte.
func socketName(thread int, address uintptr, size int) (string, error) {
	const familySize = 2
	if size <= familySize || size > unix.SizeofSockaddrUnix {
		return "", unix.EINVAL
	}
	raw := make([]byte, size)
	local := []unix.Iovec{{Base: &raw[0], Len: uint64(size)}}
	_, err := unix.ProcessVMReadv(thread, local, []unix.RemoteIovec{{Base: address, Len: size}}, 0)
	if err != nil {
		return "", err
	}
	if binary.NativeEndian.Uint16(raw) != unix.AF_UNIX {
		return "", unix.EAFNOSUPPORT
	}
	name := raw[familySize:]
	if name[0] == 0 {
		return string(name), nil
	}
	return unix.ByteSliceToString(name), nil
}

// openOwnSocket finds a path as another thread sees it, and refuses it unless it is on a mount that the run can write in.
func openOwnSocket(thread int, path string) (int, error) {
	start, confinement := "cwd", uint64(unix.RESOLVE_BENEATH)
	if strings.HasPrefix(path, "/") {
		start, confinement = "root", unix.RESOLVE_IN_ROOT
	}
	dir, err := unix.Open(procPath(thread, start), unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return -1, err
	}
	defer unix.Close(dir)
	how := unix.OpenHow{Flags: unix.O_PATH | unix.O_CLOEXEC, Resolve: confinement | unix.RESOLVE_NO_MAGICLINKS}
	file, err := unix.Openat2(dir, path, &how)
	if err != nil {
		return -1, err
	}
	var mount unix.Statfs_t
	err = unix.Fstatfs(file, &mount)
	if err != nil || mount.Flags&unix.ST_RDONLY != 0 {
		unix.Close(file)
		return -1, unix.EACCES
	}
	return file, nil
}
