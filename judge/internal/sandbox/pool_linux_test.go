//go:build amd64 || arm64

package sandbox

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// newMarker returns an argument by which the test can find the processes that it caused.
func (b box) newMarker() string {
	marker := "gavel-test-" + rand.Text()
	b.Cleanup(func() {
		for _, pid := range marked(marker) {
			_ = unix.Kill(pid, unix.SIGKILL)
		}
	})
	return marker
}

func marked(marker string) []int {
	var pids []int
	for _, name := range listNames("/proc") {
		if pid := atoi(name); pid > 0 && strings.Contains(readText(procPath(pid, "cmdline")), marker) {
			pids = append(pids, pid)
		}
	}
	return pids
}

func (b box) expectNoProcess(marker string) {
	b.Helper()
	if b.host.name == "portable" { // it signals the processes, but cannot wait for them
		b.eventually("the processes are gone", func() bool { return len(marked(marker)) == 0 })
	} else if pids := marked(marker); len(pids) > 0 {
		b.Errorf("processes %v outlived the run", pids)
	}
}

// belongings waits for a guest to settle in dir, and lists its temporary folder and cgroups.
func (b box) belongings(dir string) []string {
	b.Helper()
	b.eventually("the guest has settled", func() bool { return exists(dir + "/settled") })
	lines := strings.Split(readText(dir+"/settled"), "\n")
	var paths []string
	if !b.host.Layers.Has(Namespaces) {
		paths = append(paths, lines[0])
	}
	groups := 0
	for _, line := range lines[1:] {
		if fields := strings.SplitN(line, ":", 3); strings.Contains(line, groupPrefix) {
			controller, _, _ := strings.Cut(fields[1], ",")
			if path, ok := cgroupFolder(cgroupMounts(), controller, fields[2]); ok {
				paths, groups = append(paths, path), groups+1
			}
		}
	}
	if (groups > 0) != (b.host.Accounting() != "rusage") {
		b.Errorf("accounting is by %s, and the guest was in %q", b.host.Accounting(), lines[1:])
	}
	return paths
}

func settling(dir, marker, then string) Command {
	c := guest("settle", marker, then)
	c.Dir = dir
	return c
}

// start runs a command in the background, and returns a function that waits for its error.
func (b box) start(ctx context.Context, c Command) func() error {
	done := make(chan error, 1)
	go func() {
		facts, err := b.Sandbox.Run(ctx, c)
		if err == nil && !facts.Succeeded() {
			err = fmt.Errorf("%+v", facts)
		}
		done <- err
	}()
	return func() error { return <-done }
}

func TestNothingIsLeftAfterAnExitOrACancel(t *testing.T) {
	t.Parallel()
	onHosts(t, 1, launchers(), func(b box) {
		marker, dir := b.newMarker(), b.TempDir()
		b.succeed(settling(dir, marker, "exit"))
		b.expectNoProcess(marker)
		earlier := b.belongings(dir)
		dir = b.TempDir()
		b.run(settling(dir, marker, "lock")) // a folder that cannot be measured may count as too large
		earlier = append(earlier, b.belongings(dir)...)

		ctx, cancel := context.WithCancel(b.Context())
		defer cancel()
		dir = b.TempDir()
		wait := b.start(ctx, settling(dir, marker, "stay"))
		paths := b.belongings(dir)
		b.expectPresent(marker, paths)
		cancel()
		if !errors.Is(wait(), context.Canceled) {
			b.Error("the run did not end as cancelled")
		}
		b.expectNoProcess(marker)
		b.succeed(guest("exit", "0"))
		b.Close()
		paths = append(paths, earlier...)
		if slices.ContainsFunc(paths, exists) {
			b.Errorf("some of %v are left", paths)
		}
	})
}

// expectPresent shows that the checks for leftovers look in the right places.
func (b box) expectPresent(marker string, paths []string) {
	b.Helper()
	if len(marked(marker)) == 0 || slices.ContainsFunc(paths, func(path string) bool { return !exists(path) }) {
		b.Errorf("cannot see the processes of a live run, or all of %v", paths)
	}
}

// ownSandbox stands for gavel, in a process that the test can kill.
func ownSandbox(disable, dir, marker string) error {
	layers, err := ParseLayers(disable)
	if err != nil {
		return err
	}
	s, err := Open(Options{Mode: Auto, Disable: layers})
	if err != nil {
		return err
	}
	defer s.Close()
	_, err = s.Run(context.Background(), settling(dir, marker, "stay"))
	return err
}

func TestNothingIsLeftWhenGavelIsKilled(t *testing.T) {
	t.Parallel()
	onHosts(t, 1, launchers(), func(b box) {
		marker, dir := b.newMarker(), b.TempDir()
		owner := guestProcess("own-sandbox", strings.Join(b.host.disable.Names(), ","), dir, marker)
		b.check(owner.Start())
		paths := b.belongings(dir)
		b.expectPresent(marker, paths)
		tree := descendants(owner.Process.Pid)
		b.check(owner.Process.Kill())
		_ = owner.Wait() // killed
		lives := func(pid int) bool { return readText(procPath(pid, "cmdline")) != "" }
		b.eventually(fmt.Sprint("nothing is left of ", tree, paths), func() bool {
			return len(marked(marker)) == 0 && !slices.ContainsFunc(tree, lives) && !slices.ContainsFunc(paths, exists)
		})
	})
}

func meeting(dir, name string, count int) Command {
	c := guest("meet", name, strconv.Itoa(count))
	c.Dir = dir
	return c
}

func (b box) expectFreeSlots(want int) {
	b.Helper()
	b.eventually(fmt.Sprint("there are ", want, " free slots"), func() bool {
		free, err := unix.IoctlGetInt(int(b.slots.reader.Fd()), unix.TIOCINQ)
		return err == nil && free == want
	})
}

func TestCancellingAWaitingRunLosesNoSlot(t *testing.T) {
	t.Parallel()
	onHosts(t, 1, launchers(), func(b box) {
		dir := b.TempDir()
		holder := b.start(b.Context(), meeting(dir, "holder", 2))
		b.eventually("the slot is held", func() bool { return exists(dir + "/holder") })
		// Two wait for a slot, and the others to be admitted.
		for _, alone := range []bool{false, true} {
			ctx, cancel := context.WithTimeout(b.Context(), shortWall)
			var waits []func() error
			for range 4 {
				c := meeting(dir, "intruder", 0)
				c.Alone = alone
				waits = append(waits, b.start(ctx, c))
			}
			for _, wait := range waits {
				if err := wait(); !errors.Is(err, context.DeadlineExceeded) {
					b.Errorf("a waiting run ended with %v", err)
				}
			}
			cancel()
		}
		if exists(dir + "/intruder") {
			b.Error("a program ran without a slot")
		}
		b.check(os.WriteFile(dir+"/release", nil, 0o644))
		b.check(holder())
		// Cancelling at any moment of a run is as safe.
		for delay := range 12 {
			ctx, cancel := context.WithTimeout(b.Context(), time.Duration(delay)*300*time.Microsecond)
			if err := b.start(ctx, guest("exit", "0"))(); err != nil && !errors.Is(err, context.DeadlineExceeded) {
				b.Error(err)
			}
			cancel()
		}
		b.succeed(guest("exit", "0"))
		b.expectFreeSlots(1)
	})
}

func TestExactlyJobsProgramsRunAtOnceAndAloneMeansAlone(t *testing.T) {
	t.Parallel()
	const jobs, runs, loner = 2, 9, 4
	onHosts(t, jobs, launchers(), func(b box) {
		dir := b.TempDir()
		// Neither can end until both have begun.
		first, second := b.start(b.Context(), meeting(dir, "a", jobs)), b.start(b.Context(), meeting(dir, "b", jobs))
		b.check(errors.Join(first(), second()))

		type span struct{ from, to int64 }
		spans := make([]span, runs)
		var running sync.WaitGroup
		for i := range spans {
			var output bytes.Buffer
			c := meeting(dir, "a", 0)
			c.Args[3], c.Stdout, c.Alone = strconv.Itoa(i), &output, i == loner
			wait := b.start(b.Context(), c)
			running.Go(func() {
				err := wait()
				if _, scanErr := fmt.Sscan(output.String(), &spans[i].from, &spans[i].to); err != nil || scanErr != nil {
					b.Error(err, scanErr)
				}
			})
		}
		running.Wait()
		for i, s := range spans {
			present := 0
			for _, other := range spans {
				if other.from <= s.from && s.from < other.to {
					present++
				}
			}
			if present > jobs || i != loner && s.from < spans[loner].to && spans[loner].from < s.to {
				b.Errorf("run %d had too much company: %v", i, spans)
			}
		}
		b.expectFreeSlots(jobs)
	})
}

func TestSandboxOutlivesALostSupervisor(t *testing.T) {
	t.Parallel()
	onHosts(t, 1, []string{"full"}, func(b box) {
		marker, dir, supervisor := b.newMarker(), b.TempDir(), b.idle[0].process
		wait := b.start(b.Context(), settling(dir, marker, "stay"))
		groups := b.belongings(dir)
		b.check(supervisor.Kill())
		if err := wait(); err == nil || !strings.Contains(err.Error(), "supervisor died") {
			b.Errorf("got %v", err)
		}
		b.eventually("the processes are gone", func() bool { return len(marked(marker)) == 0 })
		b.succeed(guest("exit", "0"))
		b.expectFreeSlots(1)
		b.eventually("a new sandbox has swept its cgroups", func() bool {
			b.host.open(b.T, 1).Close()
			return !slices.ContainsFunc(groups, exists)
		})
	})
}

func TestASupervisorThatDiesWithoutASlotAddsNone(t *testing.T) {
	t.Parallel()
	onHosts(t, 1, launchers(), func(b box) {
		b.check(b.idle[0].process.Kill())
		_, err := b.Sandbox.Run(b.Context(), guest("exit", "0"))
		if err == nil || !strings.Contains(err.Error(), "supervisor died") {
			b.Errorf("got %v", err)
		}
		b.succeed(guest("exit", "0"))
		b.expectFreeSlots(1)
	})
}

func TestStrictModeRefusesWhatCannotBeContained(t *testing.T) {
	t.Parallel()
	for _, h := range hosts() {
		want := map[string][]string{
			"seccomp":  {"files", "processes"},
			"limits":   {"files", "network", "processes"},
			"portable": {"files", "network", "processes"},
		}[h.name]
		if want == nil && !h.TaskLimit {
			want = []string{"processes"}
		}
		var got []string
		s, err := Open(Options{Mode: Strict, Disable: h.disable})
		if weak, ok := errors.AsType[*TooWeakError](err); ok {
			got = weak.Uncontained
		} else if err != nil {
			t.Fatal(err)
		} else {
			s.Close()
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: refused for %v, want %v", h.name, got, want)
		}
	}
}

func TestOffKeepsLimitsAndIsolatesNothing(t *testing.T) {
	t.Parallel()
	hosts()
	s, err := Open(Options{Mode: Off})
	b := box{T: t, Sandbox: s}
	b.check(err)
	defer s.Close()
	if e := s.Enforced(); e.Level() != "off" || e.Files() || !onFile("read", "unshown/answer")(b) {
		t.Errorf("still isolated: %+v", e)
	}
	c := guest("sleep")
	c.Limits.Wall = shortWall
	b.exceed(c, Excess{Wall: true})
}
