package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

// pinList tells every process what one handle is using. It is a file with the
// name of an entry on each line, which the handle keeps locked. The kernel drops
// the lock of a process that is killed, so a list that is not locked pins nothing.
//
// Failures to lock are ignored here: on a file system without locks, a trim
// cannot get its lock either, and removes nothing.
type pinList struct {
	dir string // the cache's folder
	id  string // the name of the file, and a part of the name of each of the handle's drafts

	mu     sync.Mutex
	pinned map[Digest]bool
	file   *os.File // nil until the list is first needed
	// written is the file as the handle last left it. It is nil if the file may lack a pin.
	written fs.FileInfo
	locks   []*flock.Flock
	// allPinned holds off every eviction while the file cannot be written, as on a full disk.
	allPinned *flock.Flock
	closed    bool
}

func newPinList(dir string) *pinList {
	return &pinList{dir: dir, id: rand.Text()[:16], pinned: map[Digest]bool{}}
}

func (p *pinList) path() string { return filepath.Join(p.dir, pinsName, p.id) }

// draftPattern is the pattern for os.MkdirTemp and os.CreateTemp that marks a draft as this handle's.
func (p *pinList) draftPattern() string { return draftPrefix + p.id + "-" }

// add pins the entry for key, whether or not it exists yet.
func (p *pinList) add(key Digest) {
	p.mu.Lock()
	defer p.mu.Unlock()
	isNew := !p.pinned[key]
	p.pinned[key] = true
	switch {
	case !p.isIntact():
		_ = p.rewrite() // The entry is worth using even without a list.
	case isNew:
		p.write(entryName(key) + "\n")
	}
}

// ensureListed makes the list's file if it is missing or damaged, as it is after someone has deleted the cache.
func (p *pinList) ensureListed() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.isIntact() {
		return nil
	}
	return p.rewrite()
}

// isIntact reports whether the file is as the handle left it.
func (p *pinList) isIntact() bool {
	if p.written == nil {
		return false
	}
	now, err := os.Lstat(p.path())
	if err != nil || !os.SameFile(now, p.written) {
		return false
	}
	return now.Size() == p.written.Size() && now.ModTime().Equal(p.written.ModTime())
}

// rewrite replaces the file by one that has all the pins.
func (p *pinList) rewrite() error {
	if p.closed {
		return errors.New("the cache is closed")
	}
	if err := makeEntriesFolder(p.dir); err != nil {
		return err
	}
	repairOwnFiles(p.dir)
	// A version without pins trims only while no one holds this lock. It then
	// removes whatever it likes, so the lock comes before anything is made.
	inUse := lockFile(filepath.Join(p.dir, lockName))
	_ = inUse.RLock()
	// This also keeps a trim from finding the new file before it is locked, and taking it for a killed process's.
	noEviction := p.excludeEviction()
	p.release()
	p.locks = []*flock.Flock{inUse}
	p.allPinned = noEviction
	if err := p.create(); err != nil {
		return err
	}
	var lines strings.Builder
	for key := range p.pinned {
		lines.WriteString(entryName(key) + "\n")
	}
	p.write(lines.String())
	return nil
}

// write appends to the file. If it cannot, everything stays pinned until a rewrite succeeds.
func (p *pinList) write(lines string) {
	if p.allPinned == nil {
		p.allPinned = p.excludeEviction()
	}
	p.written = nil
	if _, err := p.file.WriteString(lines); err != nil {
		return
	}
	p.written, _ = p.file.Stat() // After an error the next pin rewrites the file.
	p.allPinned.Close()
	p.allPinned = nil
}

func (p *pinList) create() error {
	_ = os.Mkdir(filepath.Dir(p.path()), 0o700) // The next line reports a folder that is missing.
	repair(p.path(), 0o600)
	file, err := os.OpenFile(p.path(), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	alive := lockFile(p.path())
	_ = alive.Lock()
	p.file = file
	p.locks = append(p.locks, alive)
	return nil
}

// excludeEviction waits for any trim that has read the pins to finish evicting, and holds off the next until the lock is closed.
func (p *pinList) excludeEviction() *flock.Flock {
	lock := lockFile(filepath.Join(p.dir, pinLockName))
	_ = lock.RLock()
	return lock
}

// excludePinning holds off every new pin of the cache in dir until the lock is closed.
func excludePinning(ctx context.Context, dir string) (lock *flock.Flock, locked bool) {
	// The wait has an end, because the lock's holder may be a stopped process.
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	lock = lockFile(filepath.Join(dir, pinLockName))
	locked, _ = lock.TryLockContext(ctx, lockRetry)
	return lock, locked
}

func (p *pinList) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.closed = true
	p.release()
}

func (p *pinList) release() {
	if p.file != nil {
		_ = os.Remove(p.path()) // A list that stays is removed by the next trim.
		p.file.Close()
	}
	for _, lock := range p.locks {
		lock.Close()
	}
	if p.allPinned != nil {
		p.allPinned.Close()
	}
	p.file = nil
	p.written = nil
	p.locks = nil
	p.allPinned = nil
}

// pinSet is what all the open handles on a cache are using.
type pinSet struct {
	entries map[string]bool // by name
	handles map[string]bool // by ID
}

// readPins reads the lists of the open handles, and removes those of killed processes. It skips
// the handle with the ID skipID, which may be "". The caller holds the pin lock exclusively.
func readPins(dir, skipID string) (pinSet, error) {
	lists, err := os.ReadDir(filepath.Join(dir, pinsName))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return pinSet{}, err
	}
	pins := pinSet{entries: map[string]bool{}, handles: map[string]bool{}}
	for _, list := range lists {
		if list.Name() == skipID {
			continue
		}
		path := filepath.Join(dir, pinsName, list.Name())
		repair(path, 0o600)
		alive := lockFile(path)
		if abandoned, _ := alive.TryLock(); abandoned {
			_ = os.Remove(path)
			alive.Close()
			continue
		}
		names, err := os.ReadFile(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return pinSet{}, err
		}
		pins.handles[list.Name()] = true
		for name := range strings.FieldsSeq(string(names)) {
			if len(name) != len(entryName(Digest{})) || !strings.HasPrefix(name, entryPrefix) {
				return pinSet{}, fmt.Errorf("%s is damaged, so any entry may be in use", path)
			}
			pins.entries[name] = true
		}
	}
	return pins, nil
}

// ownsDraft reports whether the draft of that name belongs to an open handle.
func (s pinSet) ownsDraft(name string) bool {
	id, _, _ := strings.Cut(strings.TrimPrefix(name, draftPrefix), "-")
	return s.handles[id]
}
