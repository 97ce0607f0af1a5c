package crash

import (
	"slices"
	"testing"
)

func TestReadMemcheck(t *testing.T) {
	const abort = "==7==ERROR: AddressSanitizer: ABRT on unknown address 0x03e8\n    #0 /usr/include/vector:9\n    #1 a.cpp:4\n"
	for name, test := range map[string]struct {
		stderr string
		want   MemcheckReport
		frames []Frame
	}{
		"nothing":  {"", MemcheckReport{}, nil},
		"finished": {"memcheck: finished\n", MemcheckReport{Finished: true}, nil},
		"threads":  {"memcheck: incomplete: threads\n", MemcheckReport{LeftThreads: true}, nil},
		"leak": {
			"memcheck: leaked 48 in 3\n    #0 list.c:9\n    #0 main.c:2\n    #0 (/lib/libc.so.6+0x27249)\n",
			MemcheckReport{Fault: MemoryLeak, Leak: Leak{Bytes: 48, Blocks: 3}},
			[]Frame{{"list.c", 9}, {"main.c", 2}},
		},
		"leak through a library": {
			"memcheck: leaked 120 in 1 through a library\n",
			MemcheckReport{Fault: MemoryLeak, Leak: Leak{Bytes: 120, Blocks: 1}, LeakedThroughLibrary: true},
			nil,
		},
		"overflow": {"a.c:3:5: runtime error: signed integer overflow: 1 + 2\n", MemcheckReport{Fault: UndefinedBehaviour}, []Frame{{"a.c", 3}}},
		"index":    {"a.c:3:5: runtime error: index 4 out of bounds for type\n", MemcheckReport{Fault: InvalidAccess}, []Frame{{"a.c", 3}}},
		"pointer without a value": {
			"a.c:3:5: runtime error: member access within misaligned address 0xbebebebebebebebe for type 'struct node'\n",
			MemcheckReport{Fault: Uninitialized},
			[]Frame{{"a.c", 3}},
		},
		"misaligned": {
			"a.c:3:5: runtime error: load of misaligned address 0x6020000000be\n",
			MemcheckReport{Fault: UndefinedBehaviour},
			[]Frame{{"a.c", 3}},
		},
		"library check": {
			"/usr/include/stl_vector.h:1123: Assertion '__n < this->size()' failed.\n" + abort,
			MemcheckReport{Fault: InvalidAccess},
			[]Frame{{"a.cpp", 4}},
		},
		"abort":      {abort, MemcheckReport{}, []Frame{{"a.cpp", 4}}},
		"full stack": {"==7==ERROR: AddressSanitizer: stack-overflow on address 0x7f\n", MemcheckReport{WasRefusedMemory: true}, nil},
	} {
		got := ReadMemcheck(test.stderr)
		var frames []Frame
		if got.Report != nil {
			frames = got.Report.Frames
		}
		got.Report = nil
		if got != test.want || !slices.Equal(frames, test.frames) {
			t.Errorf("%s: got %+v at %v, want %+v at %v", name, got, frames, test.want, test.frames)
		}
	}
}
