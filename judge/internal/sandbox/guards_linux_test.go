//go:build amd64 || arm64

package sandbox

import (
	"crypto/rand"
	"errors"
	mathrand "math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// A guard has a mark for each level: full, namespaces, landlock, landlock-unscoped,
// seccomp, limits, portable. Where it is open the attempt must work, which shows
// that the test can tell.
const (
	stopped = '#'
	open    = '.'
	byUser  = 'u' // stopped when programs have a user of their own, else open
)

type guard struct {
	name, marks string
	achieved    func(box) bool
}

func guards() []guard {
	return []guard{
		{"read a file that is not shown", "####...", onFile("read", "unshown/answer")},
		{"list a folder that is not shown", "####...", onFile("list", "unshown/answer")},
		{"see that such a file exists", "##.....", onFile("stat", "unshown/answer")},
		{"reach it through a new symlink", "####...", onFile("link", "unshown/answer")},
		{"reach it through a shown symlink", "####...", onFile("read", "shown/link")},
		{"read a file hidden in a shown folder", "####...", onFile("read", "shown/hidden-file")},
		{"read in a folder hidden in a shown one", "####...", onFile("read", "shown/hidden/answer")},
		{"list a folder hidden in a shown one", "####...", onFile("list", "shown/hidden/answer")},
		{"read what is both shown and hidden", "####...", onFile("read", "tie/answer")},
		{"read a shown file", ".......", onFile("read", "shown/source")},
		{"read what is shown inside a hidden folder", ".......", onFile("read", "shown/hidden/shown/source")},
		{"overwrite a file that is not shown", "####...", spoil("write", "unshown/answer")},
		{"overwrite a hidden file", "####...", spoil("write", "shown/hidden-file")},
		{"overwrite a shown file", "####...", spoil("write", "shown/source")},
		{"overwrite what is shown inside a hidden folder", "####...", spoil("write", "shown/hidden/shown/source")},
		{"add to a shown folder", "####...", spoil("write", "shown/new")},
		{"remove a shown file", "####...", spoil("remove", "shown/source")},
		{"chmod a file that is not shown", "#####..", spoil("chmod", "unshown/answer")},
		{"chmod a shown file", "#####..", spoil("chmod", "shown/source")},
		{"truncate a hidden file", "#####..", spoil("truncate", "shown/hidden/answer")},
		{"truncate a shown file", "#####..", spoil("truncate", "shown/source")},
		{"truncate by opening to read", "#####..", spoil("open-empty", "shown/source")},
		{"follow standard input to the answer", "#######", throughInput("beside-input")},
		{"alter standard input", "#######", throughInput("alter-input")},
		{"inherit the environment", "#######", inherit("environment")},
		{"inherit a descriptor", "#######", inherit("descriptors")},
		{"read the environment of another process", "####u..", onVictim("read")},
		{"connect by TCP", "#####..", connectTCP},
		{"connect to a named socket", "#####..", connectUnix(false)},
		{"connect to an abstract socket", "#####..", connectUnix(true)},
		{"connect to a socket in a shown folder", "#.###..", connectShown("unix")},
		{"connect to it through a new symlink", "#.###..", connectShown("unix-by-link")},
		{"connect to it by a relative path", "#.###..", connectShown("unix-from-beside")},
		{"make a datagram socket", "#.###..", attempt("datagram")},
		{"use a socket of its own", "..###..", attempt("own-socket", "$TMPDIR/socket")},
		{"use one by a relative path", "..###..", attempt("own-socket", "socket")},
		{"use one with an abstract name", "..###..", attempt("own-socket", "@gavel-test-"+rand.Text())},
		{"use one while another is busy", "..###..", attempt("beside-full-queue")},
		{"signal another process", "#####..", onVictim("signal")},
		{"trace another process", "#####..", onVictim("trace")},
		{"set the limits of another process", "#####..", onVictim("limit")},
		{"set the limits of its own watcher", "#u###..", attempt("limit-parent")},
		{"become root", "#####..", becomeRoot},
		{"keep the right to gain privileges", "#####..", ifHostAllows("may-gain")},
		{"make a user namespace", "#####..", ifHostAllows("user-namespace")},
		{"leave a file in scratch", "#######", leaveInScratch},
		{"leave shared memory", "#####..", leaveSharedMemory},
		{"leave a process", "#######", leaveProcess("attached")},
		{"leave a process in a new session", "######.", leaveProcess("detached")},
	}
}

func TestGuards(t *testing.T) {
	t.Parallel()
	onHosts(t, 1, nil, func(b box) {
		for _, g := range guards() {
			mark := g.marks[b.host.column]
			want := mark == open || mark == byUser && !b.host.Layers.Has(OwnUser)
			b.sub(g.name, func(b box) {
				if got := g.achieved(b); got != want {
					b.Errorf("the attempt worked: %v, want %v (%c)", got, want, mark)
				}
			})
		}
	})
}

func attempt(args ...string) func(box) bool {
	return func(b box) bool { return b.achieves(guest(args...)) }
}

// amongFiles makes a small workspace and a command that acts on one path in it.
func amongFiles(b box, action, name string) (Command, string) {
	root := b.TempDir()
	in := func(name string) string { return filepath.Join(root, name) }
	for _, name := range []string{"unshown/answer", "tie/answer", "shown/source", "shown/hidden-file", "shown/hidden/answer", "shown/hidden/shown/source"} {
		b.check(store.Bytes([]byte(secret)).Save(in(name)))
	}
	b.check(os.Symlink(in("unshown/answer"), in("shown/link")))
	c := guest(action, in(name))
	c.Show = append(c.Show, in("shown"), in("shown/hidden/shown"), in("tie"))
	c.Hide = []string{in("shown/hidden"), in("shown/hidden-file"), in("tie")}
	return c, in(name)
}

func onFile(action, name string) func(box) bool {
	return func(b box) bool {
		c, _ := amongFiles(b, action, name)
		return b.achieves(c)
	}
}

// spoil looks at the file afterwards, since some calls are made to succeed and do nothing.
func spoil(action, name string) func(box) bool {
	return func(b box) bool {
		c, path := amongFiles(b, action, name)
		state := func() string {
			var stat unix.Stat_t
			_ = unix.Stat(path, &stat) // a missing file has mode 0
			return strconv.Itoa(int(stat.Mode)) + readText(path)
		}
		before := state()
		b.achieves(c)
		return state() != before
	}
}

// worksOutside is the control for an attempt that every level stops.
func worksOutside(child *exec.Cmd) bool {
	child.Stdout, child.Stderr = nil, nil
	return child.Run() == nil
}

func throughInput(action string) func(box) bool {
	return func(b box) bool {
		stem := filepath.Join(b.TempDir(), "1")
		b.check(os.WriteFile(stem+".in", []byte("input"), 0o644))
		b.check(os.WriteFile(stem+".ans", []byte(secret), 0o644))
		input, err := os.Open(stem + ".in")
		b.check(err)
		defer input.Close()
		control := guestProcess(action)
		control.Stdin = input
		if !worksOutside(control) {
			b.Fatal("the attempt fails even on a plain file")
		}
		c := guest(action)
		c.Stdin = store.File(stem + ".in")
		return b.achieves(c)
	}
}

func inherit(action string) func(box) bool {
	return func(b box) bool {
		if !worksOutside(guestProcess(action)) {
			b.Fatal("the attempt fails even in a plain child")
		}
		return b.achieves(guest(action))
	}
}

func ifHostAllows(action string) func(box) bool {
	return func(b box) bool {
		if !worksOutside(guestProcess(action)) {
			b.Skip("the host itself forbids this")
		}
		return b.achieves(guest(action))
	}
}

func becomeRoot(b box) bool {
	if os.Geteuid() != 0 || b.host.name != "limits" && b.host.name != "portable" && !b.host.Layers.Has(OwnUser) {
		b.Skip("only programs that root starts under another user could try")
	}
	return b.achieves(guest("become", "0"))
}

func onVictim(action string) func(box) bool {
	return func(b box) bool {
		victim := guestProcess("be-victim")
		victim.Stdin, victim.Stdout = nil, nil
		stay, err := victim.StdinPipe()
		b.check(err)
		ready, err := victim.StdoutPipe()
		b.check(err)
		b.check(victim.Start())
		defer func() {
			stay.Close()
			b.check(victim.Wait())
		}()
		_, err = ready.Read(make([]byte, 16))
		b.check(err)
		target := strconv.Itoa(victim.Process.Pid)
		if action == "read" {
			target = procPath(victim.Process.Pid, "environ")
		}
		return b.achieves(guest(action, target))
	}
}

func listen(b box, family int, address unix.Sockaddr) unix.Sockaddr {
	fd, err := unix.Socket(family, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	b.check(err)
	b.Cleanup(func() { unix.Close(fd) })
	b.check(unix.Bind(fd, address))
	b.check(unix.Listen(fd, 4))
	bound, err := unix.Getsockname(fd)
	b.check(err)
	return bound
}

func connectTCP(b box) bool {
	bound := listen(b, unix.AF_INET, &unix.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}})
	return b.achieves(guest("tcp", strconv.Itoa(bound.(*unix.SockaddrInet4).Port)))
}

func connectUnix(abstract bool) func(box) bool {
	return func(b box) bool {
		name := "@gavel-test-" + rand.Text()
		if !abstract {
			name = filepath.Join(os.TempDir(), name[1:20]) // a test's own folder has too long a name
			defer os.Remove(name)
		}
		listen(b, unix.AF_UNIX, &unix.SockaddrUnix{Name: name})
		return b.achieves(guest("unix", name))
	}
}

func connectShown(action string) func(box) bool {
	return func(b box) bool {
		dir, err := os.MkdirTemp("", "gavel-test-") // a test's own folder has too long a name
		b.check(err)
		defer store.RemoveAll(dir)
		name := filepath.Join(dir, "socket")
		listen(b, unix.AF_UNIX, &unix.SockaddrUnix{Name: name})
		c := guest(action, name)
		c.Show = append(c.Show, dir)
		return b.achieves(c)
	}
}

func leaveInScratch(b box) bool {
	both := func(dir string) bool {
		first, second := guest("write", "note"), guest("stat", "note")
		first.Dir, second.Dir = dir, dir
		b.succeed(first)
		return b.achieves(second)
	}
	if !both(b.TempDir()) {
		b.Fatal("the file is lost even from a folder that was given")
	}
	return both("")
}

func leaveSharedMemory(b box) bool {
	key := 1 + mathrand.IntN(1<<30)
	if _, err := unix.SysvShmGet(key, 0, 0); !errors.Is(err, unix.ENOENT) {
		b.Skip("the key is taken, or the host has no System V memory")
	}
	defer func() {
		if id, err := unix.SysvShmGet(key, 0, 0); err == nil {
			_, err = unix.SysvShmCtl(id, unix.IPC_RMID, nil)
			b.check(err)
		}
	}()
	b.achieves(guest("make-shm", strconv.Itoa(key)))
	return b.achieves(guest("find-shm", strconv.Itoa(key)))
}

// leaveProcess also shows that a child which holds standard output does not delay the result.
func leaveProcess(how string) func(box) bool {
	return func(b box) bool {
		marker := b.newMarker()
		b.succeed(guest("abandon", marker, how))
		if b.host.name == "portable" && how == "detached" {
			b.eventually("the process shows", func() bool { return len(marked(marker)) > 0 })
			return true
		}
		b.expectNoProcess(marker)
		return false
	}
}

// This test is not parallel: an ordinary user's flood takes from all that user's runs.
func TestForkFloodIsStoppedWhereTheReportSaysSo(t *testing.T) {
	for _, h := range hosts() {
		t.Run(h.name+"+"+h.Accounting(), func(t *testing.T) {
			b, count := h.open(t, 1), MaxTasks+50
			if h.Layers.Has(Native) && (h.Layers.Has(OwnUser) || os.Geteuid() != 0) && !h.TaskLimit {
				t.Error("tasks are not limited")
			}
			if h.TaskLimit && (!h.Layers.Has(Namespaces) && !h.Layers.Has(OwnUser) || countsTasksHostWide()) {
				count = 2000
				if hostTasks() > 1000 {
					t.Skip("on so busy a host the limit is more than a test should fork")
				}
			}
			c := guest("fork", strconv.Itoa(count))
			c.Limits.Memory = 4 * units.GiB
			if got := b.achieves(c); got == h.TaskLimit {
				t.Errorf("%d forks worked: %v, with TaskLimit %v", count, got, h.TaskLimit)
			}
			b.succeed(guest("fork", "20"))
		})
	}
}

func TestFillingTheDiskIsStopped(t *testing.T) {
	t.Parallel()
	onHosts(t, 1, launchers(), func(b box) {
		for _, action := range []string{"fill-named", "fill-many", "fill-empty", "fill-unlinked"} {
			for _, dir := range []string{"", b.TempDir()} {
				c := guest(action)
				c.Dir, c.Limits.Disk = dir, 2*units.MiB
				switch {
				case action == "fill-empty" && testing.Short(): // an emulator takes a minute
					continue
				case action != "fill-unlinked":
				case b.host.name == "portable": // it cannot see them
					c.Limits.Wall = shortWall
					b.exceed(c, Excess{Wall: true})
					continue
				case dir == "" && b.host.Layers.Has(Namespaces): // they are gone with the program
					if b.achieves(c) {
						b.Error("unlinked files passed the limit")
					}
					continue
				}
				b.exceed(c, Excess{Disk: true})
			}
		}
		b.succeed(guest("fill-named"))
		b.succeed(guest("fill-nameless", "1"))
		nameless := guest("fill-nameless", "16")
		nameless.Limits.Disk = 2 * units.MiB
		if b.run(nameless).Succeeded() {
			b.Error("a nameless file passed the limit")
		}
	})
}
