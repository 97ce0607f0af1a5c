package engine

import (
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/store"
)

// duplicateCases lets cases with the same content be run once. It has an entry for each case
// that may have a duplicate, by index, and duplicates share theirs.
type duplicateCases map[int]*sharedResult

type sharedResult struct {
	// first is the index of the earliest case that shares it.
	first int

	mu     sync.Mutex
	result *Result
}

func findDuplicateCases(p *Prepared) duplicateCases {
	if !p.Problem.RunDuplicatesOnce {
		return nil
	}
	duplicates := duplicateCases{}
	byKey := map[store.Digest]*sharedResult{}
	for i, key := range p.caseKeys {
		if key == (store.Digest{}) {
			continue
		}
		if byKey[key] == nil {
			byKey[key] = &sharedResult{first: i}
		}
		duplicates[i] = byKey[key]
	}
	return duplicates
}

// repeatsEarlier reports whether the case at index i has the same content as one before it.
func (d duplicateCases) repeatsEarlier(i int) bool { return d[i] != nil && d[i].first < i }

// once calls run for the case at index i, unless a duplicate of it has a result already.
func (d duplicateCases) once(i int, run func() (Result, error)) (Result, error) {
	shared := d[i]
	if shared == nil {
		return run()
	}
	shared.mu.Lock()
	defer shared.mu.Unlock()
	if shared.result == nil {
		result, err := run()
		if err != nil {
			return Result{}, err
		}
		shared.result = &result
	}
	return *shared.result, nil
}
