package store

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/testenv"
)

func TestABlobWithAContextStopsBeingRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "large")
	if err := os.WriteFile(path, bytes.Repeat([]byte("1 2 3\r\n"), 1<<17), 0o644); err != nil {
		t.Fatal(err)
	}
	for name, use := range map[string]func(Blob) error{
		"hash": func(b Blob) error { _, err := b.Digest(); return err },
		"key":  func(b Blob) error { _, err := KeyOf(struct{ Input Blob }{b}); return err },
		"copy": func(b Blob) error { return b.Save(filepath.Join(t.TempDir(), "copy")) },
	} {
		for _, blob := range []Blob{File(path), TextFile(path)} {
			ctx := testenv.CancelAtPoll(t, 3)
			if err := use(blob.WithContext(ctx)); !errors.Is(err, context.Canceled) || ctx.Polls() > 5 {
				t.Errorf("%s: %v after %d reads", name, err, ctx.Polls())
			}
			if err := use(blob); err != nil {
				t.Errorf("%s, without the context: %v", name, err)
			}
		}
	}
}
