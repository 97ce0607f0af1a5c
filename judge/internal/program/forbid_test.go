package program

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/gavel-judge/gavel/judge/internal/forbid"
	"github.com/gavel-judge/gavel/judge/internal/testenv"
)

// TestForbid builds each program in testdata/forbid. An archive starts with its language and rules, and a comment such as
// "USES strlen; qsort" is on each line that must be named. The files with "driver" in their names are the teacher's.
func TestForbid(t *testing.T) {
	paths, err := filepath.Glob("testdata/forbid/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatal("no programs", err)
	}
	shared := newBench(t, "")
	for _, path := range paths {
		t.Run(stem(path), func(t *testing.T) {
			b := shared
			b.T = t
			bundle := b.readForbidArchive(path)
			p, err := b.Compile(t.Context(), bundle, nil)
			b.must(err)
			var got []string
			if p.Failure != nil {
				if !p.Failure.IsForbiddenUse() || !p.Failure.IsInSource() || p.Failure.MayBeMended() {
					t.Fatalf("%s:\n%s", p.Failure.Reason, p.Failure.Log)
				}
				got = regexp.MustCompile(`(?m)^\S+: error: .*`).FindAllString(p.Failure.Log, -1)
			}
			want := announcedUses(bundle.Files)
			for _, line := range got {
				if !slices.Contains(want, line) {
					t.Errorf("false alarm: %s", line)
				}
			}
			for _, line := range want {
				if !slices.Contains(got, line) {
					t.Errorf("missed: %s", line)
				}
			}
		})
	}
}

// The teacher's header names a member of the library many times in a row. A compiler stops at the first that is renamed,
// so each of its runs clears only one of them, and the runs are used up before the student's word is settled.
func TestAnUnfinishedCheckOfCPPIsAnErrorAndNoVerdict(t *testing.T) {
	b := newBench(t, "")
	archive := "language: cpp\nforbid: type\n" +
		"-- driver.h --\n#include <type_traits>\nusing Yes = std::true_type" + strings.Repeat("::type", 40) + ";\n" +
		"-- main.cpp --\n#include \"driver.h\"\nint main() { int type = 0; return type; }\n"
	p, err := b.Compile(t.Context(), b.readForbidArchive(b.write("unfinished.txtar", archive)), nil)
	if err == nil {
		t.Fatalf("there is no error, and the program's failure is %v", p.Failure)
	}
	_, isVerdict := errors.AsType[*Failure](err)
	if isVerdict || !strings.Contains(err.Error(), "runs of the compiler do not tell what its names refer to") {
		t.Errorf("the error is %#v", err)
	}
}

func (b bench) readForbidArchive(path string) *Bundle {
	archive, err := txtar.ParseFile(path)
	b.must(err)
	settings := map[string]string{}
	for line := range strings.Lines(string(archive.Comment)) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
		settings[key] = value
	}
	bundle := &Bundle{Name: path, Language: b.Languages.withID(settings["language"]), Entry: settings["entry"]}
	if !bundle.Language.Installed() {
		testenv.Missing(b.T, bundle.Language.Name+" is not installed")
	}
	for _, written := range strings.Fields(settings["forbid"]) {
		name, err := forbid.ParseName(written)
		b.must(err)
		bundle.Rules.Forbidden = append(bundle.Rules.Forbidden, name)
	}
	bundle.Rules.Flags = strings.Fields(settings["flags"])
	bundle.Rules.ReplacesFlags = settings["flags"] != ""
	if settings["make"] != "" {
		testenv.Tool(b.T, "make")
		bundle.Rules.Make = &Make{Program: settings["make"]}
	}
	for _, file := range archive.Files {
		bundle.Files = append(bundle.Files, File{Name: file.Name, Data: file.Data, Included: strings.Contains(strings.ToLower(file.Name), "driver")})
	}
	return bundle
}

// announcedUses returns the lines that the log must have, by the comments in the files.
func announcedUses(files []File) []string {
	var lines []string
	for _, file := range files {
		for i, line := range strings.Split(string(file.Data), "\n") {
			_, names, isAnnounced := strings.Cut(strings.TrimSuffix(line, " */"), " USES ")
			if !isAnnounced {
				continue
			}
			for name := range strings.SplitSeq(names, "; ") {
				lines = append(lines, fmt.Sprintf("%s:%d: error: %s is forbidden", file.Name, i+1, name))
			}
		}
	}
	return lines
}
