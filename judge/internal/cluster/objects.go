package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/gavel-judge/gavel/judge/internal/store"
)

const (
	// transferTimeout bounds the upload or download of one object. Without it the client would allow only seconds.
	transferTimeout = 30 * time.Minute
	// stallTimeout is how long a download may bring no data before it is started again.
	stallTimeout = 30 * time.Second
)

// object is some content with its digest, which is its name in the object store.
type object struct {
	digest  store.Digest
	content store.Blob
}

// damagedError means that the content of an object on the server does not match its digest.
type damagedError struct{ digest store.Digest }

func (e damagedError) Error() string {
	return fmt.Sprintf("the object %.12s does not have the content that its name promises", e.digest)
}

// encode returns a value's JSON as an object.
func encode[V any](value V) (object, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return object{}, err
	}
	content := store.Bytes(data)
	digest, err := content.Digest()
	return object{digest, content}, err
}

// decode returns the value in the content of an object that encode made.
func decode[V any](content store.Blob) (*V, error) {
	data, err := content.ReadAll()
	if err != nil {
		return nil, err
	}
	value := new(V)
	return value, json.Unmarshal(data, value)
}

// upload stores an object, unless the server has a copy that is far from expiring.
func (c *connection) upload(ctx context.Context, o object) error {
	return c.retry(ctx, func(ctx context.Context) error {
		info, err := c.objects.GetInfo(ctx, o.digest.String())
		if errors.Is(err, jetstream.ErrObjectNotFound) {
			return c.writeObject(ctx, o)
		}
		if err != nil {
			return err
		}
		if time.Since(info.ModTime) < objectTTL/2 {
			return nil
		}
		return c.writeObject(ctx, o)
	})
}

func (c *connection) writeObject(ctx context.Context, o object) error {
	r, err := o.content.Open()
	if err != nil {
		return err
	}
	defer r.Close()
	ctx, cancel := context.WithTimeout(ctx, transferTimeout)
	defer cancel()
	// The client allocates a buffer of the chunk size for each object, so a small object gets small chunks.
	chunkSize := min(128<<10, c.client.MaxPayload()/2, o.content.Size()+64)
	meta := jetstream.ObjectMeta{Name: o.digest.String(), Opts: &jetstream.ObjectMetaOptions{ChunkSize: uint32(chunkSize)}}
	_, err = c.objects.Put(ctx, meta, r)
	return err
}

// download writes an object to a spool, which the caller closes. It returns a damagedError if the content is wrong.
func (c *connection) download(ctx context.Context, digest store.Digest, into *store.Spool) error {
	return c.retry(ctx, func(ctx context.Context) error {
		into.Close() // An earlier try may have written a part.
		*into = store.Spool{}
		ctx, cancel := context.WithTimeout(ctx, transferTimeout)
		defer cancel()
		stored, err := c.objects.Get(ctx, digest.String())
		if err != nil {
			return err
		}
		if err := copyUnlessStalled(ctx, into, stored, stallTimeout); err != nil {
			return err
		}
		got, err := into.Blob().Digest()
		if err != nil {
			return err
		}
		if got != digest {
			return damagedError{digest}
		}
		return nil
	})
}

// copyUnlessStalled copies from a download and closes it. It gives up when ctx ends or no data comes for the timeout.
//
// The client's reader cannot be interrupted, so it is read through a pipe that can. By itself it would wait out the
// transferTimeout for chunks that never come, as when the connection is lost or another coordinator replaces the object.
func copyUnlessStalled(ctx context.Context, to io.Writer, from io.ReadCloser, timeout time.Duration) error {
	r, w := io.Pipe()
	defer r.CloseWithError(nil)
	go func() {
		defer from.Close()
		_, err := io.Copy(w, from)
		w.CloseWithError(err)
	}()
	stop := context.AfterFunc(ctx, func() { w.CloseWithError(ctx.Err()) })
	defer stop()
	stall := time.AfterFunc(timeout, func() { w.CloseWithError(errors.New("a download stalled")) })
	defer stall.Stop()
	for {
		_, err := io.CopyN(to, r, 32<<10)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		stall.Reset(timeout)
	}
}
