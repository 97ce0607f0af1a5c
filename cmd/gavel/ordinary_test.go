package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// ordinaryProgram is a source in testdata/ordinary. Given a line such as "try threads", it does
// something that honest programs do, and prints "ok" if that worked.
type ordinaryProgram struct {
	source, tool string
	// bare is a shell command that builds and runs the source, $1, without gavel.
	bare string
	// onEveryHost is set for the programs that start fast. The others run with namespaces and with Landlock.
	onEveryHost bool
}

func ordinaryPrograms() []ordinaryProgram {
	return []ordinaryProgram{
		{source: "main.c", tool: "gcc", bare: `gcc -O2 -pthread -o "$TMPDIR/a" "$1" && "$TMPDIR/a"`, onEveryHost: true},
		{source: "main.sh", tool: "bash", bare: `bash "$1"`, onEveryHost: true},
		{source: "main.cpp", tool: "g++", bare: `g++ -O2 -std=gnu++20 -pthread -o "$TMPDIR/a" "$1" && "$TMPDIR/a"`},
		{source: "main.go", tool: "go", bare: `go run "$1"`},
		{source: "main.rs", tool: "rustc", bare: `rustc -O --edition 2021 -o "$TMPDIR/a" "$1" && "$TMPDIR/a"`},
		{source: "Main.java", tool: "javac", bare: `java -Xss64m -Xmx256m -Duser.language=en -Duser.country=US "$1"`},
		{source: "main.py", tool: "python3", bare: `python3 "$1"`},
		{source: "main.js", tool: "node", bare: `node --stack-size=200000 "$1"`},
	}
}

// guardedBehaviour is something that some levels of the sandbox may refuse, with the hint that says why.
type guardedBehaviour struct {
	name   string
	levels []string
	hint   string
}

func guardedBehaviours() []guardedBehaviour {
	landlock := []string{"landlock"}
	withoutNamespaces := []string{"landlock", "limits"}
	return []guardedBehaviour{
		{"file in /tmp", landlock, "cannot write in /tmp"},
		{"process pool", landlock, "no /dev/shm"},
		{"own sockets", withoutNamespaces, "denies sockets"},
		{"own script", withoutNamespaces, "chmod does nothing"},
		{"stopping a child", withoutNamespaces, "cannot signal a child"},
		{"shortening a file", withoutNamespaces, "shorten a file"},
		{"user database", withoutNamespaces, "no user database"},
		{"host address", landlock, "cannot look up hosts"},
		{"processor list", []string{"full", "namespaces"}, "os.cpus() is empty"},
	}
}

// hintForRefusal returns a part of the hint for a behaviour that a level may refuse, or "" if it must work there.
func hintForRefusal(behaviour, level string) string {
	for _, guarded := range guardedBehaviours() {
		if guarded.name == behaviour && slices.Contains(guarded.levels, level) {
			return guarded.hint
		}
	}
	return ""
}

// ordinaryResult is the part of a case's JSON that the test reads.
type ordinaryResult struct {
	Name, Verdict, Message, Stderr string
	Hints                          []string
}

func (s suite) testOrdinaryPrograms(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the programs are written for Linux")
	}
	for _, p := range ordinaryPrograms() {
		t.Run(p.source, func(t *testing.T) {
			t.Parallel()
			if _, err := exec.LookPath(p.tool); err != nil {
				missing(t, p.tool+" is not installed")
			}
			for _, h := range hosts() {
				if p.onEveryHost || h.name == "this-host" || h.name == "container" {
					t.Run(h.name, func(t *testing.T) { s.testOrdinaryProgram(t, p, h) })
				}
			}
		})
	}
}

func (s suite) testOrdinaryProgram(t *testing.T, p ordinaryProgram, h host) {
	source, err := filepath.Abs(filepath.Join("testdata", "ordinary", p.source))
	if err != nil {
		t.Fatal(err)
	}
	cases, behaviours := writeOrdinaryCases(t, source)
	level, results := s.judgeOrdinary(t, h, cases, source)
	if len(results) != len(behaviours) || len(results) < 10 {
		t.Fatalf("%d results for %d behaviours", len(results), len(behaviours))
	}
	for _, r := range results {
		if r.Verdict == "AC" {
			continue
		}
		name := behaviours[r.Name]
		t.Run(name, func(t *testing.T) {
			hint := hintForRefusal(name, level)
			if hint != "" {
				if !strings.Contains(strings.Join(r.Hints, "\n"), hint) {
					t.Errorf("want a hint with %q, got %+v", hint, r)
				}
				return
			}
			if !s.worksBare(t, p, source, name) {
				missing(t, "this fails without gavel too")
			}
			t.Errorf("it works without gavel, but at the level %s: %+v", level, r)
		})
	}
}

// writeOrdinaryCases makes a folder with a case for each behaviour of a source. It returns the behaviours by their cases' names.
func writeOrdinaryCases(t *testing.T, source string) (dir string, behaviours map[string]string) {
	code, err := os.ReadFile(source)
	if err != nil {
		t.Fatal(err)
	}
	dir = t.TempDir()
	behaviours = map[string]string{}
	for _, match := range regexp.MustCompile(`"try ([^"]+)"`).FindAllStringSubmatch(string(code), -1) {
		behaviour := match[1]
		name := strings.NewReplacer(" ", "_", "/", "").Replace(behaviour)
		behaviours[name] = behaviour
		for extension, content := range map[string]string{".in": "try " + behaviour + "\n", ".ans": ordinaryAnswer(behaviour)} {
			if err := os.WriteFile(filepath.Join(dir, name+extension), []byte(content), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	return dir, behaviours
}

func ordinaryAnswer(behaviour string) string {
	if strings.HasPrefix(behaviour, "large output") {
		return strings.Repeat("1234567\n", 300000)
	}
	return "ok\n"
}

func (s suite) judgeOrdinary(t *testing.T, h host, cases, source string) (level string, results []ordinaryResult) {
	gavel := exec.CommandContext(t.Context(), s.binary, "run", "--json", "--verbose", "--time", "20s", cases, source)
	gavel.Env = append(slices.Clone(s.env), "GAVEL_SANDBOX_DISABLE="+h.disable)
	output, _ := gavel.Output() // A case that fails gives an exit code, and the report says more.
	var report struct {
		Sandbox struct{ Level string }
		Cases   []ordinaryResult
	}
	if err := json.Unmarshal(output, &report); err != nil || len(report.Cases) == 0 {
		t.Fatalf("no cases were judged: %v\n%s", err, output)
	}
	return report.Sandbox.Level, report.Cases
}

// worksBare runs a behaviour without gavel, with files for its streams and a large stack, as a judge would give it.
func (s suite) worksBare(t *testing.T, p ordinaryProgram, source, behaviour string) bool {
	const script = `ulimit -S -s 262144; echo "try $2" >"$TMPDIR/in"; { eval "$3"; } <"$TMPDIR/in" >"$TMPDIR/out" && cat "$TMPDIR/out"`
	bare := exec.CommandContext(t.Context(), "sh", "-c", script, "sh", source, behaviour, p.bare)
	bare.Dir = t.TempDir()
	bare.Env = append(slices.Clone(s.env), "TMPDIR="+t.TempDir(), "LANG=C.UTF-8", "USER=someone")
	output, err := bare.Output()
	return err == nil && string(output) == ordinaryAnswer(behaviour)
}
