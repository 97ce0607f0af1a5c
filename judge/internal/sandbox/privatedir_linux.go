//go:build amd64 || arm64

package sandbox

import (
	"errors"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// This file fills the working folder in a run's own file system, and keeps that folder readable after the run.
// The folder has no name on the host, so the kernel frees it when its last descriptor is closed.

// writeFiles adds the steps that put files in the private working folder.
func (b rootBuilder) writeFiles(files []File) {
	for _, file := range files {
		b.write(generatedFile{path: filepath.Join(privateWorkDir, file.Name), content: string(file.Content)})
	}
}

// sendPrivateDir adds the steps by which init opens the private working folder and sends the descriptor over a socket.
// They come before the program starts, which could put something else under that name.
func sendPrivateDir(s *script, socket int) {
	const opened = 0 // See rootBuilder.write for why the open returns this number.
	s.try(unix.SYS_CLOSE, opened)
	s.must("open", privateWorkDir, unix.SYS_OPENAT, signed(unix.AT_FDCWD), s.text(privateWorkDir), unix.O_PATH|unix.O_DIRECTORY|unix.O_CLOEXEC)
	rights := placeAll(s, unix.UnixRights(opened))
	data := place(s, unix.Iovec{Base: place(s, byte(0)), Len: 1})
	message := place(s, unix.Msghdr{Iov: data, Iovlen: 1, Control: &rights[0], Controllen: uint64(len(rights))})
	s.must("send", privateWorkDir, unix.SYS_SENDMSG, uintptr(socket), address(message))
	s.try(unix.SYS_CLOSE, opened)
}

// privateDir receives what init has sent by the steps of sendPrivateDir.
func (t *nativeTree) privateDir() (*os.File, error) {
	control := make([]byte, unix.CmsgSpace(4))
	_, size, _, _, err := unix.Recvmsg(t.dirSocket, make([]byte, 1), control, unix.MSG_DONTWAIT)
	if err != nil {
		return nil, err
	}
	fds, err := parseDescriptors(control[:size])
	if len(fds) != 1 {
		return nil, errors.Join(errNoPrivateDir, err)
	}
	return os.NewFile(uintptr(fds[0]), privateWorkDir), nil
}
