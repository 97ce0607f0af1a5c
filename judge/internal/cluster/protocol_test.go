package cluster

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// The values in this file are those of the released protocol. Workers that are already running depend on every one.

func sampleJob() jobMessage {
	return jobMessage{Problem: store.Digest{1}, Submission: store.Digest{2}, Options: store.Digest{3}}
}

func TestNamesOnTheServer(t *testing.T) {
	const name = "f84c21683d71a916.4e46492d33427dc12b2a9fdd38c44ce1"
	tests := []struct{ got, want string }{
		{jobStream, "GAVEL1_JOBS"},
		{resultStream, "GAVEL1_RESULTS"},
		{objectBucket, "GAVEL1_BLOBS"},
		{triesBucket, "GAVEL1_TRIES"},
		{discoverySubject, "gavel1.census"},
		{newQueueSubject, "gavel1.queue"},
		{coordinatorID("host", "/cache"), "f84c21683d71a916"},
		{queueName([]string{"c", "python"}), "q9b6aad5ac55ebf74"},
		{jobName("f84c21683d71a916", sampleJob()), name},
		{jobSubject("q1", name), "gavel1.jobs.q1." + name},
		{jobNameIn("gavel1.jobs.q1." + name), name},
		{resultSubject(name), "gavel1.results." + name},
		{triesKey(name), "6bc27b34fca480fb18b66076a1fbd45e"},
	}
	for _, test := range tests {
		if test.got != test.want {
			t.Errorf("got %s, want %s", test.got, test.want)
		}
	}
}

func checkJSON[V any](t *testing.T, value V, want string) {
	t.Helper()
	got, err := json.Marshal(value)
	if err != nil || string(got) != want {
		t.Errorf("got  %s (%v)\nwant %s", got, err, want)
	}
	var decoded V
	if err := json.Unmarshal([]byte(want), &decoded); err != nil {
		t.Error(err)
	}
	if !reflect.DeepEqual(decoded, value) {
		t.Errorf("%s is read as %+v", want, decoded)
	}
}

func TestMessagesOnTheWire(t *testing.T) {
	zeros := strings.Repeat("0", 62)
	checkJSON(t, sampleJob(), fmt.Sprintf(`{"Brief":"01%s","Submission":"02%[1]s","Order":"03%[1]s"}`, zeros))
	checkJSON(t, resultMessage{Stored: &store.Digest{4}}, `{"Stored":"04`+zeros+`"}`)
	checkJSON(t, resultMessage{Error: "why"}, `{"Fault":"why"}`)
	checkJSON(t, resultMessage{Error: "why", Damaged: &store.Digest{5}}, `{"Fault":"why","Damaged":"05`+zeros+`"}`)
	worker := workerInfo{Name: "a", Toolchains: map[string]string{"c": "gcc 14"}, Slots: 3}
	checkJSON(t, worker, `{"Name":"a","Toolchains":{"c":"gcc 14"},"Slots":3}`)
}

func TestAJobThatMakesNoSenseIsInvalid(t *testing.T) {
	withoutOptions := fmt.Sprintf(`{"Brief": "%s", "Submission": "%[1]s"}`, store.Digest{1})
	for _, data := range []string{"", "null", "{}", `{"Brief": 1}`, `{"Brief": "01"}`, withoutOptions} {
		_, err := parseJob([]byte(data))
		if _, ok := errors.AsType[*diag.Error](err); !ok {
			t.Errorf("%q: got %v", data, err)
		}
	}
}

func TestStreamsAndQueuesOnTheServer(t *testing.T) {
	t.Parallel()
	s := newSite(t, nil)
	conn := s.connect()
	for stream, want := range map[jetstream.Stream]string{
		conn.jobs:    "[gavel1.jobs.>] WorkQueue 24h0m0s 1 true",
		conn.results: "[gavel1.results.>] Limits 24h0m0s 1 true",
	} {
		c := stream.CachedInfo().Config
		if got := fmt.Sprint(c.Subjects, c.Retention, c.MaxAge, c.MaxMsgsPerSubject, c.DiscardNewPerSubject); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	s.check(conn.ensureQueue(t.Context(), []string{"c", "python"}, time.Minute))
	queue, err := conn.jobs.Consumer(t.Context(), "q9b6aad5ac55ebf74")
	s.check(err)
	c := queue.CachedInfo().Config
	if c.Description != "c python" || c.FilterSubject != "gavel1.jobs.q9b6aad5ac55ebf74.>" || c.AckWait != time.Minute {
		t.Errorf("got %+v", c)
	}
}
