package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// Command is one process tree to run.
type Command struct {
	Process
	Stdin  store.Blob
	Stdout io.Writer // nil discards
	Alone  bool      // wait until nothing else runs, for a timing that can be trusted
	// ReceiveDir, if it is set, is given the program's working folder once the run has ended, and must close it.
	// Like Files, it needs Namespaces and no Dir.
	ReceiveDir func(*os.File)
}

// File is a small file that a program finds in its working folder.
type File struct {
	Name    string // relative to that folder
	Content []byte
}

var errNoPrivateDir = errors.New("the run has no working folder in a file system of its own")

// Process is what to start, what it may see and how much it may use.
type Process struct {
	Args []string // the first is an absolute path
	Env  []string // added to a fixed locale, time zone, user name, PATH, HOME and TMPDIR
	// Dir is a folder to work and write in. Without one the program gets an
	// empty folder, which is gone afterwards.
	Dir string
	// Files are put in that empty folder, which is much quicker than filling a Dir. They need Namespaces.
	Files []File
	// Show and Hide list files and folders. Those shown are read-only at their
	// usual paths. Of two nested paths the inner decides; in a tie, Hide does.
	Show, Hide []string
	Limits     Limits
}

// prepare refuses what cannot be run. It makes paths absolute, since a
// supervisor works in another folder and would show or hide the wrong files.
func (p *Process) prepare() error {
	hasNUL := func(s string) bool { return strings.ContainsRune(s, 0) }
	limits := p.Limits
	switch {
	case len(p.Args) == 0:
		return errors.New("sandbox: no program was given")
	case slices.ContainsFunc(p.Args, hasNUL) || slices.ContainsFunc(p.Env, hasNUL):
		return errors.New("sandbox: an argument or variable holds a NUL byte")
	case slices.ContainsFunc(p.Files, func(file File) bool { return hasNUL(file.Name) || !filepath.IsLocal(file.Name) }):
		return errors.New("sandbox: the name of a file leads outside the working folder")
	case !filepath.IsAbs(p.Args[0]):
		return fmt.Errorf("sandbox: the program %q is not an absolute path", p.Args[0])
	case min(limits.CPU, limits.Wall) <= 0 || min(limits.Memory, limits.Output, limits.Disk) <= 0:
		return fmt.Errorf("sandbox: every limit must be above zero: %+v", limits)
	}
	isRelative := func(path string) bool { return path != "" && !filepath.IsAbs(path) }
	if !isRelative(p.Dir) && !slices.ContainsFunc(p.Show, isRelative) && !slices.ContainsFunc(p.Hide, isRelative) {
		return nil
	}
	here, err := os.Getwd()
	if err != nil {
		return err
	}
	absolute := func(paths ...string) []string {
		paths = slices.Clone(paths)
		for i, path := range paths {
			if isRelative(path) {
				paths[i] = here + "/" + path // filepath.Join would get ".." wrong after a symlink.
			}
		}
		return paths
	}
	p.Dir = absolute(p.Dir)[0]
	p.Show = absolute(p.Show...)
	p.Hide = absolute(p.Hide...)
	return nil
}

// Limits bounds a whole process tree. All but Stack must be above zero.
type Limits struct {
	CPU, Wall time.Duration
	Memory    units.Size // resident; the stack may grow to this too
	Output    units.Size // standard output
	Disk      units.Size // files written
	Stack     units.Size // if set, the stack may grow only to this
}

// stack is the size to which the stack may grow.
func (l Limits) stack() uint64 { return uint64(cmp.Or(l.Stack, l.Memory)) }

// These limits are the same for every run.
const (
	MaxTasks     = 256 // processes and threads
	MaxOpenFiles = 1024
)

// minStderrLimit keeps debug output from failing a right answer under a small output limit.
const minStderrLimit = 64 * units.MiB

// Excess says which limits a run went over.
type Excess struct {
	CPU, Wall, Memory, Output, Stderr, Disk bool
}

// Any reports whether a limit was passed.
func (e Excess) Any() bool { return e != Excess{} }

// Facts is what was observed of a run.
type Facts struct {
	ExitCode  int            // meaningful when Signal is 0
	Signal    syscall.Signal // what killed the first process
	CPU, Wall time.Duration
	Memory    units.Size // the peak
	Over      Excess
	Stderr    string // its start and its end, when long
}

// Succeeded reports an exit with status 0 within all limits.
func (f Facts) Succeeded() bool { return f.ExitCode == 0 && f.Signal == 0 && !f.Over.Any() }

// Ending says how the first process ended: "exit status 1", "SIGSEGV (segmentation fault)".
func (f Facts) Ending() string {
	if f.Signal == 0 {
		return fmt.Sprintf("exit status %d", f.ExitCode)
	}
	if name := unix.SignalName(f.Signal); name != "" {
		return fmt.Sprintf("%s (%v)", name, f.Signal)
	}
	return f.Signal.String()
}

func (f *Facts) setStatus(status unix.WaitStatus) {
	if status.Signaled() {
		f.Signal = status.Signal()
	} else {
		f.ExitCode = status.ExitStatus()
	}
}

// StartError means that the program never began, so it is not to blame.
type StartError struct {
	Step  string
	Errno syscall.Errno
}

func (e *StartError) Error() string { return fmt.Sprintf("cannot %s: %v", e.Step, e.Errno) }
func (e *StartError) Unwrap() error { return e.Errno }
