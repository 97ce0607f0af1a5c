package cluster

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/gavel-judge/gavel/judge/internal/engine"
)

// maxOutage is how long the server may be unreachable before the work that needs it fails.
const maxOutage = 2 * time.Minute

// connection is a connection to the server, on which gavel's streams exist. It reconnects by itself.
// The time from one connect or reconnect until the connection is lost is called a session.
type connection struct {
	streams
	server Server
	client *nats.Conn
	js     jetstream.JetStream
	steps  onceByKey[sessionStep, struct{}]

	mu         sync.Mutex
	session    context.Context
	endSession context.CancelFunc
	lostAt     time.Time // zero while connected
}

// connect opens a connection under a name that the server's operator sees. It tells log when the connection is lost or back.
func connect(ctx context.Context, server Server, name string, log func(line string)) (*connection, error) {
	options, err := server.options()
	if err != nil {
		return nil, err
	}
	c := &connection{server: server}
	c.session, c.endSession = context.WithCancel(context.Background())
	options = append(options,
		nats.Name(name),
		nats.MaxReconnects(-1),
		nats.ReconnectWait(250*time.Millisecond),
		nats.PingInterval(10*time.Second),
		nats.ReconnectBufSize(-1), // Sending fails during an outage, and retry sends again after it.
		nats.IgnoreAuthErrorAbort(),
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}), // The default handler prints to stderr.
		nats.DisconnectErrHandler(func(client *nats.Conn, _ error) {
			c.disconnected()
			if !client.IsClosed() {
				log(fmt.Sprintf("lost the NATS server at %s; trying again", server))
			}
		}),
		nats.ReconnectHandler(func(*nats.Conn) {
			c.reconnected()
			log("connected again")
		}),
	)
	c.client, err = nats.Connect(server.URL, options...)
	if errors.Is(err, nats.ErrNoServers) {
		err = errors.New(`nothing answers there; check the URL, or start one with "nats-server -js"`)
	}
	if err != nil {
		return nil, server.wrapError("cannot connect to", err)
	}
	if err := c.openJetStream(ctx); err != nil {
		c.client.Close()
		return nil, server.wrapError("cannot use", err)
	}
	return c, nil
}

func (c *connection) openJetStream(ctx context.Context) (err error) {
	c.js, err = jetstream.New(c.client)
	if err != nil {
		return err
	}
	c.streams, err = ensureStreams(ctx, c.js)
	if errors.Is(err, jetstream.ErrJetStreamNotEnabled) ||
		errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount) ||
		errors.Is(err, nats.ErrNoResponders) {
		return errors.New("JetStream is not enabled; start the server with -js")
	}
	return err
}

func (c *connection) disconnected() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.endSession()
	if c.lostAt.IsZero() {
		c.lostAt = time.Now()
	}
}

func (c *connection) reconnected() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.endSession()
	c.session, c.endSession = context.WithCancel(context.Background())
	c.lostAt = time.Time{}
}

// currentSession returns a context that ends with the session, and so has already ended during an outage.
// A request must end with it, or it would wait for ever for a reply that was lost.
func (c *connection) currentSession() context.Context {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.session
}

// checkOutage returns an error once the server has been unreachable for longer than maxOutage.
func (c *connection) checkOutage() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.lostAt.IsZero() || time.Since(c.lostAt) <= maxOutage {
		return nil
	}
	return c.server.wrapError("lost", fmt.Errorf("no connection for %.0f minutes", maxOutage.Minutes()))
}

// retry repeats a request until it succeeds. It waits out an outage. If a server that is connected
// refuses the request, it tries only a few times more, which is enough for a server that is still starting.
func (c *connection) retry(ctx context.Context, request func(context.Context) error) error {
	const (
		maxRefusals = 8
		pause       = 250 * time.Millisecond
	)
	refusals := 0
	for {
		if err := c.checkOutage(); err != nil {
			return err
		}
		session := c.currentSession()
		err := runInSession(ctx, session, request)
		_, damaged := errors.AsType[damagedError](err) // A second download would bring the same bytes.
		if err == nil || damaged || ctx.Err() != nil {
			return errors.Join(ctx.Err(), err)
		}
		if session.Err() == nil && c.client.IsConnected() {
			refusals++
			if refusals == maxRefusals {
				return c.server.wrapError("a request failed at", err)
			}
			// The server may have come back with empty storage. If this fails too, so does the next try.
			_, _ = ensureStreams(ctx, c.js)
		}
		if err := sleep(ctx, pause*time.Duration(refusals+1)); err != nil {
			return err
		}
	}
}

// runInSession makes a request with a context that also ends when the session does. It makes none if that has ended.
func runInSession(ctx, session context.Context, request func(context.Context) error) error {
	if err := session.Err(); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stop := context.AfterFunc(session, cancel)
	defer stop()
	return request(ctx)
}

// sleep returns the context's error if that ends first.
func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}

// sessionStep identifies a step of oncePerSession.
type sessionStep struct {
	session context.Context
	name    string
}

// oncePerSession runs a step that many jobs share, unless one of that name has been run in this session.
// It is run again in the next session, because the server may have lost its storage in between.
func (c *connection) oncePerSession(name string, step func() error) error {
	key := sessionStep{session: c.currentSession(), name: name}
	_, err := c.steps.do(key, func() (struct{}, error) { return struct{}{}, step() })
	return err
}

// noticesTo returns a log function that emits each line as an event.
func noticesTo(e *engine.Engine) func(line string) {
	return func(line string) { e.Emit(engine.Notice{Text: line}) }
}
