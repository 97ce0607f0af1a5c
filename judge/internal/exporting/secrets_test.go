package exporting

import (
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/program"
)

func TestFindProgram(t *testing.T) {
	const (
		sum      = "int sum(int *a, int n) {\n  int total = 0, index = 0;\n  while (index < n)\n    total += a[index++];\n  return total;\n}\n"
		reworded = "long check(int *a, int n) {\n  int total = 0, index = 0;\n  while (index < n)\n    total += a[index++];\n  return total;\n}\n"
		driver   = "int main() { return sum(numbers, count) != expected; }\n"
		header   = "int sum(int *numbers, int count);\n"
	)
	file := func(name, data string) program.File {
		return program.File{Name: name, Data: []byte(data), Origin: "/reference/" + name}
	}
	alone := secretProgram{sources: []program.File{file("sum.c", sum)}, others: []program.File{file("sum.h", header)}}
	withDriver := secretProgram{sources: []program.File{file("sum.c", sum), file("main.c", driver)}}
	stub := secretProgram{sources: alone.sources, mayBeStarter: true}
	short := secretProgram{sources: []program.File{file("main.sh", "cat\n")}}

	for _, test := range []struct {
		name    string
		secret  secretProgram
		copied  copiedFile
		content string
		want    string
	}{
		{"a copy", alone, copiedFile{name: "old.txt"}, sum, "refused"},
		{"pasted into a checker", alone, copiedFile{name: "check.c"}, "// judge\r\n" + sum + driver, "refused"},
		{"included, with its paths rewritten", alone, copiedFile{name: "a.c", target: "/reference/sum.c"}, "changed", "refused"},
		{"reworded", alone, copiedFile{name: "check.c"}, reworded, "warned"},
		{"unrelated", alone, copiedFile{name: "check.c"}, driver, ""},
		{"the header that students are given", alone, copiedFile{name: "c/sum.h", isIncluded: true}, header, ""},
		{"a header that the checker shares", alone, copiedFile{name: "sum.h"}, header, "warned"},
		{"the program's own copy of the driver", withDriver, copiedFile{name: "c/main.c", isIncluded: true}, driver, "warned"},
		{"the only source, among the included files", alone, copiedFile{name: "c/sum.c", isIncluded: true}, sum, "refused"},
		{"starter code in the statement", stub, copiedFile{isStatement: true}, "Start from:\n" + sum, "warned"},
		{"the reference in the statement", alone, copiedFile{isStatement: true}, "Start from:\n" + sum, "refused"},
		{"too short to be a quote", short, copiedFile{name: "check.sh"}, `cat "$1"`, ""},
	} {
		test.copied.squeezed = squeeze([]byte(test.content))
		s := &secretSearch{files: []copiedFile{test.copied}, refused: map[string]bool{}}
		s.findProgram(test.secret)
		got := ""
		if len(s.errs) > 0 {
			got = "refused"
		} else if len(s.warnings) > 0 {
			got = "warned"
		}
		if got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}
