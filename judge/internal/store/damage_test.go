package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// damage changes what is at path, if it is of a kind that the damage can befall. Other is any other path in the cache.
type damage func(path, other string, random *rand.Rand)

// inPlace is a damage to the content of a file that keeps its inode and its modification time.
func inPlace(change func(data []byte, random *rand.Rand) []byte) damage {
	return func(path, _ string, random *rand.Rand) {
		info, err := os.Lstat(path)
		if err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
			return
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return
		}
		_ = os.WriteFile(path, change(data, random), 0)
		_ = os.Chtimes(path, info.ModTime(), info.ModTime())
	}
}

// replacedBy is a damage that removes what is at a path, and then calls create.
func replacedBy(create func(path string) error) damage {
	return func(path, _ string, _ *rand.Rand) {
		if _, err := os.Lstat(path); err != nil {
			return // An earlier damage took its folder.
		}
		_ = RemoveAll(path)
		_ = create(path)
	}
}

func withMode(change func(fs.FileMode) fs.FileMode) damage {
	return func(path, _ string, _ *rand.Rand) {
		info, err := os.Lstat(path)
		if err == nil && info.Mode().Type() != fs.ModeSymlink {
			_ = os.Chmod(path, change(info.Mode()))
		}
	}
}

func damages() map[string]damage {
	return map[string]damage{
		"truncated":   inPlace(func(data []byte, random *rand.Rand) []byte { return data[:random.IntN(len(data))] }),
		"emptied":     inPlace(func([]byte, *rand.Rand) []byte { return nil }),
		"lengthened":  inPlace(func(data []byte, _ *rand.Rand) []byte { return append(data, 0) }),
		"zero-filled": inPlace(func(data []byte, _ *rand.Rand) []byte { return make([]byte, len(data)) }),
		"one bit flipped": inPlace(func(data []byte, random *rand.Rand) []byte {
			data[random.IntN(len(data))] ^= 1 << random.IntN(8)
			return data
		}),
		"deleted":             replacedBy(func(string) error { return nil }),
		"now a file":          replacedBy(Bytes([]byte("stray")).Save),
		"now a folder":        replacedBy(func(path string) error { return Blob{}.Save(path + "/stray") }),
		"now an empty folder": replacedBy(func(path string) error { return os.Mkdir(path, 0o700) }),
		"now a link":          replacedBy(func(path string) error { return os.Symlink("nowhere", path) }),
		"now a pipe":          replacedBy(func(path string) error { return unix.Mkfifo(path, 0o600) }),
		"not executable":      withMode(func(mode fs.FileMode) fs.FileMode { return mode &^ 0o111 }),
		"not readable":        withMode(func(fs.FileMode) fs.FileMode { return 0 }),
		"a file added":        func(path, _ string, _ *rand.Rand) { _ = Blob{}.Save(path + "/.6.in") },
		"swapped": func(path, other string, _ *rand.Rand) {
			_ = os.Rename(path, path+"~")
			_ = os.Rename(other, path)
			_ = os.Rename(path+"~", other)
		},
	}
}

// fillSample makes a folder with every kind of file. Those of different numbers have the same names and sizes.
func fillSample(number int) func(dir string) error {
	return func(dir string) error {
		return errors.Join(
			os.WriteFile(dir+"/.program", fmt.Append(nil, strings.Repeat("code", 500), number), 0o755),
			Bytes(fmt.Append(nil, "1 ", number)).Save(dir+"/data/1.in"),
			Bytes(fmt.Append(nil, "2 ", number)).Save(dir+"/data/2.in"),
			Blob{}.Save(dir+"/data/1.ans"),
			os.Symlink("1.in", dir+"/data/3.in"),
			os.Mkdir(dir+"/empty", 0o755))
	}
}

// pathsBelow leaves out dir itself, and what cannot be reached.
func pathsBelow(dir string) (paths []string) {
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err == nil && path != dir {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

// describe returns all that a user of a folder can see in it.
func describe(t *testing.T, dir string) string {
	t.Helper()
	var all strings.Builder
	for _, path := range pathsBelow(dir) {
		info, err := os.Lstat(path)
		check(t, err)
		target, _ := os.Readlink(path)
		var data []byte
		if info.Mode().IsRegular() {
			data, err = os.ReadFile(path)
			check(t, err)
		}
		fmt.Fprintf(&all, "%s %v %s %x\n", strings.TrimPrefix(path, dir), info.Mode(), target, Key(string(data)))
	}
	return all.String()
}

// useSamples asks for two folders and three values, as a command would, and returns how many it had to make.
func useSamples(t *testing.T, cache *Cache, wantFolders []string) (made int) {
	t.Helper()
	for i, want := range wantFolders {
		dir, err := cache.Folder(t.Context(), numbered(i), func(dir string) error {
			made++
			return fillSample(i)(dir)
		})
		check(t, err)
		if got := describe(t, dir); got != want {
			t.Fatalf("folder %d has\n%s\nwant\n%s", i, got, want)
		}
	}
	for _, want := range []string{"yes", "no!", strings.Repeat("long", 1000)} {
		if _, ok := cache.Get(Key(want)); !ok {
			made++
			check(t, cache.Put(Key(want), Bytes([]byte(want))))
		}
		got, _ := cache.Get(Key(want))
		expectContent(t, got, want)
	}
	return made
}

func TestAnyDamageIsNoticedAndMended(t *testing.T) {
	var want []string
	for i := range 2 {
		dir := t.TempDir()
		check(t, fillSample(i)(dir))
		want = append(want, describe(t, dir))
	}
	kinds := damages()
	for seed, name := range slices.Sorted(maps.Keys(kinds)) {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(uint64(seed), 13))
			dir := t.TempDir()
			t.Cleanup(func() { check(t, RemoveAll(dir)) })
			cache := openCache(t, dir, DefaultBound)
			useSamples(t, cache, want)
			for range 20 {
				paths := pathsBelow(cache.Dir())
				for range 1 + random.IntN(3) {
					kinds[name](paths[random.IntN(len(paths))], paths[random.IntN(len(paths))], random)
				}
				// A handle that stays open is that of --watch, and a new one is that of the next command.
				if random.IntN(3) > 0 {
					check(t, cache.Close())
					cache = openCache(t, dir, DefaultBound)
				}
				useSamples(t, cache, want)
				if made := useSamples(t, cache, want); made != 0 {
					t.Fatalf("%d entries were made again though they had been mended", made)
				}
			}
		})
	}
}

func sampleFolder(t *testing.T, cache *Cache) string {
	t.Helper()
	dir, err := cache.Folder(t.Context(), numbered(0), fillSample(0))
	check(t, err)
	return dir
}

func TestADamagedFolderIsLeftToThoseWhoUseIt(t *testing.T) {
	dir := t.TempDir()
	user, other := openCache(t, dir, DefaultBound), openCache(t, dir, DefaultBound)
	used := sampleFolder(t, user)
	check(t, user.CheckFolder(t.Context(), used))
	check(t, os.Remove(used+"/data/2.in"))
	if err := user.CheckFolder(t.Context(), used); err == nil {
		t.Error("the user was not told of the damage")
	}
	expectContent(t, File(sampleFolder(t, other)+"/data/2.in"), "2 0")
	check(t, other.Close())
	expectContent(t, File(sampleFolder(t, user)+"/data/2.in"), "2 0")
	expectContent(t, File(used+"/data/1.in"), "1 0")
	if exists(used + "/data/2.in") {
		t.Error("the folder was replaced while it was in use")
	}

	check(t, user.Close())
	sampleFolder(t, openCache(t, dir, DefaultBound))
	expectContent(t, File(used+"/data/2.in"), "2 0")
}

func TestManyHandlesMendOneFolderAtOnce(t *testing.T) {
	dir := t.TempDir()
	for range 15 {
		first := openCache(t, dir, DefaultBound)
		check(t, os.Truncate(sampleFolder(t, first)+"/data/1.in", 1))
		check(t, first.Close())
		var running sync.WaitGroup
		for range 4 {
			cache := openCache(t, dir, DefaultBound)
			running.Go(func() {
				folder, err := cache.Folder(t.Context(), numbered(0), fillSample(0))
				expectContent(t, File(folder+"/data/1.in"), "1 0")
				if err := errors.Join(err, cache.CheckFolder(t.Context(), folder), cache.Close()); err != nil {
					t.Error(err)
				}
			})
		}
		running.Wait()
	}
}

func TestAFolderWithoutARecordIsNotTrusted(t *testing.T) {
	cache := openCache(t, t.TempDir(), DefaultBound)
	check(t, fillSample(1)(mkdir(t, cache.path(numbered(0)))))
	expectContent(t, File(sampleFolder(t, cache)+"/data/1.in"), "1 0")
}

func mkdir(t *testing.T, dir string) string {
	t.Helper()
	check(t, os.Mkdir(dir, 0o700))
	return dir
}

func TestALargeFolderIsReadAgainOnlyAfterAChangeOrAPowerCut(t *testing.T) {
	cache := openCache(t, t.TempDir(), DefaultBound)
	dir := t.TempDir()
	check(t, Bytes([]byte(strings.Repeat("x", int(alwaysReadSize)+1))).Save(dir+"/large"))
	list := func() listing {
		files, err := listFolder(t.Context(), dir)
		check(t, err)
		files.settled = true // This saves the wait.
		return files
	}
	checksum := func(files listing) Digest {
		sum, err := cache.rememberedChecksum(t.Context(), files)
		check(t, err)
		return sum
	}
	before := list()
	sound := checksum(before)
	for list().version() == before.version() { // The clock of the file system has to tick.
		damages()["one bit flipped"](dir+"/large", "", rand.New(rand.NewPCG(1, 2)))
		time.Sleep(time.Millisecond)
	}
	damages()["zero-filled"](dir+"/large", "", nil)
	if checksum(list()) == sound {
		t.Error("a write that kept the size and the time was not noticed")
	}

	// The listing from before is what a power cut leaves: the same metadata, over other content.
	if checksum(before) != sound {
		t.Error("the folder was read again though nothing showed a change")
	}
	unsettled := before
	unsettled.settled = false
	if checksum(unsettled) == sound {
		t.Error("the version of a file that had just been written was trusted")
	}
	cache.shared.mountID = func(string) (string, error) { return "the next boot", nil }
	if checksum(before) == sound {
		t.Error("the metadata was trusted after a power cut")
	}
}

func TestACancelledCheckRemovesNothing(t *testing.T) {
	dir := t.TempDir()
	maker := openCache(t, dir, DefaultBound)
	folder := sampleFolder(t, maker)
	check(t, maker.Close())
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, _, err := openCache(t, dir, DefaultBound).findFolder(ctx, numbered(0))
	if !errors.Is(err, context.Canceled) || !exists(folder) {
		t.Errorf("got %v; the folder is there: %v", err, exists(folder))
	}
}

func TestTrimmingGoesOnAfterDamageToTheLocksThePinsOrTheTally(t *testing.T) {
	for name, apply := range damages() {
		for _, own := range []string{lockName, pinLockName, pinsName, pinsName + "/KILLED"} {
			t.Run(name+" "+own, func(t *testing.T) {
				dir := t.TempDir()
				putAndClose(t, dir, DefaultBound, 0, 1, 2, 3)
				entries := filepath.Join(dir, "entries-v1")
				check(t, Bytes([]byte(entryName(numbered(0))+"\n")).Save(filepath.Join(entries, pinsName, "KILLED")))
				apply(filepath.Join(entries, own), filepath.Join(entries, lockName), rand.New(rand.NewPCG(1, 2)))
				putAndClose(t, dir, smallBound, 4)
				expectKept(t, openCache(t, dir, DefaultBound), 2, 3, 4)
			})
		}
	}
}

func TestADamagedTallyMakesATrimDue(t *testing.T) {
	for _, tally := range []string{"\x00\x00\x00\x00", "-9999999999\n", "9223372036854775807\n"} {
		dir := t.TempDir()
		putAndClose(t, dir, DefaultBound, 0, 1, 2, 3)
		cache := openCache(t, dir, smallBound)
		check(t, os.WriteFile(filepath.Join(cache.Dir(), lockName), []byte(tally), 0o600))
		check(t, cache.Put(Key("tiny"), Blob{}))
		check(t, cache.Close())
		expectKept(t, cache, 1, 2, 3)
	}
}

func TestTheNextPinMendsADamagedList(t *testing.T) {
	for _, name := range []string{"emptied", "truncated", "deleted", "now a folder"} {
		dir := t.TempDir()
		user := openCache(t, dir, DefaultBound)
		put(t, user, 0)
		damages()[name](user.pins.path(), "", rand.New(rand.NewPCG(1, 2)))
		user.Lookup(numbered(5))
		putAndClose(t, dir, 0, 1)
		expectKept(t, user, 0)
	}
}

func TestNothingIsEvictedWhileAPinCannotBeWritten(t *testing.T) {
	cache := openCache(t, t.TempDir(), DefaultBound)
	mayEvict := func() bool {
		lock := lockFile(filepath.Join(cache.Dir(), pinLockName))
		defer lock.Close()
		locked, _ := lock.TryLock()
		return locked
	}
	check(t, cache.pins.file.Close())
	cache.Lookup(numbered(0))
	if mayEvict() {
		t.Error("an entry in use could be evicted")
	}
	cache.Lookup(numbered(1))
	if !mayEvict() {
		t.Error("eviction is still held off after the list was written again")
	}
}

func TestAFileInPlaceOfTheEntriesIsReplaced(t *testing.T) {
	dir := t.TempDir()
	check(t, Blob{}.Save(dir+"/entries-v1"))
	sampleFolder(t, openCache(t, dir, DefaultBound))
}
