package store

import (
	"context"
	"os"
	"time"

	"github.com/gofrs/flock"
)

// lockRetry is the pause between two attempts at a lock that someone else holds.
const lockRetry = 2 * time.Millisecond

// Lock waits for an exclusive lock on a folder or a file that exists, and
// returns the function that releases it. The lock is on the thing itself, so no
// lock file is left behind. To guard a file that ReplaceFile writes, lock its
// folder. On a file system without locks, Lock succeeds and excludes no one.
// Cancelling ctx ends only the wait, so an interrupted command can still take a free lock to save its work.
func Lock(ctx context.Context, path string) (unlock func(), err error) {
	if _, err := os.Stat(path); err != nil {
		return nil, err
	}
	lock := flock.New(path, flock.SetFlag(os.O_RDONLY))
	locked, _ := lock.TryLock()
	if !locked {
		locked, _ = lock.TryLockContext(ctx, lockRetry)
	}
	if !locked && ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return func() { lock.Close() }, nil
}

// lockFile returns the lock on one of the cache's own files, which is made if
// it is missing. It is opened for writing because NFS wants that of an exclusive lock.
func lockFile(path string) *flock.Flock {
	return flock.New(path, flock.SetFlag(os.O_RDWR|os.O_CREATE))
}
