package engine

import (
	"strings"
	"testing"
)

func TestACrashedThreadIsFoundWithItsOwnInnermostLine(t *testing.T) {
	const pythonTrace = "Traceback (most recent call last):\n" +
		"  File \"/usr/lib/python3/threading.py\", line 982, in run\n    self._target()\n" +
		"  File \"main.py\", line 9, in solve\n    step()\n" +
		"  File \"lib/step.py\", line 3, in step\n    heappop([])\n    ~~~~~~~^^^^\n" +
		"  File \"/usr/lib/python3/heapq.py\", line 139, in heappop\n    heap.pop()\n" +
		"IndexError: pop from empty list\n"
	const pythonCrash = "a thread crashed at lib/step.py:3: IndexError: pop from empty list"
	for _, test := range []struct{ stderr, want string }{
		{"debug Exception in thread Thread-1 (solve):\n" + pythonTrace, pythonCrash},
		{"Process Process-1:\n" + pythonTrace, pythonCrash},
		{pythonTrace, ""},
		{
			"Exception in thread \"solve\" java.lang.NumberFormatException: For input string: \"x\"\n" +
				"\tat java.base/java.lang.Integer.parseInt(Integer.java:668)\n" +
				"\tat Main.lambda$main$0(Main.java:4)\n\tat Main.run(Main.java:2)\n",
			`a thread crashed at Main.java:4: java.lang.NumberFormatException: For input string: "x"`,
		},
		{"Exception in thread \"a\" java.lang.StackOverflowError\n", "a thread crashed: java.lang.StackOverflowError"},
		{"java.io.IOException: caught\n\tat Main.main(Main.java:2)\n", ""},
		{"\nthread '<unnamed>' (12) panicked at ./main.rs:3:5:\nno input\nnote: more\n", "a thread crashed at main.rs:3: no input"},
		{"thread '<unnamed>' panicked at /rustc/library/vec.rs:3:5:\ntoo large\n", "a thread crashed: too large"},
		{"thread 'main' panicked at main.rs:3:5:\ncaught\n", ""},
		{"thread 1 is done\n", ""},
	} {
		got := ""
		if crash := findThreadCrash(test.stderr); crash != nil {
			got = crash.String()
		}
		if got != test.want {
			t.Errorf("in %q found %q, want %q", test.stderr, got, test.want)
		}
	}
}

func FuzzAThreadCrashIsToldInOneLine(f *testing.F) {
	f.Add("Process P:\nTraceback (most recent call last):\n  File \"a.py\", line 1\nError\n")
	f.Add("Exception in thread \"a\" Error\n\tat A.b(A.java:2)\n")
	f.Add("thread 'a' panicked at a.rs:3:5:\nno input\n")
	f.Fuzz(func(t *testing.T, stderr string) {
		crash := findThreadCrash(stderr)
		if crash != nil && strings.Contains(crash.Error, "\n") {
			t.Errorf("in %q found %q", stderr, crash.Error)
		}
	})
}
