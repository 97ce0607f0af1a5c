//go:build amd64 || arm64

package sandbox

import (
	"fmt"
	"os"
	"path/filepath"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/gavel-judge/gavel/judge/internal/units"
)

const (
	// privateTemp is the scratch folder inside namespaces.
	privateTemp = "/tmp"
	// privateWorkDir is the working folder inside namespaces. The scratch folder
	// would not be empty, since it leads to whatever is shown from the host's /tmp.
	privateWorkDir = privateTemp + "/gavel-work"
	// staging is where a new root is put together, in the run's own mount
	// namespace. Every host has the folder, and nothing is shown from it.
	staging = "/sys"
	// maxScratchFiles bounds what costs memory without having a size.
	maxScratchFiles = 16384
)

// rootBuilder writes the steps that give a run a file system of its own: one
// size-capped tmpfs with the view mounted into it, read-only but for scratch.
type rootBuilder struct {
	*script
	made map[string]bool
}

func (l *nativeLauncher) buildRoot(v view, size units.Size, files []File) {
	b := rootBuilder{l.script, map[string]bool{"/": true}}
	const noSuidOrDevices = unix.MS_NOSUID | unix.MS_NODEV
	b.try(unix.SYS_UMASK, 0o022)
	accounts := l.accountFiles()
	size += units.Size(len(accounts) * os.Getpagesize()) // Their pages do not count against the limit.
	// The extra byte makes a full file system mean that the limit was passed.
	b.must("mount", "a private file system", unix.SYS_MOUNT, b.text("tmpfs"), b.text(staging), b.text("tmpfs"), noSuidOrDevices,
		b.text(fmt.Sprintf("size=%d,nr_inodes=%d,mode=755", size+1, maxScratchFiles)))
	b.must("enter", "the private file system", unix.SYS_CHDIR, b.text(staging))
	writablePaths := []string{privateTemp}
	b.folder(privateWorkDir)
	b.bind("."+privateTemp, privateTemp)
	b.writeFiles(files)
	for _, file := range accounts {
		b.write(file)
	}

	for i, r := range v.rules {
		outer := view{rules: v.rules[:i]}
		if outer.accessAt(r.path) == hidden {
			b.mountPoint(r)
		}
		switch {
		case r.access == hidden && r.isDir:
			b.must("hide", r.path, unix.SYS_MOUNT, b.text("tmpfs"), b.inside(r.path), b.text("tmpfs"), noSuidOrDevices,
				b.text("size=4k,mode=755"))
		case r.access == hidden:
			b.bind("/dev/null", r.path)
		default:
			b.bind(r.path, r.path)
		}
		if r.access == writable {
			writablePaths = append(writablePaths, r.path)
		}
	}
	standardLinks := []symlink{
		{"/dev/fd", "/proc/self/fd"},
		{"/dev/stdin", "/proc/self/fd/0"},
		{"/dev/stdout", "/proc/self/fd/1"},
		{"/dev/stderr", "/proc/self/fd/2"},
	}
	for _, link := range append(v.links, standardLinks...) {
		b.symlink(link)
	}
	if !b.made["/dev/shm"] {
		b.symlink(symlink{"/dev/shm", privateTemp})
	}
	b.folder("/proc")
	// These options hide init and all of /proc that is not about a process.
	b.must("mount", "/proc", unix.SYS_MOUNT, b.text("proc"), b.inside("/proc"), b.text("proc"), noSuidOrDevices|unix.MS_NOEXEC,
		b.text("subset=pid,hidepid=ptraceable"))

	b.setAttributes("/", unix.AT_RECURSIVE, unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY | unix.MOUNT_ATTR_NOSUID})
	for _, path := range writablePaths {
		b.setAttributes(path, 0, unix.MountAttr{Attr_clr: unix.MOUNT_ATTR_RDONLY})
	}
	// Without capabilities there is no way out of this, nor into a new user namespace.
	b.must("enter", "the new root", unix.SYS_CHROOT, b.text("."))
}

func (b rootBuilder) inside(path string) uintptr { return b.text("." + path) }

func (b rootBuilder) folder(path string) {
	if !b.made[path] {
		b.folder(filepath.Dir(path))
		b.made[path] = true
		b.try(unix.SYS_MKDIRAT, signed(unix.AT_FDCWD), b.inside(path), 0o755)
	}
}

// mountPoint makes the folder or file to mount on. If that fails, the mount that follows reports it.
func (b rootBuilder) mountPoint(r rule) {
	if r.isDir {
		b.folder(r.path)
		return
	}
	b.folder(filepath.Dir(r.path))
	b.try(unix.SYS_MKNODAT, signed(unix.AT_FDCWD), b.inside(r.path), unix.S_IFREG|0o644)
}

// write makes a file. A script cannot use the result of an open, so it first closes descriptor 0,
// which init has no other use for. The open then returns that number.
func (b rootBuilder) write(file generatedFile) {
	b.folder(filepath.Dir(file.path))
	b.try(unix.SYS_CLOSE, 0)
	b.must("create", file.path, unix.SYS_OPENAT, signed(unix.AT_FDCWD), b.inside(file.path), unix.O_WRONLY|unix.O_CREAT, 0o644)
	b.must("write", file.path, unix.SYS_WRITE, 0, b.text(file.content), uintptr(len(file.content)))
	b.try(unix.SYS_CLOSE, 0)
}

func (b rootBuilder) symlink(link symlink) {
	b.folder(filepath.Dir(link.path))
	b.must("link", link.path, unix.SYS_SYMLINKAT, b.text(link.target), signed(unix.AT_FDCWD), b.inside(link.path))
}

func (b rootBuilder) bind(source, path string) {
	b.must("mount", path, unix.SYS_MOUNT, b.text(source), b.inside(path), 0, unix.MS_BIND|unix.MS_REC)
}

func (b rootBuilder) setAttributes(path string, flags uintptr, attributes unix.MountAttr) {
	b.must("set the mount options of", path, unix.SYS_MOUNT_SETATTR, signed(unix.AT_FDCWD), b.inside(path), flags,
		address(place(b.script, attributes)), unsafe.Sizeof(attributes))
}
