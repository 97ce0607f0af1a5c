package store

import (
	"os"
	"path/filepath"
	"strings"
)

// RemoveTemporaryFiles removes the handle's scratch folders and unfinished entries, or all of a temporary cache.
// It is for a process that must exit while the handle is still in use, so unlike Close it waits for no lock.
func (c *Cache) RemoveTemporaryFiles() {
	if c.temporary {
		_ = RemoveAll(filepath.Dir(c.Dir()))
		return
	}
	files, _ := os.ReadDir(c.Dir()) // What stays is removed by a later trim.
	for _, file := range files {
		if strings.HasPrefix(file.Name(), c.pins.draftPattern()) {
			_ = RemoveAll(filepath.Join(c.Dir(), file.Name()))
		}
	}
	os.Remove(c.pins.path())
}
