package archive

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/testenv"
)

func TestUnpackingStopsWithinAFileWhenCancelled(t *testing.T) {
	const size = 4 << 20
	var zipped bytes.Buffer
	w := zip.NewWriter(&zipped)
	entry, err := w.Create("large")
	if err != nil {
		t.Fatal(err)
	}
	_, err = entry.Write(make([]byte, size))
	path := filepath.Join(t.TempDir(), "a.zip")
	if err := errors.Join(err, w.Close(), os.WriteFile(path, zipped.Bytes(), 0o644)); err != nil {
		t.Fatal(err)
	}

	dir := t.TempDir()
	bounds := Bounds{Unreadable: func(path string, _ *diag.Error) { t.Errorf("%s is called unreadable", path) }}
	err = UnpackWithin(testenv.CancelAtPoll(t, 4), path, dir, bounds)
	written, _ := os.ReadFile(filepath.Join(dir, "large"))
	if !errors.Is(err, context.Canceled) || len(written) == 0 || len(written) > size/8 {
		t.Errorf("it wrote %d bytes and returned %v", len(written), err)
	}
}
