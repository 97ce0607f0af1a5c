package program

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/testenv"
)

// The folder that the tool is shown stands for one such as /usr/local/include, which a build sees without being told.
func TestABuildFollowsAFileThatOnlyTheCompilerKnowsOf(t *testing.T) {
	testenv.Tool(t, "gcc")
	b := newBench(t, `c: {tools: {cc: {show: [DIR/lib]}}}`)
	header := b.write("lib/n.h", "#define N 1\n")
	source := b.write("src/a.c", "#define LIB \""+header+"\"\n#include LIB\n#include <stdio.h>\nint main(void) { printf(\"%d\", N); }")
	b.prints(source, "1")
	first := b.build(source)

	b.write("lib/n.h", "#define N 2\n")
	b.prints(source, "2")
	if b.build(source).Digest == first.Digest {
		t.Error("the digest is the same after an edit")
	}

	b.write("lib/n.h", "#define N 1\n")
	if again := b.build(source); again.Digest != first.Digest || again.buildFolder() != first.buildFolder() {
		t.Error("undoing the edit does not find the first build")
	}

	// For another problem, the same file may be an answer.
	hidden, err := b.Build(t.Context(), Source{Path: source}, []string{filepath.Dir(header)})
	b.must(err)
	if hidden.Failure == nil && b.sandbox.Enforced().Files() {
		t.Error("a build that read a private file is reused")
	}
}

func TestThePrecompiledHeaderFollowsWhatItIncludes(t *testing.T) {
	testenv.Tool(t, "g++")
	b := newBench(t, "")
	t.Setenv("CPLUS_INCLUDE_PATH", filepath.Join(b.dir, "lib"))
	b.expectsHeaderUsers.Store(true)
	source := b.write("a.cpp", "#include <bits/stdc++.h>\nint main() { std::puts(WORD); }")
	for _, word := range []string{"one", "two"} {
		b.write("lib/bits/stdc++.h", "#include <cstdio>\n#define WORD \""+word+"\"\n")
		b.prints(source, word)
	}
}

func TestAnUnchangedVersionSparesReading(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.h")
	if err := os.WriteFile(path, []byte("a"), 0o644); err != nil {
		t.Fatal(err)
	}
	known := dependency{Path: path, Target: path, Content: "as it was read", Version: store.VersionOf(path)}
	if got := (buildView{}).refresh(known); got != known {
		t.Errorf("the file was read again: %+v", got)
	}
	known.Version.Changed--
	if got := (buildView{}).refresh(known); got.Content == known.Content {
		t.Error("a new change time does not make it read the file")
	}
}
