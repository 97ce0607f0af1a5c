package store

import (
	"context"
	"errors"
	"io/fs"
	"testing"
	"testing/synctest"
	"time"
)

func TestLockExcludesOthersAndLeavesNoFile(t *testing.T) {
	dir := t.TempDir()
	check(t, Blob{}.Save(dir+"/file"))
	synctest.Test(t, func(t *testing.T) {
		for _, path := range []string{dir, dir + "/file"} {
			unlock, err := Lock(t.Context(), path)
			check(t, err)
			ctx, cancel := context.WithTimeout(t.Context(), 10*lockRetry)
			_, err = Lock(ctx, path)
			cancel()
			if !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("locking %s twice gave %v", path, err)
			}
			time.AfterFunc(10*lockRetry, unlock)
			unlock, err = Lock(t.Context(), path)
			check(t, err)
			unlock()
		}
	})
	if _, err := Lock(t.Context(), dir+"/missing"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
	expectEntries(t, dir, 1)
}
