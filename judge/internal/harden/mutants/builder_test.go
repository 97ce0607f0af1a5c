package mutants

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/mutate"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/testenv"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// fixture is a program with a Builder for all of its mutants.
type fixture struct {
	*Builder
	t      *testing.T
	engine *engine.Engine
}

// newFixture takes the tool that the language needs, and the program's files by their names.
func newFixture(t *testing.T, tool string, files map[string]string) fixture {
	testenv.Tool(t, tool)
	e, err := engine.Open(engine.Options{Jobs: 2, NoCache: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(e.Close)
	dir := t.TempDir()
	for name, content := range files {
		if err := store.Bytes([]byte(content)).Save(filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
	}
	builder := e.NewBuilder(&problem.Problem{})
	bundle, err := builder.Read(program.Source{Path: dir, AllFiles: true})
	if err != nil {
		t.Fatal(err)
	}
	list, err := List(t.Context(), bundle)
	if err != nil {
		t.Fatal(err)
	}
	return fixture{Builder: NewBuilder(builder, bundle, list), t: t, engine: e}
}

func (f fixture) mustBuild(i int) *program.Program {
	f.t.Helper()
	built, err := f.Build(f.t.Context(), i)
	if err != nil {
		f.t.Fatal(err)
	}
	return built
}

// find returns the index of the mutant whose changed line has a text.
func (f fixture) find(after string) int {
	f.t.Helper()
	i := slices.IndexFunc(f.list, func(m Mutant) bool { return strings.Contains(m.After, after) })
	if i < 0 {
		f.t.Fatalf("no mutant has %q", after)
	}
	return i
}

func (f fixture) output(p *program.Program, args ...string) string {
	f.t.Helper()
	if p.Failure != nil {
		f.t.Fatalf("%s: %s", p.Failure.Reason, p.Failure.Log)
	}
	limits := sandbox.Limits{CPU: 10 * time.Second, Wall: time.Minute, Memory: 256 * units.MiB, Output: units.MiB, Disk: units.MiB}
	process, err := p.Process(limits, args...)
	if err != nil {
		f.t.Fatal(err)
	}
	var printed bytes.Buffer
	if _, err := f.engine.Sandbox.Run(f.t.Context(), sandbox.Command{Process: process, Stdout: &printed}); err != nil {
		f.t.Fatal(err)
	}
	return strings.TrimSpace(printed.String())
}

// driver has no mutants, because it is a header. Its print ends a loop that a mutant has made endless.
const driver = `#include <cstdio>
#include <cstdlib>
static void print(long long a) { static int count; std::printf("%lld ", a); if (++count > 900) std::exit(0); }
static int runAll(void (*run)(int, int)) { for (int i = 0; i < 16; i++) run(i / 4, i % 4); return 0; }
`

func TestEverySharedMutantBehavesAsItDoesAlone(t *testing.T) {
	tricky, err := os.ReadFile("testdata/tricky.cpp")
	if err != nil {
		t.Fatal(err)
	}
	const head, tail = "#include \"driver.h\"\n", "int main() { return runAll(run); }\n"
	f := newFixture(t, "g++", map[string]string{"driver.h": driver, "main.cpp": head + string(tricky) + tail})
	f.bundle.Flags = []string{"-O0"}

	// One program holds each mutant's own source in a namespace, since to build them one by one takes too long.
	oracle, table := head, ""
	var compared []*program.Program
	var changes []Mutant
	for i, m := range f.list {
		if !f.Shared(i) {
			continue
		}
		programs, err := f.programsOf(t.Context(), f.plan().batchOf[i])
		if err != nil {
			t.Fatal(err)
		}
		if programs[i] == nil {
			if !strings.Contains(m.After, "auto pick") {
				t.Errorf("%q is left out of the shared build", m.After)
			}
			continue
		}
		if programs[i].Failure != nil {
			if alone, err := f.BuildAlone(t.Context(), i); err != nil || alone.Failure == nil {
				t.Errorf("%q fails in the shared build, and alone has the error %v", m.After, err)
			}
			continue
		}
		source := strings.TrimSuffix(strings.TrimPrefix(string(m.edit.Apply(f.bundle.Files[m.file].Data)), head), tail)
		oracle += fmt.Sprintf("namespace m%d {\n%s}\n", i, source)
		table += fmt.Sprintf("m%d::run, ", i)
		compared = append(compared, programs[i])
		changes = append(changes, m)
	}
	oracle += "void (*table[])(int, int) = {" + table + "};\nint main(int, char **v) { return runAll(table[std::atoi(v[1])]); }\n"
	bundle, _ := f.editableCopy(t.Context())
	bundle.Files[f.list[0].file].Data = []byte(oracle)
	alone, err := f.builder.Compile(t.Context(), bundle)
	if err != nil {
		t.Fatal(err)
	}

	outputs := map[string]bool{}
	for i, shared := range compared {
		got, want := f.output(shared), f.output(alone, strconv.Itoa(i))
		if got != want {
			t.Errorf("%q prints\n%.300s\nand alone\n%.300s", changes[i].After, got, want)
		}
		outputs[got] = true
	}
	if len(compared)*10 < len(f.list)*9 || len(outputs)*2 < len(compared) {
		t.Errorf("of %d mutants, %d were compared and gave %d outputs", len(f.list), len(compared), len(outputs))
	}
}

func TestMutantsOfEachLanguageShareABuild(t *testing.T) {
	for tool, files := range map[string]map[string]string{
		"gcc": {
			"main.c": "#include <stdio.h>\r\nint f(int);\r\nint main() { printf(\"%d\", f(7)); }\r\n",
			"f.c":    "\ufeffint f(int n) {\nint s = 0;\nwhile (s < n) { s += 3; }\nreturn s; }",
		},
		"go": {
			"main.go": "package main\nimport \"fmt\"\nfunc main() { fmt.Print(f(7)) }",
			"f.go":    "package main // f\nfunc f(n int) int {\ns := 0\nfor s < n { s += 3 }\nreturn s }",
		},
		"javac": {"Main.java": "class Main { public static void main(String[] a) { System.out.print(f(7)); }\n" +
			"static int f(int n) {\nint s = 0;\nwhile (s < n) { s += 3; }\nreturn s; } }"},
		"rustc": {"main.rs": "fn main() { print!(\"{}\", f(7)); }\nfn f(n: i32) -> i32 {\nlet mut s = 0;\nwhile s < n { s += 3; }\ns }"},
	} {
		t.Run(tool, func(t *testing.T) {
			f := newFixture(t, tool, files)
			var digests []store.Digest
			for after, want := range map[string]string{"f(6)": "6", "= 1": "7", "s += 4": "8", "s > n": "0"} {
				i := f.find(after)
				built := f.mustBuild(i)
				if got := f.output(built); got != want || built.Bundle != f.mustBuild(0).Bundle || !f.Shared(i) {
					t.Errorf("%q prints %q, want %q from the shared build", after, got, want)
				}
				artifact, err := built.Artifact()
				if err != nil {
					t.Fatal(err)
				}
				digests = append(digests, built.Digest, artifact)
			}
			if len(lists.Unique(digests)) != len(digests) {
				t.Error("two mutants have the same digest")
			}
		})
	}
}

func TestMutantsThatBreakTheBuildAreLeftOut(t *testing.T) {
	f := newFixture(t, "gcc", map[string]string{"main.c": `#include <stdio.h>
#define SIZE 3
int main() {
	int a[SIZE] = {0}, *p = a;
	p = p + 2;
	printf("%d %d", (int)(p - a), SIZE + 5);
}`})
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := f.Build(cancelled, f.find("p + 3")); err == nil {
		t.Error("a cancelled build has no error")
	}
	if failure := f.mustBuild(f.find("p + a")).Failure; failure == nil || !strings.Contains(failure.Log, "invalid operands") {
		t.Errorf("the sum of two pointers has the failure %+v", failure)
	}
	if got := f.output(f.mustBuild(f.find("p + 3"))); got != "3 8" {
		t.Errorf("a shared mutant prints %q", got)
	}
	macro := f.find("SIZE 4")
	if got := f.output(f.mustBuild(macro)); got != "2 9" || f.Shared(macro) {
		t.Errorf("a mutant of a macro prints %q", got)
	}
}

func TestAnErrorWithoutAPlaceIsFoundByHalving(t *testing.T) {
	f := newFixture(t, "gcc", map[string]string{"main.c": `#include <stdio.h>
int max(int a, int b) { return a > b ? a : b; }
int main() { printf("%d", max(3, 5) + 7); }`})
	if f.mustBuild(f.find("min(3")).Failure == nil {
		t.Error("a call of a function that is not defined has linked")
	}
	programs, _ := f.programsOf(t.Context(), f.plan().batchOf[0])
	if got := f.output(f.mustBuild(f.find("+ 8"))); got != "13" || len(programs) <= len(f.list)-minSplit {
		t.Errorf("%d of %d mutants are shared, and one prints %q", len(programs), len(f.list), got)
	}
}

func TestReadErrors(t *testing.T) {
	const log = `In file included from a.cpp:1:
a.cpp:2:1:   required from here
/usr/x.h:3:1: warning: unused
a.cpp:4:1: note: in expansion of macro 'A'
a.cpp:5:9:   required from here
/usr/x.h:6:5: error: no match
a.cpp:7:1: note: in instantiation of 'f' requested here
a.cpp:8:1: note: candidate
./Main.java:9: error: unreachable statement
./main.go:10:2: declared and not used: a
`
	const want = "[{error: no match [{/usr/x.h 6} {a.cpp 5} {a.cpp 7}]} {error: unreachable statement [{./Main.java 9}]} " +
		"{declared and not used: a [{./main.go 10}]}]"
	if got := fmt.Sprint(readErrors(log)); got != want {
		t.Errorf("got %s", got)
	}
}

func TestDescribe(t *testing.T) {
	file := program.File{Name: "main.c", Origin: "reference/sum/main.c", Data: []byte("int f() {\n\treturn a < b;\r\n}\n")}
	edit := mutate.Mutant{Kind: mutate.Boundary, Line: 2, Column: 11, Start: 20, End: 21, With: "<="}
	want := Mutant{
		Kind:   "boundary",
		Pos:    diag.Pos{File: "reference/sum/main.c", Line: 2, Column: 11},
		Before: "return a < b;",
		After:  "return a <= b;",
		edit:   edit,
	}
	if got := describe(file, 0, edit); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
