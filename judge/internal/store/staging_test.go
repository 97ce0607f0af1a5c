package store

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"
)

// filesBelow gives the content of each file below a folder, and "staging" for each Staging.
func filesBelow(t *testing.T, root string) map[string]string {
	t.Helper()
	files := map[string]string{}
	check(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		name := strings.TrimPrefix(path, root+"/")
		if stagingName().MatchString(entry.Name()) {
			files[name] = "staging"
		} else if !entry.IsDir() {
			content, err := os.ReadFile(path)
			files[name] = string(content)
			return err
		}
		return nil
	}))
	return files
}

func expectFiles(t *testing.T, root string, want map[string]string) {
	t.Helper()
	if got := filesBelow(t, root); !maps.Equal(got, want) {
		t.Errorf("the files are %q, want %q", got, want)
	}
}

func writeFiles(t *testing.T, root string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		check(t, Bytes([]byte(content)).Save(filepath.Join(root, name)))
	}
}

func TestOnlyAbandonedStagingIsCleared(t *testing.T) {
	dir := t.TempDir()
	running, err := NewStaging(dir)
	check(t, err)
	killed, err := NewStaging(dir)
	check(t, err)
	writeFiles(t, killed.Dir(), map[string]string{"half": ""})
	check(t, killed.lock.Close())
	want := map[string]string{".gavel/a": "a", ".gavel-notes": "b", ".gavel-20261225/c": "c", ".gavel-instructions": "d"}
	writeFiles(t, dir, want)
	writeFiles(t, dir, map[string]string{".gavel-import-123/cases/1.in": "", newStagingName(): "a draft"})

	check(t, CreateFile(dir+"/new", []byte("e")))
	want["new"] = "e"
	want[filepath.Base(running.Dir())] = "staging"
	expectFiles(t, dir, want)
	running.Close()
	expectEntries(t, dir, 5)
}

func TestWritersInOneFolderLeaveEachOtherAlone(t *testing.T) {
	dir := t.TempDir()
	var group errgroup.Group
	for range 8 {
		group.Go(func() error {
			for i := range 100 {
				s, err := NewStaging(dir)
				if err != nil {
					return err
				}
				err = os.WriteFile(s.staged(strconv.Itoa(i)), nil, 0o600)
				s.Close()
				if err != nil {
					return err
				}
			}
			return nil
		})
	}
	check(t, group.Wait())
	expectEntries(t, dir, 0)
}

func problemFiles() map[string]string {
	return map[string]string{"cases/p/1.in": "1", "cases/p/2.in": "2", "problems/p.md": "text", "problems/p.yaml": "spec"}
}

func problemParts() []string {
	return []string{"cases/p", "reference/p", "problems/p.md", "problems/p.yaml"}
}

// killAfter leaves in root what a gavel does that is killed after some of its moves.
func killAfter(t *testing.T, root string, count int) *Staging {
	s, err := NewStaging(root)
	check(t, err)
	writeFiles(t, s.Dir(), problemFiles())
	moves, err := s.recordMoves(t.Context(), problemParts())
	check(t, err)
	for _, m := range moves[:count] {
		check(t, s.moveOut(m.Name))
	}
	check(t, s.lock.Close())
	return s
}

func TestAKilledPublishIsUndoneUnlessItWasComplete(t *testing.T) {
	for count, want := range []map[string]string{{}, {}, {}, problemFiles()} {
		root := t.TempDir()
		killAfter(t, root, count)
		ClearStaging(root) // Another command that writes there must keep the record.
		UndoUnfinished(root)
		expectFiles(t, root, want)
	}
}

func TestAFileKilledWithBothNamesIsUndone(t *testing.T) {
	root := t.TempDir()
	s := killAfter(t, root, 2)
	check(t, os.Link(s.published("problems/p.md"), s.staged("problems/p.md")))
	UndoUnfinished(root)
	expectFiles(t, root, map[string]string{})
}

func TestUndoingKeepsWhatTheUserMade(t *testing.T) {
	for name, c := range map[string]struct{ made, kept map[string]string }{
		"a new case":             {map[string]string{"cases/p/3.in": "3"}, map[string]string{"cases/p/1.in": "1", "cases/p/2.in": "2"}},
		"an edited case":         {map[string]string{"cases/p/1.in": "9"}, map[string]string{"cases/p/2.in": "2"}},
		"a spec for those cases": {map[string]string{"problems/p.yaml": "mine"}, map[string]string{"cases/p/1.in": "1", "cases/p/2.in": "2"}},
		"a copy of a later file": {map[string]string{"problems/p.md": "text"}, map[string]string{}},
	} {
		t.Run(name, func(t *testing.T) {
			root := t.TempDir()
			killAfter(t, root, 1)
			for path, content := range c.made {
				check(t, ReplaceFile(filepath.Join(root, path), []byte(content)))
			}
			UndoUnfinished(root)
			maps.Copy(c.kept, c.made)
			expectFiles(t, root, c.kept)
		})
	}
}

func TestMovingToAnotherDiskCanBeUndone(t *testing.T) {
	root := t.TempDir()
	s := killAfter(t, root, 0)
	for _, name := range []string{"cases/p", "problems/p.md"} {
		check(t, moveToOtherDisk(s.staged(name), s.published(name)))
	}
	expectContent(t, File(root+"/cases/p/2.in"), "2")
	expectContent(t, File(root+"/problems/p.md"), "text")
	UndoUnfinished(root)
	expectFiles(t, root, map[string]string{})
}

func TestWriteAllChangesNothingIfOneFileFails(t *testing.T) {
	// The first fails while the files are staged, and the second when the others have their names already.
	for _, bad := range []string{"taken/below", "taken"} {
		root := t.TempDir()
		before := map[string]string{"marks.csv": "edited", "taken": "mine"}
		writeFiles(t, root, before)
		err := WriteAll(
			Write{Path: root + "/marks.csv", Data: []byte("new"), Replace: true},
			Write{Path: root + "/notes/ann.txt", Data: []byte("new"), Replace: true},
			Write{Path: root + "/" + bad, Data: []byte("new")})
		if err == nil || !strings.Contains(err.Error(), bad+": cannot be written") {
			t.Errorf("%s: got %v", bad, err)
		}
		expectFiles(t, root, before)
		expectEntries(t, root, 2)
	}
}

func TestChecksFindWhatStandsInTheWay(t *testing.T) {
	root := t.TempDir()
	writeFiles(t, root, map[string]string{"file": "", "locked/file": "", "read-only": ""})
	check(t, errors.Join(os.Symlink("nowhere", root+"/broken"), os.Symlink("locked/file", root+"/link")))
	check(t, errors.Join(os.Chmod(root+"/read-only", 0o444), os.Chmod(root+"/locked", 0o555)))
	t.Cleanup(func() { check(t, RemoveAll(root+"/locked")) })
	refusals := map[string]string{
		"file/a/b": "file: this is not a directory", "broken/a": "broken: this is not a directory",
		"locked": "not a plain file", "new/": "the name of a folder", strings.Repeat("x", 300): "too long",
	}
	if os.Geteuid() != 0 { // Permissions do not hold for root.
		for _, path := range []string{"read-only", "locked/file", "locked/new/file", "link"} {
			refusals[path] = "permission denied"
		}
	}
	for path, want := range refusals {
		if err := CheckFileWritable(root + "/" + path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s: got %v, want %q", path, err, want)
		}
	}
	check(t, errors.Join(CheckFileWritable(root+"/file"), CheckFileWritable(root+"/new/folders/file")))
	expectEntries(t, root, 5)
}
