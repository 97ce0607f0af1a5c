//go:build amd64 || arm64

package sandbox

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sys/unix"
)

// access is what a program may do at a path and, unless told otherwise, below it.
type access int

// When one path is given several of these, the later one wins.
const (
	readable access = iota
	hidden
	system // readable, whatever else is asked
	device
	writable
)

// rule gives a real path, one without symlinks, its access.
type rule struct {
	path   string
	access access
	isDir  bool
}

// symlink is a link that was followed while resolving a path, which the program must find too.
type symlink struct{ path, target string }

// view is the part of the host's files that a program gets. Each rule changes
// something, and comes after the rules for the folders around it.
type view struct {
	rules []rule
	links []symlink
}

// systemView holds the toolchains of the distribution and the few files in /etc that they need.
var systemView = sync.OnceValue(func() view {
	var v view
	for _, path := range []string{
		"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store", "/gnu/store",
		"/etc/ld.so.cache", "/etc/alternatives",
	} {
		v.add(path, system)
	}
	for _, name := range []string{"null", "zero", "random", "urandom"} {
		v.add("/dev/"+name, device)
	}
	return v
})

// viewCache keeps the last view, so that the cases of one program do not resolve the same paths again.
type viewCache struct {
	show, hide []string
	files      []fileID
	resolved   *view
}

// fileID tells what a path leads to. It is zero for nothing.
type fileID struct {
	device, inode uint64
	kind          uint32
}

func identify(paths []string) []fileID {
	ids := make([]fileID, len(paths))
	for i, path := range paths {
		var stat unix.Stat_t
		if err := unix.Stat(path, &stat); err == nil {
			ids[i] = fileID{device: stat.Dev, inode: stat.Ino, kind: stat.Mode & unix.S_IFMT}
		}
	}
	return ids
}

func (c *viewCache) get(p *Process) view {
	files := identify(slices.Concat(p.Show, p.Hide)) // A path may have appeared, gone or been redirected.
	if c.resolved == nil || !slices.Equal(c.show, p.Show) || !slices.Equal(c.hide, p.Hide) || !slices.Equal(c.files, files) {
		v := systemView().clone()
		for _, path := range p.Show {
			v.add(path, readable)
		}
		for _, path := range p.Hide {
			v.add(path, hidden)
		}
		*c = viewCache{show: p.Show, hide: p.Hide, files: files, resolved: &v}
	}
	v := c.resolved.clone()
	if p.Dir != "" {
		v.add(p.Dir, writable)
	}
	v.simplify()
	return v
}

func (v view) clone() view { return view{rules: slices.Clone(v.rules), links: slices.Clone(v.links)} }

// add resolves path and gives it access. A path that does not exist is left out.
func (v *view) add(path string, access access) {
	const maxLinks = 40
	var links []symlink
	resolved := "/"
	isDir := true
	for pending := strings.Split(path, "/"); len(pending) > 0; {
		next := filepath.Join(resolved, pending[0])
		pending = pending[1:]
		info, err := os.Lstat(next)
		if err != nil || len(links) > maxLinks {
			return
		}
		if info.Mode()&os.ModeSymlink == 0 {
			resolved = next
			isDir = info.IsDir()
			continue
		}
		target, err := os.Readlink(next)
		// A link such as /dev/stderr would lead to the supervisor's own files.
		if err != nil || access == readable && isReserved(next) && next != privateTemp {
			return
		}
		links = append(links, symlink{next, target})
		if filepath.IsAbs(target) {
			resolved = "/"
		}
		pending = append(strings.Split(target, "/"), pending...)
	}
	if access != hidden && access != device && isReserved(resolved) {
		return
	}
	v.rules = append(v.rules, rule{path: resolved, access: access, isDir: isDir})
	if access != hidden {
		v.links = append(v.links, links...)
	}
}

// isReserved is true of what is never shown, even when an argument names it.
func isReserved(path string) bool {
	return path == "/" || path == privateTemp || path == "/dev" || path == "/dev/shm" ||
		within(path, "/proc") || within(path, "/sys") || within(path, "/dev") && !within(path, "/dev/shm")
}

// within reports whether path is dir or lies below it.
func within(path, dir string) bool {
	return strings.HasPrefix(path, dir) && (len(path) == len(dir) || dir == "/" || path[len(dir)] == '/')
}

// simplify sorts the rules, and drops the rules and links that change nothing.
func (v *view) simplify() {
	slices.SortFunc(v.rules, func(a, b rule) int { return cmp.Or(cmp.Compare(a.path, b.path), cmp.Compare(b.access, a.access)) })
	all := slices.CompactFunc(v.rules, func(a, b rule) bool { return a.path == b.path })
	v.rules = nil
	for _, r := range all {
		if r.access == system {
			r.access = readable
		}
		if r.access != v.accessAt(r.path) {
			v.rules = append(v.rules, r)
		}
	}
	v.links = slices.DeleteFunc(v.links, func(l symlink) bool { return v.accessAt(l.path) != hidden })
	slices.SortFunc(v.links, func(a, b symlink) int { return cmp.Compare(a.path, b.path) })
	v.links = slices.Compact(v.links)
}

func (v *view) accessAt(path string) access {
	for _, r := range slices.Backward(v.rules) {
		if within(path, r.path) {
			return r.access
		}
	}
	return hidden
}
