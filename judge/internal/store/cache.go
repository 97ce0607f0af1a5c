package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/units"
)

// DefaultBound is the size that a cache is trimmed to stay under.
const DefaultBound = 2 * units.GiB

// These are the names in a cache's folder. Any other name was made by a version
// of gavel that has no pins, and which protects its files by the lock alone.
const (
	entryPrefix = "entry-"    // an entry, followed by its key
	draftPrefix = "tmp-"      // a scratch folder or an unfinished entry, followed by the ID of its handle and a dash
	pinsName    = "pins"      // the folder with the pin list of each open handle
	pinLockName = "pins.lock" // shared while a pin is added, and exclusive while entries are evicted
	lockName    = "lock"      // shared by every open handle of any version; it also holds the tally
)

// Cache is a handle on a folder of entries that any number of processes may
// share. An entry appears whole, and one that is damaged later counts as missing.
// Each entry that a handle has looked up or made is pinned, which means that no
// process trims it away before the handle is closed. The same holds for the
// handle's scratch folders.
type Cache struct {
	shared *sharedCache
	pins   *pinList
	added  atomic.Int64 // the bytes that were written through this handle
	// returned maps each path that Folder has returned to its key.
	returned sync.Map
	// temporary is set on the handle that removes the whole cache when it is closed.
	temporary bool
}

// sharedCache is what a handle has in common with its scopes.
type sharedCache struct {
	dir     string
	trimmer *trimmer
	fills   sync.Map // from a Digest to the *runningFill that is checking or making its folder
	// mountID is a field so that a test can pretend that the disk was mounted again.
	mountID func(dir string) (string, error)
}

// DefaultDir is GAVEL_CACHE, or else gavel's folder in the user's cache folder.
func DefaultDir() (string, error) {
	if dir := os.Getenv("GAVEL_CACHE"); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := os.UserCacheDir()
	return filepath.Join(dir, "gavel"), err
}

// OpenCache opens or makes the cache in dir.
func OpenCache(dir string, bound units.Size) (*Cache, error) {
	// The subfolder keeps trimming away from whatever else is in dir.
	dir = filepath.Join(dir, "entries-v1")
	if err := makeEntriesFolder(dir); err != nil {
		return nil, err
	}
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return nil, err
	}
	pins := newPinList(dir)
	if err := pins.ensureListed(); err != nil {
		return nil, err
	}
	shared := &sharedCache{dir: dir, trimmer: &trimmer{dir: dir, bound: bound}, mountID: mountID}
	return &Cache{shared: shared, pins: pins}, nil
}

// TemporaryCache makes an empty cache that Close removes.
func TemporaryCache() (*Cache, error) {
	dir, err := os.MkdirTemp("", "gavel-")
	if err != nil {
		return nil, err
	}
	cache, err := OpenCache(dir, DefaultBound)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	cache.temporary = true
	return cache, nil
}

// Scope returns another handle on the same cache, with pins of its own, so that
// a long-lived process can pin entries for one job only. The caller closes it.
func (c *Cache) Scope() *Cache {
	return &Cache{shared: c.shared, pins: newPinList(c.Dir())}
}

// Dir is the folder that holds the entries.
func (c *Cache) Dir() string { return c.shared.dir }

// Close releases the handle's pins, and trims the cache if it has grown enough.
func (c *Cache) Close() error {
	c.pins.close()
	if c.temporary {
		return RemoveAll(filepath.Dir(c.Dir()))
	}
	return c.shared.trimmer.handleClosed(units.Size(c.added.Swap(0)))
}

func entryName(key Digest) string { return entryPrefix + key.String()[:40] }

func (c *Cache) path(key Digest) string { return filepath.Join(c.Dir(), entryName(key)) }

// Scratch makes an empty folder, which the caller removes.
func (c *Cache) Scratch() (string, error) {
	if err := c.pins.ensureListed(); err != nil {
		return "", c.writeError(err)
	}
	dir, err := os.MkdirTemp(c.Dir(), c.pins.draftPattern())
	if err != nil {
		return "", c.writeError(err)
	}
	return dir, nil
}

// Lookup returns the path of the entry for key, if it is there. It does not check the entry, as Get and Folder do.
func (c *Cache) Lookup(key Digest) (path string, ok bool) {
	c.pins.add(key) // before looking, so that what is found cannot be evicted in between
	path = c.path(key)
	info, err := os.Lstat(path)
	if err != nil {
		return "", false
	}
	isLink := info.Mode().Type() == fs.ModeSymlink
	if time.Since(info.ModTime()) > time.Minute && !isLink {
		now := time.Now()
		_ = os.Chtimes(path, now, now) // The time only decides what is trimmed first.
	}
	return path, true
}

// publish turns a finished draft into the entry for key.
func (c *Cache) publish(draft string, key Digest, size units.Size) error {
	c.pins.add(key)
	if err := os.Rename(draft, c.path(key)); err != nil {
		return c.writeError(err)
	}
	c.added.Add(int64(size))
	c.shared.trimmer.entryAdded(size)
	return nil
}
