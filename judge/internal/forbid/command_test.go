package forbid

import (
	"reflect"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

func TestParseCommand(t *testing.T) {
	got := ParseCommand(strings.Fields(
		"gcc -O2 -std=c99 -flto -P -Werror -I inc -DA=1 -MF x.c -funsigned-char -o out a.c b.cc c.o -x c d.txt -x none e.s -lm"))
	want := Command{
		Compiler: "gcc", Output: "out", Links: true, Objects: []string{"c.o", "e.s"},
		Sources:       []Source{{Path: "a.c"}, {Path: "b.cc", IsCPP: true}, {Path: "d.txt"}},
		Dialect:       []string{"-std=c99", "-funsigned-char"},
		Preprocessing: []string{"-O2", "-I", "inc", "-DA=1"},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func TestCompilationsOf(t *testing.T) {
	for script, want := range map[string]string{
		"cc -o lab main.c; cc -o test test.c":                                          "main.c",
		"cc -c main.c spare.c; cc -c -o o/p.o part.c; cc -o lab main.o o/p.o":          "main.c part.c",
		"cc -MM test.c; cc main.c":                                                     "main.c",
		"cc -c part.c; cc -o test test.c libpart.a; cc -o lab main.c libpart.a":        "part.c main.c",
		"cc -shared -o libp.so part.c; cc -o test test.c; cc -o lab main.c -L. -lp":    "part.c main.c",
		"cc -o renamed main.c; cc -o test test.c":                                      "main.c test.c",
		"cc -S part.c; cc -c part.s; cc -c test.c; cc -o lab main.c part.o other.data": "part.c main.c",
		"cc -S -o p.s part.c; cc -c p.s; cc -o lab main.c p.o":                         "part.c main.c",
	} {
		calls := lists.Map(strings.Split(script, ";"), func(line string) Call {
			return Call{Command: ParseCommand(strings.Fields(line)), Dir: "/work"}
		})
		isProgram := func(c Compilation) bool { return c.Path == "main.c" || c.Path == "test.c" }
		paths := lists.Map(CompilationsOf("/work/lab", calls, isProgram), func(c Compilation) string { return c.Path })
		if got := strings.Join(paths, " "); got != want {
			t.Errorf("%s: got %q, want %q", script, got, want)
		}
	}
}
