package store

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/gavel-judge/gavel/judge/internal/units"
)

// ownFiles is the number of names in an empty cache: two locks and the folder of pins.
const ownFiles = 3

func openCache(t *testing.T, dir string, bound units.Size) *Cache {
	t.Helper()
	cache, err := OpenCache(dir, bound)
	check(t, err)
	t.Cleanup(func() { cache.pins.close() })
	return cache
}

func TestKeysKeepTheirPartsApart(t *testing.T) {
	seen := map[Digest]bool{}
	for _, parts := range [][]string{nil, {""}, {"", ""}, {"ab", "c"}, {"a", "bc"}, {"abc"}, {"\x01a"}, {"", "a"}} {
		if seen[Key(parts...)] {
			t.Errorf("%q has the key of another list", parts)
		}
		seen[Key(parts...)] = true
	}
}

func TestEntriesComeBackWholeOrNotAtAll(t *testing.T) {
	cache := openCache(t, t.TempDir(), DefaultBound)
	for _, size := range []int{0, 10, spoolMemory - 33, spoolMemory - 32, 3 * spoolMemory} {
		key, content := Key(strconv.Itoa(size)), strings.Repeat("x", size)
		if _, ok := cache.Get(key); ok {
			t.Fatal("found what was never put")
		}
		check(t, cache.Put(key, Bytes([]byte(content))))
		got, ok := cache.Get(key)
		expectContent(t, got, content)
		if !ok || got.Size() != int64(size) {
			t.Errorf("%d bytes: found %v, with size %d", size, ok, got.Size())
		}
		check(t, os.Truncate(cache.path(key), int64(len(key)+size-1)))
		if _, ok := cache.Get(key); ok {
			t.Errorf("%d bytes: a damaged entry was returned", size)
		}
	}
}

func TestFolderIsFilledOnceAndNotKeptOnFailure(t *testing.T) {
	cache, key := openCache(t, t.TempDir(), DefaultBound), Key("build")
	broken := errors.New("broken")
	_, err := cache.Folder(t.Context(), key, func(dir string) error { return errors.Join(Blob{}.Save(dir+"/half"), broken) })
	if !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
	expectEntries(t, cache.Dir(), ownFiles)
	var fills atomic.Int32
	var asking sync.WaitGroup
	for range 8 {
		asking.Go(func() {
			dir, err := cache.Folder(t.Context(), key, func(dir string) error {
				fills.Add(1)
				return Bytes([]byte("whole")).Save(dir + "/out")
			})
			expectContent(t, File(dir+"/out"), "whole")
			if err != nil {
				t.Error(err)
			}
		})
	}
	asking.Wait()
	if fills.Load() != 1 {
		t.Errorf("filled %d times", fills.Load())
	}
}

func TestLoserOfARaceUsesTheWinnersFolder(t *testing.T) {
	dir, key := t.TempDir(), Key("build")
	loser, winner := openCache(t, dir, DefaultBound), openCache(t, dir, DefaultBound)
	folder, err := loser.Folder(t.Context(), key, func(draft string) error {
		_, err := winner.Folder(t.Context(), key, func(draft string) error { return Bytes([]byte("winner")).Save(draft + "/out") })
		return errors.Join(err, Bytes([]byte("loser")).Save(draft+"/out"))
	})
	check(t, err)
	expectContent(t, File(folder+"/out"), "winner")
	expectEntries(t, loser.Dir(), ownFiles+3) // the folder, and the record of each
}

func TestDeletingTheCacheWhileItIsOpenIsSafe(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "cache")
	cache := openCache(t, dir, DefaultBound)
	check(t, os.RemoveAll(dir))
	check(t, cache.Put(Key("a"), Bytes([]byte("kept"))))
	got, _ := cache.Get(Key("a"))
	expectContent(t, got, "kept")
	check(t, cache.Close())
}

func TestTemporaryCacheLeavesNothing(t *testing.T) {
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	cache, err := TemporaryCache()
	check(t, err)
	check(t, cache.Put(Key("a"), Blob{}))
	expectEntries(t, temp, 1)
	check(t, cache.Close())
	expectEntries(t, temp, 0)
}

func TestCacheFolderCanBeChosen(t *testing.T) {
	want := t.TempDir()
	t.Setenv("GAVEL_CACHE", want)
	if got, err := DefaultDir(); got != want || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

// startFolder calls Folder in a goroutine, waits until it blocks, and returns where its error will arrive.
func startFolder(ctx context.Context, cache *Cache, fill func(dir string) error) <-chan error {
	result := make(chan error, 1)
	go func() {
		_, err := cache.Folder(ctx, Key("build"), fill)
		result <- err
	}()
	synctest.Wait()
	return result
}

func TestCancellingOneCallerOfFolderFailsNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cache := openCache(t, t.TempDir(), DefaultBound)
		scope := cache.Scope()
		defer func() { check(t, scope.Close()) }()
		leaderCtx, cancelLeader := context.WithCancel(t.Context())
		impatientCtx, cancelImpatient := context.WithCancel(t.Context())
		killed := errors.New("the compiler was killed")
		leader := startFolder(leaderCtx, cache, func(string) error {
			<-leaderCtx.Done()
			return killed
		})
		var fills atomic.Int32
		fill := func(dir string) error {
			fills.Add(1)
			return Bytes([]byte("whole")).Save(dir + "/out")
		}
		impatient := startFolder(impatientCtx, cache, fill)
		first := startFolder(t.Context(), scope, fill)
		second := startFolder(t.Context(), cache, fill)

		cancelImpatient()
		if err := <-impatient; !errors.Is(err, context.Canceled) || fills.Load() != 0 {
			t.Errorf("a cancelled waiter got %v, after %d fills", err, fills.Load())
		}
		cancelLeader()
		if err := <-leader; !errors.Is(err, killed) {
			t.Errorf("the cancelled leader got %v", err)
		}
		check(t, <-first)
		check(t, <-second)
		expectContent(t, File(cache.path(Key("build"))+"/out"), "whole")
		if fills.Load() != 1 {
			t.Errorf("the waiters filled %d times", fills.Load())
		}
	})
}

func TestCallersOfFolderShareARealFailure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cache := openCache(t, t.TempDir(), DefaultBound)
		broken := errors.New("syntax error")
		finish := make(chan error)
		leader := startFolder(t.Context(), cache, func(string) error { return <-finish })
		waiter := startFolder(t.Context(), cache, func(string) error { return nil })
		finish <- broken
		for _, err := range []error{<-leader, <-waiter} {
			if !errors.Is(err, broken) {
				t.Errorf("got %v", err)
			}
		}
	})
}
