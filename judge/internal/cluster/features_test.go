package cluster

import (
	"strings"
	"testing"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

func TestAWorkerWithoutAFeatureIsNotUsed(t *testing.T) {
	snapshot := problemSnapshot{
		Checkers: []helperSnapshot{{Protocol: problem.CMS}}, ChecksResult: true, Cases: []caseSnapshot{{CheckerArgs: []string{"a"}}},
	}
	needs := append(snapshot.features(), "c")
	old := workerInfo{Name: "old", Toolchains: map[string]string{"c": "gcc"}}
	if old.hasLanguages(needs) {
		t.Errorf("an old worker takes a job that needs %v", needs)
	}
	c := &Coordinator{workers: newWorkerList(time.Second)}
	c.workers.record(old)
	c.workers.advance(2 * time.Second)
	err := c.noWorkerError(needs)
	if !strings.Contains(err.Error(), "too old for this problem, which needs protocol:cms and checker_args") {
		t.Error(err)
	}
	// An old worker does not say whether it has make, so its lack is not the thing to report.
	err = c.noWorkerError(needsOf(&program.PackedSource{Language: "c", Rules: program.Rules{Make: &program.Make{}}}))
	if !strings.Contains(err.Error(), "too old") {
		t.Error(err)
	}
}

func TestACMSCheckerAndItsGroupArgumentsReachTheWorker(t *testing.T) {
	t.Parallel()
	s := newSite(t, map[string]string{
		"problems/p.yaml": `checker: {program: check.sh, protocol: cms}
groups: [{name: a, points: 40, scoring: min, checker_args: 0.5}, {name: b, points: 60, checker_args: 1}]`,
		"problems/check.sh":   "cmp -s $2 $3 && echo 1 || echo $4",
		"cases/p/a.yaml":      "cases: [{input: 1, output: 1}]",
		"cases/p/b.yaml":      "cases: [{input: 1, output: 1}]",
		"class/ann.sh":        "echo 2",
		"reference/p/main.sh": "cat",
	})
	s.worker("a")
	p := s.start("teacher", "grade", "p", "class", "--json", "--nats", s.url, "--wait", "30s")
	s.fails(p, 0, `"score": 80`)
}
