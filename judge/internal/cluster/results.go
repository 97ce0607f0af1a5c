package cluster

import (
	"context"
	"errors"
	"sync"

	"github.com/nats-io/nats.go/jetstream"
)

// resultReceiver collects the results of one coordinator's jobs from the result stream.
type resultReceiver struct {
	conn        *connection
	coordinator string // its id

	mu        sync.Mutex
	bySubject map[string]*pendingResult
}

// pendingResult is where the result of one job arrives, which may be before anyone waits for it.
type pendingResult struct {
	arrived chan struct{} // closed once data is set
	data    []byte
	waiters int
}

func (p *pendingResult) hasArrived() bool {
	select {
	case <-p.arrived:
		return true
	default:
		return false
	}
}

// subscribe receives results until the session ends. It returns once it has those that were on the server already.
func (r *resultReceiver) subscribe(ctx context.Context) error {
	session := r.conn.currentSession()
	ours := resultSubject(r.coordinator + ".*")
	consumer, err := r.conn.results.OrderedConsumer(ctx, jetstream.OrderedConsumerConfig{FilterSubjects: []string{ours}})
	if err != nil {
		return err
	}
	info, err := r.conn.results.Info(ctx, jetstream.WithSubjectFilter(ours))
	if err != nil {
		return err
	}
	subscription, err := consumer.Consume(func(m jetstream.Msg) { r.deliver(m.Subject(), m.Data()) })
	if err != nil {
		return err
	}
	// The subscription cannot be resumed, because a server that lost its storage numbers its messages from 1 again.
	context.AfterFunc(session, subscription.Stop)
	for subject := range info.State.Subjects {
		if err := r.poll(ctx, subject); err != nil {
			return err
		}
	}
	return nil
}

// poll asks the server for one result directly, so that no result depends on the subscription alone.
func (r *resultReceiver) poll(ctx context.Context, subject string) error {
	m, err := r.conn.results.GetLastMsgForSubject(ctx, subject)
	if errors.Is(err, jetstream.ErrMsgNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	r.deliver(subject, m.Data)
	return nil
}

// deliver keeps the first result that arrives on a subject.
func (r *resultReceiver) deliver(subject string, data []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	pending := r.pendingLocked(subject)
	if pending.data == nil && len(data) > 0 {
		pending.data = data
		close(pending.arrived)
	}
}

// expect returns the place where a result will arrive. The result is forgotten once every caller has called done.
func (r *resultReceiver) expect(subject string) (pending *pendingResult, done func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	pending = r.pendingLocked(subject)
	pending.waiters++
	return pending, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		pending.waiters--
		if pending.waiters == 0 {
			delete(r.bySubject, subject)
		}
	}
}

func (r *resultReceiver) pendingLocked(subject string) *pendingResult {
	if r.bySubject[subject] == nil {
		r.bySubject[subject] = &pendingResult{arrived: make(chan struct{})}
	}
	return r.bySubject[subject]
}
