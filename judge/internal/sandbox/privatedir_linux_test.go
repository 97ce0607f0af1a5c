//go:build amd64 || arm64

package sandbox

import (
	"errors"
	"fmt"
	"os"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/units"
)

func TestPrivateWorkingFolderTakesFilesAndComesBack(t *testing.T) {
	t.Parallel()
	onHosts(t, 1, []string{"full", "namespaces"}, func(b box) {
		var left *os.File
		withFiles := func(c Command) Command {
			c.Files = []File{{Name: "data/given", Content: []byte("a\x00b")}, {Name: "empty"}}
			c.ReceiveDir = func(dir *os.File) {
				left = dir
				b.Cleanup(func() { dir.Close() })
			}
			return c
		}
		shell := func(script string) Command {
			c := guest()
			c.Args = []string{"/bin/sh", "-c", script}
			return c
		}

		// The folder that comes back is the one that the program started in, whatever now has its name.
		b.succeed(withFiles(shell("cat data/given empty > copy && mv $PWD /tmp/moved && ln -s /etc $PWD")))
		copied, err := os.ReadFile(fmt.Sprintf("/proc/self/fd/%d/copy", left.Fd()))
		if string(copied) != "a\x00b" {
			b.Errorf("the copy holds %q (%v)", copied, err)
		}
		if seen, _ := b.succeed(shell("ls -A . /tmp/moved 2>/dev/null; true")); seen != ".:\n" {
			b.Errorf("the next run sees %q", seen)
		}
		if b.achieves(withFiles(guest("descriptors"))) {
			b.Error("the program inherits a descriptor")
		}
		flood := withFiles(guest("fill-many"))
		flood.Limits.Disk = 2 * units.MiB
		b.exceed(flood, Excess{Disk: true})

		outside := shell("true")
		outside.Files = []File{{Name: "../outside"}}
		if _, err := b.Sandbox.Run(b.Context(), outside); err == nil {
			b.Error("a file outside the working folder was taken")
		}
	})
}

func TestFilesAreRefusedWithoutAPrivateFileSystem(t *testing.T) {
	t.Parallel()
	onHosts(t, 1, []string{"limits"}, func(b box) {
		c := guest("sleep")
		c.Files = []File{{Name: "given"}}
		if _, err := b.Sandbox.Run(b.Context(), c); !errors.Is(err, errNoPrivateDir) {
			b.Errorf("got %v", err)
		}
	})
}
