package cluster

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// manyTests is a problem whose input holds several tests, with a student who is wrong on the third.
func manyTests(answers string) map[string]string {
	return map[string]string{
		"problems/p.yaml":      "input: {tests: {count: 1..9}, lines: [{line: [n in 1..9]}]}",
		"cases/p/samples.yaml": fmt.Sprintf(`cases: [{input: "4\n1\n2\n3\n4\n", output: %q}]`, answers),
	}
}

func TestAWorkersDiffNamesTheFailingTest(t *testing.T) {
	t.Parallel()
	oneLineEach := manyTests("1\n2\n3\n4\n")
	oneLineEach["class/ann.sh"] = "read t; tr 3 0"
	twoLinesEach := manyTests("1\n1\n2\n2\n3\n3\n4\n4\n")
	twoLinesEach["reference/p/main.sh"] = "read t; sed p"
	twoLinesEach["class/ann.sh"] = "read t; sed p | tr 3 0"

	for _, files := range []map[string]string{oneLineEach, twoLinesEach} {
		s := newSite(t, files)
		s.worker("a")
		rows := s.rows(s.grade("teacher", "--feedback", "feedback"), 0)
		if len(rows[0].Problems[0].Workers) == 0 {
			t.Errorf("no worker judged it: %v", rows[0])
		}
		written, err := filepath.Glob(filepath.Join(s.dir, "feedback", "*"))
		s.check(err)
		feedback, err := os.ReadFile(written[0])
		s.check(err)
		if !strings.Contains(string(feedback), "test 3 of 4") {
			t.Errorf("the failing test is not named in:\n%s", feedback)
		}
	}
}

func TestAWorkerStopsAProgramThatComputesForTooLong(t *testing.T) {
	t.Parallel()
	s := newSite(t, map[string]string{
		"problems/p.yaml":  "limits: {time: 100ms}",
		"cases/p/set.yaml": "cases: [{input: 1, output: 1}]",
		"class/ann.sh":     "while ((SECONDS < 60)); do :; done",
	})
	s.worker("a")
	got := s.rows(s.grade("teacher"), 0)[0]
	if got.Verdict != "TLE" || len(got.Problems[0].Workers) == 0 {
		t.Errorf("got %v: %s", got, got.Note)
	}
}

func TestAWorkerTrimsItsCacheWhileItRuns(t *testing.T) {
	t.Parallel()
	const students, sourceSize, bound = 40, 100 << 10, 1 << 20
	files := map[string]string{"problems/p.yaml": "", "cases/p/set.yaml": "cases: [{input: 1, output: 1}]"}
	for i := range students {
		files[fmt.Sprintf("class/s%d.sh", i)] = fmt.Sprintf("cat # %d %s", i, strings.Repeat("x", sourceSize))
	}
	s := newSite(t, files)
	s.env = append(s.env, fmt.Sprintf("GAVEL_CACHE_SIZE=%dB", bound))
	s.worker("a", "-j", "1")
	for _, row := range s.rows(s.grade("teacher"), 0) {
		if row.Verdict != "AC" {
			t.Errorf("%v: %s", row, row.Note)
		}
	}
	// Untrimmed, it would hold each source twice, which is eight times the bound.
	used := store.DiskUse(filepath.Join(s.dir, "caches", "a"), units.GiB)
	if used > 2*bound {
		t.Errorf("the running worker's cache takes %s", used)
	}
}
