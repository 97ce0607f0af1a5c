package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A script cannot post, so this test plays the extension itself.
func TestListenCreatesAProblemThatRuns(t *testing.T) {
	binary, dir := filepath.Join(t.TempDir(), "gavel"), t.TempDir()
	goTool(t, "build", "-buildvcs=false", "-o", binary, ".")
	gavel := func(args ...string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), binary, args...)
		cmd.Dir = dir
		cmd.Env = append(cmd.Environ(), "GAVEL_CACHE="+t.TempDir())
		return cmd
	}
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}

	check(os.WriteFile(filepath.Join(dir, "template.sh"), []byte("# {{name}}\ncat\n"), 0o666))
	var stdout strings.Builder
	listener := gavel("listen", "--port", "0", "--once", "--json")
	listener.Stdout = &stdout
	stderr, err := listener.StderrPipe()
	check(err)
	check(listener.Start())
	line, _ := bufio.NewReader(stderr).ReadString('\n')
	port := regexp.MustCompile(`^listening on localhost:(\d+) `).FindStringSubmatch(line)
	if port == nil {
		t.Fatalf("no port in %q", line)
	}
	for range 2 {
		response, err := http.Post("http://127.0.0.1:"+port[1], "application/json", strings.NewReader(`{"name": "A. Echo",
			"timeLimit": 5000, "memoryLimit": 256, "tests": [{"input": "7\n", "output": "7\n"}], "batch": {"id": "b", "size": 2}}`))
		check(err)
		check(response.Body.Close())
	}
	check(listener.Wait())

	var report struct {
		Problems []struct{ ID, Status, Source string }
	}
	check(json.Unmarshal([]byte(stdout.String()), &report))
	if fmt.Sprint(report.Problems) != "[{a-echo created a-echo.sh} {a-echo exists a-echo.sh}]" {
		t.Error(stdout.String())
	}
	if output, err := gavel("run", "a-echo.sh").CombinedOutput(); err != nil || !strings.Contains(string(output), "samples/1") {
		t.Errorf("%v: %s", err, output)
	}
}
