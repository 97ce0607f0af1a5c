package cluster

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// Coordinators and workers of different releases share a server, so all that this file defines must stay as it is.
// A change to the form of any message needs a new number in these names.
const (
	jobStream    = "GAVEL1_JOBS"
	resultStream = "GAVEL1_RESULTS"
	// objectBucket holds whatever may be too large for a message, under its digest.
	objectBucket = "GAVEL1_BLOBS"
	// triesBucket counts how often each job has been started again.
	triesBucket = "GAVEL1_TRIES"

	jobPrefix    = "gavel1.jobs."
	resultPrefix = "gavel1.results."
	// discoverySubject is where a coordinator asks which workers there are. Each replies with its workerInfo.
	discoverySubject = "gavel1.census"
	// newQueueSubject is where a coordinator announces a queue, so that the workers need not wait to notice it.
	newQueueSubject = "gavel1.queue"
)

// The server drops what nobody collects after these times.
const (
	messageTTL = 24 * time.Hour
	objectTTL  = 14 * 24 * time.Hour
)

// jobMessage is a message on a queue. It names the three parts of a job in the object store.
type jobMessage struct {
	Problem    store.Digest `json:"Brief"`
	Submission store.Digest `json:"Submission"`
	Options    store.Digest `json:"Order"`
}

// resultMessage is a message on the result stream. It has one of Outcome, Stored and Error.
type resultMessage struct {
	Outcome *jobOutcome `json:"Outcome,omitempty"`
	// Stored names an outcome that is in the object store because it is too large for a message.
	Stored *store.Digest `json:"Stored,omitempty"`
	// Error says why the job could not be done.
	Error string `json:"Fault,omitempty"`
	// Damaged names the object that caused the Error, if its content does not match its digest.
	Damaged *store.Digest `json:"Damaged,omitempty"`
}

// workerInfo is a worker's reply on the discoverySubject.
type workerInfo struct {
	Name       string            `json:"Name"`
	Toolchains map[string]string `json:"Toolchains"`         // as in WorkerOptions
	Slots      int               `json:"Slots"`              // how many jobs it takes at once
	Features   []string          `json:"Features,omitempty"` // as in features.go
}

// hasLanguages reports whether the worker has a toolchain for each of the languages. A feature counts as a language.
func (w workerInfo) hasLanguages(languages []string) bool {
	return lists.All(languages, func(id string) bool { return w.Toolchains[id] != "" || slices.Contains(w.Features, id) })
}

// coordinatorID is the same when gavel is started again with the same cache, so that it finds the results that it missed.
func coordinatorID(host, cacheDir string) string { return store.Key(host, cacheDir).String()[:16] }

// queueName names the queue of the jobs that need exactly these languages, which are sorted.
func queueName(languages []string) string { return "q" + store.Key(languages...).String()[:16] }

// jobName has the form COORDINATOR.HASH. It is the end of the subjects of both the job and its result.
func jobName(coordinator string, job jobMessage) string {
	return coordinator + "." + store.Key(job.Problem.String(), job.Submission.String(), job.Options.String()).String()[:32]
}

func jobSubject(queue, name string) string { return jobPrefix + queue + "." + name }

func resultSubject(name string) string { return resultPrefix + name }

// jobNameIn returns the name in the subject of a job.
func jobNameIn(subject string) string {
	tokens := strings.Split(subject, ".")
	return strings.Join(tokens[len(tokens)-2:], ".")
}

// triesKey is a job's key in the triesBucket. It is a hash, because a subject may have characters that a key may not.
func triesKey(name string) string { return store.Key(name).String()[:32] }

// parseJob returns a *diag.Error for a message that makes no sense, since no other worker would read it either.
func parseJob(data []byte) (jobMessage, error) {
	var job jobMessage
	if err := json.Unmarshal(data, &job); err != nil {
		return jobMessage{}, diag.Errorf(diag.Pos{}, "the job cannot be read: %v", err)
	}
	if slices.Contains([]store.Digest{job.Problem, job.Submission, job.Options}, store.Digest{}) {
		return jobMessage{}, diag.Errorf(diag.Pos{}, "the job cannot be read: a part is missing")
	}
	return job, nil
}
