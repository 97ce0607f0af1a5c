package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// streams has a handle for each of gavel's streams and buckets. A handle holds only a name,
// so it stays valid when the server loses its storage and the stream is made again.
type streams struct {
	jobs, results jetstream.Stream
	objects       jetstream.ObjectStore
	tries         jetstream.KeyValue
}

// ensureStreams creates the streams and buckets that are missing. It leaves alone those that exist,
// because an operator may have tuned them.
func ensureStreams(ctx context.Context, js jetstream.JetStream) (s streams, err error) {
	s.jobs, err = ensureStream(ctx, js, jobStream, jobPrefix, jetstream.WorkQueuePolicy)
	if err != nil {
		return streams{}, err
	}
	s.results, err = ensureStream(ctx, js, resultStream, resultPrefix, jetstream.LimitsPolicy)
	if err != nil {
		return streams{}, err
	}
	s.objects, err = js.ObjectStore(ctx, objectBucket)
	if errors.Is(err, jetstream.ErrBucketNotFound) {
		s.objects, err = js.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: objectBucket, TTL: objectTTL})
	}
	if err != nil {
		return streams{}, err
	}
	s.tries, err = js.KeyValue(ctx, triesBucket)
	if errors.Is(err, jetstream.ErrBucketNotFound) {
		s.tries, err = js.CreateKeyValue(ctx, jetstream.KeyValueConfig{Bucket: triesBucket, TTL: messageTTL})
	}
	return s, err
}

func ensureStream(
	ctx context.Context, js jetstream.JetStream, name, prefix string, retention jetstream.RetentionPolicy,
) (jetstream.Stream, error) {
	stream, err := js.Stream(ctx, name)
	if !errors.Is(err, jetstream.ErrStreamNotFound) {
		return stream, err
	}
	return js.CreateStream(ctx, jetstream.StreamConfig{
		Name:      name,
		Subjects:  []string{prefix + ">"},
		Retention: retention,
		Storage:   jetstream.FileStorage,
		MaxAge:    messageTTL,
		// The server refuses a second message on a subject, which is what publishOnce relies on.
		MaxMsgsPerSubject:    1,
		Discard:              jetstream.DiscardNew,
		DiscardNewPerSubject: true,
	})
}

// ensureQueue creates the queue for the jobs that need exactly these languages, unless it exists, and tells the workers.
// A queue is a consumer of the job stream. Its description lists the languages, for the workers to read.
func (c *connection) ensureQueue(ctx context.Context, languages []string, ackWait time.Duration) error {
	name := queueName(languages)
	return c.retry(ctx, func(ctx context.Context) error {
		_, err := c.jobs.Consumer(ctx, name)
		if errors.Is(err, jetstream.ErrConsumerNotFound) {
			// The workers count a job's tries themselves. MaxDeliver would also count the times
			// that a stopping worker handed it back, and would then drop the job without a word.
			_, err = c.jobs.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
				Durable:       name,
				Description:   strings.Join(languages, " "),
				FilterSubject: jobSubject(name, ">"),
				AckPolicy:     jetstream.AckExplicitPolicy,
				AckWait:       ackWait,
				MaxAckPending: -1,
				MaxWaiting:    1 << 16,
			})
		}
		if err != nil {
			return err
		}
		return c.client.Publish(newQueueSubject, nil)
	})
}

// publishOnce stores a message, unless its subject has one already.
func publishOnce[M jobMessage | resultMessage](ctx context.Context, c *connection, subject string, message M) error {
	data, err := json.Marshal(message)
	if err != nil {
		return err
	}
	return c.retry(ctx, func(ctx context.Context) error {
		_, err := c.js.Publish(ctx, subject, data)
		refusal, refused := errors.AsType[*jetstream.APIError](err)
		if refused && strings.Contains(refusal.Description, "maximum messages per subject") {
			return nil
		}
		return err
	})
}
