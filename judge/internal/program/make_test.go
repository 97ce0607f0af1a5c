package program

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/testenv"
)

// compileByMake builds the program "lab" from a Makefile and other files, which are given as names and contents in turn.
func (b bench) compileByMake(rules Rules, makefile string, others ...string) (*Program, error) {
	testenv.Tool(b.T, "make")
	testenv.Tool(b.T, "gcc")
	folder := Folder{Files: []File{{Name: "Makefile", Data: []byte(makefile)}}}
	for i := 0; i < len(others); i += 2 {
		folder.Files = append(folder.Files, File{Name: others[i], Data: []byte(others[i+1])})
	}
	rules.Make = &Make{Program: "lab"}
	bundle := b.Languages.ForMake(folder, MakeOptions{Make: *rules.Make}).Bundle
	bundle.Rules = rules
	return b.Compile(b.Context(), bundle, nil)
}

func TestAnEndlessMakefileMeetsTheLimits(t *testing.T) {
	b := newBench(t, "{}")
	b.Limits.Wall = 2 * time.Second
	b.Languages.withID("c").Hello = "" // On a busy host, it too could run out of time.
	p, err := b.compileByMake(Rules{}, "lab:\n\tsleep 30 & sleep 30\n", "a.c", "")
	b.must(err)
	if p.Failure == nil || !strings.HasPrefix(p.Failure.Reason, "make ran out of wall time") {
		t.Errorf("the failure is %v", p.Failure)
	}
}

func TestAMakefileMayMixLanguagesAndRunItsScripts(t *testing.T) {
	testenv.Tool(t, "g++")
	b := newBench(t, "{}")
	rules := Rules{Flags: []string{"-DWORD='x'"}, ReplacesFlags: true, FlagsForC: []string{"-DNUMBER=1"}}
	p, err := b.compileByMake(rules, "lab: a.o b.o\n\tchmod +x link.sh\n\t./link.sh\n",
		"link.sh", "#!/bin/sh\r\ng++ -o lab a.o b.o\r\n",
		"a.c", "#ifdef WORD\n#error\n#endif\nint number = NUMBER;\n",
		"b.cpp", "#ifdef NUMBER\n#error\n#endif\nint main() { return WORD; }\n")
	b.must(err)
	if p.Failure != nil {
		t.Errorf("%s: %s", p.Failure.Reason, p.Failure.Log)
	}
}

func TestAMakefileThatCallsAnUnusualCompilerDoesNotCompile(t *testing.T) {
	b := newBench(t, "{}")
	p, err := b.compileByMake(Rules{}, "lab:\n\tgcc-1 -o lab a.c\n", "a.c", "")
	b.must(err)
	if p.Failure == nil || p.Failure.Reason != "the Makefile calls gcc-1, which is not installed" {
		t.Errorf("the failure is %v", p.Failure)
	}
}

func TestTheHostIsToBlameForLackingAUsualCompilerOrTheTeachers(t *testing.T) {
	teachers := &Bundle{Files: []File{{Name: "Makefile", Included: true}}}
	for name, bundle := range map[string]*Bundle{"clang": {}, "gcc-1": teachers} {
		err := bundle.missingCompiler(name)
		if _, isMissing := errors.AsType[*MissingToolError](err); !isMissing {
			t.Errorf("%s: the error is %v", name, err)
		}
	}
}
