package cluster

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/nats-io/nats-server/v2/server"
)

// class is a problem with a checker and groups, and submissions that get every sort of mark.
func class(students int) map[string]string {
	files := map[string]string{
		"problems/p.yaml":    "checker: check.sh\ngroups: [{name: small, points: 30}, {name: large, points: 70, scoring: sum}]",
		"problems/check.sh":  "read said < $2; read right < $3; ((said == right)) && exit; ((said == -right)) && echo points 0.5 >&2 && exit 7; exit 1",
		"cases/p/small.yaml": "cases: [{input: 1, output: 2}, {input: 2, output: 4}]",
		"cases/p/large.yaml": "cases: [{input: 30, output: 60}, {input: 40, output: 80}]",
	}
	answers := []string{"echo $((2 * n))", "echo $((n * n))", "echo $((-2 * n))", "((n < 35)) && echo $((2 * n))", "echo $((2 * (n % 35)))", "if"}
	for i := range students {
		files[fmt.Sprintf("class/student%d.sh", i)] = fmt.Sprintf("# %d\nread n; sleep 0.05; %s\n", i, answers[i%len(answers)])
	}
	return files
}

func (s *site) same(got, want []row) {
	s.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		s.Errorf("the cluster gave\n%v\nand one machine\n%v", got, want)
	}
}

func (s *site) locally() []row {
	return s.rows(s.start("local", "grade", "p", "class", "--json", "-j", "8"), 0)
}

func TestFaultsChangeNoMark(t *testing.T) {
	t.Parallel()
	s := newSite(t, class(90))
	want := s.locally()
	workers := []*process{s.worker("a", "-j", "1"), s.worker("b", "-j", "1"), s.worker("c", "-j", "1")}
	after := func(more uint64) {
		_, now := s.stream(resultStream)
		s.eventually("more results came", func() bool { _, ever := s.stream(resultStream); return ever >= now+more })
	}
	coordinator := s.grade("teacher")
	after(4)
	workers[0].stop(syscall.SIGKILL)
	s.worker("a", "-j", "1")
	after(4)
	s.halt()
	s.serve()
	after(4)
	if coordinator.stop(syscall.SIGKILL) != -1 {
		t.Fatalf("the coordinator ended before it was killed:\n%s", coordinator)
	}
	coordinator = s.grade("teacher")
	after(4)
	if code := workers[1].stop(syscall.SIGTERM); code != 0 || !strings.Contains(workers[1].String(), "stopped after") {
		t.Errorf("a worker that was told to stop ended with %d:\n%s", code, workers[1])
	}
	s.same(s.rows(coordinator, 0), want)
	s.eventually("the queue was empty", func() bool { left, _ := s.stream(jobStream); return left == 0 })
}

func TestTwoCoordinatorsShareWorkersAndLeaveNothing(t *testing.T) {
	t.Parallel()
	// Messages this small send every outcome through the object store.
	s := newSite(t, class(12), func(o *server.Options) { o.MaxPayload = 2048 })
	s.env = nil
	want := s.locally()
	s.worker("a", "-j", "4")
	first, second := s.grade("first"), s.grade("second")
	rows := s.rows(first, 0)
	s.same(rows, want)
	s.same(s.rows(second, 0), want)
	if where := fmt.Sprint(rows[0].Problems[0].Workers); !strings.HasPrefix(where, "[a (") {
		t.Errorf("the worker and its toolchain are given as %s", where)
	}
	jobs, sent := s.stream(jobStream)
	if results, _ := s.stream(resultStream); jobs+results != 0 || sent != 24 {
		t.Errorf("%d jobs were sent, and %d jobs and %d results are left", sent, jobs, results)
	}
	s.same(s.rows(s.grade("first"), 0), want)
	if _, ever := s.stream(jobStream); ever != sent {
		t.Errorf("%d jobs were sent again", ever-sent)
	}
}

// marking is a class of one whose program says that it has started, and then waits to be let go.
func marking(t *testing.T) (s *site, started, release string) {
	s = newSite(t, map[string]string{"problems/p.yaml": "limits: {time: 60s}", "cases/p/set.yaml": "cases: [{input: 1, output: 1}]"})
	s.check(os.Chmod(filepath.Dir(s.dir), 0o755))
	started, release = filepath.Join(s.dir, "started"), filepath.Join(s.dir, "release")
	s.write("class/slow.sh", fmt.Sprintf(": > '%s'; until [ -e '%s' ]; do sleep 0.05; done; cat", started, release))
	return s, started, release
}

func (s *site) workerAt(started string) *process {
	w := s.worker("w", "--sandbox", "off")
	s.eventually("the job started", func() bool { return os.Remove(started) == nil })
	return w
}

func TestAJobThatKeepsKillingWorkersIsAJudgeError(t *testing.T) {
	t.Parallel()
	s, started, _ := marking(t)
	coordinator := s.grade("teacher")
	for range 1 + maxTries {
		s.workerAt(started).stop(syscall.SIGKILL)
	}
	s.worker("last", "--sandbox", "off")
	if r := s.rows(coordinator, 3)[0]; r.Verdict != "JE" || r.Score != nil || !strings.Contains(r.Note, "died") {
		t.Errorf("%v: %s", r, r.Note)
	}
}

func TestHandingBackCostsAJobNoTries(t *testing.T) {
	t.Parallel()
	s, started, release := marking(t)
	s.env = []string{"GAVEL_ACK_WAIT=1h"} // so that only a hand-back can move it
	coordinator := s.grade("teacher")
	for range 2 + maxTries {
		if w := s.workerAt(started); w.stop(syscall.SIGTERM) != 0 || !strings.Contains(w.String(), "handed a job back") {
			t.Fatal(w)
		}
	}
	s.workerAt(started)
	s.check(os.WriteFile(release, nil, 0o644))
	if r := s.rows(coordinator, 0)[0]; r.Verdict != "AC" {
		t.Error(r)
	}
}
