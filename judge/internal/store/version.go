package store

import (
	"time"

	"golang.org/x/sys/unix"
)

// FileVersion differs after any change to a file. It uses the inode's change
// time, because a program such as cp -p can set the modification time back.
type FileVersion struct {
	Inode         uint64
	Size, Changed int64
}

// VersionOf returns the version of a regular file. For anything else, or a file that is missing, it is zero.
func VersionOf(path string) FileVersion {
	var stat unix.Stat_t
	err := unix.Stat(path, &stat)
	if err != nil || stat.Mode&unix.S_IFMT != unix.S_IFREG {
		return FileVersion{}
	}
	return versionFrom(&stat)
}

func versionFrom(stat *unix.Stat_t) FileVersion {
	return FileVersion{Inode: stat.Ino, Size: stat.Size, Changed: stat.Ctim.Nano()}
}

// ChangedAt is when the file was last changed.
func (v FileVersion) ChangedAt() time.Time { return time.Unix(0, v.Changed) }

// settleTime is longer than one tick of any file system's clock. A file that
// changed more recently could change again and keep its change time.
const settleTime = 3 * time.Second

// IsSettled reports whether the version is that of a file whose next change will show in it.
func (v FileVersion) IsSettled() bool {
	return v != FileVersion{} && time.Since(v.ChangedAt()) > settleTime
}
