package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// Do has a worker judge a submission, and waits for the outcome. With Toolchains it makes a Coordinator a grade.Remote.
func (c *Coordinator) Do(
	ctx context.Context, brief *grade.Brief, submission *program.PackedSource, languages []string, order grade.Order,
) (*grade.Outcome, error) {
	if err := c.requireWorker(ctx, languages); err != nil {
		return nil, err
	}
	// A job is encoded only once it has room in the window, so that the waiting ones take little memory.
	if err := c.window.room.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer c.window.room.Release(1)

	var err error
	job := outgoingJob{languages: languages, cases: brief.Blobs()}
	job.problem, err = c.problems.encode(brief)
	if err != nil {
		return nil, err
	}
	job.submission, err = encode(submission)
	if err != nil {
		return nil, err
	}
	job.options, err = encode(order)
	if err != nil {
		return nil, err
	}
	data, err := c.run(ctx, job)
	if err != nil {
		return nil, err
	}
	return c.readResult(ctx, data)
}

// Toolchains describes all the toolchains with which the workers would judge a language.
func (c *Coordinator) Toolchains(ctx context.Context, language string) (string, error) {
	_, err := c.waitForWorker(ctx, []string{language}) // If there is no such worker, Do reports it.
	return strings.Join(c.workers.toolchains(language), "\n"), err
}

// noWorkerError tells a cluster that has no workers from one whose workers lack the languages.
func (c *Coordinator) noWorkerError(languages []string) error {
	if c.workers.availability(nil) != available {
		return fmt.Errorf(`no worker is connected to %s; start one with "gavel worker --nats %[1]s"`, c.conn.server)
	}
	return &grade.UnservedError{Languages: languages}
}

// readResult returns the outcome or the error in a resultMessage.
func (c *Coordinator) readResult(ctx context.Context, data []byte) (*grade.Outcome, error) {
	var result resultMessage
	if err := json.Unmarshal(data, &result); err != nil {
		return nil, fmt.Errorf("a worker's result cannot be read: %w", err)
	}
	switch {
	case result.Stored != nil:
		var spool store.Spool
		defer spool.Close()
		if err := c.conn.download(ctx, *result.Stored, &spool); err != nil {
			return nil, err
		}
		return decode[grade.Outcome](spool.Blob())
	case result.Damaged != nil:
		c.mu.Lock()
		defer c.mu.Unlock()
		c.damaged[*result.Damaged] = true
		return nil, errors.New(result.Error + "; the next run stores it anew")
	case result.Outcome == nil:
		return nil, errors.New(result.Error)
	}
	return result.Outcome, nil
}

// encodedProblems encodes each problem once, however many jobs are about it. Its zero value is ready for use.
type encodedProblems struct {
	mu       sync.Mutex
	encoders map[*grade.Brief]func() (object, error)
}

func (p *encodedProblems) encode(brief *grade.Brief) (object, error) {
	p.mu.Lock()
	if p.encoders == nil {
		p.encoders = map[*grade.Brief]func() (object, error){}
	}
	if p.encoders[brief] == nil {
		p.encoders[brief] = sync.OnceValues(func() (object, error) { return encode(brief) })
	}
	once := p.encoders[brief]
	p.mu.Unlock()
	return once()
}
