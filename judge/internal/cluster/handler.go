package cluster

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync/atomic"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
)

// maxTries is how often a job may be started again after its first delivery.
// The first is not counted, so that a job which goes well costs no write to the triesBucket.
const maxTries = 3

// delivery is a job as a worker receives it.
type delivery struct {
	name        string
	data        []byte // a jobMessage
	redelivered bool
}

// jobHandler sees to it that each job ends with a result on the server, even a job that keeps failing.
type jobHandler struct {
	conn       *connection
	workerName string
	engine     *engine.Engine
	downloads  *downloadCache
	finished   atomic.Int64 // the number of results that it has published
}

// handle returns nil once the job has a result on the server. After an error the job should be delivered again.
func (h *jobHandler) handle(ctx context.Context, job delivery) error {
	earlierTries := 0
	if job.redelivered {
		if h.hasResult(ctx, job.name) {
			return nil
		}
		earlierTries = h.readTries(ctx, job.name)
		if earlierTries >= maxTries {
			message := fmt.Sprintf("%d workers in a row died or fell silent while judging it", maxTries)
			return h.finish(ctx, job, resultMessage{Error: message})
		}
		// The try is counted before it is made, because a worker that dies cannot count it afterwards.
		if err := h.writeTries(ctx, job.name, earlierTries+1); err != nil {
			return err
		}
	}

	result, err := h.execute(ctx, job.data)
	if ctx.Err() != nil {
		if job.redelivered {
			// The job is not to blame when the worker is told to stop, so it gets its try back if the server answers soon.
			briefly, cancel := context.WithTimeout(context.WithoutCancel(ctx), stoppingWait)
			defer cancel()
			_ = h.writeTries(briefly, job.name, earlierTries)
		}
		return ctx.Err()
	}
	if err != nil {
		failure, final := resultOfFailure(err, earlierTries, h.workerName)
		if !final {
			return err
		}
		result = failure
	}
	return h.finish(ctx, job, result)
}

// resultOfFailure decides what becomes of a job that failed with err. If the failure is final, it returns the result
// to publish. Otherwise the job goes back on its queue, because another worker may do better.
func resultOfFailure(err error, earlierTries int, workerName string) (result resultMessage, final bool) {
	if damage, ok := errors.AsType[damagedError](err); ok {
		return resultMessage{Error: err.Error(), Damaged: &damage.digest}, true
	}
	_, jobIsInvalid := errors.AsType[*diag.Error](err)
	if jobIsInvalid || earlierTries+1 >= maxTries {
		return resultMessage{Error: fmt.Sprintf("on the worker %s: %v", workerName, err)}, true
	}
	return resultMessage{}, false
}

// finish publishes a job's result. The job is acknowledged only afterwards, so that nothing is lost if the worker dies in between.
func (h *jobHandler) finish(ctx context.Context, job delivery, result resultMessage) error {
	result, err := h.fitInMessage(ctx, result)
	if err != nil {
		return err
	}
	if err := publishOnce(ctx, h.conn, resultSubject(job.name), result); err != nil {
		return err
	}
	if job.redelivered {
		_ = h.conn.tries.Purge(ctx, triesKey(job.name)) // If this fails, the count expires in time.
	}
	h.finished.Add(1)
	return nil
}

// fitInMessage moves an outcome to the object store if it is too large for a message.
func (h *jobHandler) fitInMessage(ctx context.Context, result resultMessage) (resultMessage, error) {
	outcome, err := encode(result.Outcome)
	if err != nil {
		return resultMessage{}, err
	}
	if outcome.content.Size() < h.conn.client.MaxPayload()/2 {
		return result, nil
	}
	return resultMessage{Stored: &outcome.digest}, h.conn.upload(ctx, outcome)
}

func (h *jobHandler) hasResult(ctx context.Context, name string) bool {
	_, err := h.conn.results.GetLastMsgForSubject(ctx, resultSubject(name))
	return err == nil
}

// readTries returns how often a job has been started again, or 0 if that is not known.
func (h *jobHandler) readTries(ctx context.Context, name string) int {
	entry, err := h.conn.tries.Get(ctx, triesKey(name))
	if err != nil {
		return 0
	}
	tries, _ := strconv.Atoi(string(entry.Value())) // Only writeTries writes it.
	return tries
}

func (h *jobHandler) writeTries(ctx context.Context, name string, tries int) error {
	return h.conn.retry(ctx, func(ctx context.Context) error {
		_, err := h.conn.tries.PutString(ctx, triesKey(name), strconv.Itoa(tries))
		return err
	})
}
