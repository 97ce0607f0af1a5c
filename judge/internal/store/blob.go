package store

import (
	"bytes"
	"context"
	"io"
	"math"
	"os"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Blob is content that can be read any number of times, wherever it is kept.
// The zero Blob is empty.
type Blob struct {
	data  []byte // the content, unless path or spill is set
	path  string
	skip  int64             // bytes of the file before the content
	clean bool              // whether the content is read as text.Clean gives it
	spill *io.SectionReader // the file of a Spool
	// digests is shared by all the copies of a Blob of a file.
	digests *fileDigests
	ctx     context.Context // nil unless reading can be cancelled
}

// Bytes returns a Blob of data, which must not change afterwards.
func Bytes(data []byte) Blob { return Blob{data: data} }

// File returns a Blob of the exact bytes of a file.
func File(path string) Blob { return Blob{path: path, digests: new(fileDigests)} }

// TextFile returns a Blob of a file as text.Clean gives it.
func TextFile(path string) Blob { return File(path).Cleaned() }

// Path returns the file that the content is read from, or "" if it has none by name.
func (b Blob) Path() string { return b.path }

// Cleaned returns the Blob as text.Clean gives it.
func (b Blob) Cleaned() Blob {
	b.clean = true
	return b
}

// Raw returns the Blob as it was saved, without cleaning.
func (b Blob) Raw() Blob {
	b.clean = false
	return b
}

// WithContext returns the Blob with reads that fail once ctx has ended. Whatever hashes, copies or compares it then
// stops too. The result must not be kept for longer than ctx.
func (b Blob) WithContext(ctx context.Context) Blob {
	b.ctx = ctx
	return b
}

// Open reads the content from its start.
func (b Blob) Open() (io.ReadCloser, error) {
	r, err := b.openRaw()
	if err != nil || !b.clean {
		return r, err
	}
	return struct {
		io.Reader
		io.Closer
	}{text.NewCRCleaner(text.NewCleaner(r), b.endsLinesWithCR), r}, nil
}

func (b Blob) endsLinesWithCR() (bool, error) {
	r, err := b.openRaw()
	if err != nil {
		return false, err
	}
	defer r.Close()
	return text.EndsLinesWithCR(r)
}

func (b Blob) openRaw() (io.ReadCloser, error) {
	r, err := b.openSource()
	if err != nil || b.ctx == nil {
		return r, err
	}
	return struct {
		io.Reader
		io.Closer
	}{interrupt.Reader(b.ctx, r), r}, nil
}

func (b Blob) openSource() (io.ReadCloser, error) {
	switch {
	case b.spill != nil:
		return io.NopCloser(io.NewSectionReader(b.spill, 0, b.spill.Size())), nil
	case b.path == "":
		return io.NopCloser(bytes.NewReader(b.data)), nil
	}
	file, err := os.Open(b.path)
	if err != nil {
		return nil, diag.FileError(b.path, err)
	}
	if b.skip > 0 {
		if _, err := file.Seek(b.skip, io.SeekStart); err != nil {
			file.Close()
			return nil, err
		}
	}
	return file, nil
}

// WriteTo copies the content to w.
func (b Blob) WriteTo(w io.Writer) (int64, error) {
	r, err := b.Open()
	if err != nil {
		return 0, err
	}
	defer r.Close()
	return copyPooled(w, r)
}

// isPlainData reports whether the content is exactly b.data, so that it need not be read.
func (b Blob) isPlainData() bool { return b.path == "" && b.spill == nil && !b.clean }

// ReadAll returns the whole content, which the caller must not change.
func (b Blob) ReadAll() ([]byte, error) {
	if b.isPlainData() {
		return b.data, nil
	}
	return b.Head(math.MaxInt64)
}

// Head returns the first n bytes, or all if there are fewer.
func (b Blob) Head(n int64) ([]byte, error) {
	r, err := b.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return io.ReadAll(io.LimitReader(r, n))
}

// Size is the number of bytes as saved, or 0 if the file cannot be found.
func (b Blob) Size() int64 {
	switch {
	case b.spill != nil:
		return b.spill.Size()
	case b.path == "":
		return int64(len(b.data))
	}
	info, err := os.Stat(b.path)
	if err != nil {
		return 0
	}
	return info.Size() - b.skip
}
