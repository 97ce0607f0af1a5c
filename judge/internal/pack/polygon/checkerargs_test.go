package polygon

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

func TestWhichCheckersAreToldTheirGroup(t *testing.T) {
	const (
		oldHeader = `usage("<report-file>"); validator.setGroup("--group");`
		newHeader = oldHeader + `checker.setGroup(next);`
		include   = "#include \"testlib.h\"\n"
	)
	for _, test := range []struct {
		code, header, args string
		warns              bool
	}{
		{include + "checker.group(); checker.testset();", newHeader, "--testset tests --group small", false},
		{include + "getGroup();", newHeader, "--group small", false},
		{`#include "common.h"`, newHeader, "--group small", false},
		{include + "getGroup(vertex);", newHeader, "", false},
		{include, newHeader, "", false},
		{include, oldHeader, "", false},
		{include + `strcmp(argv[4], "--group");`, oldHeader, "", true},
		{`parser.add_argument('--group')`, oldHeader, "--group small", false},
		{`checker = re.match(pattern, line); checker.group()`, newHeader, "", false},
	} {
		dir := t.TempDir()
		write := func(name, content string) string {
			path := filepath.Join(dir, name)
			if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
				t.Fatal(err)
			}
			return path
		}
		resources := []string{write("testlib.h", test.header), write("common.h", include+"checker.group();")}
		checker := &problem.Helper{Source: &program.Source{Path: write("check", test.code), Resources: resources}}
		p := &problem.Problem{Cases: make([]problem.Case, 1)}
		p.Checker.Program = checker
		report := &findings{}
		checkerArgsReader{problem: p, report: report}.read(oneTestIn("small"))
		args := strings.Join(slices.Concat(checker.Args, p.Cases[0].CheckerArgs), " ")
		if args != test.args || (len(report.warnings) > 0) != test.warns {
			t.Errorf("%s: got %q and the warnings %v", test.code, args, report.warnings)
		}
	}
}

func oneTestIn(group string) *testset { return &testset{Name: "tests", Tests: []test{{Group: group}}} }
