package store

import (
	"errors"
	"os"
	"os/exec"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/testenv"
)

// smallDisk returns a folder on a disk of 1 MiB. For that it runs the test again in a mount
// namespace of its own, and returns "" to the first run when the second has ended.
func smallDisk(t *testing.T) string {
	if dir := os.Getenv("STORE_TEST_DISK"); dir != "" {
		return dir
	}
	const script = `mount -t tmpfs -o size=1m tmpfs "$STORE_TEST_DISK" || exit; echo mounted; exec "$@"`
	args := []string{"-rm", "sh", "-c", script, "sh", os.Args[0], "-test.run", "^" + t.Name() + "$"}
	command := exec.CommandContext(t.Context(), testenv.Tool(t, "unshare"), args...)
	command.Env = append(os.Environ(), "STORE_TEST_DISK="+t.TempDir())
	output, err := command.Output()
	if len(output) == 0 {
		testenv.Missing(t, "this user cannot mount a tmpfs in a namespace")
	}
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return ""
}

func TestAFullDiskIsAnErrorAndKeepsNothing(t *testing.T) {
	dir := smallDisk(t)
	if dir == "" {
		return
	}
	cache := openCache(t, dir, DefaultBound)
	tooLarge := Bytes(make([]byte, 2<<20))
	refused := errors.New("it does not compile")
	for name, outcome := range map[string]error{"a fill that blames its source": refused, "a fill that ignores a short write": nil} {
		_, err := cache.Folder(t.Context(), numbered(0), func(dir string) error {
			_ = tooLarge.Save(dir + "/.program")
			return outcome
		})
		if !IsDiskFull(err) || errors.Is(err, refused) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if err := cache.Put(numbered(1), tooLarge); !IsDiskFull(err) {
		t.Errorf("a value: got %v", err)
	}
	expectEntries(t, cache.Dir(), ownFiles)

	folder := sampleFolder(t, cache)
	check(t, cache.Close())
	_ = tooLarge.Save(dir + "/other")
	cache = openCache(t, dir, DefaultBound)
	if sampleFolder(t, cache) != folder {
		t.Error("a sound folder was not used on a full disk")
	}
}
