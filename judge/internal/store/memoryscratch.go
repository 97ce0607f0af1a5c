package store

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gavel-judge/gavel/judge/internal/units"
)

// memoryFolder is the file system that Linux keeps in memory.
const memoryFolder = "/dev/shm"

const memoryScratchPrefix = "gavel-work-"

// MemoryScratch is Scratch in memory, where a small file costs a fraction of what it does on a disk. It returns ""
// unless the host has such a place with this much room.
func (c *Cache) MemoryScratch(room units.Size) string {
	var space unix.Statfs_t
	if err := unix.Statfs(memoryFolder, &space); err != nil || units.Size(space.Bavail)*units.Size(space.Bsize) < room {
		return ""
	}
	c.shared.sweepMemory.Do(removeAbandonedMemoryScratch)
	dir, err := os.MkdirTemp(memoryFolder, c.memoryScratchPattern())
	if err != nil {
		return ""
	}
	return dir
}

// memoryScratchPattern starts the name of each of the handle's folders.
func (c *Cache) memoryScratchPattern() string { return memoryScratchPrefix + c.pins.draftPattern() }

// removeAbandonedMemoryScratch removes the folders of gavels that were killed. No run lasts as long as they have been there.
func removeAbandonedMemoryScratch() {
	const longestRun = 2 * units.MaxDuration
	for _, dir := range memoryScratchFolders(memoryScratchPrefix) {
		info, err := os.Lstat(dir)
		if err == nil && time.Since(info.ModTime()) > longestRun {
			_ = RemoveAll(dir) // It only takes some memory if it stays.
		}
	}
}

// memoryScratchFolders lists the user's own folders whose names have a prefix.
func memoryScratchFolders(prefix string) []string {
	entries, _ := os.ReadDir(memoryFolder) // A host without that folder has none.
	var dirs []string
	for _, entry := range entries {
		dir := filepath.Join(memoryFolder, entry.Name())
		var stat unix.Stat_t
		if entry.IsDir() && strings.HasPrefix(entry.Name(), prefix) && unix.Lstat(dir, &stat) == nil && int(stat.Uid) == os.Geteuid() {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}
