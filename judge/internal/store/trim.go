package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/units"
)

// unpinnedDraftPrefix starts the name of a draft of a version that has no pins.
const unpinnedDraftPrefix = "draft-"

// trimmer keeps a cache under its bound. Measuring a cache is slow, so a trim
// goes down to an eighth below the bound, and the next is due only when that
// much has been added.
type trimmer struct {
	dir   string
	bound units.Size

	running sync.Mutex
	added   atomic.Int64 // the bytes that this process has added since its last trim
	kept    atomic.Int64 // the bytes that its last trim left
}

// item is an entry or a draft that a trim has found.
type item struct {
	name  string
	draft bool
	used  time.Time
	size  units.Size
}

func (t *trimmer) slack() units.Size { return t.bound / 8 }

// entryAdded trims the cache if this process has made it grow enough. Pins can
// hold a cache above its bound, and it is then trimmed that much less often.
func (t *trimmer) entryAdded(size units.Size) {
	added := units.Size(t.added.Add(int64(size)))
	if added < max(t.slack(), units.Size(t.kept.Load())/8) || !t.running.TryLock() {
		return
	}
	defer t.running.Unlock()
	_ = t.trim(false) // A cache that could not be trimmed changes no result.
}

// handleClosed records what a handle added, and trims the cache if the handles of all processes have added enough.
func (t *trimmer) handleClosed(added units.Size) error {
	if added == 0 {
		return nil
	}
	repairOwnFiles(t.dir)
	tally, err := t.addToTally(added)
	if errors.Is(err, fs.ErrNotExist) {
		return nil // A cache that was deleted has nothing to trim.
	}
	// After any other error, such as damage or a full disk, the tally may be any size. The trim resets it.
	if err == nil && tally < t.slack() {
		return nil
	}
	t.running.Lock()
	defer t.running.Unlock()
	inUse := lockFile(filepath.Join(t.dir, lockName))
	defer inUse.Close()
	alone, _ := inUse.TryLock()
	if !alone {
		_ = inUse.RLock() // This keeps a version without pins from trimming at the same time.
	}
	return t.trim(alone)
}

// addToTally returns what closed handles have added since the last trim. The tally is a line of the lock file for each.
func (t *trimmer) addToTally(added units.Size) (units.Size, error) {
	path := filepath.Join(t.dir, lockName)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	if _, err := fmt.Fprintln(file, int64(added)); err != nil {
		return 0, err
	}
	lines, err := os.ReadFile(path)
	if err != nil {
		return 0, err
	}
	var tally units.Size
	for line := range strings.FieldsSeq(string(lines)) {
		const bits = 48 // This bound keeps the sum from overflowing.
		n, err := strconv.ParseUint(line, 10, bits)
		if err != nil {
			return 0, err
		}
		tally += units.Size(n)
	}
	return tally, nil
}

// trim removes the entries that were used longest ago, and the drafts that no
// handle owns. It touches the files of a version without pins only if it is
// alone, since nothing tells which of them such a process is using.
func (t *trimmer) trim(alone bool) error {
	t.added.Store(0)
	items, err := t.list(alone)
	if err != nil {
		return err
	}
	evicted, err := t.evict(items)
	for _, path := range evicted {
		err = errors.Join(err, RemoveAll(path))
	}
	return err
}

// list measures what may be removed, and returns it with the most recently used first.
func (t *trimmer) list(alone bool) ([]item, error) {
	files, err := os.ReadDir(t.dir)
	if err != nil {
		return nil, err
	}
	var items []item
	for _, file := range files {
		name := file.Name()
		ours := strings.HasPrefix(name, entryPrefix) || strings.HasPrefix(name, draftPrefix)
		if !ours && (!alone || name == lockName || name == pinsName || name == pinLockName) {
			continue
		}
		info, err := file.Info()
		if err != nil {
			continue
		}
		found := item{name: name, used: info.ModTime()}
		found.draft = strings.HasPrefix(name, draftPrefix) || strings.HasPrefix(name, unpinnedDraftPrefix)
		if !found.draft {
			found.size = diskUse(filepath.Join(t.dir, name))
		}
		items = append(items, found)
	}
	slices.SortFunc(items, func(a, b item) int { return b.used.Compare(a.used) })
	return items, nil
}

// moveToDraft renames an entry into a draft that no handle owns, and returns the path for the
// caller to remove. A kill during the removal then cannot leave half an entry under its key.
func moveToDraft(entry string) (draft string, err error) {
	draft = filepath.Join(filepath.Dir(entry), draftPrefix+rand.Text())
	return draft, os.Rename(entry, draft)
}

// evict renames what is to go into drafts that no handle owns, and returns
// their paths. No one can pin meanwhile, so the slow removal is left to the caller.
func (t *trimmer) evict(items []item) (evicted []string, err error) {
	lock, locked := excludePinning(context.Background(), t.dir)
	if !locked {
		return nil, nil
	}
	defer lock.Close()
	pins, err := readPins(t.dir, "")
	if err != nil {
		return nil, err
	}
	surplus, kept := chooseSurplus(items, pins, t.bound-t.slack())
	t.kept.Store(int64(kept))
	for _, name := range surplus {
		path, err := moveToDraft(filepath.Join(t.dir, name))
		if err == nil { // It fails if another trim was first.
			evicted = append(evicted, path)
		}
	}
	return evicted, os.Truncate(filepath.Join(t.dir, lockName), 0)
}

// chooseSurplus returns the names to remove, and the size of what stays. Pinned
// entries stay whatever their size. The others stay, in order, until one does not fit.
func chooseSurplus(items []item, pins pinSet, room units.Size) (surplus []string, kept units.Size) {
	for _, it := range items {
		if pins.entries[it.name] {
			kept += it.size
		}
	}
	full := false
	for _, it := range items {
		switch {
		case pins.entries[it.name], it.draft && pins.ownsDraft(it.name):
		case it.draft:
			surplus = append(surplus, it.name)
		case full || kept+it.size > room:
			full = true
			surplus = append(surplus, it.name)
		default:
			kept += it.size
		}
	}
	return surplus, kept
}
