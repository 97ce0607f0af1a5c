package cluster

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"golang.org/x/sync/singleflight"

	"github.com/gavel-judge/gavel/judge/internal/store"
)

// downloadCache keeps the objects that a worker has downloaded in the worker's cache, so that none is downloaded twice.
type downloadCache struct {
	conn  *connection
	cache *store.Cache
	// workerCtx bounds a shared download. The context of one job cannot, because other jobs may be waiting too.
	workerCtx context.Context

	known    sync.Map // from store.Digest to store.Blob, for the shared objects
	inFlight singleflight.Group
}

// getShared returns an object that many jobs need, such as a case. Jobs that ask at the same time share
// one download, and later jobs do not even look in the cache.
func (d *downloadCache) getShared(ctx context.Context, digest store.Digest) (store.Blob, error) {
	if content, ok := d.known.Load(digest); ok {
		return content.(store.Blob), nil
	}
	finished := d.inFlight.DoChan(digest.String(), func() (any, error) { return d.get(d.workerCtx, digest) })
	select {
	case <-ctx.Done():
		return store.Blob{}, ctx.Err()
	case result := <-finished:
		if result.Err != nil {
			return store.Blob{}, result.Err
		}
		d.known.Store(digest, result.Val)
		return result.Val.(store.Blob), nil
	}
}

// get returns an object, and keeps nothing of it in memory. That suits what only one job needs.
func (d *downloadCache) get(ctx context.Context, digest store.Digest) (store.Blob, error) {
	key := store.Key("fetched", digest.String())
	if content, ok := d.cache.Get(key); ok {
		return content, nil
	}
	var spool store.Spool
	defer spool.Close()
	if err := d.conn.download(ctx, digest, &spool); err != nil {
		return store.Blob{}, err
	}
	putErr := d.cache.Put(key, spool.Blob()) // Its failure does not matter if another job has stored the same.
	content, ok := d.cache.Get(key)
	if !ok {
		return store.Blob{}, cmp.Or(putErr, errors.New("a fetched file could not be kept"))
	}
	return content, nil
}
