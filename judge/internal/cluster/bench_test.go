package cluster

import (
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/testenv"
)

// BenchmarkOverhead grades 300 different C programs on 30 cases, by one worker and in process, each from an empty cache.
func BenchmarkOverhead(b *testing.B) {
	testenv.Tool(b, "gcc")
	files := map[string]string{"problems/p.yaml": ""}
	for i := range 30 {
		files[fmt.Sprintf("cases/p/%d.in", i)], files[fmt.Sprintf("cases/p/%d.ans", i)] = fmt.Sprintln(i), fmt.Sprintln(2*i)
	}
	for i := range 300 {
		files[fmt.Sprintf("class/s%d.c", i)] = fmt.Sprintf("#include <stdio.h>\nint main(void) { int n; scanf(\"%%d\", &n); printf(\"%%d\\n\", n == %d ? -1 : 2 * n); }", i)
	}
	var here, there time.Duration
	for b.Loop() {
		s := newSite(b, files)
		s.env = nil
		start := time.Now()
		want := s.rows(s.start("local", "grade", "p", "class", "--json"), 0)
		here += time.Since(start)
		s.worker("a", "--languages", "c")
		start = time.Now()
		s.same(s.rows(s.grade("teacher"), 0), want)
		there += time.Since(start)
	}
	b.ReportMetric(here.Seconds()/float64(b.N), "baseline-s")
	b.ReportMetric(float64(there)/float64(here), "x-in-process")
}

// BenchmarkCoordinator sends 2 KiB sources to a worker that answers at once, with the results of 100 cases.
func BenchmarkCoordinator(b *testing.B) {
	s := newSite(b, nil)
	conn := s.connect()
	_, err := conn.client.Subscribe(discoverySubject, func(m *nats.Msg) { _ = m.Respond([]byte(`{"Toolchains": {"c": "cc"}, "Slots": 16}`)) })
	s.check(err)
	e, err := engine.Open(engine.Options{NoCache: true})
	s.check(err)
	defer e.Close()
	c, err := Connect(b.Context(), e, Options{Server: Server{URL: s.url}, WorkerWait: time.Minute, AckWait: time.Minute})
	s.check(err)
	defer c.Close()
	name := queueName([]string{"c"})
	s.check(conn.ensureQueue(b.Context(), []string{"c"}, time.Minute))
	queue, err := conn.jobs.Consumer(b.Context(), name)
	s.check(err)
	outcome := &jobOutcome{}
	for range 100 {
		outcome.Results = append(outcome.Results, engine.Result{Verdict: problem.Accepted, Time: time.Second, Wall: time.Second, Memory: 1 << 20})
	}
	taking, err := queue.Consume(func(m jetstream.Msg) {
		go func() {
			if publishOnce(b.Context(), conn, resultSubject(jobNameIn(m.Subject())), resultMessage{Outcome: outcome}) == nil {
				_ = m.Ack() // or else it comes again
			}
		}()
	})
	s.check(err)
	defer taking.Stop()
	const batch = 2000
	var sent atomic.Int64
	snapshot, err := encode(problemSnapshot{})
	s.check(err)
	for b.Loop() {
		var waiting sync.WaitGroup
		for range batch {
			waiting.Go(func() {
				source := &program.PackedSource{Language: "c", Files: []program.File{{Data: fmt.Appendf(nil, "%2048d", sent.Add(1))}}}
				if _, err := c.do(b.Context(), &encodedProblem{snapshot: snapshot}, source, jobOptions{}); err != nil {
					b.Error(err)
				}
			})
		}
		waiting.Wait()
	}
	b.ReportMetric(float64(sent.Load())/b.Elapsed().Seconds(), "jobs/s")
}
