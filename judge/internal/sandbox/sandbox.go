// Package sandbox runs one process tree under limits, isolated as far as the
// host allows, and returns facts. It knows nothing of problems or verdicts.
//
// A Sandbox runs a Command, a Pair of processes that talk to each other, or a Live
// process that talks to a person, and returns Facts. Its Enforcement says which
// Layers of isolation the host offers.
//
// Programs are started by supervisors: copies of the running executable that
// this package takes over before main begins. A supervisor serves one run at a
// time and stays for the next. If gavel dies, it ends its run and cleans up.
// Gavel reaches a supervisor through a client. Inside the supervisor, a launcher
// starts the tree of processes and a monitor holds it to its limits.
package sandbox

import (
	"context"
	"errors"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/gavel-judge/gavel/judge/internal/units"
)

// Options configures a Sandbox.
type Options struct {
	Mode    Mode
	Jobs    int    // how many programs run at once
	Disable Layers // treated as if the host lacked them
}

// Sandbox is a pool of supervisors. It is safe for concurrent use.
type Sandbox struct {
	enforced Enforcement
	jobs     int
	// admitted counts the runs that are running or being prepared. Whoever holds
	// all of it knows that there are none: a run that must be alone does, and so
	// does code that replaces slots or stops the supervisors.
	admitted *semaphore.Weighted
	slots    *slotPipe
	// slotsUncertain is set when a supervisor has died, after which slots may hold one too many.
	slotsUncertain atomic.Bool

	mu   sync.Mutex
	idle []*client
}

// preparedRuns is how many runs are set up beyond those that are running, so
// that the next program starts the moment that one ends.
const preparedRuns = 2

// Open starts a sandbox. It finds out what the host allows by trying it.
func Open(options Options) (*Sandbox, error) {
	jobs := max(options.Jobs, 1)
	slots, err := newSlotPipe(jobs)
	if err != nil {
		return nil, err
	}
	wanted := allLayers().without(options.Disable...)
	if options.Mode == Off {
		wanted = wanted.without(Namespaces, Landlock, LandlockScope, Seccomp, OwnUser)
	}
	first, enforced, err := probe(wanted, slots)
	if err != nil {
		slots.close()
		return nil, err
	}
	enforced.Mode = options.Mode
	s := &Sandbox{
		enforced: enforced,
		jobs:     jobs,
		admitted: semaphore.NewWeighted(int64(jobs + preparedRuns)),
		slots:    slots,
		idle:     []*client{first},
	}
	uncontained := enforced.Uncontained()
	if options.Mode == Strict && len(uncontained) > 0 {
		s.Close()
		return nil, &TooWeakError{Uncontained: uncontained}
	}
	return s, nil
}

// probe starts the first supervisor, which tries each layer. A supervisor starts
// inside its namespaces and cannot leave them, so if they fail, probe starts another without.
func probe(wanted Layers, slots *slotPipe) (*client, Enforcement, error) {
	var gaps []Gap
	if hasNative && wanted.Has(Native) && wanted.Has(Namespaces) {
		first, enforced, err := startClient(setup{Layers: wanted, Probe: true}, slots)
		if err == nil {
			return first, enforced, nil
		}
		gaps = append(gaps, namespaceGap(err))
	}
	first, enforced, err := startClient(setup{Layers: wanted.without(Namespaces), Probe: true}, slots)
	enforced.Gaps = append(gaps, enforced.Gaps...)
	return first, enforced, err
}

// Enforced tells what holds for every run.
func (s *Sandbox) Enforced() Enforcement { return s.enforced }

// Jobs is how many programs run at once.
func (s *Sandbox) Jobs() int { return s.jobs }

// Width is how many concurrent calls of Run keep every job busy.
func (s *Sandbox) Width() int { return s.jobs + preparedRuns }

// Run runs a command to its end. Whatever the program does is in the Facts: an
// error means that the sandbox failed or that ctx was cancelled. Either way no
// process of the run is left.
func (s *Sandbox) Run(ctx context.Context, command Command) (Facts, error) {
	if err := command.prepare(); err != nil {
		return Facts{}, err
	}
	needsPrivateDir := len(command.Files) > 0 || command.ReceiveDir != nil
	if needsPrivateDir && (command.Dir != "" || !s.enforced.Layers.Has(Namespaces)) {
		return Facts{}, errNoPrivateDir
	}
	release, err := s.admit(ctx, command.Alone)
	if err != nil {
		return Facts{}, err
	}
	defer release()
	stdin, err := privateCopy(command.Stdin)
	if err != nil {
		return Facts{}, err
	}
	defer stdin.Close()
	if err := resetAccessTime(stdin, units.Size(command.Stdin.Size())); err != nil {
		return Facts{}, err
	}
	// Only the native launcher can make a prepared program wait for its own slot.
	takesSlot := s.enforced.Layers.Has(Native)
	if !takesSlot {
		if err := s.slots.acquire(ctx); err != nil {
			return Facts{}, err
		}
		defer s.slots.release()
	}
	return retryWhileBusy(func() (Facts, error) {
		return s.dispatch(ctx, command, takesSlot, streams{files: []*os.File{stdin}})
	})
}

// admit waits until another run may be prepared or, for one that must be alone, until there is no other.
func (s *Sandbox) admit(ctx context.Context, alone bool) (release func(), err error) {
	if s.slotsUncertain.Load() {
		if err := s.replaceSlots(ctx); err != nil {
			return nil, err
		}
	}
	weight := int64(1)
	if alone {
		weight = int64(s.Width())
	}
	if err := s.admitted.Acquire(ctx, weight); err != nil {
		return nil, err
	}
	return func() { s.admitted.Release(weight) }, nil
}

// replaceSlots waits for the runs in progress, and starts again with the right
// number of slots. It makes a new pipe rather than count the old one, which the
// processes of a dead supervisor may still read or write as they die.
func (s *Sandbox) replaceSlots(ctx context.Context) error {
	if err := s.admitted.Acquire(ctx, int64(s.Width())); err != nil {
		return err
	}
	defer s.admitted.Release(int64(s.Width()))
	if !s.slotsUncertain.Load() {
		return nil // Another caller has replaced them meanwhile.
	}
	slots, err := newSlotPipe(s.jobs)
	if err != nil {
		return err
	}
	s.shutDown()
	s.slots = slots
	return nil
}

// retryWhileBusy tries again while a fork elsewhere holds a freshly written executable open.
func retryWhileBusy[F Facts | PairFacts](run func() (F, error)) (F, error) {
	facts, err := run()
	for pause := time.Millisecond; errors.Is(err, syscall.ETXTBSY) && pause < time.Second; pause *= 2 {
		time.Sleep(pause)
		facts, err = run()
	}
	return facts, err
}

// streams are a run's standard input, and maybe its standard output.
type streams struct {
	files []*os.File
	sent  func() // if set, called once the supervisor has its own copies
	// liveStderr, if set, makes the run a live one, and gets its standard error.
	liveStderr io.Writer
}

// dispatch hands a run to a supervisor and waits for its end.
func (s *Sandbox) dispatch(ctx context.Context, command Command, takesSlot bool, streams streams) (Facts, error) {
	c, err := s.takeClient()
	if err != nil {
		return Facts{}, err
	}
	run := request{Process: &command.Process, TakesSlot: takesSlot, Streams: len(streams.files), Live: streams.liveStderr != nil}
	run.ReturnsDir = command.ReceiveDir != nil
	facts, err := c.run(ctx, run, command.Stdout, streams)
	if run.ReturnsDir {
		err = c.handOverDir(command.ReceiveDir, err)
	}
	if c.died {
		c.stop()
		if takesSlot {
			// Nothing tells whether the program held a slot. One is given back so
			// that the waiting runs can finish, and the next run puts the number right.
			s.slotsUncertain.Store(true)
			s.slots.release()
		}
		return facts, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.idle = append(s.idle, c)
	return facts, err
}

// takeClient returns the client of an idle supervisor, or of a new one if none is idle.
func (s *Sandbox) takeClient() (*client, error) {
	s.mu.Lock()
	if len(s.idle) > 0 {
		defer s.mu.Unlock()
		c := s.idle[0]
		s.idle = s.idle[1:]
		return c, nil
	}
	s.mu.Unlock()
	c, _, err := startClient(setup{Layers: s.enforced.Layers}, s.slots)
	return c, err
}

// Close waits for runs in progress and ends the supervisors.
func (s *Sandbox) Close() {
	_ = s.admitted.Acquire(context.Background(), int64(s.Width())) // It fails only when it is cancelled.
	defer s.admitted.Release(int64(s.Width()))
	s.shutDown()
}

// shutDown ends the supervisors and closes the slots that they share. The caller holds all of admitted.
func (s *Sandbox) shutDown() {
	var stopping sync.WaitGroup
	for _, c := range s.idle {
		stopping.Go(c.stop)
	}
	stopping.Wait()
	s.idle = nil
	s.slots.close()
	s.slotsUncertain.Store(false)
}
