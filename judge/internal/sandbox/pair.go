package sandbox

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"sync"
	"time"
)

// Pair is two process trees, each reading what the other prints.
type Pair struct {
	Program, Partner Process
	Alone            bool // as in Command
	// ShouldStopProgram, if set, is called when the partner has ended first. If it returns true, the program is stopped.
	ShouldStopProgram func(partner Facts) bool
	// Record, if set, is given all that either prints, one call at a time. That
	// costs a relay through gavel; without it the two share plain pipes.
	Record func(byProgram bool, said []byte)
}

// PairFacts is what was observed of a Pair.
type PairFacts struct {
	Program, Partner Facts
	// PartnerFirst means that the partner ended before it could know that the program had.
	PartnerFirst bool
}

// When the program fails, the partner's input stays open for a while. If the
// partner ends meanwhile, it had decided to end anyway, and that may be what made the program fail.
const (
	partnerGrace = 100 * time.Millisecond
	// exitingPartnerGrace is for a partner that has closed its output. It is about to end, however busy the host is.
	exitingPartnerGrace = 2 * time.Second
)

// RunPair runs both to their end, as one job. Neither ever gets SIGPIPE.
func (s *Sandbox) RunPair(ctx context.Context, pair Pair) (PairFacts, error) {
	if err := cmp.Or(pair.Program.prepare(), pair.Partner.prepare()); err != nil {
		return PairFacts{}, err
	}
	release, err := s.admit(ctx, pair.Alone)
	if err != nil {
		return PairFacts{}, err
	}
	defer release()
	if err := s.slots.acquire(ctx); err != nil {
		return PairFacts{}, err
	}
	defer s.slots.release()
	return retryWhileBusy(func() (PairFacts, error) { return s.runPairOnce(ctx, pair) })
}

// side is the program or the partner while it runs. Its facts and err are set before ended is closed.
type side struct {
	stop  context.CancelFunc
	ended chan struct{}
	facts Facts
	err   error
}

func (s *Sandbox) startSide(ctx context.Context, p Process, streams streams) *side {
	ctx, stop := context.WithCancel(ctx)
	r := &side{stop: stop, ended: make(chan struct{})}
	go func() {
		defer close(r.ended)
		defer stop()
		r.facts, r.err = s.dispatch(ctx, Command{Process: p}, false, streams)
	}()
	return r
}

func (r *side) endsWithin(timeout time.Duration) bool {
	select {
	case <-r.ended:
		return true
	case <-time.After(timeout):
		return false
	}
}

func (s *Sandbox) runPairOnce(ctx context.Context, pair Pair) (PairFacts, error) {
	var copying sync.WaitGroup
	defer copying.Wait()
	relay := &relay{record: pair.Record, copying: &copying}
	queries, err := relay.newPipe(true)
	if err != nil {
		return PairFacts{}, err
	}
	defer queries.close()
	replies, err := relay.newPipe(false)
	if err != nil {
		return PairFacts{}, err
	}
	defer replies.close()

	// Gavel closes its copy of the partner's output, so that the program sees the
	// partner close it. It keeps its copy of the program's output open until the
	// partner may know that the program has ended.
	partner := s.startSide(ctx, pair.Partner, streams{
		files: []*os.File{queries.reader, replies.writer},
		sent:  func() { replies.writer.Close() },
	})
	program := s.startSide(ctx, pair.Program, streams{files: []*os.File{replies.reader, queries.writer}})
	var facts PairFacts
	select {
	case <-partner.ended:
		facts.PartnerFirst = true
		if partner.err != nil || pair.ShouldStopProgram != nil && pair.ShouldStopProgram(partner.facts) {
			program.stop()
		}
		<-program.ended
	case <-program.ended:
		if program.err != nil {
			partner.stop()
		} else if !program.facts.Succeeded() {
			facts.PartnerFirst = partner.endsWithin(partnerGrace)
			if !facts.PartnerFirst && replies.hungUp() {
				facts.PartnerFirst = partner.endsWithin(exitingPartnerGrace)
			}
		}
		queries.writer.Close()
		copying.Go(func() { _, _ = io.Copy(io.Discard, replies.reader) }) // The copy ends when the partner does.
		<-partner.ended
	}
	facts.Program = program.facts
	facts.Partner = partner.facts
	for _, err := range []error{program.err, partner.err} {
		if err != nil && !errors.Is(err, context.Canceled) {
			return facts, err
		}
	}
	return facts, ctx.Err()
}

// relay makes the pipes between a pair, and passes what goes through them to record, if that is set.
type relay struct {
	record  func(byProgram bool, said []byte)
	copying *sync.WaitGroup
	mu      sync.Mutex
}

// newPipe returns the ends that the two processes get. For recording they belong to two pipes, with a copy between them.
func (r *relay) newPipe(byProgram bool) (pipeFiles, error) {
	first, err := newPipeFiles()
	if err != nil || r.record == nil {
		return first, err
	}
	second, err := newPipeFiles()
	if err != nil {
		first.close()
		return pipeFiles{}, err
	}
	r.copying.Go(func() {
		defer first.reader.Close()
		defer second.writer.Close()
		buffer := make([]byte, 16<<10)
		for {
			n, err := first.reader.Read(buffer)
			if err != nil {
				return
			}
			r.mu.Lock()
			r.record(byProgram, buffer[:n])
			r.mu.Unlock()
			_, _ = second.writer.Write(buffer[:n]) // It fails only once the run is over.
		}
	})
	return pipeFiles{reader: second.reader, writer: first.writer}, nil
}
