package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestScripts runs the scripts in testdata/script against a freshly built gavel.
// To run one: go test ./cmd/gavel -run Scripts/NAME
//
// Beside testscript's commands, a script has those of scriptCommands, and:
//
//	$REPO         this repository, which is a workspace
//	$GAVEL_CACHE  shared by all scripts; one that needs it empty sets its own
//	$NAP          a number of seconds to sleep, by which to tell this script's processes
//
// In a script, "-- sh" as the PROGRAM runs each case's input as shell commands.
func TestScripts(t *testing.T) {
	s := newSuite(t)
	s.run(t, "testdata/script", "")
	t.Run("shipped", func(t *testing.T) {
		t.Parallel()
		s.run(t, shippedScripts(t), "")
	})
	t.Run("manual", func(t *testing.T) {
		t.Parallel()
		s.run(t, manualScripts(t), "")
	})
	t.Run("ordinary", func(t *testing.T) {
		t.Parallel()
		s.testOrdinaryPrograms(t)
	})
	for _, host := range hosts() {
		t.Run("on-"+host.name, func(t *testing.T) {
			t.Parallel()
			s.run(t, "testdata/script/everyhost", host.disable)
		})
	}
}

// host is a kind of machine that users have, made by switching layers off.
type host struct{ name, disable string }

func hosts() []host {
	return []host{
		{"this-host", ""},
		{"no-cgroups", "cgroup1,cgroup2"},
		{"no-namespaces", "namespaces"},
		{"container", "namespaces,cgroup1,cgroup2"},
		{"old-container", "namespaces,landlock,cgroup1,cgroup2"},
		{"not-linux", "native"},
	}
}

// suite is what all scripts share.
type suite struct {
	binary string
	env    []string
}

func newSuite(t *testing.T) suite {
	dir := t.TempDir()
	repo, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	languages := filepath.Join(dir, "languages.yaml") // empty, in place of the user's own
	if err := os.WriteFile(languages, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	binary := filepath.Join(dir, "bin", "gavel")
	goTool(t, "build", "-buildvcs=false", "-o", binary, ".")
	s := suite{binary: binary, env: []string{
		"REPO=" + repo, "GAVEL_CACHE=" + filepath.Join(dir, "cache"), "GAVEL_LANGUAGES=" + languages,
		"GOCACHE=" + goTool(t, "env", "GOCACHE"),
		"PATH=" + filepath.Join(dir, "bin") + string(filepath.ListSeparator) + os.Getenv("PATH"),
	}}
	// Version managers find their toolchains through these.
	for _, name := range []string{"HOME", "JAVA_HOME", "PYENV_ROOT", "PYENV_VERSION", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN", "CARGO_HOME"} {
		if value, ok := os.LookupEnv(name); ok {
			s.env = append(s.env, name+"="+value)
		}
	}
	return s
}

func goTool(t *testing.T, args ...string) string {
	output, err := exec.Command("go", args...).Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		t.Fatalf("go %s: %s", args[0], failed.Stderr)
	} else if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(output))
}

func (s suite) run(t *testing.T, dir, disable string) {
	testscript.Run(t, testscript.Params{
		Dir: dir, Cmds: scriptCommands(), RequireExplicitExec: true, RequireUniqueNames: true,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, s.env...)
			env.Setenv("GAVEL_SANDBOX_DISABLE", disable)
			env.Setenv("NAP", fmt.Sprintf("200.%09d", rand.IntN(1e9)))
			env.Values[scriptKey{}] = &script{t: env.T().(testing.TB)}
			return nil
		},
	})
}

// script is the state of one script.
type script struct {
	t       testing.TB
	started *exec.Cmd
}

type scriptKey struct{}

func stateOf(ts *testscript.TestScript) *script { return ts.Value(scriptKey{}).(*script) }

// missing is testenv.Missing, which is internal to package judge.
func missing(t testing.TB, reason string) {
	if os.Getenv("CI") != "" {
		t.Fatalf("CI must be able to run this test: %s", reason)
	}
	t.Skip(reason)
}

// needs skips the rest of a script unless each tool is installed. The word
// "isolation" asks for a sandbox that hides files.
func needs(ts *testscript.TestScript, _ bool, tools []string) {
	for _, tool := range tools {
		if tool == "isolation" {
			needsIsolation(ts)
		} else if _, err := exec.LookPath(tool); err != nil {
			missing(stateOf(ts).t, tool+" is not installed")
		}
	}
}

func needsIsolation(ts *testscript.TestScript) {
	cases := stateOf(ts).t.TempDir()
	ts.Check(os.WriteFile(filepath.Join(cases, "set.yaml"), []byte(`cases: [{input: "", output: ""}]`), 0o644))
	ts.Check(ts.Exec("gavel", "run", "--json", cases, "--", "true"))
	var report struct{ Sandbox struct{ Files bool } }
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &report))
	switch disabled := ts.Getenv("GAVEL_SANDBOX_DISABLE"); {
	case report.Sandbox.Files:
	case strings.Contains(disabled, "landlock") || strings.Contains(disabled, "native"):
		stateOf(ts).t.Skip("this kind of host hides no files")
	default:
		missing(stateOf(ts).t, "this host cannot hide files")
	}
}
