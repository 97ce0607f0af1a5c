package sandbox

import (
	"os"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// scratch is the folders on the host that a run may write in.
type scratch struct {
	temp  string // the folder made for the run, or empty if the run has a private file system
	given string // the Dir of the Process
	limit units.Size
}

func newScratch(p *Process) (scratch, error) {
	temp, err := os.MkdirTemp("", "gavel-run-")
	return scratch{temp: temp, given: p.Dir, limit: p.Limits.Disk}, err
}

func (s scratch) use() units.Size {
	var sum units.Size
	for _, dir := range []string{s.temp, s.given} {
		if dir != "" {
			sum += store.DiskUse(dir, s.limit)
		}
	}
	return sum
}

func (s scratch) remove() {
	if s.temp == "" {
		return
	}
	if err := os.RemoveAll(s.temp); err == nil {
		return
	}
	// Restoring permissions needs another thread, because this thread's seccomp filter makes chmod do nothing.
	var removing sync.WaitGroup
	removing.Go(func() {
		_ = store.RemoveAll(s.temp) // The result has been sent, so there is no one to tell.
	})
	removing.Wait()
}
