package store

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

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
	locks  []*flock.Flock
	closed bool
}

func newPinList(dir string) *pinList {
	return &pinList{dir: dir, id: rand.Text()[:16]}
}

func (p *pinList) path() string { return filepath.Join(p.dir, pinsName, p.id) }

// draftPattern is the pattern for os.MkdirTemp and os.CreateTemp that marks a draft as this handle's.
func (p *pinList) draftPattern() string { return draftPrefix + p.id + "-" }

// add pins the entry for key, whether or not it exists yet. If the pin cannot
// be written, as on a full disk, the entry is still worth using without it.
func (p *pinList) add(key Digest) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.pinned[key] {
		return
	}
	if p.file == nil {
		if err := p.create(); err != nil {
			return
		}
	}
	noEviction := p.excludeEviction()
	defer noEviction.Close()
	_, err := p.file.WriteString(entryName(key) + "\n")
	p.pinned[key] = err == nil
}

// ensureListed makes the list's file if it is missing, which it also is after someone has deleted the cache.
func (p *pinList) ensureListed() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if _, err := os.Stat(p.path()); err == nil {
		return nil
	}
	p.release()
	return p.create()
}

func (p *pinList) create() error {
	if p.closed {
		return errors.New("the cache is closed")
	}
	if err := os.MkdirAll(p.dir, 0o700); err != nil {
		return err
	}
	// A version without pins trims only while no one holds this lock. It then
	// removes whatever it likes, so the lock comes before anything is made.
	inUse := lockFile(filepath.Join(p.dir, lockName))
	_ = inUse.RLock()
	// Without this, a trim could find the new file before it is locked, and take it for a killed process's.
	noEviction := p.excludeEviction()
	defer noEviction.Close()
	_ = os.Mkdir(filepath.Dir(p.path()), 0o700) // The next line reports a folder that is missing.
	file, err := os.OpenFile(p.path(), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		inUse.Close()
		return err
	}
	alive := lockFile(p.path())
	_ = alive.Lock()
	p.file = file
	p.locks = []*flock.Flock{alive, inUse}
	p.pinned = map[Digest]bool{}
	return nil
}

// excludeEviction waits for any trim that has read the pins to finish evicting, and holds off the next until the lock is closed.
func (p *pinList) excludeEviction() *flock.Flock {
	lock := lockFile(filepath.Join(p.dir, pinLockName))
	_ = lock.RLock()
	return lock
}

func (p *pinList) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.closed = true
	p.release()
}

func (p *pinList) release() {
	if p.file == nil {
		return
	}
	_ = os.Remove(p.path()) // A list that stays is removed by the next trim.
	p.file.Close()
	for _, lock := range p.locks {
		lock.Close()
	}
	p.file, p.locks, p.pinned = nil, nil, nil
}

// pinSet is what all the open handles on a cache are using.
type pinSet struct {
	entries map[string]bool // by name
	handles map[string]bool // by ID
}

// readPins reads the lists of the open handles, and removes those of killed
// processes. The caller holds the pin lock exclusively.
func readPins(dir string) (pinSet, error) {
	lists, err := os.ReadDir(filepath.Join(dir, pinsName))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return pinSet{}, err
	}
	pins := pinSet{entries: map[string]bool{}, handles: map[string]bool{}}
	for _, list := range lists {
		path := filepath.Join(dir, pinsName, list.Name())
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
