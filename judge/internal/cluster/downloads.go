package cluster

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/store"
)

// maxKnownObjects bounds the memory that a worker spends on knowing what it has downloaded.
const maxKnownObjects = 50_000

// downloadCache keeps the objects that a worker has downloaded in the worker's cache, so that none is downloaded twice.
type downloadCache struct {
	conn *connection

	mu    sync.Mutex
	known map[store.Digest]*knownObject
}

// knownObject is an object that a job has asked for. Its lock makes the jobs that ask at the same time share one download.
type knownObject struct {
	mu sync.Mutex
	// content is set once the object is in the cache.
	content *store.Blob
}

// get returns an object, which stays in the cache for as long as the given handle is open.
func (d *downloadCache) get(ctx context.Context, cache *store.Cache, digest store.Digest) (store.Blob, error) {
	type download struct{ Object store.Digest }
	key, err := store.KeyOf(download{Object: digest})
	if err != nil {
		return store.Blob{}, err
	}
	object := d.object(digest)
	object.mu.Lock()
	defer object.mu.Unlock()
	if object.content != nil {
		// Lookup pins the entry, which may have been trimmed or damaged since the last job.
		_, present := cache.Lookup(key)
		// Digest reads the file again only if it has changed.
		current, err := object.content.Digest()
		if present && err == nil && current == digest {
			return *object.content, nil
		}
	}
	content, ok := cache.Get(key)
	if !ok {
		content, err = d.download(ctx, cache, key, digest)
	}
	if err != nil {
		return store.Blob{}, err
	}
	object.content = &content
	return content, nil
}

func (d *downloadCache) object(digest store.Digest) *knownObject {
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.known) >= maxKnownObjects {
		clear(d.known)
	}
	if d.known[digest] == nil {
		d.known[digest] = &knownObject{}
	}
	return d.known[digest]
}

func (d *downloadCache) download(ctx context.Context, cache *store.Cache, key, digest store.Digest) (store.Blob, error) {
	var spool store.Spool
	defer spool.Close()
	if err := d.conn.download(ctx, digest, &spool); err != nil {
		return store.Blob{}, err
	}
	putErr := cache.Put(key, spool.Blob()) // Its failure does not matter if another worker has stored the same.
	content, ok := cache.Get(key)
	if !ok {
		return store.Blob{}, cmp.Or(putErr, errors.New("a fetched file could not be kept"))
	}
	return content, nil
}
