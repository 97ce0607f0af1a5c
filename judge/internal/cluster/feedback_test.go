package cluster

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/store"
)

// A worker spends its one detail on the hidden case, so the coordinator has to ask again for the visible one.
func TestAVisibleFailureIsExplainedAfterAHiddenOne(t *testing.T) {
	t.Parallel()
	s := newSite(t, map[string]string{
		"problems/p.yaml":  "",
		"cases/p/set.yaml": "cases: [{input: secret, output: 1}, {input: shown, output: 2, visible: true}]",
		"class/ann.sh":     "echo wrong",
	})
	s.worker("a")
	s.rows(s.grade("teacher", "--feedback", "feedback"), 0)
	feedback, err := store.File(filepath.Join(s.dir, "feedback", "ann.txt")).ReadAll()
	s.check(err)
	if !strings.Contains(string(feedback), "shown") || strings.Contains(string(feedback), "secret") {
		t.Errorf("want the input of the visible case alone in:\n%s", feedback)
	}
}
