package store

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
)

// Digest identifies content, or everything that a cached result depends on.
type Digest [sha256.Size]byte

func (d Digest) String() string { return hex.EncodeToString(d[:]) }

// Key digests a list of strings, keeping them apart: ("ab", "c") is not ("a", "bc").
// It is for names that must stay the same in every version, such as those of the
// workers' protocol, and for lists that are made by a loop. To describe a piece
// of work, use KeyOf, because a list that is written by hand can miss a part.
func Key(parts ...string) Digest {
	var joined []byte
	for _, part := range parts {
		joined = append(binary.AppendUvarint(joined, uint64(len(part))), part...)
	}
	return sha256.Sum256(joined)
}

// CacheKey makes a Blob count by its content in KeyOf.
func (b Blob) CacheKey() (Digest, error) { return b.Digest() }

// Digest identifies the content. A Blob of a file shares the result with its
// copies, and reads the file again only if the file has changed.
func (b Blob) Digest() (Digest, error) {
	if b.digests == nil {
		return b.hash()
	}
	memo := &b.digests.raw
	if b.clean {
		memo = &b.digests.cleaned
	}
	version := VersionOf(b.path)
	if !version.IsSettled() {
		return b.hash()
	}
	known := memo.Load()
	if known != nil && known.version == version {
		return known.digest, nil
	}
	digest, err := b.hash()
	if err != nil {
		return Digest{}, err
	}
	memo.Store(&fileDigest{version: version, digest: digest})
	return digest, nil
}

// fileDigests remembers the digests of a file, as it was saved and as it is cleaned.
type fileDigests struct {
	raw, cleaned atomic.Pointer[fileDigest]
}

type fileDigest struct {
	version FileVersion
	digest  Digest
}

func (b Blob) hash() (Digest, error) {
	if b.isPlainData() {
		return sha256.Sum256(b.data), nil
	}
	hash := sha256.New()
	if _, err := b.WriteTo(hash); err != nil {
		return Digest{}, err
	}
	return Digest(hash.Sum(nil)), nil
}

// Stamp digests the names, sizes and times of what is at and below paths,
// without reading it. Hidden files do not count.
func Stamp(paths ...string) Digest {
	var parts []string
	for _, root := range paths {
		if target, err := filepath.EvalSymlinks(root); err == nil {
			root = target
		}
		// A file that is missing changes the stamp by its absence.
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil {
				return nil
			}
			if path != root && strings.HasPrefix(entry.Name(), ".") {
				if entry.IsDir() {
					return filepath.SkipDir
				}
				return nil
			}
			info, err := os.Stat(path)
			if err == nil && !info.IsDir() {
				parts = append(parts, fmt.Sprint(path, " ", info.Size(), info.ModTime().UnixNano()))
			}
			return nil
		})
	}
	return Key(parts...)
}

// MarshalText writes a digest as String does.
func (d Digest) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads what MarshalText wrote.
func (d *Digest) UnmarshalText(written []byte) error {
	decoded, err := hex.AppendDecode(nil, written)
	if err != nil || len(decoded) != len(d) {
		return fmt.Errorf("%.80q is not a digest", written)
	}
	*d = Digest(decoded)
	return nil
}

// Equal reports whether two blobs have the same content.
func (b Blob) Equal(other Blob) (bool, error) {
	first, err := b.Digest()
	if err != nil {
		return false, err
	}
	second, err := other.Digest()
	if err != nil {
		return false, err
	}
	return first == second, nil
}
