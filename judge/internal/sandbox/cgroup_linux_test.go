//go:build amd64 || arm64

package sandbox

import (
	"os"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/moby/sys/mountinfo"
	"golang.org/x/sys/unix"

	"github.com/gavel-judge/gavel/judge/internal/units"
)

func TestACgroupIsFoundInTheMountThatShowsIt(t *testing.T) {
	mounts, err := mountinfo.GetMountsFromReader(strings.NewReader(
		"30 25 0:26 / /sys/fs/cgroup/cpu,cpuacct rw shared:9 - cgroup cgroup rw,cpu,cpuacct\n"+
			"31 25 0:27 /job\\0401 /my\\040groups rw - cgroup cgroup rw,memory\n"+
			"32 25 0:28 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw,nsdelegate\n"), nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ controller, group, want string }{
		{"cpuacct", "/a", "/sys/fs/cgroup/cpu,cpuacct/a"},
		{"memory", "/job 1/a", "/my groups/a"},
		{"memory", "/job 12", ""},
		{"pids", "/", ""},
		{"", "/a", "/sys/fs/cgroup/unified/a"},
	} {
		got, ok := cgroupFolder(mounts, c.controller, c.group)
		if got != c.want || ok != (c.want != "") {
			t.Errorf("%q under %q: got %q, want %q", c.group, c.controller, got, c.want)
		}
	}
}

// The Go runtime signals its own threads, and cgroup v1 gives up a change of limit on any signal.
func TestSignalsDoNotFailTheMakingOfACgroup(t *testing.T) {
	groups, err := openV1()
	if err != nil {
		t.Skipf("only cgroup v1 behaves so: %v", err)
	}
	defer groups.close()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var done atomic.Bool
	defer done.Store(true)
	go func(thread int) {
		for !done.Load() {
			_ = unix.Tgkill(os.Getpid(), thread, unix.SIGURG) // the test fails only by what this causes
		}
	}(unix.Gettid())
	for range 300 {
		group, err := groups.create(64 * units.MiB)
		if err != nil {
			t.Fatal(err)
		}
		group.remove()
	}
}
