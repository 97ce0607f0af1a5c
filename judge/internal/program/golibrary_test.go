package program

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/store"
)

func TestTheGoLibraryIsNeitherMadeFromDamageNorSharesIt(t *testing.T) {
	b := newBench(t, "")
	const archive = "!<arch>\n"
	digest, err := store.Bytes([]byte(archive)).Digest()
	b.must(err)
	// Like Go, this tool names a file by its digest and takes one that it finds.
	tool := b.write("go", `#!/bin/sh
f=$GOCACHE/`+digest.String()+`-d
[ -e "$f" ] || echo '!<arch>' > "$f"
echo
echo "runtime=$f"
`)
	b.must(os.Chmod(tool, 0o755))
	t.Setenv("GOCACHE", t.TempDir())
	theirs := filepath.Join(userGoCache(), digest.String()+"-d")
	library := func() string {
		dir := t.TempDir()
		b.must(goLibraryWork{toolchain: &Toolchain{Path: tool}}.compile(t.Context(), b.cache, dir))
		return filepath.Join(dir, "runtime")
	}
	expectSound := func(path string) {
		t.Helper()
		if got, err := os.ReadFile(path); string(got) != archive {
			t.Errorf("%s has %q, %v", path, got, err)
		}
	}

	b.must(os.Truncate(library(), 0))
	expectSound(theirs)
	b.must(os.WriteFile(theirs, make([]byte, len(archive)), 0))
	expectSound(library())
}
