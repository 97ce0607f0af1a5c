package cluster

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/testenv"
)

func TestResultsFollowAWorkersLibraries(t *testing.T) {
	t.Parallel()
	testenv.Tool(t, "gcc")
	s := newSite(t, map[string]string{
		"problems/p.yaml":  "limits: {time: 20s}",
		"cases/p/set.yaml": "cases: [{input: 0, output: 3}]",
		"class/ann.c":      "#include <stdio.h>\n#include <mine.h>\nint main(void) { printf(\"%d\", N); }",
	})
	s.write("lib/mine.h", "")
	teachers := s.env
	s.env = append(s.env, "CPATH="+filepath.Join(s.dir, "lib"))
	s.worker("a", "--languages", "c")
	s.env = teachers
	for _, step := range []struct{ header, want string }{{"", "CE"}, {"#define N 3", "AC"}, {"#define N 4", "WA"}} {
		s.write("lib/mine.h", step.header)
		if got := s.rows(s.grade("teacher"), 0)[0]; got.Verdict != step.want {
			t.Errorf("with %q: got %v, want %s", step.header, got, step.want)
		}
	}

	s.write("lib/stdio.h", "#error the library is damaged")
	if got := s.rows(s.grade("teacher"), 3)[0]; got.Verdict != "JE" || !strings.Contains(got.Note, "the C toolchain") {
		t.Errorf("with a broken toolchain: got %v, %s", got, got.Note)
	}
}
