package store

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"

	"github.com/gofrs/flock"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Staging is a hidden folder in which files are written before they get their names among a user's files.
// It is locked for as long as it is open, which tells it from one that a killed gavel has left.
type Staging struct {
	dir  string
	lock *flock.Flock
	// newFolders are the folders that were made for the staged files. Close removes those that are empty.
	newFolders []string
}

// stagingName matches the names that newStagingName gives, and those that an import of an earlier release leaves.
var stagingName = text.LazyRegexp(`^\.gavel-([1-3][0-9a-z]{12}|import-[0-9]+)$`)

// newStagingName sets the top bit of its number, so that the name has a form that no person would choose.
func newStagingName() string { return ".gavel-" + strconv.FormatUint(rand.Uint64()|1<<63, 36) }

// NewStaging makes a Staging in a folder, and that folder if need be. It first clears the abandoned ones there.
func NewStaging(parent string) (*Staging, error) {
	s := &Staging{}
	err := s.MakeFolder(parent)
	ClearStaging(parent)
	for err == nil && s.lock == nil {
		err = s.tryCreate(parent)
	}
	if err != nil {
		s.removeNewFolders()
		return nil, err
	}
	return s, nil
}

// tryCreate makes the folder and locks it. Between those two steps, another gavel may mistake the folder for an
// abandoned one and remove it; then s.lock stays nil, and the caller tries again. On a file system without locks the
// folder is used unlocked, which is safe because no other gavel can lock it to clear it.
func (s *Staging) tryCreate(parent string) error {
	s.dir = filepath.Join(parent, newStagingName())
	if err := os.Mkdir(s.dir, 0o777); err != nil {
		return err
	}
	lock := stagingLock(s.dir)
	locked, err := lock.TryLock()
	heldByAnother := !locked && err == nil
	if heldByAnother || !isTaken(s.dir) {
		lock.Close()
		return nil
	}
	s.lock = lock
	return nil
}

func stagingLock(path string) *flock.Flock {
	return flock.New(path, flock.SetFlag(os.O_RDONLY|syscall.O_NOFOLLOW|syscall.O_NONBLOCK))
}

// Dir returns the folder to write in.
func (s *Staging) Dir() string { return s.dir }

// MakeFolder is os.MkdirAll for a folder outside the Staging. Close removes the folder again if it is new and empty,
// unless Publish has succeeded.
func (s *Staging) MakeFolder(dir string) error {
	var missing []string
	for path := dir; !isTaken(path) && path != filepath.Dir(path); path = filepath.Dir(path) {
		missing = append(missing, path)
	}
	slices.Reverse(missing)
	s.newFolders = append(s.newFolders, missing...)
	return os.MkdirAll(dir, 0o777)
}

// Close removes the Staging with all that is still in it. What cannot be removed is cleared by a later gavel.
func (s *Staging) Close() {
	// The record goes first, because what it means depends on which files are still staged.
	_ = os.Remove(filepath.Join(s.dir, moveRecordName))
	_ = os.RemoveAll(s.dir)
	s.lock.Close()
	s.removeNewFolders()
}

func (s *Staging) removeNewFolders() {
	for _, dir := range slices.Backward(s.newFolders) {
		_ = syscall.Rmdir(dir) // A folder that has a file in it stays.
	}
}

// ClearStaging removes from a folder what killed gavels were writing there. It leaves the Staging of a gavel that
// is running, and one that UndoUnfinished needs.
func ClearStaging(dir string) {
	for _, s := range abandonedIn(dir) {
		if isTaken(filepath.Join(s.dir, moveRecordName)) {
			s.lock.Close()
		} else {
			s.Close()
		}
	}
}

// abandonedIn locks and returns each Staging in a folder that no gavel has open.
func abandonedIn(dir string) []*Staging {
	entries, _ := os.ReadDir(dir) // A folder that cannot be listed is left as it is.
	var abandoned []*Staging
	for _, entry := range entries {
		if !stagingName().MatchString(entry.Name()) {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		lock := stagingLock(path)
		locked, _ := lock.TryLock()
		if locked {
			abandoned = append(abandoned, &Staging{dir: path, lock: lock})
		}
	}
	return abandoned
}

// MoveNew gives a staged file or folder its name. It fails with fs.ErrExist if the name is taken.
func MoveNew(staged, path string) error {
	// Unlike a rename, a hard link never replaces a file.
	err := os.Link(staged, path)
	if err == nil {
		_ = os.Remove(staged) // If it stays, it goes with its Staging.
		return nil
	}
	if errors.Is(err, fs.ErrExist) || isTaken(path) {
		return &fs.PathError{Op: "create", Path: path, Err: fs.ErrExist}
	}
	// A folder cannot be linked, and FAT and some network shares have no hard links at all.
	return rename(staged, path)
}

// rename is os.Rename with an error that does not mention the Staging.
func rename(staged, path string) error {
	err := os.Rename(staged, path)
	if failed, ok := errors.AsType[*os.LinkError](err); ok {
		return &fs.PathError{Op: "create", Path: path, Err: failed.Err}
	}
	return err
}

// isTaken reports whether anything has the path, if only a broken link.
func isTaken(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
