package store

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/gob"
	"io"
	"os"

	"golang.org/x/sys/unix"

	"github.com/gavel-judge/gavel/judge/internal/units"
)

// valueHeader starts the file of a value. It covers the key as well as the content,
// so that a file which belongs to another entry counts as damage.
func valueHeader(key, content Digest) Digest { return Key(key.String(), content.String()) }

// Put keeps content under key, in place of whatever is there.
func (c *Cache) Put(key Digest, content Blob) error {
	digest, err := content.Digest()
	if err != nil {
		return err
	}
	if err := c.pins.ensureListed(); err != nil {
		return c.writeError(err)
	}
	draft, err := os.CreateTemp(c.Dir(), c.pins.draftPattern())
	if err != nil {
		return c.writeError(err)
	}
	defer os.Remove(draft.Name()) // It is gone by then, unless something failed.
	header := valueHeader(key, digest)
	_, headErr := draft.Write(header[:])
	size, err := content.WriteTo(draft)
	if err := cmp.Or(headErr, err, draft.Close()); err != nil {
		return c.writeError(err)
	}
	repair(c.path(key), 0) // This removes a folder, over which a file cannot be renamed.
	return c.publish(draft.Name(), key, units.Size(size+blockSize))
}

// Get returns what Put kept under key, unless it is gone or damaged. The Blob can be read until the handle is closed.
func (c *Cache) Get(key Digest) (Blob, bool) {
	path, ok := c.Lookup(key)
	if !ok {
		return Blob{}, false
	}
	// Without the flags, a pipe or a link in place of the file could make this wait for ever.
	file, err := os.OpenFile(path, os.O_RDONLY|unix.O_NONBLOCK|unix.O_NOFOLLOW, 0)
	if err != nil {
		return Blob{}, false
	}
	defer file.Close()
	// Only small content is held in memory, because a caller may hold thousands of entries at once.
	const small = 1024
	head, err := io.ReadAll(io.LimitReader(file, small))
	if err != nil || len(head) < sha256.Size {
		return Blob{}, false
	}
	content := Bytes(head[sha256.Size:])
	if len(head) == small {
		content = File(path)
		content.skip = sha256.Size
	}
	digest, err := content.Digest()
	return content, err == nil && valueHeader(key, digest) == Digest(head[:sha256.Size])
}

// Keep remembers a value under key. It reports no failure, because a value that is not kept is only computed again.
func (c *Cache) Keep(key Digest, value any) {
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(value); err != nil {
		return
	}
	_ = c.Put(key, Bytes(encoded.Bytes()))
}

// Recall reads what Keep kept into a pointer to a zero value, and reports whether it could.
func (c *Cache) Recall(key Digest, into any) bool {
	kept, ok := c.Get(key)
	if !ok {
		return false
	}
	data, err := kept.ReadAll()
	if err != nil {
		return false
	}
	return gob.NewDecoder(bytes.NewReader(data)).Decode(into) == nil
}
