package engine

import (
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// cachedOutput returns the output that is kept for a piece of work. If there is none, it calls produce and keeps that.
func cachedOutput[Work any](cache *store.Cache, work Work, produce func() (*Execution, error)) (store.Blob, error) {
	key, err := store.KeyOf(work)
	if err != nil {
		return store.Blob{}, err
	}
	if kept, ok := cache.Get(key); ok {
		return kept, nil
	}
	run, err := produce()
	if err != nil {
		return store.Blob{}, err
	}
	_ = cache.Put(key, run.Output) // A full cache costs only time, since the output itself then serves.
	kept, ok := cache.Get(key)
	if !ok {
		return run.Output, nil
	}
	run.Close()
	return kept, nil
}
