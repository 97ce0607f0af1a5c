//go:build amd64 || arm64

package sandbox

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/testenv"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == guestFlag {
		runGuest(os.Args[2], os.Args[3:])
	}
	// Every sandbox is opened by a process that has a secret and a descriptor to lose.
	if _, err := unix.Open(os.DevNull, unix.O_RDONLY, 0); err != nil || os.Setenv("GAVEL_TEST_SECRET", secret) != nil {
		panic("cannot set the tests up")
	}
	os.Exit(m.Run())
}

// level is a kind of host, made by switching layers off.
type level struct {
	name           string
	needs, disable Layers
}

// levels are in the order of the columns in the table of guards.
func levels() []level {
	return []level{
		{"full", Layers{Namespaces, Seccomp}, nil},
		{"namespaces", Layers{Namespaces}, Layers{Seccomp}},
		{"landlock", Layers{Landlock, LandlockScope, Seccomp}, Layers{Namespaces}},
		{"landlock-unscoped", Layers{Landlock, Seccomp}, Layers{Namespaces, LandlockScope}},
		{"seccomp", Layers{Seccomp}, Layers{Namespaces, Landlock}},
		{"limits", Layers{Native}, Layers{Namespaces, Landlock, Seccomp, OwnUser}},
		{"portable", nil, Layers{Native}},
	}
}

// host is a level with a way of accounting.
type host struct {
	level
	column int
	Enforcement
}

// hosts lists the combinations that this machine can provide for this user.
var hosts = sync.OnceValue(func() []host {
	var found []host
	for column, l := range levels() {
		for _, accounting := range []Layers{nil, {CgroupV2, CgroupV1}} {
			h := host{level: l, column: column}
			h.disable = slices.Concat(l.disable, accounting)
			s, err := Open(Options{Mode: Auto, Disable: h.disable})
			if err != nil {
				panic(err)
			}
			h.Enforcement = s.Enforced()
			s.Close()
			// A short run is for a slow emulator, which is there for its cgroups.
			if len(l.needs.without(h.Layers...)) == 0 && (!testing.Short() || accounting == nil && slices.Contains([]string{"full", "landlock-unscoped"}, l.name)) {
				found = append(found, h)
			}
			if h.Accounting() == "rusage" {
				break
			}
		}
	}
	return found
})

// box is an open sandbox with the test that uses it.
type box struct {
	*testing.T
	*Sandbox
	host host
}

// onHosts runs a test on each host of the named levels, or of all.
func onHosts(t *testing.T, jobs int, names []string, test func(box)) {
	for _, h := range hosts() {
		if names == nil || slices.Contains(names, h.name) {
			t.Run(h.name+"+"+h.Accounting(), func(t *testing.T) {
				t.Parallel()
				test(h.open(t, jobs))
			})
		}
	}
}

// launchers are the levels that differ in how they start, measure and stop a tree.
func launchers() []string {
	return []string{"full", "landlock-unscoped", "limits", "portable"}
}

func (h host) open(t *testing.T, jobs int) box {
	s, err := Open(Options{Mode: Auto, Jobs: jobs, Disable: h.disable})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return box{t, s, h}
}

func (b box) sub(name string, test func(box)) {
	b.T.Run(name, func(t *testing.T) { test(box{t, b.Sandbox, b.host}) })
}

// guest is a command under limits that it will not reach.
func guest(args ...string) Command {
	all := guestArgs(args...)
	return Command{Process: Process{Args: all, Show: all[:1:1], Limits: Limits{
		CPU: patience, Wall: patience / 2, Memory: 512 * units.MiB, Output: 16 * units.MiB, Disk: 64 * units.MiB,
	}}}
}

func (b box) run(c Command) Facts {
	b.Helper()
	facts, err := b.Sandbox.Run(b.Context(), c)
	if err != nil {
		b.Fatalf("%v: %v", c.Args[1:], err)
	}
	return facts
}

// succeed returns the output of a run that must end well.
func (b box) succeed(c Command) (string, Facts) {
	b.Helper()
	var output bytes.Buffer
	c.Stdout = &output
	facts := b.run(c)
	if !facts.Succeeded() {
		b.Fatalf("%v did not succeed: %+v", c.Args[1:], facts)
	}
	return output.String(), facts
}

// exceed runs a command that must go over exactly the given limits.
func (b box) exceed(c Command, want Excess) Facts {
	b.Helper()
	facts := b.run(c)
	if facts.Over != want {
		b.Errorf("%v: want %+v, got %s, %+v, %v, %v", c.Args[1:], want, facts.Ending(), facts.Over, facts.CPU, facts.Memory)
	}
	return facts
}

// achieves reports whether an attempt worked. A crash does not count as a refusal.
func (b box) achieves(c Command) bool {
	b.Helper()
	facts := b.run(c)
	if !facts.Succeeded() && (facts.ExitCode != refused || facts.Over.Any()) {
		b.Fatalf("%v neither worked nor was refused: %+v", c.Args[1:], facts)
	}
	return facts.Succeeded()
}

func (b box) check(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b box) eventually(what string, holds func() bool) {
	b.Helper()
	for deadline := time.Now().Add(patience / 4); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.Fatal("waited in vain until " + what)
		}
	}
}

func exists(path string) bool { return unix.Access(path, unix.F_OK) == nil }

func underRaceDetector() bool {
	info, _ := debug.ReadBuildInfo()
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// The other tests use whatever the host has, so CI names what it must have.
func TestHostHasTheLayersThatItIsKnownToHave(t *testing.T) {
	missing, err := ParseLayers(os.Getenv("GAVEL_TEST_LAYERS"))
	if err != nil {
		t.Fatal(err)
	}
	for _, h := range hosts() {
		t.Logf("user %d, %s: %v %+v", os.Geteuid(), h.name, h.Layers, h.Gaps)
		missing = missing.without(h.Layers...)
		if len(h.Layers.without(h.disable...)) != len(h.Layers) {
			t.Errorf("%s has %v, though %v are switched off", h.name, h.Layers, h.disable)
		}
	}
	if len(missing) > 0 {
		t.Errorf("the host lacks %v", missing)
	}
}

func TestEverythingHoldsForAnOrdinaryUserToo(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("this is an ordinary user already")
	}
	t.Parallel()
	id := uint32(59000 + os.Getpid()%1000)
	home, err := os.MkdirTemp("/tmp", "gavel-test-") // root's own TMPDIR may be closed to others
	b := box{T: t}
	b.check(err)
	defer store.RemoveAll(home)
	binary := filepath.Join(home, "sandbox.test")
	syscall.ForkLock.RLock() // A fork in another test would hold the file open for writing, and it could not be run.
	err = store.File(guestArgs()[0]).Save(binary)
	syscall.ForkLock.RUnlock()
	b.check(err)
	b.check(os.Chmod(binary, 0o755))
	if err := os.Chown(home, int(id), int(id)); err != nil {
		testenv.Missing(t, "root has no other user to become: "+err.Error())
	}
	again := exec.CommandContext(t.Context(), binary, "-test.run="+flag.Lookup("test.run").Value.String(), fmt.Sprint("-test.short=", testing.Short()))
	if strings.Contains(again.Args[1], "Ordinary") {
		again.Args[1] = "-test.run="
	}
	again.Dir, again.Env = home, []string{"PATH=/usr/bin:/bin", "TMPDIR=" + home}
	again.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: id, Gid: id}}
	if output, err := again.CombinedOutput(); err != nil {
		t.Errorf("as user %d: %v\n%s", id, err, output)
	}
}
