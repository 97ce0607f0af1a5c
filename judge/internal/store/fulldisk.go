package store

import (
	"errors"
	"fmt"
	"path/filepath"

	"golang.org/x/sys/unix"

	"github.com/gavel-judge/gavel/judge/internal/units"
)

// CheckRoom returns an error if the disk of the cache is full. A program that
// wrote in a scratch folder may then have failed through no fault of its own.
func (c *Cache) CheckRoom() error {
	// A disk refuses writes a little before its last block is used.
	const least = 256 * units.KiB
	var disk unix.Statfs_t
	if err := unix.Statfs(c.Dir(), &disk); err != nil {
		return nil //nolint:nilerr // A cache that was deleted is not full.
	}
	// A file system that keeps no count of its blocks or files has 0 of them.
	noBlocks := disk.Blocks > 0 && units.Size(disk.Bavail)*units.Size(disk.Bsize) < least
	noFiles := disk.Files > 0 && disk.Ffree == 0
	if noBlocks || noFiles {
		return c.writeError(unix.ENOSPC)
	}
	return nil
}

// writeError words a failure to write in the cache.
func (c *Cache) writeError(err error) error {
	if IsDiskFull(err) {
		return fmt.Errorf("the disk of the cache is full: %w; free some space, or set GAVEL_CACHE to another folder than %s",
			err, filepath.Dir(c.Dir()))
	}
	return fmt.Errorf("writing the cache: %w", err)
}

// IsDiskFull reports whether a write failed because the disk, or the user's share of it, is full.
func IsDiskFull(err error) bool { return errors.Is(err, unix.ENOSPC) || errors.Is(err, unix.EDQUOT) }
