package export

import (
	"archive/zip"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

func isZip(output string) bool { return strings.EqualFold(filepath.Ext(output), ".zip") }

// NameOf returns the name of the package that is saved at output.
func NameOf(output string) string {
	name := filepath.Base(output)
	if isZip(name) {
		return strings.TrimSuffix(name, filepath.Ext(name))
	}
	return name
}

func alreadyExists(output string) error {
	return diag.Errorf(diag.Pos{File: output}, "already exists").WithHint("remove it, or give --output another name")
}

// CheckOutput returns an error if a package cannot be saved at output.
func CheckOutput(output string) error {
	dir := filepath.Dir(filepath.Clean(output))
	store.ClearStaging(dir)
	if err := checkFree(output); err != nil {
		return err
	}
	return store.CheckFolderWritable(dir)
}

// checkFree returns an error if saving a package at output would overwrite something. An empty folder may be replaced.
func checkFree(output string) error {
	info, err := os.Lstat(output)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return diag.FileError(output, err)
	}
	if !info.IsDir() || isZip(output) {
		return alreadyExists(output)
	}
	entries, err := os.ReadDir(output)
	if err != nil || len(entries) > 0 {
		return alreadyExists(output)
	}
	workingDir, err := os.Stat(".")
	if err == nil && os.SameFile(workingDir, info) {
		return diag.Errorf(diag.Pos{File: output}, "the package cannot take the place of the working folder").
			WithHint("give --output a new name")
	}
	return nil
}

// Save writes the package as a zip if output ends in ".zip", and otherwise as a folder. It writes a draft beside the
// output and then renames it, so the package appears whole or not at all. It overwrites nothing.
func (p *Package) Save(ctx context.Context, output string) error {
	output = filepath.Clean(output)
	staging, err := store.NewStaging(filepath.Dir(output))
	if err != nil {
		return diag.FileError(output, err)
	}
	defer staging.Close()

	write := writeFolder
	if isZip(output) {
		write = writeZip
	}
	draft := filepath.Join(staging.Dir(), "package")
	if err := write(ctx, draft, p.Files); err != nil {
		return err
	}
	if err := checkFree(output); err != nil {
		return err
	}
	return moveDraft(draft, output)
}

// moveDraft gives the draft its name, unless something has taken that name in the meantime.
func moveDraft(draft, output string) error {
	if !isZip(output) {
		_ = syscall.Rmdir(output) // A folder that is no longer empty stays, and makes the move fail.
	}
	err := store.MoveNew(draft, output)
	if errors.Is(err, fs.ErrExist) {
		return alreadyExists(output)
	}
	if err != nil {
		return diag.FileError(output, err)
	}
	return nil
}

func writeFolder(ctx context.Context, dir string, files []File) error {
	for _, f := range files {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := writeFile(ctx, filepath.Join(dir, f.Name), f); err != nil {
			return err
		}
	}
	return nil
}

func writeFile(ctx context.Context, target string, f File) error {
	if f.SameAs != "" {
		err := writeLink(target, f)
		if err == nil {
			return nil
		}
		// On a disk that has no links, a copy serves as well.
	}
	if err := f.Content.WithContext(ctx).Save(target); err != nil {
		return err
	}
	if f.Executable {
		return os.Chmod(target, f.mode())
	}
	return nil
}

func writeLink(target string, f File) error {
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return err
	}
	original, err := filepath.Rel(path.Dir(f.Name), f.SameAs)
	if err != nil {
		return err
	}
	return os.Symlink(original, target)
}

// writeZip puts the files at the top of the archive, where DOMjudge looks for them. They all get one fixed date,
// so that the same problem always gives the same bytes.
func writeZip(ctx context.Context, name string, files []File) (err error) {
	out, err := os.Create(name)
	if err != nil {
		return err
	}
	archive := zip.NewWriter(out)
	defer func() { err = errors.Join(err, archive.Close(), out.Sync(), out.Close()) }()
	for _, f := range files {
		if err := ctx.Err(); err != nil {
			return err
		}
		header := &zip.FileHeader{Name: f.Name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
		header.SetMode(f.mode())
		w, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := f.Content.WithContext(ctx).WriteTo(w); err != nil {
			return err
		}
	}
	return nil
}
