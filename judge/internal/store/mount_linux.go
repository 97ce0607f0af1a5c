package store

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// mountID differs once the file system that holds dir has been mounted again, in this boot or another.
func mountID(dir string) (string, error) {
	boot, err := os.ReadFile("/proc/sys/kernel/random/boot_id")
	if err != nil {
		return "", err
	}
	var stat unix.Statx_t
	// An old kernel gives a number that may be reused, or none. A power cut still shows in the boot.
	_ = unix.Statx(unix.AT_FDCWD, dir, 0, unix.STATX_MNT_ID_UNIQUE, &stat)
	return fmt.Sprint(string(boot), stat.Mnt_id), nil
}
