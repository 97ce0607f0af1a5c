package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/semaphore"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// WorkerOptions says how to work.
type WorkerOptions struct {
	Server
	Name string
	// Toolchains has the id of each language that it takes, with words for all that a verdict in it depends on here.
	Toolchains map[string]string
	// Grace is how long its jobs may go on once it is told to stop. Then it hands them back.
	Grace time.Duration
	// Log is told what happens. It may be called concurrently.
	Log func(line string)
}

// mostTries bounds how often a job is started after its first, each time with a worker to itself.
const mostTries = 3

type worker struct {
	*link
	WorkerOptions
	engine *grade.Engine
	shelf  *shelf
	slots  *semaphore.Weighted
	width  int64
	// taking ends when it is told to stop, and working after the grace.
	taking, working context.Context
	busy            sync.WaitGroup

	mu       sync.Mutex
	deputies map[store.Digest]*grade.Deputy
	done     int
}

// Work judges for coordinators until ctx is cancelled, and returns how many jobs it did.
func Work(ctx context.Context, engine *grade.Engine, options WorkerOptions) (int, error) {
	l, err := connect(ctx, options.Server, "gavel worker "+options.Name, options.Log)
	if err != nil {
		return 0, err
	}
	defer l.conn.Close()
	working, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	// One job more than can run, so that the next is fetched meanwhile.
	width := int64(engine.Sandbox.Jobs() + 1)
	w := &worker{
		link: l, WorkerOptions: options, engine: engine, shelf: &shelf{link: l, cache: engine.Cache, life: working},
		slots: semaphore.NewWeighted(width), width: width, taking: ctx, working: working, deputies: map[store.Digest]*grade.Deputy{},
	}
	self, _ := json.Marshal(presence{options.Name, options.Toolchains, int(width)}) // it has nothing that cannot be encoded
	nudges := make(chan *nats.Msg, 1)
	_, err1 := l.conn.Subscribe(censusSubject, func(m *nats.Msg) { _ = m.Respond(self) }) // it will be asked again
	_, err2 := l.conn.ChanSubscribe(queueSubject, nudges)
	if err := errors.Join(err1, err2, l.conn.Flush()); err != nil {
		return 0, options.explain("cannot use", err)
	}
	w.Log(fmt.Sprintf("%s is ready at %s for %s", options.Name, options.Server, strings.Join(slices.Sorted(maps.Keys(options.Toolchains)), ", ")))
	w.watchQueues(nudges)
	defer time.AfterFunc(options.Grace, stop).Stop()
	w.busy.Wait()
	_ = l.conn.FlushTimeout(time.Second) // a job that could not be handed back is redelivered later
	return w.done, nil
}

// watchQueues serves each queue whose languages the worker has, as it appears.
func (w *worker) watchQueues(nudges chan *nats.Msg) {
	served := map[string]bool{}
	for {
		if w.conn.IsConnected() {
			list := w.jobs.ListConsumers(w.taking)
			for info := range list.Info() {
				if !served[info.Name] && hasAll(w.Toolchains, strings.Fields(info.Config.Description)) {
					if queue, err := w.jobs.Consumer(w.taking, info.Name); err == nil {
						served[info.Name] = true
						w.busy.Go(func() { w.serve(queue, info.Config.AckWait) })
					}
				}
			}
		}
		select {
		case <-w.taking.Done():
			return
		case <-nudges:
		case <-time.After(2 * time.Second):
		}
	}
}

// serve asks for a job only when a slot is free, so that none waits here while another worker is idle.
func (w *worker) serve(queue jetstream.Consumer, ackWait time.Duration) {
	for w.slots.Acquire(w.taking, 1) == nil {
		w.slots.Release(1)
		up, _ := w.state()
		asking, cancel := context.WithTimeout(w.taking, 5*time.Second)
		stop := context.AfterFunc(up, cancel)
		m, err := queue.Next(jetstream.FetchContext(asking))
		waited := asking.Err() != nil && up.Err() == nil || errors.Is(err, nats.ErrTimeout)
		stop()
		cancel()
		if err == nil {
			w.start(m, ackWait)
		} else if !waited {
			_ = sleep(w.taking, 200*time.Millisecond) // the loop ends by itself
		}
	}
}

// start runs a job that was delivered before with the worker to itself. If it
// kills workers, it then takes no other job's tries with it.
func (w *worker) start(m jetstream.Msg, ackWait time.Duration) {
	alive, settled := context.WithCancel(context.Background())
	go func() {
		for sleep(alive, ackWait/4) == nil {
			_ = m.InProgress() // if the server is away, it may give the job to another too
		}
	}()
	slots := int64(1)
	meta, err := m.Metadata()
	again := err != nil || meta.NumDelivered > 1
	if again {
		slots = w.width
	}
	if w.slots.Acquire(w.taking, slots) != nil {
		settled()
		_ = m.Nak() // or else it is redelivered later
		return
	}
	w.busy.Go(func() {
		defer w.slots.Release(slots)
		err := w.handle(m, again)
		switch settled(); {
		case err == nil:
			_ = m.Ack() // or else whoever gets it next finds its result
		case w.working.Err() != nil:
			w.Log("handed a job back")
			_ = m.Nak()
		default:
			w.Log("could not do a job: " + err.Error())
			_ = m.NakWithDelay(ackWait / 10)
		}
	})
}

// handle returns nil once the job has a result on the server.
func (w *worker) handle(m jetstream.Msg, again bool) error {
	ctx, tokens := w.working, strings.Split(m.Subject(), ".")
	name := strings.Join(tokens[len(tokens)-2:], ".")
	tries := 0
	if again {
		if _, err := w.results.GetLastMsgForSubject(ctx, resultSubjects+name); err == nil {
			return nil
		}
		if entry, err := w.tries.Get(ctx, triesKey(name)); err == nil {
			tries, _ = strconv.Atoi(string(entry.Value())) // only workers write it
		}
		if tries >= mostTries {
			return w.finish(name, again, result{Fault: fmt.Sprintf("%d workers in a row died or fell silent while judging it", mostTries)})
		}
		if err := w.count(ctx, name, tries+1); err != nil {
			return err
		}
	}
	outcome, err := w.carry(ctx, m.Data())
	_, lasting := errors.AsType[*diag.Error](err)
	damage, damaged := errors.AsType[damagedError](err)
	switch {
	case ctx.Err() != nil:
		if again {
			last, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
			defer cancel()
			_ = w.count(last, name, tries) // being told to stop is no fault of the job's
		}
		return ctx.Err()
	case err == nil:
		return w.report(name, again, outcome)
	case damaged:
		return w.finish(name, again, result{Fault: err.Error(), Damaged: &damage.object})
	case lasting || tries+1 >= mostTries:
		return w.finish(name, again, result{Fault: fmt.Sprintf("on the worker %s: %v", w.Name, err)})
	}
	return err // another worker may do better
}

// triesKey is needed because a subject may have characters that a key may not.
func triesKey(name string) string { return store.Key(name).String()[:32] }

func (w *worker) count(ctx context.Context, name string, tries int) error {
	return w.persist(ctx, func(ctx context.Context) error {
		_, err := w.tries.PutString(ctx, triesKey(name), strconv.Itoa(tries))
		return err
	})
}

func (w *worker) carry(ctx context.Context, data []byte) (*grade.Outcome, error) {
	var j job
	if err := json.Unmarshal(data, &j); err != nil {
		return nil, diag.Errorf(diag.Pos{}, "the job cannot be read: %v", err)
	} else if slices.Contains([]store.Digest{j.Brief, j.Submission, j.Order}, store.Digest{}) {
		return nil, diag.Errorf(diag.Pos{}, "the job cannot be read: a part is missing")
	}
	deputy, err := w.deputy(ctx, j.Brief)
	if err != nil {
		return nil, err
	}
	order, err := decode[grade.Order](w.shelf.fetch(ctx, j.Order))
	if err != nil {
		return nil, err
	}
	submission, err := decode[program.PackedSource](w.shelf.load(j.Submission))
	if err != nil {
		return nil, err
	}
	return deputy.Carry(ctx, submission, *order, w.shelf.fetch)
}

func (w *worker) deputy(ctx context.Context, digest store.Digest) (*grade.Deputy, error) {
	w.mu.Lock()
	known := w.deputies[digest]
	w.mu.Unlock()
	if known != nil {
		return known, nil
	}
	brief, err := decode[grade.Brief](w.shelf.fetch(ctx, digest))
	if err != nil {
		return nil, err
	}
	deputy, err := w.engine.Deputy(brief)
	if err != nil {
		return nil, err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	const mostProblems = 32 // a worker may live through any number
	if len(w.deputies) >= mostProblems {
		clear(w.deputies)
		w.shelf.checked.Clear()
	}
	w.deputies[digest] = deputy
	return deputy, nil
}

func (w *worker) report(name string, again bool, outcome *grade.Outcome) error {
	outcome.Worker = w.Name
	whole, err := encode(outcome)
	if err != nil {
		return err
	} else if whole.content.Size() < w.conn.MaxPayload()/2 {
		return w.finish(name, again, result{Outcome: outcome})
	} else if err := w.put(w.working, whole); err != nil {
		return err
	}
	return w.finish(name, again, result{Stored: &whole.digest})
}

// finish stores the result before the job is acknowledged, so that a death in between loses nothing.
func (w *worker) finish(name string, again bool, r result) error {
	if err := publishOnce(w.working, w.link, resultSubjects+name, r); err != nil {
		return err
	}
	if again {
		_ = w.tries.Purge(w.working, triesKey(name)) // or else it expires
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.done++
	return nil
}
