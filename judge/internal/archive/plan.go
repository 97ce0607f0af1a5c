package archive

import (
	"archive/zip"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

type kind string

const (
	kindFile   kind = "file"
	kindFolder kind = "folder"
	kindLink   kind = "link"
)

// entry is one file, folder or link to unpack.
type entry struct {
	file   *zip.File
	listed string // the name as the archive has it, in UTF-8
	path   string // clean, relative and with slashes
	kind   kind
	fault  *diag.Error // why it is unreadable, if the archive's list already shows that
}

// plan returns the entries to unpack. It checks all that the archive's list shows, before anything is written.
func (u *unpacker) plan(files []*zip.File) ([]entry, error) {
	var entries []entry
	taken := map[string]kind{}
	bytesLeft := uint64(u.bounds.Bytes)
	for _, f := range files {
		e := entry{file: f, listed: decodeName(f), kind: kindFile}
		slashed := strings.ReplaceAll(e.listed, `\`, "/")
		e.path = path.Clean(slashed)
		names := strings.Split(e.path, "/")
		switch {
		case strings.HasSuffix(slashed, "/") || f.Mode().IsDir():
			e.kind = kindFolder
		case f.Mode()&fs.ModeSymlink != 0:
			e.kind = kindLink
		}
		switch {
		case e.kind == kindFolder && (e.path == "." || e.path == "/"):
			continue // some archivers list the top folder itself
		case isAbsolute(slashed) || names[0] == "..":
			return nil, u.refuse(e, "leads outside the archive")
		case slices.ContainsFunc(names, isSystemFile):
			continue
		case e.path == ".":
			return nil, u.refuse(e, "has a name that no file can have")
		case len(names) > u.bounds.Depth:
			return nil, u.refuse(e, "is nested more than %d deep", u.bounds.Depth)
		case f.UncompressedSize64 > bytesLeft:
			return nil, u.tooLarge(e)
		}
		e.fault = u.listedFault(e)
		if e.fault != nil && u.bounds.Unreadable == nil {
			return nil, e.fault
		}
		e.path = storablePath(e.path)
		bytesLeft -= f.UncompressedSize64
		if err := u.claim(taken, e); err != nil {
			return nil, err
		}
		entries = append(entries, e)
	}
	return entries, nil
}

// listedFault returns why an entry is unreadable, if its name or its flags show that.
func (u *unpacker) listedFault(e entry) *diag.Error {
	switch {
	case strings.ContainsRune(e.path, 0):
		return u.refuse(e, "has a name that no file can have")
	case storablePath(e.path) != e.path:
		return u.refuse(e, "has a name that this disk cannot hold")
	case e.file.Flags&flagEncrypted != 0:
		return u.refuse(e, "is encrypted").WithHint("unpack it with its password, and give the folder instead")
	}
	return nil
}

// storablePath replaces the names in a path that no disk can hold. It keeps the start of each, which may identify its owner.
func storablePath(slashed string) string {
	const longest, kept = 255, 240
	names := strings.Split(slashed, "/")
	for i, name := range names {
		if len(name) > longest || strings.ContainsRune(name, 0) {
			start := strings.ToValidUTF8(strings.ReplaceAll(name[:min(len(name), kept)], "\x00", ""), "")
			names[i] = fmt.Sprintf("%s.%08x", start, crc32.ChecksumIEEE([]byte(name)))
		}
	}
	return strings.Join(names, "/")
}

// claim adds the entry's path and the folders above it to taken. It refuses a path that clashes with an earlier one.
func (u *unpacker) claim(taken map[string]kind, e entry) error {
	for name, want := e.path, e.kind; name != "."; name, want = path.Dir(name), kindFolder {
		have, found := taken[name]
		switch {
		case !found:
			taken[name] = want
			continue
		case name == e.path && (have != kindFolder || want != kindFolder):
			return u.refuse(e, "would overwrite an earlier %s of the same name", have)
		case have != kindFolder:
			return u.refuse(e, `leads through the %s "%s"`, have, printable(name))
		}
		break
	}
	if len(taken) > u.bounds.Entries {
		return u.refuse(e, "takes the archive past %s files and folders", text.Number(u.bounds.Entries))
	}
	return nil
}

// isAbsolute reports whether a path with slashes starts at the root, or at a drive of Windows.
func isAbsolute(name string) bool {
	drive := len(name) > 2 && name[1:3] == ":/" && (name[0]|0x20)-'a' < 26
	return drive || strings.HasPrefix(name, "/")
}

// isSystemFile reports whether macOS or Windows made the file for its own use.
func isSystemFile(name string) bool {
	switch strings.ToLower(name) {
	case "__macosx", ".ds_store", ".appledouble", ".spotlight-v100", ".trashes", ".fseventsd", "icon\r",
		"thumbs.db", "ehthumbs.db", "desktop.ini", "$recycle.bin":
		return true
	}
	return strings.HasPrefix(name, "._") || strings.HasSuffix(name, ":Zone.Identifier")
}

// decodeName returns an entry's name in UTF-8. It looks at the bytes rather than the UTF-8 flag, because many archivers
// leave that unset, and text in a legacy code page is hardly ever valid UTF-8.
func decodeName(f *zip.File) string {
	if name, ok := unicodePath(f); ok {
		return name
	}
	decoded, _ := text.Decode("", []byte(f.Name), "cp437") // Every byte is valid in this, the zip format's own encoding.
	return string(decoded.Text)
}

// unicodePath reads Info-ZIP's extra field: a version, the checksum of the
// legacy name that it stands for, and the name in UTF-8.
func unicodePath(f *zip.File) (string, bool) {
	const id = 0x7075
	le := binary.LittleEndian
	for extra := f.Extra; len(extra) >= 4; {
		end := 4 + int(le.Uint16(extra[2:]))
		if end > len(extra) {
			break
		}
		if field := extra[4:end]; le.Uint16(extra) == id && len(field) > 5 && field[0] == 1 {
			return string(field[5:]), le.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(f.Name)) && utf8.Valid(field[5:])
		}
		extra = extra[end:]
	}
	return "", false
}
