package cluster

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"syscall"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

func TestAServerThatLostItsStorageChangesNoMark(t *testing.T) {
	t.Parallel()
	s := newSite(t, class(24))
	want := s.locally()
	s.worker("a", "-j", "1")
	coordinator := s.grade("teacher")
	s.eventually("results came", func() bool { _, ever := s.stream(resultStream); return ever >= 3 })
	s.halt()
	s.options.StoreDir = t.TempDir()
	s.serve()
	s.same(s.rows(coordinator, 0), want)
	if _, sent := s.stream(jobStream); sent == 0 {
		t.Error("the grading ended before the server did")
	}
}

func TestTwoCoordinatorsShareACache(t *testing.T) {
	t.Parallel()
	s := newSite(t, class(6))
	want := s.locally()
	s.worker("a")
	first, second := s.grade("teacher"), s.grade("teacher")
	s.same(s.rows(first, 0), want)
	s.same(s.rows(second, 0), want)
}

func TestNothingIsRememberedFromAnotherKindOfWorker(t *testing.T) {
	t.Parallel()
	s := newSite(t, class(1))
	for i, toolchain := range []string{"old", "old", "new"} {
		conn := s.connect()
		e, err := engine.Open(engine.Options{NoCache: true, Jobs: 1})
		s.check(err)
		ctx, stop := context.WithCancel(t.Context())
		ended := make(chan error)
		go func() {
			_, err := Work(ctx, e, WorkerOptions{Server: conn.server, Name: "w", Toolchains: map[string]string{"shell": toolchain}})
			ended <- err
		}()
		s.rows(s.grade("teacher"), 0)
		stop()
		s.check(<-ended)
		e.Close()
		if _, sent := s.stream(jobStream); sent != uint64(1+i/2) {
			t.Errorf("after grading %d, %d jobs were sent", i+1, sent)
		}
	}
}

func TestJobsThatMakeNoSenseAreDropped(t *testing.T) {
	t.Parallel()
	s := newSite(t, class(1))
	w, conn := s.worker("a"), s.connect()
	s.rows(s.grade("teacher"), 0)
	queue := <-conn.jobs.ConsumerNames(t.Context()).Name()
	stored := func(o object, err error) object { s.check(errors.Join(err, conn.upload(t.Context(), o))); return o }
	snapshot, options := stored(encode(problemSnapshot{})), stored(encode(jobOptions{Cases: []int{7}}))
	for i, data := range []string{"", "{}", "null", `{"Brief": 1}`} {
		_, err := conn.js.Publish(t.Context(), fmt.Sprint(jobPrefix, queue, ".text.", i), []byte(data))
		s.check(err)
	}
	for i, files := range [][]program.File{nil, {{Name: "../a.sh"}}, {{Name: "a.sh"}}} {
		source := stored(encode(program.PackedSource{Language: "shell", Files: files}))
		s.check(publishOnce(t.Context(), conn, fmt.Sprint(jobPrefix, queue, ".no:key!", i), jobMessage{snapshot.digest, source.digest, options.digest}))
	}
	s.eventually("the queue was empty", func() bool {
		left, _ := s.stream(jobStream)
		return left == 0 || strings.Contains(w.String(), "panic")
	})
	if w.stop(syscall.SIGTERM) != 0 || !strings.Contains(w.String(), "stopped after 8 jobs") {
		t.Error(w)
	}
}
