package archive

import (
	"path"
	"strings"
)

const (
	maxTarget = 1023 // the most bytes in a link's target, as on macOS
	maxHops   = 32   // the most links that one path may lead through, as on macOS
)

// writeLinks checks the links once all exist, since a later link can change
// where an earlier one leads. If one is refused, none is left.
func (u *unpacker) writeLinks(links []entry) (err error) {
	made := 0
	defer func() {
		if err != nil {
			for _, e := range links[:made] {
				_ = u.root.Remove(e.path)
			}
		}
	}()
	for _, e := range links {
		if err := u.writeLink(e); err != nil {
			return err
		}
		made++
	}
	if u.bounds.DeadLinks {
		return nil
	}
	for _, e := range links {
		if err := u.checkLink(e); err != nil {
			return err
		}
	}
	return nil
}

func (u *unpacker) writeLink(e entry) error {
	if u.bounds.DeadLinks {
		return u.root.Symlink(path.Base(e.path), e.path) // it points at itself
	}
	if e.file.UncompressedSize64 > maxTarget {
		return u.refuse(e, "is a link to a name of more than %d bytes", maxTarget)
	}
	var content strings.Builder
	if err := u.copy(&content, e); err != nil {
		return err
	}
	target := strings.ReplaceAll(content.String(), `\`, "/")
	if isAbsolute(target) {
		return u.refuse(e, `is a link that leads outside the archive, to "%s"`, printable(target))
	}
	if target == "" || strings.ContainsRune(target, 0) {
		return u.refuse(e, "is a link to a name that no file can have")
	}
	if err := u.root.Symlink(target, e.path); err != nil {
		return u.cannotCreate(e, err)
	}
	return nil
}

// checkLink follows a link name by name, as the kernel does. It asks the disk
// and not the archive's list, since the disk may ignore letter case. A name
// that is missing counts as a folder, which it may yet become.
func (u *unpacker) checkLink(e entry) error {
	at := path.Dir(e.path)
	rest := []string{path.Base(e.path)}
	for hops := 0; len(rest) > 0; {
		name := rest[0]
		rest = rest[1:]
		if name == ".." && at == "." {
			return u.refuse(e, "is a link that leads outside the archive")
		}
		next := path.Join(at, name)
		target, err := u.root.Readlink(next)
		if err != nil {
			at = next
			continue
		}
		hops++
		if hops > maxHops {
			return u.refuse(e, "is a link that leads in a circle, or through more than %d links", maxHops)
		}
		if isAbsolute(target) {
			return u.refuse(e, "is a link that leads outside the archive")
		}
		rest = append(strings.Split(target, "/"), rest...)
	}
	return nil
}
