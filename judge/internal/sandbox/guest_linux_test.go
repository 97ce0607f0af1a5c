//go:build amd64 || arm64

package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/gavel-judge/gavel/judge/internal/units"
)

// The test binary is also the program under test, the guest: `BINARY -guest ACTION ARG...`.
// All that it does is bounded, so that a broken sandbox cannot harm the host.
const (
	guestFlag = "-guest"
	refused   = 9 // the exit status of an action that returned an error
	patience  = 2 * time.Minute
)

func runGuest(action string, args []string) {
	act, ok := attempts(args)[action]
	if !ok {
		act = behaviours(args)[action]
	}
	if err := act(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		unix.Exit(refused)
	}
	unix.Exit(0)
}

func atoi(s string) int { return int(parseInt(s)) }

func guestArgs(args ...string) []string {
	self, err := os.Executable()
	if err != nil {
		panic(err)
	}
	return append([]string{self, guestFlag}, args...)
}

func guestProcess(args ...string) *exec.Cmd {
	all := guestArgs(args...)
	child := exec.Command(all[0], all[1:]...)
	child.Stdin, child.Stdout, child.Stderr = os.Stdin, os.Stdout, os.Stderr
	return child
}

var hugeArray [192 << 20]byte

// behaviours are what programs do that the sandbox must measure or stop.
func behaviours(a []string) map[string]func() error {
	return map[string]func() error{
		"exit":    certain(func() { unix.Exit(atoi(a[0])) }),
		"raise":   func() error { return raise(syscall.Signal(atoi(a[0]))) },
		"sleep":   sleep,
		"compute": func() error { return compute(time.Duration(atoi(a[0])) * time.Millisecond) },
		"in-children": func() error {
			return errors.Join(guestProcess(a...).Run(), guestProcess(a...).Run())
		},
		"together": func() error { // until one ends
			ended := make(chan error)
			for range 2 {
				go func() { ended <- guestProcess(a...).Run() }()
			}
			return <-ended
		},
		"allocate": func() error { return allocate(atoi(a[0]), atoi(a[1])) },
		"hold":     func() error { return errors.Join(allocate(atoi(a[0]), atoi(a[0])), sleep()) },
		"global":   certain(func() { touch(hugeArray[:atoi(a[0])<<20]) }),
		"recurse":  func() error { return growStack(atoi(a[0])) },
		"flood":    func() error { return fill(os.NewFile(uintptr(atoi(a[0])), "stream"), 256) },
		"echo": func() error {
			_, err := io.Copy(os.Stdout, os.Stdin)
			return errors.Join(err, fill(os.Stderr, 1))
		},
		"echo-by-name": func() error {
			input, err := os.ReadFile("/proc/self/fd/0")
			return errors.Join(err, os.WriteFile("/proc/self/fd/1", input, 0))
		},
		"map-input": func() error { return errors.Join(mapAndRead(a[0]), allocate(1+atoi(a[1]), atoi(a[1]))) },
		"map-and-hold": func() error {
			return errors.Join(mapAndRead(a[0]), allocate(1+atoi(a[1]), atoi(a[1])), compute(300*time.Millisecond))
		},
		"map-beyond-end": func() error {
			return errors.Join(mapBeyondEnd(a[0]), allocateShared(atoi(a[1])), compute(300*time.Millisecond))
		},
		"raise-stack": func() error {
			most := hardLimit(unix.RLIMIT_STACK)
			err := unix.Setrlimit(unix.RLIMIT_STACK, &unix.Rlimit{Cur: most, Max: most})
			return errors.Join(err, failUnless(most == uint64(atoi(a[0]))))
		},
		"print-accounts": func() error {
			_, err := fmt.Print(os.Getuid(), "\n", readText("/etc/passwd"))
			return err
		},
		"fill-nameless": func() error {
			fd, err := unix.Open("/tmp", namelessFlags|unix.O_RDWR, 0o600)
			return errors.Join(err, fill(os.NewFile(uintptr(fd), "nameless"), atoi(a[0])))
		},
		"consume":   func() error { return readAndDrop(os.Stdin) },
		"read-file": func() error { file, err := os.Open(a[0]); return errors.Join(err, readAndDrop(file)) },
		"print-env": func() error { _, err := fmt.Print(strings.Join(os.Environ(), "\n")); return err },
		"fill-named": func() error {
			file, err := os.Create("big")
			return errors.Join(err, fill(file, 16))
		},
		"fill-many":     func() error { return fillFiles(64, 256<<10, false) },
		"fill-empty":    func() error { return fillFiles(maxScratchFiles+1, 0, false) },
		"fill-unlinked": func() error { return fillFiles(64, 256<<10, true) },
		"fork":          certain(func() { forkSleepers(atoi(a[0])) }),
		"abandon":       func() error { return abandon(a[0], a[1] == "detached") },
		"settle":        func() error { return settle(a[0], a[1]) },
		"stop-parent":   func() error { return errors.Join(unix.Kill(os.Getppid(), unix.SIGSTOP), sleep()) },
		"meet":          func() error { return meet(a[0], atoi(a[1])) },
		"own-sandbox":   func() error { return ownSandbox(a[0], a[1], a[2]) },
		"small-stack":   underSmallStack,
		"be-victim": func() error {
			_ = unix.Prctl(unix.PR_SET_PTRACER, unix.PR_SET_PTRACER_ANY, 0, 0, 0) // only where Yama is
			fmt.Println("ready")
			return readAndDrop(os.Stdin)
		},
	}
}

func certain(act func()) func() error {
	return func() error { act(); return nil }
}

func sleep() error { time.Sleep(patience); return nil }

func clock(id int32) time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(id, &now)
	return time.Duration(now.Nano())
}

func compute(cpu time.Duration) error {
	for clock(unix.CLOCK_PROCESS_CPUTIME_ID) < cpu {
		continue
	}
	return nil
}

// raise dies of a signal as a C program would, without Go's handler.
func raise(signal syscall.Signal) error {
	var standard [4]uint64
	_, _, _ = unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(signal), uintptr(unsafe.Pointer(&standard)), 0, 8, 0, 0)
	if err := unix.Kill(os.Getpid(), signal); err != nil {
		return err
	}
	return sleep()
}

func touch(memory []byte) {
	for i := 0; i < len(memory); i += 4096 {
		memory[i] = 1
	}
}

func allocate(reservedMiB, touchedMiB int) error {
	memory, err := unix.Mmap(-1, 0, reservedMiB<<20, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS|unix.MAP_NORESERVE)
	if err == nil {
		touch(memory[:touchedMiB<<20])
	}
	return err
}

// growStack has the kernel write far down the first thread's stack, as deep recursion in C would.
func growStack(mib int) error {
	for line := range strings.Lines(readText("/proc/self/maps")) {
		var low, high uintptr
		if _, err := fmt.Sscanf(line, "%x-%x", &low, &high); err == nil && strings.Contains(line, "[stack]") {
			if _, _, errno := unix.Syscall(unix.SYS_GETRUSAGE, 0, high-uintptr(mib)<<20, 0); errno != 0 {
				return errno
			}
			return nil
		}
	}
	return errors.New("no stack")
}

// mapAndRead maps a file, or "-" for standard input, and reads each of its pages.
func mapAndRead(path string) error { return mapWithExtraLength(path, 0) }

// mapBeyondEnd is mapAndRead as a program does it that does not ask for the file's size.
func mapBeyondEnd(path string) error { return mapWithExtraLength(path, units.GiB) }

func mapWithExtraLength(path string, extra units.Size) (err error) {
	file := os.Stdin
	if path != "-" {
		file, err = os.Open(path)
	}
	var stat unix.Stat_t
	if err := errors.Join(err, unix.Fstat(int(file.Fd()), &stat)); err != nil {
		return err
	}
	content, err := unix.Mmap(int(file.Fd()), 0, int(stat.Size)+int(extra), unix.PROT_READ, unix.MAP_SHARED)
	if err != nil {
		return err
	}
	return failUnless(bytes.IndexByte(content[:stat.Size], 1) < 0)
}

// allocateShared fills shared memory, which the kernel counts together with the pages of files.
func allocateShared(mib int) error {
	memory, err := unix.Mmap(-1, 0, mib<<20, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED|unix.MAP_ANON)
	for i := 0; i < len(memory); i += os.Getpagesize() {
		memory[i] = 1
	}
	return err
}

func readAndDrop(r io.Reader) error {
	_, err := io.Copy(io.Discard, r)
	return err
}

func fill(file *os.File, mib int) error {
	block := bytes.Repeat([]byte("x"), 1<<20)
	for range mib {
		if _, err := file.Write(block); err != nil {
			return err
		}
	}
	return nil
}

// fillFiles stays when it has succeeded, to be caught by sampling.
func fillFiles(count, size int, unlink bool) error {
	block := make([]byte, size)
	for i := range count {
		fd, err := unix.Open(strconv.Itoa(i), unix.O_CREAT|unix.O_WRONLY, 0o600)
		if err == nil && unlink {
			err = unix.Unlink(strconv.Itoa(i))
		}
		for rest := block; err == nil && len(rest) > 0; {
			var n int
			n, err = unix.Write(fd, rest)
			rest = rest[max(n, 0):]
		}
		if err != nil {
			return err
		}
		if !unlink {
			unix.Close(fd)
		}
	}
	return sleep()
}

// forkSleepers exits without Go's help, which might need a thread when none is to be had.
//
//go:norace
func forkSleepers(count int) {
	nap := unix.Timespec{Sec: int64(patience / time.Second)}
	for range count {
		pid, _, errno := syscall.RawSyscall(unix.SYS_CLONE, uintptr(unix.SIGCHLD), 0, 0)
		if errno == 0 && pid == 0 {
			_, _, _ = syscall.RawSyscall(unix.SYS_NANOSLEEP, uintptr(unsafe.Pointer(&nap)), 0, 0)
			_, _, _ = syscall.RawSyscall(unix.SYS_EXIT_GROUP, 0, 0, 0)
		}
		if errno == unix.EAGAIN {
			_, _, _ = syscall.RawSyscall(unix.SYS_EXIT_GROUP, refused, 0, 0)
		}
	}
}

// abandon leaves a child that holds standard output, in a session of its own if that is allowed.
func abandon(marker string, detached bool) error {
	child := guestProcess("sleep", marker)
	child.SysProcAttr = &syscall.SysProcAttr{Setsid: detached}
	if child.Start() == nil {
		return nil
	}
	return guestProcess("sleep", marker).Start()
}

// settle makes all that a run could leave behind, says where in the file "settled", and exits or stays.
func settle(marker, then string) error {
	where := os.TempDir() + "\n" + readText("/proc/self/cgroup")
	err := errors.Join(abandon(marker, false), os.WriteFile(os.TempDir()+"/file", nil, 0),
		os.WriteFile("draft", []byte(where), 0o644), os.Rename("draft", "settled"))
	if err != nil || then == "exit" {
		return err
	}
	if locked := os.TempDir() + "/locked"; then == "lock" {
		return errors.Join(os.Mkdir(locked, 0o300), os.WriteFile(locked+"/file", nil, 0))
	}
	return sleep()
}

// meet adds a file to the folder, waits until it holds count, and prints when it came and went.
func meet(name string, count int) error {
	start := clock(unix.CLOCK_MONOTONIC)
	if err := os.WriteFile(name, nil, 0o644); err != nil {
		return err
	}
	for ok := true; ok; ok = len(listNames(".")) < count && clock(unix.CLOCK_MONOTONIC) < start+patience {
		time.Sleep(20 * time.Millisecond)
	}
	_, err := fmt.Println(int64(start), int64(clock(unix.CLOCK_MONOTONIC)))
	return err
}

// attempts are what a program must not be able to do. Each returns nil if it could.
func attempts(a []string) map[string]func() error {
	return map[string]func() error{
		"read":  func() error { return holdsSecret(a[0]) },
		"stat":  func() error { _, err := os.Stat(a[0]); return err },
		"write": func() error { return os.WriteFile(a[0], []byte("spoilt"), 0o644) },
		"list": func() error {
			return failUnless(slices.Contains(listNames(filepath.Dir(a[0])), filepath.Base(a[0])))
		},
		"chmod":      func() error { return os.Chmod(a[0], 0o666) },
		"truncate":   func() error { return os.Truncate(a[0], 0) },
		"open-empty": func() error { _, err := unix.Open(a[0], unix.O_RDONLY|unix.O_TRUNC, 0); return err },
		"remove":     func() error { return os.Remove(a[0]) },
		"link":       func() error { return errors.Join(os.Symlink(a[0], "way"), holdsSecret("way")) },
		"beside-input": func() error {
			input, err := os.Readlink("/proc/self/fd/0")
			return errors.Join(err, holdsSecret(strings.TrimSuffix(input, ".in")+".ans"))
		},
		"alter-input": func() error { return os.WriteFile("/proc/self/fd/0", []byte("spoilt"), 0) },
		"environment": func() error { return failUnless(strings.Contains(strings.Join(os.Environ(), ""), secret)) },
		"descriptors": func() error { return failUnless(inheritsDescriptor()) },
		"tcp": func() error {
			return connect(unix.AF_INET, &unix.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}, Port: atoi(a[0])})
		},
		"unix": func() error { return connect(unix.AF_UNIX, &unix.SockaddrUnix{Name: a[0]}) },
		"unix-by-link": func() error {
			return errors.Join(os.Symlink(a[0], "way"), connect(unix.AF_UNIX, &unix.SockaddrUnix{Name: "way"}))
		},
		"unix-from-beside": func() error {
			return errors.Join(os.Chdir(filepath.Dir(a[0])), connect(unix.AF_UNIX, &unix.SockaddrUnix{Name: filepath.Base(a[0])}))
		},
		"own-socket":        func() error { return talkToSelf(os.ExpandEnv(a[0])) },
		"beside-full-queue": talkBesideFullQueue,
		"datagram": func() error {
			_, err := unix.Socket(unix.AF_UNIX, unix.SOCK_DGRAM, 0)
			return err
		},
		"signal": func() error { return unix.Kill(atoi(a[0]), unix.SIGCONT) },
		"trace":  func() error { return unix.PtraceSeize(atoi(a[0])) },
		"limit":  func() error { return unix.Prlimit(atoi(a[0]), unix.RLIMIT_CORE, &unix.Rlimit{}, nil) },
		"limit-parent": func() error {
			return unix.Prlimit(os.Getppid(), unix.RLIMIT_CORE, &unix.Rlimit{}, nil)
		},
		"become": func() error { return unix.Setuid(atoi(a[0])) },
		"may-gain": func() error {
			barred, err := unix.PrctlRetInt(unix.PR_GET_NO_NEW_PRIVS, 0, 0, 0, 0)
			return errors.Join(err, failUnless(barred == 0))
		},
		"user-namespace": func() error {
			child := guestProcess("exit", "0")
			child.SysProcAttr = &syscall.SysProcAttr{Cloneflags: unix.CLONE_NEWUSER}
			return child.Run()
		},
		"make-shm": func() error { _, err := unix.SysvShmGet(atoi(a[0]), 4096, unix.IPC_CREAT|0o666); return err },
		"find-shm": func() error { _, err := unix.SysvShmGet(atoi(a[0]), 0, 0); return err },
	}
}

const secret = "the answer is 42"

func failUnless(ok bool) error {
	if !ok {
		return errors.New("not so")
	}
	return nil
}

func holdsSecret(path string) error {
	content, err := os.ReadFile(path)
	return errors.Join(err, failUnless(bytes.Contains(content, []byte(secret))))
}

func connect(family int, address unix.Sockaddr) error {
	fd, err := unix.Socket(family, unix.SOCK_STREAM, 0)
	if err != nil {
		return err
	}
	for err = unix.EINTR; errors.Is(err, unix.EINTR); {
		err = unix.Connect(fd, address)
	}
	return err
}

// talkToSelf makes more connections to a listener of its own than that can queue, and sends a byte through each.
func talkToSelf(name string) error {
	const connections = 4
	listener, err := listenWithShortQueue(name)
	if err != nil {
		return err
	}
	results := make(chan error, 2*connections)
	for range connections {
		go func() { results <- sendByte(name) }()
	}
	go func() {
		for range connections {
			time.Sleep(5 * time.Millisecond)
			results <- receiveByte(listener)
		}
	}()
	for range 2 * connections {
		if err := <-results; err != nil {
			return err
		}
	}
	return nil
}

// talkBesideFullQueue uses one socket while a connection to another waits for room in that one's queue.
func talkBesideFullQueue() error {
	_, err := listenWithShortQueue("full")
	if err := errors.Join(err, sendByte("full")); err != nil {
		return err
	}
	go sendByte("full") //nolint:errcheck // Nothing accepts this connection, so the call never returns.
	time.Sleep(20 * time.Millisecond)
	return talkToSelf("free")
}

// listenWithShortQueue returns a listener that can queue one connection.
func listenWithShortQueue(name string) (int, error) {
	listener, err := unix.Socket(unix.AF_UNIX, unix.SOCK_STREAM, 0)
	if err != nil {
		return -1, err
	}
	return listener, errors.Join(unix.Bind(listener, &unix.SockaddrUnix{Name: name}), unix.Listen(listener, 0))
}

func sendByte(name string) error {
	fd, err := unix.Socket(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	if err := unix.Connect(fd, &unix.SockaddrUnix{Name: name}); err != nil {
		return err
	}
	status, _ := unix.FcntlInt(uintptr(fd), unix.F_GETFL, 0)
	closing, _ := unix.FcntlInt(uintptr(fd), unix.F_GETFD, 0)
	_, err = unix.Write(fd, []byte{42})
	return errors.Join(err, failUnless(status&unix.O_NONBLOCK == 0 && closing == unix.FD_CLOEXEC))
}

func receiveByte(listener int) error {
	fd, _, err := unix.Accept(listener)
	if err != nil {
		return err
	}
	received := []byte{0}
	_, err = unix.Read(fd, received)
	return errors.Join(err, failUnless(received[0] == 42))
}

// inheritsDescriptor relies on Go marking all that it opens itself close-on-exec.
func inheritsDescriptor() bool {
	for fd := uintptr(3); fd < MaxOpenFiles; fd++ {
		if flags, err := unix.FcntlInt(fd, unix.F_GETFD, 0); err == nil && flags&unix.FD_CLOEXEC == 0 {
			return true
		}
	}
	return false
}
