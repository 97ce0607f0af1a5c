package program

import (
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// folderFrom reads files that are written as "NAME" or "NAME=CONTENT", and folders as "NAME/".
func folderFrom(written string) Folder {
	var folder Folder
	for word := range strings.FieldsSeq(written) {
		name, content, _ := strings.Cut(word, "=")
		if subfolder, isFolder := strings.CutSuffix(name, "/"); isFolder {
			folder.Subfolders = append(folder.Subfolders, subfolder)
		} else {
			folder.Files = append(folder.Files, File{Name: name, Data: []byte(content)})
		}
	}
	return folder
}

func TestWhatMakeGets(t *testing.T) {
	languages := parseEmbedded(builtinLanguages)
	rule := Make{Program: "lab"}
	for _, c := range []struct{ handedIn, included, language, makefile, staged string }{
		{"notes.txt w/x/Makefile w/x/a.c", "", "c", "Makefile", "Makefile a.c"},
		{"MAKEFILE.txt a.c sub/Makefile.txt sub/b.c", "", "c", "Makefile", "Makefile a.c sub/Makefile sub/b.c"},
		{"Makefile GNUmakefile makefile a.c", "", "c", "GNUmakefile", "GNUmakefile a.c"},
		{"old/Makefile=lab.c old/a.c new/x/Makefile new/x/b.c", "", "c", "Makefile", "Makefile b.c"},
		{"one/Makefile=lab.c one/a.c two/Makefile two/b.c", "", "c", "Makefile", "Makefile a.c"},
		{"w/build/Makefile=../a.c w/a.c w/build/lab", "", "c", "build/Makefile", "a.c build/Makefile"},
		{"Makefile a.c lab a.d obj/ obj/a.o lib=!<arch> tool=\x7fELF", "", "c", "Makefile", "Makefile a.c lib obj/.folder"},
		{"Makefile=gcc a.c p.py q.py", "", "c", "Makefile", "Makefile a.c p.py q.py"},
		{"Makefile=gcc a.c b.c c.cpp", "", "cpp", "Makefile", "Makefile a.c b.c c.cpp"},
		{"Makefile=javac A.java B.java a.c", "", "java", "Makefile", "A.java B.java Makefile a.c"},
		{"w/a.c w/b.h", "", "c", "", "a.c b.h"},
		{"w/src/a.c", "Makefile", "c", "Makefile", "Makefile src/a.c"},
		{"GNUmakefile a.c main.c/x", "Makefile main.c", "c", "Makefile", "Makefile a.c main.c"},
		{"b/Makefile=../a.c a.c", "makefile", "c", "b/makefile", "a.c b/makefile"},
	} {
		bundle := languages.ForMake(folderFrom(c.handedIn), MakeOptions{Make: rule}).Bundle
		bundle = bundle.WithForMake(folderFrom(c.included).Files, "")
		bundle.Rules.Make = &rule
		makefile := strings.Join(bundle.stageForMake()["makefile"], "")
		staged := strings.Join(slices.Sorted(slices.Values(fileNames(bundle.Files))), " ")
		if bundle.Language.ID != c.language || makefile != c.makefile || staged != c.staged {
			t.Errorf("%q: got %s, %q and %q", c.handedIn, bundle.Language.ID, makefile, staged)
		}
	}
}

func TestTheFlagsThatAReferenceIsTriedWith(t *testing.T) {
	languages := parseEmbedded(builtinLanguages)
	for _, c := range []struct{ language, flags, tried string }{
		{"c", "-Wall -Werror -ansi -DN=5 -Wl,-s", "-Wall -ansi -DN=5 -Wl,-s -Werror=implicit-function-declaration; " +
			"-usual -DN=5 -Wl,-s; -Wall -ansi -DN=5 -Wl,-s"},
		{"cpp", "-std=c++98 -pedantic-errors -lgmp", "-std=c++98 -lgmp; -usual -lgmp"},
		{"java", "-Xlint -Werror", "-Xlint; "},
		{"rust", "-D warnings", "-D warnings --cap-lints warn; "},
	} {
		rules := Rules{Flags: strings.Fields(c.flags), ReplacesFlags: true}
		relaxed := rules.relaxed(languages.withID(c.language), []string{"-usual"})
		tried := strings.Join(lists.Map(relaxed, func(r Rules) string { return strings.Join(r.Flags, " ") }), "; ")
		if tried != c.tried {
			t.Errorf("%s: tried %q", c.flags, tried)
		}
	}
}

func TestLibrariesFollowTheSources(t *testing.T) {
	compiling, linking := splitLinkerFlags(strings.Fields("-lm -Wall -l rt -L. libx.a -DX=a.so -Xlinker -s -Wl,-z,now -l"))
	got := strings.Join(compiling, " ") + "; " + strings.Join(linking, " ")
	if want := "-Wall -L. -DX=a.so; -lm -l rt libx.a -Xlinker -s -Wl,-z,now -l"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
