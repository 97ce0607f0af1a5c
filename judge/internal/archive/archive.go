// Package archive unpacks zip files that other people made, within stated bounds and never outside the folder that it
// is given. It first checks the archive's list of entries, then writes the files and folders, and makes the links last.
package archive

import (
	"archive/zip"
	"cmp"
	"compress/bzip2"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// Bounds limit what an archive may expand to. A zero field takes its default.
type Bounds struct {
	Bytes   units.Size // the size of all files together, once unpacked
	Entries int        // files, links and folders, whether listed or implied
	Depth   int        // the number of names in one path
	// DeadLinks makes every link lead nowhere, so that none is a reason to refuse the archive.
	DeadLinks bool
	// Unreadable, if set, is called for each file that is damaged, is encrypted or has an impossible name. The archive is
	// then refused only if no file is readable. A file with no useful content is left at the path, which has slashes.
	Unreadable func(path string, fault *diag.Error)
}

// These are the default bounds.
const (
	defaultBytes   = 8 * units.GiB
	defaultEntries = 200_000
	defaultDepth   = 64
)

const (
	flagEncrypted = 1
	methodBzip2   = 12

	repackHint = "unpack it yourself, check what it holds, and give the folder instead"
)

// Unpack is UnpackWithin with the default bounds.
func Unpack(ctx context.Context, zipPath, dir string) error {
	return UnpackWithin(ctx, zipPath, dir, Bounds{})
}

// UnpackWithin writes the archive's content into dir, which it makes if need
// be, and overwrites nothing. A fault in the archive is a *diag.Error. After
// an error dir may hold some of the files, but none of the links.
func UnpackWithin(ctx context.Context, zipPath, dir string, bounds Bounds) error {
	r, err := openZip(zipPath)
	if err != nil {
		return err
	}
	defer func() { _ = r.Close() }()

	u := unpacker{ctx: ctx, zipPath: zipPath, bounds: bounds.withDefaults()}
	entries, err := u.plan(r.File)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	u.root, err = os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = u.root.Close() }()
	if err := u.write(entries); err != nil {
		return err
	}
	if u.readable == 0 && u.firstSkipped != nil {
		return u.firstSkipped
	}
	return nil
}

// Unwrap descends from dir for as long as a folder holds only one folder, apart from system files such as .DS_Store.
// It follows no link.
func Unwrap(dir string) string {
	for {
		entries, err := os.ReadDir(dir)
		entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return isSystemFile(e.Name()) })
		if err != nil || len(entries) != 1 || !entries[0].IsDir() {
			return dir
		}
		dir = filepath.Join(dir, entries[0].Name())
	}
}

func (b Bounds) withDefaults() Bounds {
	b.Bytes = cmp.Or(b.Bytes, defaultBytes)
	b.Entries = cmp.Or(b.Entries, defaultEntries)
	b.Depth = cmp.Or(b.Depth, defaultDepth)
	return b
}

func openZip(zipPath string) (*zip.ReadCloser, error) {
	pos := diag.Pos{File: zipPath}
	info, err := os.Stat(zipPath)
	if err != nil {
		return nil, diag.FileError(zipPath, err)
	}
	if !info.Mode().IsRegular() {
		return nil, diag.Errorf(pos, "not a zip archive, nor any ordinary file")
	}
	r, err := zip.OpenReader(zipPath)
	switch {
	case errors.Is(err, fs.ErrPermission):
		return nil, diag.FileError(zipPath, err)
	case err != nil && !errors.Is(err, zip.ErrInsecurePath): // plan reports an insecure path, with its name
		return nil, diag.Errorf(pos, "not a zip archive, or one that was cut short").
			WithHint("download it again; or unpack it yourself and give the folder instead")
	}
	r.RegisterDecompressor(methodBzip2, func(r io.Reader) io.ReadCloser { return io.NopCloser(bzip2.NewReader(r)) })
	return r, nil
}

// unpacker is the state of unpacking one archive.
type unpacker struct {
	ctx          context.Context
	zipPath      string
	bounds       Bounds
	root         *os.Root
	written      units.Size
	buffer       []byte
	readable     int         // how many files were written whole
	firstSkipped *diag.Error // the first fault that was passed to Bounds.Unreadable
}

// refuse returns the error for an entry that cannot be unpacked.
func (u *unpacker) refuse(e entry, format string, args ...any) *diag.Error {
	cause := fmt.Sprintf(format, args...)
	return diag.Errorf(diag.Pos{File: u.zipPath}, `entry "%s" %s`, printable(e.listed), cause).WithHint(repackHint)
}

// contentError is a fault in one entry's content. The other entries may still be readable.
type contentError struct{ fault *diag.Error }

func (e contentError) Error() string { return e.fault.Error() }
func (e contentError) Unwrap() error { return e.fault }

// skip reports an unreadable entry and returns nil, if the caller wants the rest of the archive. Otherwise it returns fault.
func (u *unpacker) skip(e entry, fault *diag.Error) error {
	if u.bounds.Unreadable == nil {
		return fault
	}
	u.bounds.Unreadable(e.path, fault)
	u.firstSkipped = cmp.Or(u.firstSkipped, fault)
	return nil
}

func printable(name string) string { return text.Truncate(text.Visible(name), 200) }

func (u *unpacker) tooLarge(e entry) error {
	return u.refuse(e, "takes the archive past %s unpacked", u.bounds.Bytes)
}

// write makes the links last, so that nothing can be written through one.
func (u *unpacker) write(entries []entry) error {
	u.buffer = make([]byte, 128<<10)
	var links []entry
	lastFolder := "." // entries come folder by folder, so this saves most calls of MkdirAll
	for _, e := range entries {
		if err := u.ctx.Err(); err != nil {
			return err
		}
		folder := path.Dir(e.path)
		if e.kind == kindFolder {
			folder = e.path
		}
		if folder != lastFolder {
			if err := u.root.MkdirAll(folder, 0o755); err != nil {
				return u.cannotCreate(e, err)
			}
			lastFolder = folder
		}
		switch e.kind {
		case kindLink:
			links = append(links, e)
		case kindFile:
			if err := u.writeFile(e); err != nil {
				return err
			}
		}
	}
	return u.writeLinks(links)
}

// cannotCreate blames the archive for a name that this disk cannot hold, and the disk for any other error.
func (u *unpacker) cannotCreate(e entry, err error) error {
	switch {
	case errors.Is(err, fs.ErrExist), errors.Is(err, syscall.ENOTDIR):
		return u.refuse(e, "would overwrite a file whose name is the same on this disk")
	case errors.Is(err, syscall.ENAMETOOLONG), errors.Is(err, syscall.EILSEQ), errors.Is(err, syscall.EINVAL):
		return u.refuse(e, "has a name that this disk cannot hold")
	}
	return fmt.Errorf("unpacking %s: %w", diag.Path(u.zipPath), err)
}

func (u *unpacker) writeFile(e entry) error {
	mode := fs.FileMode(0o644)
	if e.file.Mode()&0o111 != 0 {
		mode = 0o755
	}
	out, err := u.root.OpenFile(e.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return u.cannotCreate(e, err)
	}
	return cmp.Or(u.writeContent(out, e), out.Close())
}

// writeContent copies an entry's content, or skips the entry if it is unreadable.
func (u *unpacker) writeContent(w io.Writer, e entry) error {
	if e.fault != nil {
		return u.skip(e, e.fault)
	}
	err := u.copy(w, e)
	if damage, ok := errors.AsType[contentError](err); ok {
		return u.skip(e, damage.fault)
	}
	if err != nil {
		return err
	}
	u.readable++
	return nil
}

// copy writes an entry's content to w. It counts the bytes as they come, because the size in the archive may be false.
func (u *unpacker) copy(w io.Writer, e entry) error {
	r, err := e.file.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		const cause = "is compressed by method %d; only stored, deflate and bzip2 entries can be read"
		return contentError{u.refuse(e, cause, e.file.Method)}
	}
	if err != nil {
		return contentError{u.refuse(e, "is damaged (%v)", err)}
	}
	defer r.Close()
	for {
		if err := u.ctx.Err(); err != nil {
			return err
		}
		n, readErr := r.Read(u.buffer)
		u.written += units.Size(n)
		if u.written > u.bounds.Bytes {
			return u.tooLarge(e)
		}
		if _, err := w.Write(u.buffer[:n]); err != nil {
			return fmt.Errorf("unpacking %s: %w", diag.Path(u.zipPath), err)
		}
		if errors.Is(readErr, io.EOF) {
			return nil
		}
		if readErr != nil {
			return contentError{u.refuse(e, "is damaged (%v)", readErr)}
		}
	}
}
