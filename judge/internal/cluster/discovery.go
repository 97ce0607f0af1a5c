package cluster

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"golang.org/x/sync/semaphore"
)

// discoverWorkers starts to ask the workers to answer, again and again until ctx ends.
// It records their answers in the list, and widens the window as they come.
func discoverWorkers(ctx context.Context, client *nats.Conn, workers *workerList, window *jobWindow) error {
	inbox := client.NewInbox()
	_, err := client.Subscribe(inbox, func(m *nats.Msg) {
		var info workerInfo
		if err := json.Unmarshal(m.Data, &info); err != nil {
			return
		}
		workers.record(info)
		window.growTo(workers.windowSize())
	})
	if err != nil {
		return err
	}
	ask := func() error {
		if err := client.PublishRequest(discoverySubject, inbox, nil); err != nil {
			return err
		}
		return client.Flush()
	}
	go func() {
		round := 50 * time.Millisecond // The first round is short, because judging waits for its end.
		for {
			asked := ask() == nil
			if err := sleep(ctx, round); err != nil {
				return
			}
			if asked {
				workers.advance(round)
			}
			round = min(discoveryInterval, max(workers.workerWait/2, round))
		}
	}()
	return nil
}

// maxWindow is the size beyond which a jobWindow does not grow.
const maxWindow = 1 << 16

// jobWindow limits how many jobs are sent and unanswered. It starts with no room, and never shrinks.
type jobWindow struct {
	// room has a unit free for each job that may still be sent.
	// A semaphore cannot be resized, so the window itself holds the units beyond its size.
	room *semaphore.Weighted

	mu   sync.Mutex
	size int
}

func newJobWindow() *jobWindow {
	room := semaphore.NewWeighted(maxWindow)
	room.TryAcquire(maxWindow)
	return &jobWindow{room: room}
}

func (w *jobWindow) growTo(size int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	size = min(size, maxWindow)
	if size > w.size {
		w.room.Release(int64(size - w.size))
		w.size = size
	}
}
