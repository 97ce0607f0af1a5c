package crash

import (
	"fmt"
	"strings"
	"testing"
)

// abortDump is what the address sanitizer prints after the library has given up.
const abortDump = "AddressSanitizer:DEADLYSIGNAL\n=====\n==7==ERROR: AddressSanitizer: ABRT on unknown address 0x000000007605 (pc 0x7f T0)\n" +
	"    #0 (/lib/libstdc++.so.6+0x9ffa4)\n    #1 /usr/include/c++/12/debug/vector:442\n    #2 my sol.cpp:17\n\n==7==ABORTING\n"

type example struct{ stderr, kind, error, frames string }

func nativeExamples() []example {
	return []example{
		{
			"/usr/include/c++/12/debug/vector:442:\nIn function:\n    operator[]\n\n" +
				"Error: attempt to subscript container with out-of-bounds index 3, but \ncontainer only holds 3 elements.\n\nObjects:\n" + abortDump,
			"index out of bounds", "attempt to subscript container with out-of-bounds index 3, but container only holds 3 elements", "[my sol.cpp:17]",
		},
		{
			"/usr/include/c++/12/bits/stl_queue.h:725: T top() const: Assertion '!this->empty()' failed.\n" + abortDump,
			"empty container", "the library's queue requires !this->empty()", "[my sol.cpp:17]",
		},
		{
			"/usr/include/c++/v1/vector:1393: assertion __n < size() failed: vector[] index out of bounds\n" + abortDump,
			"index out of bounds", "vector[] index out of bounds", "[my sol.cpp:17]",
		},
		{
			"terminate called after throwing an instance of 'std::out_of_range'\n  what():  stoi\n" + abortDump,
			"uncaught std::out_of_range", "stoi", "[my sol.cpp:17]",
		},
		{"libc++abi: terminating due to uncaught exception of type int\n", "uncaught int", "", "[]"},
		{abortDump, "abort", "the program was aborted", "[my sol.cpp:17]"},
		{".program: ./a.c:4: main: Assertion `n > 0' failed.\n", "failed assertion", "this is false: n > 0", "[a.c:4]"},
		{
			"/usr/include/numeric.h:141:39: runtime error: signed integer overflow: 1 + 2147483647 cannot be represented in type 'int'\n" +
				"    #0 0x55c3 in int std::accumulate<int>(int) /usr/include/numeric.h:141\n    #1 0x55c4 in main ./a.cpp:33:7\n",
			"signed integer overflow", "1 + 2147483647 cannot be represented in type 'int'", "[a.cpp:33]",
		},
		{"a.c:2:9: runtime error: division by zero\n", "division by zero", "division by zero", "[a.c:2]"},
		{
			"==7==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x60 at pc 0x56\nWRITE of size 8 at 0x60 thread T0\n" +
				"    #0 lib/tree.h:3\n    #1 a.c:9\n\nallocated by thread T0 here:\n    #0 a.c:5\n",
			"heap-buffer-overflow", "a write of size 8 is outside the array", "[lib/tree.h:3 a.c:9]",
		},
		{
			"==7==ERROR: AddressSanitizer: SEGV on unknown address 0x000000000008 (pc 0x55 T0)\n    #0 a.c:2\n",
			"null pointer", "an access through a null pointer", "[a.c:2]",
		},
		{
			"==7==ERROR: AddressSanitizer: negative-size-param: (size=-4)\n    #0 a.c:2\n",
			"negative-size-param", "negative-size-param: (size=-4)", "[a.c:2]",
		},
	}
}

func tracebackExamples() []example {
	return []example{
		{
			"Traceback (most recent call last):\n  File \"a.py\", line 2, in f\nKeyError: 1\n\nDuring handling...\n\n" +
				"Traceback (most recent call last):\n  File \"a.py\", line 8, in <module>\n    f()\n  File \"a.py\", line 4, in f\n" +
				"  File \"/usr/lib/heapq.py\", line 9, in pop\nIndexError: empty\n",
			"IndexError", "IndexError: empty", "[a.py:4 a.py:8]",
		},
		{
			"Fatal Python error: Segmentation fault\n\nCurrent thread 0x7f (most recent call first):\n" +
				"  File \"a.py\", line 6 in f\n  File \"a.py\", line 8 in <module>\n",
			"fatal error", "Segmentation fault", "[a.py:6 a.py:8]",
		},
		{
			"Exception in thread \"main\" java.lang.ExceptionInInitializerError\nCaused by: java.lang.ArithmeticException: / by zero\n" +
				"\tat java.base/java.lang.Math.floorDiv(Math.java:1)\n\tat Main.<clinit>(Main.java:3)\n",
			"ArithmeticException", "java.lang.ArithmeticException: / by zero", "[Main.java:3]",
		},
		{
			"Exception in thread \"main\" java.lang.Error: two\nlines\n\tat AKt.main(A.kt:3)\n",
			"Error", "java.lang.Error: two", "[A.kt:3]",
		},
		{
			"panic: runtime error: index out of range [1] with length 1\n\ngoroutine 1 [running]:\nmain.main()\n\ta.go:8 +0x138\n",
			"index out of range", "index out of range [1] with length 1", "[a.go:8]",
		},
		{
			"fatal error: stack overflow\n\nruntime stack:\nruntime.throw()\n\truntime/panic.go:1\n\n" +
				"goroutine 1 gp=0xc0 m=0 [running]:\nmain.r()\n\ta.go:3 +0x30\n",
			StackOverflow, "stack overflow", "[a.go:3]",
		},
		{
			"\nthread 'main' (2) panicked at /rustc/library/accum.rs:9:1:\nattempt to add with overflow\nstack backtrace:\n" +
				"   0: sum\n             at /rustc/library/accum.rs:9:1\n   1: main::main\n             at ./a.rs:10:5\nnote: more\n",
			"attempt to add with overflow", "attempt to add with overflow", "[a.rs:10]",
		},
		{"\nthread 'main' has overflowed its stack\n", StackOverflow, "the recursion is endless or too deep", "[]"},
		{
			"TypeError: x is not a function\n    at JSON.parse (<anonymous>)\n    at f (file://a.mjs:3:19)\n    at a.mjs:5:1\n" +
				"    at Module._compile (node:internal/loader:1521:14)\n\nNode.js v20\n",
			"TypeError", "TypeError: x is not a function", "[a.mjs:3 a.mjs:5]",
		},
		{"\na.js:5\nthrow \"no\";\n^\nno\n\nNode.js v20\n", "uncaught exception", "no", "[a.js:5]"},
	}
}

func allExamples() []example { return append(nativeExamples(), tracebackExamples()...) }

func TestACrashIsReadWhateverWasPrintedBeforeIt(t *testing.T) {
	const printed = "n = 3\nerror: a message of my own\n"
	for _, want := range allExamples() {
		report := Find(printed + want.stderr)
		if report == nil {
			t.Errorf("found nothing in %q", want.stderr)
			continue
		}
		got := example{want.stderr, report.Kind, report.Error, fmt.Sprint(report.Frames)}
		if got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
		if report.BySanitizer && report.DumpLength != len(want.stderr) {
			t.Errorf("the dump is %d bytes, and not all of %q", report.DumpLength, want.stderr)
		}
	}
	if report := Find(printed); report != nil {
		t.Errorf("found %+v where nothing crashed", report)
	}
}

func TestAUseAfterFreeHasBothStacks(t *testing.T) {
	report := Find("==7==ERROR: AddressSanitizer: heap-use-after-free on address 0x60\nREAD of size 4 at 0x60\n    #0 a.c:9\n\n" +
		"freed by thread T0 here:\n    #0 a.c:7\n\npreviously allocated by thread T0 here:\n    #0 a.c:5\n")
	if got := fmt.Sprint(report.Frames, report.FreedAt); got != "[a.c:9] [a.c:7]" {
		t.Errorf("got %s", got)
	}
}

func FuzzAReportIsShortAndWithinTheText(f *testing.F) {
	for _, e := range allExamples() {
		f.Add(e.stderr)
	}
	f.Fuzz(func(t *testing.T, stderr string) {
		report := Find(stderr)
		if report != nil && (report.DumpLength > len(stderr) || strings.Contains(report.Kind+report.Error, "\n")) {
			t.Errorf("in %q found %+v", stderr, report)
		}
	})
}
