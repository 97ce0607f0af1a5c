package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"
)

// unconnected returns a connection in its first session that has no server behind it.
func unconnected() *connection {
	c := &connection{server: Server{URL: "nats://u:p@a"}}
	c.session, c.endSession = context.WithCancel(context.Background())
	return c
}

func TestASharedStepIsDoneOnceInEachSession(t *testing.T) {
	conn := unconnected()
	var done string
	do := func(names ...string) {
		for _, name := range names {
			err := conn.oncePerSession(name, func() error {
				done += name
				return errors.New(name)
			})
			if err == nil || err.Error() != name {
				t.Errorf("the step %s gave %v", name, err)
			}
		}
	}
	do("a", "b", "a")
	conn.disconnected()
	conn.reconnected()
	do("b", "b")
	if done != "abb" {
		t.Errorf("the steps were %q", done)
	}
}

func TestOnlyALongOutageIsAnError(t *testing.T) {
	conn := unconnected()
	conn.disconnected()
	if err := conn.checkOutage(); err != nil || conn.currentSession().Err() == nil {
		t.Errorf("at the start of an outage: got %v, or the session goes on", err)
	}
	conn.lostAt = conn.lostAt.Add(-3 * time.Minute)
	conn.disconnected() // A failed attempt to reconnect does not restart the count.
	err := conn.retry(t.Context(), func(context.Context) error { return nil })
	if got := fmt.Sprint(err); got != "lost the NATS server at nats://a: no connection for 2 minutes" {
		t.Errorf("after three minutes: got %s", got)
	}
	conn.reconnected()
	if err := conn.retry(t.Context(), func(context.Context) error { return nil }); err != nil {
		t.Errorf("after reconnecting: got %v", err)
	}
}

func TestADownloadThatBringsNothingEnds(t *testing.T) {
	silent, w := io.Pipe()
	defer w.CloseWithError(nil)
	err := copyUnlessStalled(t.Context(), io.Discard, silent, time.Millisecond)
	if err == nil || !strings.Contains(err.Error(), "stalled") {
		t.Errorf("got %v", err)
	}
	lost, cancel := context.WithCancel(t.Context())
	cancel()
	err = copyUnlessStalled(lost, io.Discard, silent, time.Hour)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
