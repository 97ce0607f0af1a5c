package cluster

import (
	"context"
	"os"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// Options configures a Coordinator.
type Options struct {
	Server
	// WorkerWait is how long to wait for a worker to appear.
	WorkerWait time.Duration
	// AckWait is how long a worker may be silent before its job goes to another. A queue that exists keeps its own.
	AckWait time.Duration
}

// Coordinator sends jobs to the workers and waits for their results. It is safe for concurrent use.
type Coordinator struct {
	id      string
	ackWait time.Duration
	conn    *connection
	workers *workerList
	window  *jobWindow
	results *resultReceiver

	// sharedCtx bounds the work that several jobs share, which must go on when one of them is cancelled.
	sharedCtx    context.Context
	cancelShared context.CancelFunc
	purges       sync.WaitGroup

	// problems encodes each problem once, however many jobs are about it.
	problems onceByKey[*engine.Prepared, *encodedProblem]

	mu      sync.Mutex
	damaged map[store.Digest]bool // the objects that workers found damaged
}

// Connect connects to the server and waits for a worker. It fails if none appears in time.
// When the connection is lost and when it is back, the engine emits a Notice.
func Connect(ctx context.Context, e *engine.Engine, options Options) (*Coordinator, error) {
	conn, err := connect(ctx, options.Server, "gavel coordinator", noticesTo(e))
	if err != nil {
		return nil, err
	}
	host, _ := os.Hostname() // Without it, the cache's path still tells apart the coordinators on one machine.
	id := coordinatorID(host, e.Cache.Dir())
	c := &Coordinator{
		id:      id,
		ackWait: options.AckWait,
		conn:    conn,
		workers: newWorkerList(options.WorkerWait),
		window:  newJobWindow(),
		results: &resultReceiver{conn: conn, coordinator: id, bySubject: map[string]*pendingResult{}},
		damaged: map[store.Digest]bool{},
	}
	c.sharedCtx, c.cancelShared = context.WithCancel(ctx)
	if err := c.start(ctx); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func (c *Coordinator) start(ctx context.Context) error {
	if err := discoverWorkers(c.sharedCtx, c.conn.client, c.workers, c.window); err != nil {
		return err
	}
	if err := c.subscribeToResults(); err != nil {
		return err
	}
	return c.requireWorker(ctx, nil)
}

// Close disconnects. An unfinished job stays on its queue, and the next run collects its result.
func (c *Coordinator) Close() {
	c.purges.Wait()
	// Deleting a damaged object makes the next run upload it again. If it fails, that run tries to delete it.
	for digest := range c.damaged {
		_ = c.conn.objects.Delete(c.conn.currentSession(), digest.String())
	}
	c.cancelShared()
	c.conn.client.Close()
}

// waitForWorker waits until it is known whether some worker has the languages.
func (c *Coordinator) waitForWorker(ctx context.Context, languages []string) (found bool, err error) {
	for {
		state := c.workers.availability(languages)
		if state != stillLooking {
			return state == available, nil
		}
		if err := c.conn.checkOutage(); err != nil {
			return false, err
		}
		if err := sleep(ctx, 10*time.Millisecond); err != nil {
			return false, err
		}
	}
}

// requireWorker is waitForWorker for a caller that cannot go on without one.
func (c *Coordinator) requireWorker(ctx context.Context, languages []string) error {
	found, err := c.waitForWorker(ctx, languages)
	if err != nil {
		return err
	}
	if !found {
		return c.noWorkerError(languages)
	}
	return nil
}

// outgoingJob is a job as the coordinator sends it.
type outgoingJob struct {
	// needs are the languages, tools and features that a worker must have.
	needs                        []string
	problem, submission, options object
	// cases holds the inputs and answers that the problem names by their digests.
	cases map[store.Digest]store.Blob
}

func (j outgoingJob) message() jobMessage {
	return jobMessage{Problem: j.problem.digest, Submission: j.submission.digest, Options: j.options.digest}
}

// run sends a job, unless its result is there from an earlier run, and returns the result's bytes.
// While it waits it sends the job again now and then, in case the server has lost it.
func (c *Coordinator) run(ctx context.Context, job outgoingJob) ([]byte, error) {
	name := jobName(c.id, job.message())
	sendTo := jobSubject(queueName(job.needs), name)
	replyTo := resultSubject(name)
	pending, done := c.results.expect(replyTo)
	defer done()

	var (
		sentAt time.Time
		sentIn context.Context // the session, or nil before the first send
	)
	sendIfDue := func() error {
		session := c.conn.currentSession()
		if sentIn != nil {
			mayBeLost := session != sentIn || time.Since(sentAt) > 2*c.ackWait
			if !mayBeLost || session.Err() != nil {
				return c.conn.checkOutage()
			}
			// It may be the result that went astray, and not the job.
			err := c.conn.retry(ctx, func(ctx context.Context) error { return c.results.poll(ctx, replyTo) })
			if err != nil || pending.hasArrived() {
				return err
			}
		}
		sentAt = time.Now()
		sentIn = session
		return c.send(ctx, sendTo, job)
	}

	tick := time.NewTicker(discoveryInterval)
	defer tick.Stop()
	for !pending.hasArrived() {
		if err := sendIfDue(); err != nil {
			return nil, err
		}
		if c.workers.availability(job.needs) == unavailable {
			c.purge(c.conn.jobs, sendTo)
			return nil, c.noWorkerError(job.needs)
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-pending.arrived:
		case <-tick.C:
		}
	}
	c.purge(c.conn.results, replyTo)
	return pending.data, nil
}

// send makes sure that the server has all that a job needs, and then puts the job on its queue.
func (c *Coordinator) send(ctx context.Context, subject string, job outgoingJob) error {
	if err := c.subscribeToResults(); err != nil {
		return err
	}
	ensureQueue := func() error { return c.conn.ensureQueue(c.sharedCtx, job.needs, c.ackWait) }
	if err := c.conn.oncePerSession(queueName(job.needs), ensureQueue); err != nil {
		return err
	}
	if err := c.uploadShared(job.problem, job.cases); err != nil {
		return err
	}
	if err := c.uploadShared(job.options, nil); err != nil {
		return err
	}
	if err := c.conn.upload(ctx, job.submission); err != nil {
		return err
	}
	return publishOnce(ctx, c.conn, subject, job.message())
}

func (c *Coordinator) subscribeToResults() error {
	return c.conn.oncePerSession("results", func() error { return c.conn.retry(c.sharedCtx, c.results.subscribe) })
}

// uploadShared uploads an object that many jobs share, together with the content that it names.
func (c *Coordinator) uploadShared(shared object, named map[store.Digest]store.Blob) error {
	return c.conn.oncePerSession(shared.digest.String(), func() error {
		uploads, ctx := errgroup.WithContext(c.sharedCtx)
		uploads.SetLimit(8)
		uploads.Go(func() error { return c.conn.upload(ctx, shared) })
		for digest, content := range named {
			uploads.Go(func() error { return c.conn.upload(ctx, object{digest, content}) })
		}
		return uploads.Wait()
	})
}

// purge removes a message from the server in the background. If that fails, the message expires in time.
func (c *Coordinator) purge(stream jetstream.Stream, subject string) {
	c.purges.Go(func() {
		_ = stream.Purge(c.conn.currentSession(), jetstream.WithPurgeSubject(subject))
	})
}
