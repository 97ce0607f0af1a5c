package engine

import (
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
)

func TestAnyExitStatusForgivesNoCrash(t *testing.T) {
	const trace = "\tat Main.main(Main.java:3)\n"
	for _, c := range []struct {
		status  int
		stderr  string
		crashed bool
	}{
		{1, "", false},
		{1, "error: cannot open a.txt\n", false},
		{1, "x: Traceback (most recent call last):\n  File \"a.py\", line 1, in <module>\n    f()\nOSError: no\n", true},
		{1, "  + Exception Group Traceback (most recent call last):\n  |   File \"a.py\", line 1, in <module>\n", true},
		{1, "Traceback (most recent call last):\n  File \"a.py\", line 4, in main\n    f()\nOSError: no\n", false},
		{3, "Traceback (most recent call last):\n  File \"a.py\", line 1, in <module>\n    f()\nOSError: no\n", false},
		{1, "Exception in thread \"main\" java.io.IOException: no\n" + trace, true},
		{1, "java.io.IOException: no\n" + trace, false},
		{2, "panic: no\n\ngoroutine 1 [running]:\nmain.main()\n\ta.go:3\n", true},
		{2, "panic: usage\n", false},
		{1, "a.js:1\nthrow 1\n^\n1\n\nNode.js v20.1.0\n", true},
		{1, "Error: no\n    at f (a.js:1:1)\n", false},
		{101, "thread 'main' panicked at a.rs:1:1:\nno\n", true},
		{101, "thread 'main' (7) panicked at a.rs:1:1:\nno\n", true},
		{1, "Error: Os { code: 2 }\n", false},
		{1, "a.c:3:5: runtime error: division by zero\n", true},
		{1, "==7==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x1\n", true},
		{139, "Segmentation fault\n", true},
		{255, "a.txt: not found\n", false},
	} {
		x := Execution{Verdict: problem.RuntimeError, Facts: sandbox.Facts{ExitCode: c.status, Stderr: c.stderr}}
		x.judgeExitStatus(problem.ExitCode{Rule: problem.AnyExit})
		if crashed := x.Verdict == problem.RuntimeError; crashed != c.crashed {
			t.Errorf("status %d after %q: got %s", c.status, c.stderr, x.Verdict)
		}
	}
}
