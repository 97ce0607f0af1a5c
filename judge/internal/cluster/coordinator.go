package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// Options says how to coordinate.
type Options struct {
	Server
	// Patience is how long to wait for a worker to appear.
	Patience time.Duration
	// AckWait is how long a worker may be silent before its job goes to another. It holds for queues that are new.
	AckWait time.Duration
	// Log is told when the server is lost and found. It may be called concurrently.
	Log func(line string)
}

// Coordinator is a grade.Remote. It is safe for concurrent use.
type Coordinator struct {
	*link
	options Options
	// id is the same when gavel is started again with the same cache, so that it finds the results that it missed.
	id       string
	census   *census
	life     context.Context
	end      context.CancelFunc
	cleaning sync.WaitGroup

	mu      sync.Mutex
	once    map[string]func() error
	onceOn  context.Context // the connection on which those steps were done
	briefs  map[*grade.Brief]func() (object, error)
	damaged map[store.Digest]bool
	mail    map[string]*mailbox // by the subject of the result
}

// Connect fails unless the server has a worker.
func Connect(ctx context.Context, options Options, cacheDir string) (*Coordinator, error) {
	l, err := connect(ctx, options.Server, "gavel coordinator", options.Log)
	if err != nil {
		return nil, err
	}
	host, _ := os.Hostname() // the cache's path alone does as well on one machine
	c := &Coordinator{
		link: l, options: options, id: store.Key(host, cacheDir).String()[:16],
		briefs: map[*grade.Brief]func() (object, error){}, damaged: map[store.Digest]bool{}, mail: map[string]*mailbox{},
	}
	c.life, c.end = context.WithCancel(ctx)
	if c.census, err = startCensus(c.life, l, options.Patience); err == nil {
		err = c.collect()
	}
	if err == nil {
		err = c.awaitWorker(ctx, nil)
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// Close leaves any unfinished job on its queue, for the next run to collect.
func (c *Coordinator) Close() {
	c.cleaning.Wait()
	up, _ := c.state()
	for digest := range c.damaged {
		_ = c.blobs.Delete(up, digest.String()) // so that the next run stores it anew; or else that one deletes it
	}
	c.end()
	c.conn.Close()
}

func (c *Coordinator) awaitWorker(ctx context.Context, languages []string) error {
	found, err := c.census.await(ctx, languages)
	if err == nil && !found {
		return c.noWorker(languages)
	}
	return err
}

// Toolchains names all that the workers would judge a language with.
func (c *Coordinator) Toolchains(ctx context.Context, language string) (string, error) {
	_, err := c.census.await(ctx, []string{language}) // if there is none, Do says so
	return strings.Join(c.census.toolchains(language), "\n"), err
}

func (c *Coordinator) noWorker(languages []string) error {
	if present, _ := c.census.look(nil); !present {
		return fmt.Errorf(`no worker is connected to %s; start one with "gavel worker --nats %[1]s"`, c.server)
	}
	return &grade.UnservedError{Languages: languages}
}

// onlyOnce does a step that many jobs share, once on each connection: the server may have lost its storage in between.
func (c *Coordinator) onlyOnce(name string, step func() error) error {
	c.mu.Lock()
	if up, _ := c.state(); up != c.onceOn {
		c.once, c.onceOn = map[string]func() error{}, up
	}
	if c.once[name] == nil {
		c.once[name] = sync.OnceValue(step)
	}
	do := c.once[name]
	c.mu.Unlock()
	return do()
}

func (c *Coordinator) encodeBrief(brief *grade.Brief) (object, error) {
	c.mu.Lock()
	if c.briefs[brief] == nil {
		c.briefs[brief] = sync.OnceValues(func() (object, error) { return encode(brief) })
	}
	do := c.briefs[brief]
	c.mu.Unlock()
	return do()
}

// ship stores what many jobs share, with the cases that it names.
func (c *Coordinator) ship(shared object, cases map[store.Digest]store.Blob) error {
	return c.onlyOnce(shared.digest.String(), func() error {
		uploads, ctx := errgroup.WithContext(c.life)
		uploads.SetLimit(8)
		uploads.Go(func() error { return c.put(ctx, shared) })
		for digest, content := range cases {
			uploads.Go(func() error { return c.put(ctx, object{digest, content}) })
		}
		return uploads.Wait()
	})
}

func queueName(languages []string) string { return "q" + store.Key(languages...).String()[:16] }

// makeQueue makes the consumer for jobs that need just these languages.
func (c *Coordinator) makeQueue(name string, languages []string) error {
	return c.onlyOnce(name, func() error {
		return c.persist(c.life, func(ctx context.Context) error {
			_, err := c.jobs.Consumer(ctx, name)
			if errors.Is(err, jetstream.ErrConsumerNotFound) {
				// Tries are counted by the workers: MaxDeliver would count hand-backs too, and drop a job without a word.
				_, err = c.jobs.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
					Durable: name, Description: strings.Join(languages, " "), FilterSubject: jobSubjects + name + ".>",
					AckPolicy: jetstream.AckExplicitPolicy, AckWait: c.options.AckWait, MaxAckPending: -1, MaxWaiting: 1 << 16,
				})
			}
			return errors.Join(err, c.conn.Publish(queueSubject, nil))
		})
	})
}

// Do sends a job and waits for its result.
func (c *Coordinator) Do(ctx context.Context, brief *grade.Brief, submission *program.PackedSource, languages []string, order grade.Order) (*grade.Outcome, error) {
	if err := c.awaitWorker(ctx, languages); err != nil {
		return nil, err
	}
	if err := c.census.seats.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer c.census.seats.Release(1)
	task, err1 := c.encodeBrief(brief)
	source, err2 := encode(submission)
	terms, err3 := encode(order)
	if err := errors.Join(err1, err2, err3); err != nil {
		return nil, err
	}
	j, queue := job{task.digest, source.digest, terms.digest}, queueName(languages)
	name := c.id + "." + store.Key(j.Brief.String(), j.Submission.String(), j.Order.String()).String()[:32]
	data, err := c.await(ctx, name, queue, languages, func() error {
		if err := cmp.Or(c.collect(), c.makeQueue(queue, languages), c.ship(task, brief.Blobs()), c.ship(terms, nil), c.put(ctx, source)); err != nil {
			return err
		}
		return publishOnce(ctx, c.link, jobSubjects+queue+"."+name, j)
	})
	if err != nil {
		return nil, err
	}
	return c.open(ctx, data)
}

func (c *Coordinator) open(ctx context.Context, data []byte) (*grade.Outcome, error) {
	var r result
	switch err := json.Unmarshal(data, &r); {
	case err != nil:
		return nil, fmt.Errorf("a worker's result cannot be read: %w", err)
	case r.Stored != nil:
		return fetchValue[grade.Outcome](ctx, c.link, *r.Stored)
	case r.Damaged != nil:
		c.mu.Lock()
		defer c.mu.Unlock()
		c.damaged[*r.Damaged] = true
		return nil, errors.New(r.Fault + "; the next run stores it anew")
	case r.Outcome == nil:
		return nil, errors.New(r.Fault)
	}
	return r.Outcome, nil
}
