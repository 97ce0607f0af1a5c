package store

import (
	"context"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/gavel-judge/gavel/judge/internal/units"
)

// alwaysReadSize is the size up to which a folder is read in full at every check, which takes about a millisecond.
const alwaysReadSize = 4 * units.MiB

// recordKey names the record of a folder: an empty entry, whose presence says that
// a fill for key made a folder with that checksum. It is an entry of its own, so
// that the folder holds only what fill put there. Two fills that race have a record each.
func recordKey(key, checksum Digest) Digest {
	return Key("folder record", key.String(), checksum.String())
}

// recordFolder writes the record of a draft. It is called before the draft is published, so that no folder lacks its record.
func (c *Cache) recordFolder(ctx context.Context, key Digest, draft string) error {
	files, err := listFolder(ctx, draft)
	if err != nil {
		return err
	}
	checksum, err := files.checksum(ctx)
	if err != nil {
		return err
	}
	return c.Put(recordKey(key, checksum), Blob{})
}

// isIntact reports whether dir holds exactly what a fill for key made.
func (c *Cache) isIntact(ctx context.Context, key Digest, dir string) bool {
	files, err := listFolder(ctx, dir)
	if err != nil {
		return false
	}
	checksum, err := c.rememberedChecksum(ctx, files)
	if err != nil {
		return false
	}
	_, recorded := c.Get(recordKey(key, checksum))
	return recorded
}

// rememberedChecksum is files.checksum, but reads a large folder only if it may have
// changed since it was last read. A write changes the version of a file. A power cut
// can lose the content and keep the version, but the disk is then mounted again.
func (c *Cache) rememberedChecksum(ctx context.Context, files listing) (Digest, error) {
	if files.size <= alwaysReadSize || !files.settled {
		return files.checksum(ctx)
	}
	mount, err := c.shared.mountID(c.Dir())
	if err != nil {
		return files.checksum(ctx)
	}
	key := Key("folder checksum", mount, files.version().String())
	known, ok := c.getDigest(key)
	if ok {
		return known, nil
	}
	checksum, err := files.checksum(ctx)
	if err != nil {
		return Digest{}, err
	}
	_ = c.Put(key, Bytes(checksum[:])) // A checksum that is not kept is only computed again.
	return checksum, nil
}

func (c *Cache) getDigest(key Digest) (Digest, bool) {
	kept, ok := c.Get(key)
	if !ok {
		return Digest{}, false
	}
	data, err := kept.ReadAll()
	if err != nil || len(data) != len(Digest{}) {
		return Digest{}, false
	}
	return Digest(data), true
}

// listing is what can be told of a folder without reading its files.
type listing struct {
	dir   string
	files []listedFile // the folder itself and all below it, in a fixed order
	size  units.Size
	// settled means that the next change to any of the files will show in its version.
	settled bool
}

type listedFile struct {
	name string // the path below the listing's folder
	mode uint32 // the kind of file, and its permissions
	// version is zero for a folder, whose times change when it is looked up.
	version FileVersion
}

func listFolder(ctx context.Context, dir string) (listing, error) {
	list := listing{dir: dir, settled: true}
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		var stat unix.Stat_t
		if err := unix.Lstat(path, &stat); err != nil {
			return &fs.PathError{Op: "lstat", Path: path, Err: err}
		}
		file := listedFile{name: strings.TrimPrefix(path, dir)}
		file.mode = uint32(stat.Mode) //nolint:unconvert // the field is narrower on macOS
		if !entry.IsDir() {
			file.version = versionFrom(&stat)
		}
		list.files = append(list.files, file)
		list.size += units.Size(max(file.version.Size, blockSize))
		list.settled = list.settled && file.version.IsSettled()
		return ctx.Err()
	})
	return list, err
}

// version differs after any change to a settled folder.
func (l listing) version() Digest {
	parts := []string{l.dir}
	for _, file := range l.files {
		parts = append(parts, fmt.Sprint(file))
	}
	return Key(parts...)
}

// checksum covers the names, kinds, permissions and content of the files, and not where the folder is.
func (l listing) checksum(ctx context.Context) (Digest, error) {
	var parts []string
	for _, file := range l.files {
		var content string
		var err error
		switch file.mode & unix.S_IFMT {
		case unix.S_IFREG:
			content, err = fileChecksum(ctx, l.dir+file.name)
		case unix.S_IFLNK:
			content, err = os.Readlink(l.dir + file.name)
		}
		if err != nil {
			return Digest{}, err
		}
		parts = append(parts, file.name, strconv.Itoa(int(file.mode)), content)
	}
	return Key(parts...), nil
}

// fileChecksum is the size and the CRC of a file. A CRC is many times faster than
// a Digest, and is enough against accidents. Whoever could forge one could also write a record.
func fileChecksum(ctx context.Context, path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	stop := context.AfterFunc(ctx, func() { file.Close() })
	defer stop()
	crc := crc32.NewIEEE()
	size, err := copyPooled(crc, file)
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	return fmt.Sprint(size, crc.Sum32()), err
}
