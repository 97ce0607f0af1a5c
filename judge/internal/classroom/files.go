package classroom

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/archive"
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// Bounds on one student's work.
const (
	maxFiles       = 5000
	maxSourceSize  = 4 * units.MiB
	maxSources     = 300
	maxSourcesSize = 8 * units.MiB
	maxUnpacked    = 256 * units.MiB
	maxZipNesting  = 3
)

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// isSystems reports whether a file or a folder is hidden, or a tool's.
func isSystems(name string) bool {
	return strings.HasPrefix(name, ".") || slices.Contains([]string{"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "node_modules"}, strings.ToLower(name))
}

// isLitter reports whether a file or a folder is an editor's, a system's or a build's.
func isLitter(name string) bool {
	lower := strings.ToLower(name)
	return isSystems(name) || strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#") || strings.HasPrefix(name, "~$") || strings.HasSuffix(name, "~") ||
		slices.Contains([]string{".bak", ".swp", ".orig", ".tmp", ".o", ".obj", ".class", ".pyc", ".dsym"}, path.Ext(lower))
}

// isGenerated reports whether a folder within a student's work holds what a tool made.
func isGenerated(dir string) bool {
	name := strings.ToLower(filepath.Base(dir))
	_, notVenv := os.Lstat(filepath.Join(dir, "pyvenv.cfg"))
	return notVenv == nil || name == "target" || name == "cmakefiles" || name == "site-packages" || strings.HasPrefix(name, "cmake-build-")
}

var copyNumbers = sync.OnceValues(func() (browser, canvas *regexp.Regexp) {
	return regexp.MustCompile(` ?\((\d{1,3})\)$`), regexp.MustCompile(`-(\d{1,2})$`)
})

// copyNumber splits "maze (2).py" into "maze.py" and 2. With hyphens, "maze-2.py" too.
func copyNumber(name string, hyphens bool) (plain string, number int) {
	browser, canvas := copyNumbers()
	base := stem(name)
	for _, pattern := range []*regexp.Regexp{canvas, browser} {
		if m := pattern.FindStringSubmatch(base); m != nil && len(m[0]) < len(path.Base(base)) && (hyphens || pattern == browser) {
			n, _ := strconv.Atoi(m[1]) // it has at most three digits
			base, number = strings.TrimSuffix(base, m[0]), number+n
		}
	}
	return base + path.Ext(name), number
}

func withoutCopyNumber(name string) string {
	plain, _ := copyNumber(name, false)
	return plain
}

// file is one of a student's files.
type file struct {
	path string
	name string // with the folders and zips that it is in
}

// inventory is a student's files, with what had to be done to get at them.
type inventory struct {
	scratch    string
	unreadable map[string]*diag.Error // as the finder has it
	files      []file
	litter     []string
	notes      []string
	// sealed means that there is an archive, or more files, that only the teacher can look into.
	sealed bool
	seen   int
}

func (in *inventory) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(in.notes, note) {
		in.notes = append(in.notes, note)
	}
}

// add never follows a link, which could lead to the reference or to another student's work.
func (in *inventory) add(e namedPath, nesting int) error {
	return filepath.WalkDir(e.path, func(at string, d fs.DirEntry, err error) error {
		if err != nil {
			return diag.FileError(at, err)
		}
		name := path.Join(e.name, strings.TrimPrefix(at[len(e.path):], "/"))
		switch in.seen++; {
		case in.seen > maxFiles:
			in.sealed = true
			in.note("%sonly the first %s were looked at", unclearMark, text.Count(maxFiles, "file"))
			return filepath.SkipAll
		case at != e.path && d.IsDir() && (isLitter(d.Name()) || isGenerated(at)):
			return filepath.SkipDir
		case d.IsDir():
		case isLitter(path.Base(name)) && name != "":
			in.litter = append(in.litter, name)
		case in.unreadable[at] != nil:
			return errors.New("in the class's zip, the " + in.unreadable[at].Message)
		case !d.Type().IsRegular():
			in.note("%s was ignored: it is a link, or not a plain file", name)
		case isZip(name):
			return in.unpack(namedPath{at, name}, nesting)
		case slices.Contains([]string{".rar", ".7z", ".gz", ".tgz", ".tar", ".xz", ".bz2"}, strings.ToLower(path.Ext(name))):
			in.sealed = true
			in.note("%s was not opened: only zip archives are", name)
		default:
			in.files = append(in.files, file{at, name})
		}
		return nil
	})
}

func (in *inventory) unpack(zip namedPath, nesting int) error {
	if nesting == maxZipNesting {
		in.sealed = true
		in.note("%s was not opened: zips are nested more than %d deep", zip.name, maxZipNesting)
		return nil
	}
	dir := filepath.Join(in.scratch, strconv.Itoa(in.seen))
	// Each level gets less, so that zips of zips cannot multiply the bound.
	bounds := archive.Bounds{Bytes: maxUnpacked >> (4 * nesting), Entries: maxFiles, DeadLinks: true}
	if err := archive.UnpackWithin(zip.path, dir, bounds); err != nil {
		in.sealed = true
		in.note("%s was not opened: %s", zip.name, diag.Findings(err)[0].Message)
		return nil
	}
	in.note("unpacked %s", zip.name)
	in.seen += maxFiles / 20 // so there are at most 20
	return in.add(namedPath{dir, zip.name}, nesting+1)
}

// readSubmission finds a student's program for each problem. Those that are missing are nil.
func (f *finder) readSubmission(h *submission) (Row, []*program.Bundle) {
	ids, in := f.ids, &inventory{scratch: filepath.Join(f.scratch, "student"), unreadable: f.unreadable}
	defer store.RemoveAll(in.scratch)
	var d *studentWork
	var err error
	for i := 0; i < len(h.paths) && err == nil; i++ {
		err = in.add(h.paths[i], 0)
	}
	if err == nil {
		d, err = f.readWork(in, h.origin == canvas)
	}
	if err != nil {
		return blankRow(h.Student, ids, grade.JudgeError, ours+err.Error()), nil
	}
	if ignored := slices.Concat(d.ignored, in.litter); len(ignored) > 0 {
		in.note("ignored %s", some(ignored))
	}
	if h.hasOnlineText {
		in.note("the answer typed into %s was ignored", h.origin)
	}
	row, bundles := Row{Student: h.Student, Notes: in.notes}, make([]*program.Bundle, len(ids))
	for i, id := range ids {
		var e Entry
		e, bundles[i] = d.submission(id, ids)
		row.Entries = append(row.Entries, e)
	}
	return row, bundles
}
