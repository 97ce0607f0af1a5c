package program

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/testenv"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// bench is a Builder with an empty cache, and a folder of files for it.
type bench struct {
	*testing.T
	*Builder
	dir string
}

// newBench takes the user's languages, in which DIR stands for the folder.
func newBench(t *testing.T, languages string) bench {
	b := bench{T: t, dir: t.TempDir()}
	t.Setenv("GAVEL_LANGUAGES", b.write("languages.yaml", strings.ReplaceAll(languages, "DIR", b.dir)))
	all, err := LoadLanguages()
	b.must(err)
	cache, err := store.TemporaryCache()
	b.must(err)
	box, err := sandbox.Open(sandbox.Options{Mode: sandbox.Auto, Jobs: 1})
	b.must(err)
	t.Cleanup(func() { box.Close(); b.must(cache.Close()) })
	b.Builder = NewBuilder(all, box, cache)
	return b
}

func (b bench) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b bench) write(name, content string) string {
	path := filepath.Join(b.dir, name)
	b.must(os.MkdirAll(filepath.Dir(path), 0o755))
	b.must(os.WriteFile(path, []byte(content), 0o755))
	return path
}

func (b bench) build(path string) *Program {
	b.Helper()
	p, err := b.Build(b.Context(), Source{Path: path}, nil)
	b.must(err)
	return p
}

// prints demands that a source builds and prints want.
func (b bench) prints(path, want string) {
	b.Helper()
	p := b.build(path)
	if p.Failure != nil {
		b.Fatalf("%s: %s", p.Failure.Reason, p.Failure.Log)
	}
	process, err := p.Process(b.Limits)
	b.must(err)
	var output strings.Builder
	facts, err := b.sandbox.Run(b.Context(), sandbox.Command{Process: process, Stdout: &output})
	b.must(err)
	if got := strings.TrimSpace(output.String()); got != want {
		b.Fatalf("it prints %q, want %q; %s", got, want, facts.Stderr)
	}
}

func TestABuildThatPassesALimitSaysWhich(t *testing.T) {
	for _, c := range []struct {
		compiler, reason string
		tighten          func(*sandbox.Limits)
	}{
		{"while :; do :; done", "ran out of time, after 100 ms", func(l *sandbox.Limits) { l.CPU = 100 * time.Millisecond }},
		{"sleep 100", "ran out of wall time, after 100 ms", func(l *sandbox.Limits) { l.Wall = 100 * time.Millisecond }},
		{"dd if=/dev/zero of=/dev/null bs=100000000 count=50", "ran out of memory, at 32 MiB", func(l *sandbox.Limits) { l.Memory = 32 * units.MiB }},
		{"exec dd if=/dev/zero of=big bs=1000000 count=8", "wrote more than 1 MiB", func(l *sandbox.Limits) { l.Disk = units.MiB }},
		{"yes error", "printed too much", func(*sandbox.Limits) {}},
		{"yes error >&2", "printed too much", func(*sandbox.Limits) {}},
		{"kill -SEGV $$", "killed by SIGSEGV", func(*sandbox.Limits) {}},
	} {
		b := newBench(t, `stub: {extensions: [.stub], build: "sh {main}", run: "true"}`)
		c.tighten(&b.Limits)
		failure := b.build(b.write("a.stub", c.compiler)).Failure
		if failure == nil || !strings.Contains(failure.Reason, c.reason) || len(failure.Log) > 1<<17 {
			t.Errorf("%s: got %v, want %q with a short log", c.compiler, failure, c.reason)
		}
	}
}

func TestMendingTheHostMendsAFailedBuild(t *testing.T) {
	b := newBench(t, `stub: {extensions: [.stub], tools: {sh: {show: [DIR/lib]}}, build: "{sh} {main}", run: echo built}`)
	b.write("lib/other", "")
	source := b.write("a.stub", "cat '"+b.dir+"/lib/needed'")
	if b.build(source).Failure == nil {
		t.Fatal("it builds without its library")
	}
	b.write("lib/needed", "")
	b.prints(source, "built")
}

func TestANewCompilerBuildsAgain(t *testing.T) {
	b := newBench(t, `stub: {extensions: [.stub], build: DIR/compiler, run: "cat {dir}/out"}`)
	source := b.write("a.stub", "")
	for _, version := range []string{"1.0", "1.10"} {
		b.write("compiler", "#!/bin/sh\n[ $# = 0 ] && exec >out\necho "+version)
		b.Builder = NewBuilder(b.Languages, b.sandbox, b.cache)
		b.prints(source, version)
	}
}

func TestAShimIsAskedOnceAndNeverRunsTheProgram(t *testing.T) {
	b := newBench(t, `stub: {extensions: [.stub], tools: {x: {find: [DIR/shims/x], locate: {args: where}}}, run: "{x}"}`)
	b.write("versions/1/bin/x", "#!/bin/sh\ncat \"${0%/*}/../share/word\"")
	b.write("versions/1/share/word", "real")
	b.write("shims/x", fmt.Sprintf("#!/bin/sh\necho $1 >> '%s/calls'\necho '%[1]s/versions/1/bin/x'", b.dir))
	b.prints(b.write("a.stub", "a"), "real")
	b.prints(b.write("b.stub", "b"), "real")
	if calls, _ := os.ReadFile(filepath.Join(b.dir, "calls")); string(calls) != "where\n" {
		t.Errorf("the shim was called with %q", calls)
	}
}

func TestThePrecompiledHeaderComesLateAndKeepsTheMeaning(t *testing.T) {
	testenv.Tool(t, "g++")
	// -H lists the headers read, and puts "!" before a precompiled one.
	b := newBench(t, `cpp: {flags: -std=gnu++11, build: [[sh, -c, '"$@" 2>log', sh, "{cxx}", "{flags}", -H, -o, .program, "{sources}"]]}`)
	const include = "#include <bits/stdc++.h>\n"
	const body = "int main() { int n = 0; assert(++n); std::printf(\"%d %d\", n, __LINE__); }"
	cpp, err := b.Languages.Named("cpp")
	b.must(err)
	chain, err := b.Toolchain(t.Context(), cpp)
	b.must(err)
	if strings.Contains(chain.Version, "clang") {
		testenv.Missing(t, "g++ is not GCC")
	}
	check := func(name, source, want string, precompiled bool) {
		t.Helper()
		path := b.write(name, source)
		b.prints(path, want)
		log, err := os.ReadFile(filepath.Join(b.build(path).values["dir"][0], "log"))
		b.must(err)
		if used := strings.HasPrefix(string(log), "! "); used != precompiled {
			t.Fatalf("%s: precompiled is %v", name, used)
		}
	}
	user := &Bundle{Language: cpp, Files: []File{{Name: "a.cpp", Data: []byte(include)}}}
	b.ExpectBuilds(append(slices.Repeat([]*Bundle{user}, buildsBeforeHeader), nil)) // too few
	for i := range buildsBeforeHeader + 1 {
		check(fmt.Sprint(i, ".cpp"), include+"#include <cassert>\n"+body, "1 3", i == buildsBeforeHeader)
	}
	check("twice.cpp", "// a comment\n"+include+include+"#include <cassert>\n"+body, "1 5", true)
	check("macro.cpp", "#define NDEBUG\n"+include+"#include <cassert>\n"+body, "0 4", false)

	cpp.flags = append(cpp.flags, "-DANOTHER_HEADER")
	b.ExpectBuilds(slices.Repeat([]*Bundle{user}, buildsBeforeHeader+1))
	check("expected.cpp", include+"#include <cassert>\n"+body, "1 3", true)
}

func TestOnlyAnIncludeThatComesFirstMayBePrecompiled(t *testing.T) {
	for source, want := range map[string]bool{
		"#include<bits/stdc++.h>":                            true,
		"/* a */ // b\n\n # include \"bits/stdc++.h\"\n":     true,
		"#pragma GCC optimize(3)\n#include <bits/stdc++.h>":  false,
		"// #include <bits/stdc++.h>":                        false,
		"// continued \\\n#include <bits/stdc++.h>\nint x;":  false,
		"#include <cstdio>\n#include <bits/stdc++.h>\nint x": false,
	} {
		if got := startsWithStandardHeader(source); got != want {
			t.Errorf("%q: got %v", source, got)
		}
	}
}

func TestAJurysSourceMayBeOfAnotherStandard(t *testing.T) {
	testenv.Tool(t, "g++")
	b := newBench(t, "")
	path := b.write("old.cpp", "int main() { int requires = 0; return requires; }")
	for _, lenient := range []bool{true, false} {
		p, err := b.Build(t.Context(), Source{Path: path, AnyStandard: lenient}, nil)
		if b.must(err); (p.Failure == nil) != lenient {
			t.Errorf("with AnyStandard %v, the failure is %v", lenient, p.Failure)
		}
	}
}

func TestAJurysSourceMayLackAHeaderThatOnceCameWithOthers(t *testing.T) {
	testenv.Tool(t, "g++")
	b := newBench(t, "")
	p, err := b.Build(t.Context(), Source{Path: b.write("old.cpp", "int main() { return std::array<int, 1>{}[0]; }"), AnyStandard: true}, nil)
	if b.must(err); p.Failure != nil {
		t.Error(p.Failure.Log)
	}
}
