//go:build amd64 || arm64

package sandbox

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// Times are only ever compared with a floor, which load cannot lower.
const shortWall = 100 * time.Millisecond

func TestTimeIsOfTheWholeTree(t *testing.T) {
	t.Parallel()
	onHosts(t, 1, launchers(), func(b box) {
		if _, facts := b.succeed(guest("in-children", "compute", "50")); facts.CPU < 100*time.Millisecond || facts.Wall < 50*time.Millisecond {
			b.Errorf("two children of 50 ms took %v, in %v", facts.CPU, facts.Wall)
		}
		c := guest("together", "compute", "5000")
		c.Limits.CPU = 100 * time.Millisecond
		if b.host.name != "portable" || hasPS() {
			if facts := b.exceed(c, Excess{CPU: true}); facts.Signal != unix.SIGKILL {
				b.Errorf("children that compute were not stopped: %+v", facts)
			}
		}
		c = guest("sleep")
		c.Limits.Wall = shortWall
		if facts := b.exceed(c, Excess{Wall: true}); facts.Wall < shortWall || facts.Signal != unix.SIGKILL {
			b.Errorf("a sleeper: %+v", facts)
		}
	})
}

// hasPS tells whether the portable launcher can sample. BusyBox's ps will not do.
func hasPS() bool {
	target, err := filepath.EvalSymlinks("/bin/ps")
	return err == nil && filepath.Base(target) == "ps"
}

func TestProgramThatStopsItsWatcherStillTimesOut(t *testing.T) {
	t.Parallel()
	onHosts(t, 1, []string{"full", "limits"}, func(b box) {
		c := guest("stop-parent")
		c.Limits.Wall = 3 * shortWall
		b.exceed(c, Excess{Wall: true})
	})
}

func under(memory units.Size, args ...string) Command {
	c := guest(args...)
	c.Limits.Memory = memory
	return c
}

func TestMemoryIsWhatTheTreeHasResident(t *testing.T) {
	if underRaceDetector() {
		t.Skip("the race detector's memory would be measured")
	}
	t.Parallel()
	const limit = 64 * units.MiB
	// The judge itself is larger than the limit.
	ballast, err := unix.Mmap(-1, 0, int(2*limit), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS)
	if err != nil {
		t.Fatal(err)
	}
	touch(ballast)
	t.Cleanup(func() { _ = unix.Munmap(ballast) })
	onHosts(t, 1, launchers(), func(b box) {
		b.sub("too much is over the limit", func(b box) {
			b.exceed(under(limit, "allocate", "128", "128"), Excess{Memory: true})
			b.exceed(under(limit, "global", "128"), Excess{Memory: true})
		})
		b.sub("processes add up", func(b box) {
			if b.host.name == "portable" && !hasPS() {
				b.Skip("there is no ps")
			}
			b.exceed(under(limit, "together", "hold", "40"), Excess{Memory: true})
		})
		b.sub("the peak is measured", func(b box) {
			if _, facts := b.succeed(under(limit, "allocate", "32", "32")); facts.Memory < 31*units.MiB {
				b.Errorf("32 MiB measured as %v", facts.Memory)
			}
		})
		b.sub("neither the last run nor the judge nor untouched memory is charged", func(b box) {
			for _, c := range []Command{under(limit, "global", "1"), under(limit, "allocate", "400", "1")} {
				if _, facts := b.succeed(c); facts.Memory <= 0 || facts.Memory > 24*units.MiB {
					b.Errorf("%v measured as %v", c.Args[2:], facts.Memory)
				}
			}
		})
		b.sub("streaming is not charged", func(b box) {
			path := filepath.Join(b.TempDir(), "large")
			b.check(os.WriteFile(path, nil, 0o644))
			b.check(os.Truncate(path, int64(48*units.MiB))) // never cached, so the reader fills the cache
			c := under(32*units.MiB, "read-file", path)
			c.Show = append(c.Show, path)
			if _, facts := b.succeed(c); facts.Memory > 24*units.MiB && !onTmpfs(path) {
				b.Errorf("reading a file measured as %v", facts.Memory)
			}
			c = under(32*units.MiB, "consume")
			c.Stdin = store.File(path)
			b.succeed(c)
		})
		b.sub("a mapped input is not charged, and excuses nothing else", func(b box) {
			dir := b.TempDir()
			path := filepath.Join(dir, "large")
			b.check(os.WriteFile(path, nil, 0o644))
			b.check(os.Truncate(path, int64(48*units.MiB)))
			given := func(args ...string) Command {
				c := under(32*units.MiB, args...)
				c.Stdin = store.File(path)
				return c
			}
			b.succeed(given("map-input", "-", "1"))
			if testing.Short() {
				return // A short run has cgroups, and the rest is about doing without.
			}
			b.succeed(given("map-and-hold", "-", "1"))
			b.exceed(given("map-input", "-", "40"), Excess{Memory: true})
			b.exceed(given("allocate", "40", "40"), Excess{Memory: true})
			b.succeed(given("map-beyond-end", "-", "1"))
			b.exceed(given("map-beyond-end", "-", "40"), Excess{Memory: true})
			if b.host.name != "portable" && !onTmpfs(path) {
				c := under(32*units.MiB, "map-and-hold", "large", "1")
				c.Dir = dir
				b.succeed(c)
				c = under(32*units.MiB, "map-beyond-end", "large", "40")
				c.Dir = dir
				b.exceed(c, Excess{Memory: true})
			}
		})
		b.sub("a limit too small to start in is passed", func(b box) {
			b.exceed(under(256*units.KiB, "allocate", "1", "1"), Excess{Memory: true})
			b.exceed(under(4*units.KiB, "allocate", "1", "1"), Excess{Memory: true})
		})
		b.sub("the stack grows to the limit", func(b box) {
			if b.host.MaxStack < 256*units.MiB {
				b.Skip("the host's hard limit is lower")
			}
			b.succeed(under(256*units.MiB, "recurse", "100"))
			b.succeed(under(limit, "raise-stack", strconv.Itoa(int(hardLimit(unix.RLIMIT_STACK)))))
			if b.achieves(under(limit, "recurse", "100")) {
				b.Error("the stack grew past the limit")
			}
		})
	})
}

func onTmpfs(path string) bool {
	var system unix.Statfs_t
	return unix.Statfs(path, &system) == nil && system.Type == unix.TMPFS_MAGIC
}

// underSmallStack runs in a process of its own, since a hard limit cannot be raised again.
func underSmallStack() error {
	small := min(uint64(16*units.MiB), hardLimit(unix.RLIMIT_STACK))
	err := unix.Setrlimit(unix.RLIMIT_STACK, &unix.Rlimit{Cur: small, Max: small})
	for _, disable := range []Layers{nil, {Native}} {
		s, openErr := Open(Options{Mode: Auto, Disable: disable})
		if openErr != nil {
			return openErr
		}
		facts, runErr := s.Run(context.Background(), guest("exit", "0"))
		err = errors.Join(err, runErr, failUnless(facts.Succeeded() && s.Enforced().MaxStack == units.Size(small)))
		s.Close()
	}
	return err
}

func TestLowHardStackLimitIsReportedAndRunsGoOn(t *testing.T) {
	t.Parallel()
	hosts()
	if err := guestProcess("small-stack").Run(); err != nil {
		t.Error(err)
	}
}

func TestEndingIsNamedAndNeverTakenForALimit(t *testing.T) {
	t.Parallel()
	onHosts(t, 1, launchers(), func(b box) {
		raising := func(signal syscall.Signal) Command { return guest("raise", strconv.Itoa(int(signal))) }
		for want, c := range map[string]Command{
			"exit status 137":              guest("exit", "137"),
			"exit status 127":              guest("exit", "127"),
			"SIGABRT (aborted)":            raising(unix.SIGABRT),
			"SIGSEGV (segmentation fault)": raising(unix.SIGSEGV),
			"SIGKILL (killed)":             raising(unix.SIGKILL),
		} {
			if facts := b.exceed(c, Excess{}); facts.Ending() != want || facts.Succeeded() {
				b.Errorf("got %s, want %s", facts.Ending(), want)
			}
		}
	})
}

func TestStreams(t *testing.T) {
	t.Parallel()
	large := bytes.Repeat([]byte("0123456789abcde\n"), 5<<16)
	onHosts(t, 1, launchers(), func(b box) {
		b.sub("large ones pass whole, up to the limit exactly", func(b box) {
			c := guest("echo")
			c.Stdin, c.Limits.Output = store.Bytes(large), units.Size(len(large))
			output, facts := b.succeed(c)
			if output != string(large) {
				b.Errorf("%d bytes came back as %d", len(large), len(output))
			}
			if !strings.Contains(facts.Stderr, "\n[992 KiB left out]\n") || len(facts.Stderr) > 33<<10 {
				b.Errorf("1 MiB of stderr was kept as %d bytes", len(facts.Stderr))
			}
			c.Limits.Output--
			b.exceed(c, Excess{Output: true})
		})
		b.sub("input may be left unread", func(b box) {
			c := guest("exit", "0")
			c.Stdin = store.Bytes(large)
			b.succeed(c)
		})
		b.sub("they can be opened by name", func(b box) {
			c := guest("echo-by-name")
			c.Stdin = store.Bytes([]byte("1 2\n"))
			if output, _ := b.succeed(c); output != "1 2\n" {
				b.Errorf("got %q", output)
			}
		})
		b.sub("floods are cut short", func(b box) {
			var output bytes.Buffer
			c := guest("flood", "1")
			c.Stdout, c.Limits.Output = &output, units.MiB
			if facts := b.exceed(c, Excess{Output: true}); facts.Signal != unix.SIGKILL || output.Len() > 2<<20 {
				b.Errorf("%d bytes, then %s", output.Len(), facts.Ending())
			}
			b.exceed(guest("flood", "2"), Excess{Stderr: true})
		})
	})
}

func TestEnvironmentIsFixedAndCanBeAddedTo(t *testing.T) {
	t.Parallel()
	onHosts(t, 1, launchers(), func(b box) {
		c := guest("print-env")
		c.Env = []string{"PATH=/opt/tools", "EXTRA=a b"}
		output, _ := b.succeed(c)
		env := strings.Split(output, "\n")
		for _, want := range append(c.Env, "LC_ALL=C.UTF-8", "TZ=UTC", "USER=gavel", "ASAN_OPTIONS=detect_leaks=0") {
			if !slices.Contains(env, want) || strings.Count(output, "PATH=") != 1 {
				b.Errorf("want %s once in %q", want, env)
			}
		}
	})
}

func TestTheUserHasANameAndTheHostsOtherUsersAreNotShown(t *testing.T) {
	t.Parallel()
	onHosts(t, 1, []string{"full", "namespaces"}, func(b box) {
		output, _ := b.succeed(guest("print-accounts"))
		id, accounts, _ := strings.Cut(output, "\n")
		if !strings.HasPrefix(accounts, "gavel:x:"+id+":") || strings.Count(accounts, "\n") != 1 {
			b.Errorf("user %s finds the accounts %q", id, accounts)
		}
	})
}

func TestProgramThatCannotStartIsAnErrorAndTheNextRuns(t *testing.T) {
	t.Parallel()
	onHosts(t, 1, launchers(), func(b box) {
		dir := b.TempDir()
		b.check(os.WriteFile(dir+"/plain", nil, 0o644))
		for name, want := range map[string]syscall.Errno{"missing": unix.ENOENT, "plain": unix.EACCES} {
			c := guest()
			c.Args, c.Show = []string{filepath.Join(dir, name)}, []string{dir}
			_, err := b.Sandbox.Run(b.Context(), c)
			if start, ok := errors.AsType[*StartError](err); !ok || start.Errno != want || !strings.Contains(err.Error(), c.Args[0]) {
				b.Errorf("%s: got %v, want %v", name, err, want)
			}
		}
		b.succeed(guest("exit", "0"))
	})
}

func TestViewFollowsTheDisk(t *testing.T) {
	t.Parallel()
	onHosts(t, 1, []string{"full", "landlock-unscoped"}, func(b box) {
		dir := b.TempDir()
		c := guest("read", dir+"/late")
		c.Show, c.Hide = append(c.Show, dir), []string{dir + "/late"}
		b.achieves(c)
		b.check(os.WriteFile(dir+"/late", []byte(secret), 0o644))
		if b.achieves(c) {
			b.Error("a file that was made after the first run is not hidden")
		}
		b.check(os.Remove(dir + "/late"))
		b.achieves(c)
	})
}

func TestRelativePathsAndALinkedTempFolderWork(t *testing.T) {
	t.Chdir(t.TempDir())
	b := box{T: t}
	for _, name := range []string{"it's é/source", "it's é/answer", "temp/.keep"} {
		b.check(store.Bytes([]byte(secret)).Save(name))
	}
	b.check(os.Symlink("temp", "link"))
	here, err := filepath.EvalSymlinks(os.Getenv("PWD"))
	b.check(err)
	all := hosts()
	t.Setenv("TMPDIR", "link")
	for _, h := range all {
		b := h.open(t, 1)
		for name, want := range map[string]bool{"source": true, "answer": !h.Files()} {
			c := guest("read", here+"/it's é/"+name)
			c.Show, c.Hide = append(c.Show, "it's é"), []string{"it's é/answer"}
			if got := b.achieves(c); got != want {
				t.Errorf("%s: reading the %s worked: %v", h.name, name, got)
			}
		}
		b.Close()
	}
}
