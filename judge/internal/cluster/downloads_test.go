package cluster

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAWorkerNoticesDamageToItsCacheBetweenJobs(t *testing.T) {
	t.Parallel()
	s := newSite(t, map[string]string{
		"problems/p.yaml": "limits: {time: 20s}",
		"cases/p/1.in":    strings.Repeat("1\n", 5000),
		"cases/p/1.ans":   "5000\n",
		"class/ann.sh":    "grep -c 1",
	})
	s.worker("a")
	s.rows(s.grade("teacher"), 0)

	// The ends of the downloaded input and of the build are zeroed, at the same sizes and times.
	s.check(filepath.WalkDir(filepath.Join(s.dir, "caches", "a"), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return nil // The worker may still be removing the files of its job.
		}
		info, err := entry.Info()
		if err != nil || info.Size() < 10_000 && entry.Name() != "ann.sh" {
			return nil
		}
		data, err := os.ReadFile(path)
		s.check(err)
		clear(data[len(data)/2:])
		s.check(os.WriteFile(path, data, 0))
		return os.Chtimes(path, info.ModTime(), info.ModTime())
	}))
	s.write("problems/p.yaml", "limits: {time: 21s}") // This makes it another job.
	rows := s.rows(s.grade("teacher"), 0)
	if rows[0].Verdict != "AC" || len(rows[0].Problems[0].Workers) == 0 {
		t.Errorf("got %v: %s", rows[0], rows[0].Note)
	}
}
