package cluster

import (
	"slices"
	"sync"
	"time"
)

const (
	// discoveryInterval is the longest time between two requests for the workers to answer.
	discoveryInterval = 500 * time.Millisecond
	// allowedSilence is how long a worker may always go without answering, however short the wait for workers is.
	allowedSilence = 10 * discoveryInterval
)

// availability says whether some worker can take a job.
type availability int

const (
	stillLooking availability = iota // no such worker has answered, but there is time left
	available
	unavailable
)

// workerList records which workers have answered a coordinator, and when. It is safe for concurrent use.
type workerList struct {
	workerWait time.Duration // as in Options

	mu     sync.Mutex
	byName map[string]knownWorker
	// clock is the total time in which workers could have answered. It stands still while the server
	// is unreachable or this process is suspended, because the workers are not to blame for that silence.
	clock time.Duration
}

type knownWorker struct {
	workerInfo
	lastSeen time.Duration // on the list's clock
}

func newWorkerList(workerWait time.Duration) *workerList {
	return &workerList{workerWait: workerWait, byName: map[string]knownWorker{}}
}

// record notes that a worker has just answered.
func (l *workerList) record(worker workerInfo) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.byName[worker.Name] = knownWorker{worker, l.clock}
}

// advance notes that the workers have had some more time to answer.
func (l *workerList) advance(d time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.clock += d
}

// availability tells whether there is a worker that has all the languages.
func (l *workerList) availability(languages []string) availability {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.clock == 0 {
		return stillLooking // The first round is not over, so the list of toolchains may be incomplete.
	}
	// A worker that has answered before is given longer than an unknown one, since it may only be busy or restarting.
	maxSilence := max(3*l.workerWait, allowedSilence)
	for _, w := range l.byName {
		if w.hasLanguages(languages) && l.clock-w.lastSeen <= maxSilence {
			return available
		}
	}
	if l.clock > l.workerWait {
		return unavailable
	}
	return stillLooking
}

// toolchains lists, in order, the different toolchains that the workers have reported for a language.
func (l *workerList) toolchains(language string) []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	var all []string
	for _, w := range l.byName {
		if toolchain := w.Toolchains[language]; toolchain != "" {
			all = append(all, toolchain)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// windowSize is how many jobs a coordinator should have sent and unanswered. It is enough to keep the
// workers busy and not much more, so that the jobs of a second coordinator do not wait behind a long queue.
func (l *workerList) windowSize() int {
	const (
		minJobs     = 16
		jobsPerSlot = 4
	)
	l.mu.Lock()
	defer l.mu.Unlock()
	slots := 0
	for _, w := range l.byName {
		if l.clock-w.lastSeen < allowedSilence {
			slots += w.Slots
		}
	}
	return max(minJobs, jobsPerSlot*slots)
}
