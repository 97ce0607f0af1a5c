package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/semaphore"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// WorkerOptions configures a worker.
type WorkerOptions struct {
	Server
	Name string
	// Toolchains has the id of each language that the worker takes.
	// The value describes all that a verdict in that language depends on here, such as the compiler's version.
	Toolchains map[string]string
	// Grace is how long running jobs may go on once the worker is told to stop. After that it hands them back.
	Grace time.Duration
}

// worker takes jobs from the queues as it has room for them, and tells the server how each one ended.
type worker struct {
	conn    *connection
	info    workerInfo
	log     func(line string)
	handler *jobHandler
	slots   *semaphore.Weighted // of info.Slots
	// takeCtx ends when the worker is told to stop, and jobCtx a grace period later.
	takeCtx, jobCtx context.Context
	// running counts the goroutines that serve a queue or run a job.
	running sync.WaitGroup
}

// Work judges for coordinators until ctx is cancelled, and returns how many jobs it did.
// The engine emits a Notice of all that an operator should know.
func Work(ctx context.Context, e *engine.Engine, options WorkerOptions) (int, error) {
	conn, err := connect(ctx, options.Server, "gavel worker "+options.Name, noticesTo(e))
	if err != nil {
		return 0, err
	}
	defer conn.client.Close()
	jobCtx, cancelJobs := context.WithCancel(context.WithoutCancel(ctx))
	defer cancelJobs()

	// The worker takes one job more than it can run, so that the next is downloaded meanwhile.
	slots := e.Sandbox.Jobs() + 1
	downloads := &downloadCache{conn: conn, known: map[store.Digest]*knownObject{}}
	w := &worker{
		conn:    conn,
		info:    workerInfo{Name: options.Name, Toolchains: options.Toolchains, Slots: slots, Features: allFeatures()},
		log:     noticesTo(e),
		handler: &jobHandler{conn: conn, workerName: options.Name, engine: e, downloads: downloads},
		slots:   semaphore.NewWeighted(int64(slots)),
		takeCtx: ctx,
		jobCtx:  jobCtx,
	}
	newQueues, err := w.subscribe()
	if err != nil {
		return 0, options.wrapError("cannot use", err)
	}
	languages := slices.Sorted(maps.Keys(options.Toolchains))
	w.log(fmt.Sprintf("%s is ready at %s for %s", options.Name, options.Server, strings.Join(languages, ", ")))

	w.watchQueues(newQueues)

	grace := time.AfterFunc(options.Grace, cancelJobs)
	defer grace.Stop()
	w.running.Wait()
	if conn.client.IsConnected() {
		_ = conn.client.FlushTimeout(stoppingWait) // A job that could not be handed back is redelivered later.
	}
	return int(w.handler.finished.Load()), nil
}

// stoppingWait is how long a worker that is stopping waits for the server to take a message.
const stoppingWait = 150 * time.Millisecond

// subscribe starts to answer the coordinators that look for workers. Their announcements of queues come on the channel.
func (w *worker) subscribe() (<-chan *nats.Msg, error) {
	info, err := json.Marshal(w.info)
	if err != nil {
		return nil, err
	}
	answer := func(m *nats.Msg) { _ = m.Respond(info) } // The coordinator will ask again.
	if _, err := w.conn.client.Subscribe(discoverySubject, answer); err != nil {
		return nil, err
	}
	newQueues := make(chan *nats.Msg, 1)
	if _, err := w.conn.client.ChanSubscribe(newQueueSubject, newQueues); err != nil {
		return nil, err
	}
	return newQueues, w.conn.client.Flush()
}

// watchQueues serves each queue whose languages the worker has, as it appears. It returns when the worker is told to stop.
func (w *worker) watchQueues(newQueues <-chan *nats.Msg) {
	served := map[string]bool{}
	for {
		if w.conn.client.IsConnected() {
			w.serveNewQueues(served)
		}
		select {
		case <-w.takeCtx.Done():
			return
		case <-newQueues:
		case <-time.After(2 * time.Second): // An announcement may have been lost.
		}
	}
}

func (w *worker) serveNewQueues(served map[string]bool) {
	for info := range w.conn.jobs.ListConsumers(w.takeCtx).Info() {
		languages := strings.Fields(info.Config.Description)
		if served[info.Name] || !w.info.hasLanguages(languages) {
			continue
		}
		queue, err := w.conn.jobs.Consumer(w.takeCtx, info.Name)
		if err != nil {
			continue // The next look at the queues tries again.
		}
		served[info.Name] = true
		w.running.Go(func() { w.serve(queue, info.Config.AckWait) })
	}
}

// serve takes jobs from one queue until the worker is told to stop.
// It asks for a job only when a slot is free, so that no job waits here while another worker is idle.
func (w *worker) serve(queue jetstream.Consumer, ackWait time.Duration) {
	for {
		if err := w.slots.Acquire(w.takeCtx, 1); err != nil {
			return
		}
		w.slots.Release(1) // Holding the slot while this queue is empty would keep it from the other queues.
		m, err := w.nextJob(queue)
		if err != nil {
			_ = sleep(w.takeCtx, 200*time.Millisecond) // If the worker is told to stop, Acquire notices.
		} else if m != nil {
			w.start(m, ackWait)
		}
	}
}

// nextJob waits a few seconds for a job. It returns nil and no error if none comes.
func (w *worker) nextJob(queue jetstream.Consumer) (m jetstream.Msg, err error) {
	ctx, cancel := context.WithTimeout(w.takeCtx, 5*time.Second)
	defer cancel()
	err = runInSession(ctx, w.conn.currentSession(), func(ctx context.Context) error {
		m, err = queue.Next(jetstream.FetchContext(ctx))
		return err
	})
	if err != nil && (ctx.Err() != nil || errors.Is(err, nats.ErrTimeout)) {
		return nil, nil
	}
	return m, err
}

// start waits for room for a job, and runs it in the background.
//
// A job that was delivered before may be the reason why another worker died, so it gets all the slots.
// If it kills this worker too, no other job loses one of its tries.
func (w *worker) start(m jetstream.Msg, ackWait time.Duration) {
	stopHeartbeat := startHeartbeat(m, ackWait/4)
	metadata, err := m.Metadata()
	redelivered := err != nil || metadata.NumDelivered > 1
	slots := int64(1)
	if redelivered {
		slots = int64(w.info.Slots)
	}
	if err := w.slots.Acquire(w.takeCtx, slots); err != nil {
		stopHeartbeat()
		_ = m.Nak()
		return
	}
	w.running.Go(func() {
		defer w.slots.Release(slots)
		err := w.handler.handle(w.jobCtx, delivery{name: jobNameIn(m.Subject()), data: m.Data(), redelivered: redelivered})
		stopHeartbeat()
		// If one of these replies is lost, the server redelivers the job after ackWait.
		switch {
		case err == nil:
			_ = m.Ack()
		case w.jobCtx.Err() != nil:
			w.log("handed a job back")
			_ = m.Nak()
		default:
			w.log("could not do a job: " + err.Error())
			_ = m.NakWithDelay(ackWait / 10)
		}
	})
}

// startHeartbeat keeps telling the server that a job is in progress, so that it is not given to another worker.
func startHeartbeat(m jetstream.Msg, interval time.Duration) (stop func()) {
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		for sleep(ctx, interval) == nil {
			_ = m.InProgress() // If this is lost, the job may be done twice, which does no harm.
		}
	}()
	return stop
}
