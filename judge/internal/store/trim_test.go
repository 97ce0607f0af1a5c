package store

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/units"
)

// A trim leaves three of the entries that put makes in a cache of this bound.
const smallBound = 256 * units.KiB

func numbered(i int) Digest { return Key(strconv.Itoa(i)) }

// put makes entry i, as last used so long ago that entries are trimmed in the order of their numbers.
func put(t *testing.T, cache *Cache, i int) {
	t.Helper()
	check(t, cache.Put(numbered(i), Bytes(make([]byte, 64<<10))))
	used := time.Now().Add(time.Duration(i-100) * time.Hour)
	check(t, os.Chtimes(cache.path(numbered(i)), used, used))
}

// putAndClose makes entries through a handle of their own.
func putAndClose(t *testing.T, dir string, bound units.Size, numbers ...int) {
	t.Helper()
	cache := openCache(t, dir, bound)
	for _, i := range numbers {
		put(t, cache, i)
	}
	check(t, cache.Close())
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func expectKept(t *testing.T, cache *Cache, want ...int) {
	t.Helper()
	var kept []int
	for i := range 100 {
		if exists(cache.path(numbered(i))) {
			kept = append(kept, i)
		}
	}
	if !slices.Equal(kept, want) {
		t.Errorf("the cache holds %v, want %v", kept, want)
	}
}

func TestTrimmingDropsTheLongestUnusedWhileAnotherHandleIsOpen(t *testing.T) {
	dir := t.TempDir()
	check(t, Blob{}.Save(dir+"/not-ours"))
	idle := openCache(t, dir, smallBound)
	putAndClose(t, dir, DefaultBound, 0, 1, 2, 3, 4)
	reader := idle.Scope()
	reader.Lookup(numbered(0))
	check(t, reader.Close())
	putAndClose(t, dir, smallBound, 5)
	expectKept(t, idle, 0, 4, 5)
	expectEntries(t, idle.Dir(), ownFiles+3)
	expectEntries(t, dir, 2)
}

func TestAHandleKeepsWhatItUsesUntilItIsClosed(t *testing.T) {
	dir := t.TempDir()
	putAndClose(t, dir, DefaultBound, 0, 1, 2, 3)
	user := openCache(t, dir, DefaultBound)
	user.Lookup(numbered(0))
	user.Get(numbered(1))
	put(t, user, 4)
	_, err := user.Folder(t.Context(), numbered(5), func(string) error { return nil })
	check(t, err)
	scratch, err := user.Scratch()
	check(t, err)

	putAndClose(t, dir, 0, 6)
	expectKept(t, user, 0, 1, 4, 5)
	expectEntries(t, scratch, 0)

	check(t, user.Close())
	putAndClose(t, dir, 0, 6)
	expectEntries(t, user.Dir(), ownFiles)
	expectEntries(t, filepath.Join(user.Dir(), pinsName), 0)
}

func TestALongLivedProcessTrimsAsItGrows(t *testing.T) {
	dir := t.TempDir()
	putAndClose(t, dir, DefaultBound, 1, 2, 3, 4)
	worker := openCache(t, dir, smallBound)
	put(t, worker, 0)
	expectKept(t, worker, 0, 3, 4)
	for i := 5; i < 20; i++ {
		job := worker.Scope()
		put(t, job, i)
		check(t, job.Close())
	}
	expectKept(t, worker, 0, 18, 19)

	large := worker.Scope()
	for i := 20; i < 25; i++ {
		put(t, large, i)
	}
	expectKept(t, worker, 0, 20, 21, 22, 23, 24)
	check(t, large.Close())
	expectKept(t, worker, 0, 23, 24)
}

func TestPinsAndDraftsHoldAfterTheCacheWasDeleted(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "cache")
	cache := openCache(t, dir, DefaultBound)
	put(t, cache, 0)
	check(t, os.RemoveAll(dir))
	put(t, cache, 0)
	scratch, err := cache.Scratch()
	check(t, err)
	putAndClose(t, dir, 0, 1)
	expectKept(t, cache, 0)
	expectEntries(t, scratch, 0)
}

func TestPinsTakeNoFileDescriptors(t *testing.T) {
	cache := openCache(t, t.TempDir(), DefaultBound)
	before, err := os.ReadDir("/dev/fd")
	check(t, err)
	for i := range 2000 {
		cache.Lookup(numbered(i))
	}
	scope := cache.Scope()
	scope.Lookup(numbered(0))
	check(t, scope.Close())
	scope.Lookup(numbered(1))
	after, err := os.ReadDir("/dev/fd")
	check(t, err)
	if len(after) > len(before) {
		t.Errorf("%d files were open, and now %d are", len(before), len(after))
	}
}

func TestAVersionWithoutPinsMayShareTheCache(t *testing.T) {
	dir := t.TempDir()
	cache := openCache(t, dir, 0)
	theirLock := lockFile(filepath.Join(cache.Dir(), "lock"))
	theirEntry := filepath.Join(cache.Dir(), numbered(0).String()[:40])
	theirDraft := filepath.Join(cache.Dir(), "draft-123")
	check(t, Blob{}.Save(theirEntry))
	check(t, Blob{}.Save(theirDraft))
	if mayTrim, _ := theirLock.TryLock(); mayTrim {
		t.Fatal("it may trim while a handle is open")
	}

	check(t, theirLock.RLock())
	put(t, cache, 0)
	check(t, cache.Close())
	expectKept(t, cache)
	if !exists(theirEntry) || !exists(theirDraft) {
		t.Error("its files were removed while it was running")
	}

	check(t, theirLock.Close())
	putAndClose(t, dir, 0, 1)
	expectEntries(t, cache.Dir(), ownFiles)
}

// TestMain lets a test run this binary as another process that uses a cache.
func TestMain(m *testing.M) {
	dir := os.Getenv("STORE_TEST_CACHE")
	if dir == "" {
		os.Exit(m.Run())
	}
	cache, err := OpenCache(dir, 0)
	if err != nil {
		panic(err)
	}
	cache.Lookup(numbered(0))
	scratch, _ := cache.Scratch()
	fmt.Println(scratch)
	_, _ = io.Copy(io.Discard, os.Stdin)
	fmt.Println(churn(cache), cache.Close())
}

// churn uses a few entries again and again, through scopes that trim all that
// is not pinned. It returns how often an entry vanished while it was in use.
func churn(cache *Cache) (vanished int) {
	for i := range 150 {
		scope := cache.Scope()
		path, ok := scope.Lookup(numbered(1 + i%2))
		_ = scope.Put(numbered(1+(i+1)%2), Blob{})
		if ok && !exists(path) {
			vanished++
		}
		_ = scope.Close()
	}
	return vanished
}

// otherProcess pins entry 0 and makes a scratch folder. When its input is closed, it churns and ends.
type otherProcess struct {
	*exec.Cmd
	input   io.Closer
	output  *bufio.Reader
	scratch string
}

func startOtherProcess(t *testing.T, dir string) otherProcess {
	t.Helper()
	command := exec.CommandContext(t.Context(), os.Args[0])
	command.Env = append(os.Environ(), "STORE_TEST_CACHE="+dir)
	input, err := command.StdinPipe()
	check(t, err)
	output, err := command.StdoutPipe()
	check(t, err)
	check(t, command.Start())
	t.Cleanup(func() { _ = command.Wait() })
	other := otherProcess{Cmd: command, input: input, output: bufio.NewReader(output)}
	line, err := other.output.ReadString('\n')
	check(t, err)
	other.scratch = strings.TrimSpace(line)
	return other
}

func TestThePinsOfAnotherProcessHoldUntilItIsKilled(t *testing.T) {
	dir := t.TempDir()
	idle := openCache(t, dir, 0)
	putAndClose(t, dir, DefaultBound, 0, 1)
	other := startOtherProcess(t, dir)
	putAndClose(t, dir, 0, 2)
	expectKept(t, idle, 0)
	expectEntries(t, other.scratch, 0)

	check(t, other.Process.Kill())
	_ = other.Wait()
	putAndClose(t, dir, 0, 2)
	expectEntries(t, idle.Dir(), ownFiles)
	expectEntries(t, filepath.Join(idle.Dir(), pinsName), 1)
}

func TestNoEntryVanishesWhileProcessesPinAndTrimAtOnce(t *testing.T) {
	dir := t.TempDir()
	var running sync.WaitGroup
	for _, other := range []otherProcess{startOtherProcess(t, dir), startOtherProcess(t, dir), startOtherProcess(t, dir)} {
		running.Go(func() {
			other.input.Close()
			if got, _ := other.output.ReadString('\n'); got != "0 <nil>\n" {
				t.Errorf("the entries that vanished, and the error: %q", got)
			}
		})
	}
	running.Wait()
}
