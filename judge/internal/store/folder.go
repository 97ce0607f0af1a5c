package store

import (
	"context"
	"fmt"
)

// runningFill lets callers that want the same folder wait for the one that checks or makes it.
type runningFill struct {
	done chan struct{}
	// err is the failure that the waiters share. It stays nil if the caller was cancelled, so that a waiter tries again.
	err error
}

// Folder returns the folder for key. If there is none, or it is not as fill left
// it, Folder calls fill on an empty one. Nothing is kept when fill fails. No one
// may write in the folder afterwards, since that counts as damage.
//
// Callers in one process that want the same key share one call of fill, and its
// error. Each waits only as long as its own ctx lasts. If the caller whose fill
// is running is cancelled, one of the others runs its own fill.
func (c *Cache) Folder(ctx context.Context, key Digest, fill func(dir string) error) (string, error) {
	for {
		if err := ctx.Err(); err != nil {
			return "", err
		}
		ours := &runningFill{done: make(chan struct{})}
		found, running := c.shared.fills.LoadOrStore(key, ours)
		if !running {
			return c.runFill(ctx, key, fill, ours)
		}
		theirs := found.(*runningFill)
		select {
		case <-ctx.Done():
			return "", ctx.Err()
		case <-theirs.done:
		}
		if theirs.err != nil {
			return "", theirs.err
		}
	}
}

// runFill finds or makes the folder for key, and then wakes the callers that wait for it.
func (c *Cache) runFill(ctx context.Context, key Digest, fill func(dir string) error, running *runningFill) (string, error) {
	defer close(running.done)
	defer c.shared.fills.Delete(key)
	slot, found, err := c.findFolder(ctx, key)
	if err == nil && !found {
		slot, err = c.makeFolder(ctx, key, slot, fill)
	}
	if err != nil {
		if ctx.Err() == nil {
			running.err = err
		}
		return "", err
	}
	c.returned.Store(c.path(slot), key)
	return c.path(slot), nil
}

// findFolder returns the slot that has an intact folder for key, or else an empty one.
//
// A slot is a key under which the folder may be kept, and the first is key itself.
// A damaged folder that someone is using stays in its slot, because the part that
// they use may be sound, and the folder that replaces it takes the next.
func (c *Cache) findFolder(ctx context.Context, key Digest) (slot Digest, found bool, err error) {
	for slot = key; ctx.Err() == nil; slot = Key("the slot after", slot.String()) {
		dir, present := c.Lookup(slot)
		if !present {
			return slot, false, nil
		}
		if c.isIntact(ctx, key, dir) {
			return slot, true, nil
		}
		if ctx.Err() != nil {
			break // The check was cut short, so the folder may be sound.
		}
		removed := c.removeIfUnused(ctx, slot)
		if removed {
			return slot, false, nil
		}
	}
	return Digest{}, false, ctx.Err()
}

// removeIfUnused removes an entry, unless another handle has pinned it or this one has returned it to a caller.
func (c *Cache) removeIfUnused(ctx context.Context, slot Digest) (removed bool) {
	if _, inUse := c.returned.Load(c.path(slot)); inUse {
		return false
	}
	lock, locked := excludePinning(ctx, c.Dir())
	if !locked {
		return false
	}
	defer lock.Close()
	others, err := readPins(c.Dir(), c.pins.id)
	if err != nil || others.entries[entryName(slot)] {
		return false
	}
	draft, err := moveToDraft(c.path(slot))
	if err != nil {
		return false
	}
	lock.Close()
	_ = RemoveAll(draft) // A draft that stays is removed by a later trim.
	return true
}

// makeFolder fills a folder for key, and returns its slot. That is the given one, unless another process takes it first.
func (c *Cache) makeFolder(ctx context.Context, key, slot Digest, fill func(dir string) error) (Digest, error) {
	draft, err := c.Scratch()
	if err != nil {
		return Digest{}, err
	}
	defer RemoveAll(draft) //nolint:errcheck // A draft that stays is removed by a later trim.
	err = fill(draft)
	// On a full disk, neither the failure of a compiler nor its success says anything about the source.
	full := c.CheckRoom()
	if full != nil && ctx.Err() == nil {
		return Digest{}, full
	}
	if err != nil {
		return Digest{}, err
	}
	if err := c.recordFolder(ctx, key, draft); err != nil {
		return Digest{}, err
	}
	size := diskUse(draft)
	for {
		publishErr := c.publish(draft, slot, size)
		_, taken := c.Lookup(slot)
		if publishErr == nil || !taken {
			return slot, publishErr
		}
		// Another process has filled the slot. Its folder serves as well, if it is intact.
		var found bool
		slot, found, err = c.findFolder(ctx, key)
		if found || err != nil {
			return slot, err
		}
	}
}

// CheckFolder returns an error if a folder that Folder returned has been damaged
// since. A caller asks before it blames a program for a failure.
func (c *Cache) CheckFolder(ctx context.Context, dir string) error {
	key, returned := c.returned.Load(dir)
	if !returned || c.isIntact(ctx, key.(Digest), dir) {
		return nil
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return fmt.Errorf("%s in the cache was changed or deleted while it was in use; run the command again", dir)
}
