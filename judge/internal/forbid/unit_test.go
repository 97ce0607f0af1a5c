package forbid

import (
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// readTestUnit reads code as if main.c had been preprocessed into it. Any other file is the library's.
func readTestUnit(code string, isCPP bool, names ...string) (*Unit, error) {
	return ReadUnit("# 1 \"main.c\"\n"+code, Rules{Names: names, IsCPP: isCPP}, func(path string) File {
		if path == "main.c" {
			return File{Owner: Student, Name: path, Source: []byte(code)}
		}
		return File{Owner: Library}
	})
}

func describe(uses []Use) string {
	return strings.Join(lists.Map(Sorted(uses), func(use Use) string { return use.What + " at " + use.Place() }), ", ")
}

func TestUsesThatNeedNoCompiler(t *testing.T) {
	const everything = "#include <bits/stdc++.h>\n# 1 \"/all\" 1 3\n#include <algorithm>\n#include <set>\n# 2 \"main.c\" 2\n"
	for _, test := range []struct{ name, code, want string }{
		{"<algorithm>", everything, "<algorithm> through <bits/stdc++.h> at main.c:1"},
		{"algorithm", everything, "<algorithm> through <bits/stdc++.h> at main.c:1"},
		{"set", everything, ""},
		{"<unistd.h>", everything, ""},
		{"algorithm", "#include <algorithm> /* clang -E -dI */\n", "<algorithm> at main.c:1"},
		{"<string.h>", "\n#include <cstring>\n#include <string>\n", "<string.h> at main.c:2"},
		{"<cstring>", "#include \"/usr/include/string.h\"\n", "<cstring> at main.c:1"},
		{"goto", "# 7 \"/usr/include/a.h\" 3\n1'0; goto x; 'a';", "goto at main.c:7"},
		{"goto", "R\"(\n)\"; \"goto\"; u8R\"a()\" goto)a\";\ngoto x;", "goto at main.c:3"},
		{"for", `int for\U000000e7a, \U000000e9for;`, ""},
		{"strcpy", "__builtin___strcpy_chk(a, b, 1);", "strcpy at main.c:1"},
		{"strlen", "#pragma redefine_extname length strlen\n", "strlen at main.c:1"},
		{"strlen", `int f(char *) __asm("_strlen");`, "strlen at main.c:1"},
		{"strlen", `asm("nop"); puts("strlen");`, ""},
		{"__builtin_popcount", "__builtin_popcount(1);", "__builtin_popcount at main.c:1"},
	} {
		unit, err := readTestUnit(test.code, true, test.name)
		if err != nil {
			t.Fatal(err)
		}
		if got := describe(slices.Concat(unit.IncludeUses(), unit.DirectUses())); got != test.want {
			t.Errorf("%s in %q: got %q, want %q", test.name, test.code, got, test.want)
		}
	}
}

func TestAssemblyOfOtherHosts(t *testing.T) {
	const file = ".file 1 \"/work\" \"gavel-mention-0\" md5 0x1\n.loc 1 1 5\n"
	const macOS = ".subsections_via_symbols\n"
	for assembly, isUse := range map[string]bool{
		"call __isoc23_scanf@PLT\n":                   true,
		"adrp x0, :got:scanf\n":                       true,
		"movl $scanf, %eax\n":                         true,
		"bl _scanf\n" + macOS:                         true,
		"calll _scanf$UNIX2003\n" + macOS:             true,
		"call _scanf\n":                               false,
		"call sscanf\n":                               false,
		"movl scanf.0(%rip), %eax\n":                  false,
		"nop # scanf\n.string \"scanf\"\n":            false,
		"bl _scanf\n.globl _scanf\n_scanf:\n" + macOS: false,
	} {
		unit, err := readTestUnit("int f() {\nscanf(s); }", false, "scanf")
		if err != nil {
			t.Fatal(err)
		}
		read := unit.ReadAssembly(file + assembly)
		got := describe(read.Uses(read.OwnFunctions([]*Assembly{read})))
		if (got == "scanf at main.c:2") != isUse {
			t.Errorf("%q: got %q", assembly, got)
		}
	}
}

func TestWithoutLineDirectives(t *testing.T) {
	for source, hasAny := range map[string]bool{
		"#line 5": true, "a\n  # 1 \"x\" 1": true, "/* */ %: /* */ li\\\nne 1": true, "??=\\\n1": true,
		"#define S(line) #line": false, "#define LINE 1": false, `puts("#1");`: false,
	} {
		changed, got := WithoutLineDirectives([]byte(source))
		if got != hasAny || strings.Count(string(changed), "\n") != strings.Count(source, "\n") {
			t.Errorf("%q became %q", source, changed)
		}
	}
}

func TestWordsFromTheMacrosOfOthers(t *testing.T) {
	const macros = "#define FAIL(x) x; goto fail\n#define CHECK(x) FAIL(x)\n#define HOOK(x) FAIL(x); MINE\n"
	for written, want := range map[string]bool{
		"CHECK(a);":                           true,
		"goto b; /*\n*/\nCHECK(a);":           true,
		"#if 0\ngoto b;\n#endif\nCHECK(a);":   true,
		"CHECK(a); // goto\ngoto b;":          true,
		"a \\\nb;\nCHECK(\"goto\");\ngoto b;": true,
		"goto a;":                             false,
		"CHECK(a); goto b;":                   false,
		"CHECK(a; MINE);":                     false,
		"HOOK(a);":                            false,
		"CHECK(a;\ngo\\\nto b);":              false,
		"CHECK\n/* */\n(goto b);":             false,
		"JOIN(go, to) b;\n{ FAIL(a); }":       false,
	} {
		table := newMacroTable()
		for line := range strings.Lines(macros) {
			table.add(parseMacro(strings.TrimPrefix(line, "#define "), Teacher))
		}
		table.add(parseMacro("MINE goto a", Student))
		before, _, hasCheck := strings.Cut(written, "CHECK")
		line := 1
		if hasCheck {
			line += strings.Count(before, "\n")
		}
		o := newOrigins(table, map[string][]byte{"main.c": []byte(written)})
		if got := o.isFromOthers("goto", "main.c", line); got != want {
			t.Errorf("%q: got %v", written, got)
		}
	}
}

func TestTooManyMentions(t *testing.T) {
	if _, err := readTestUnit(strings.Repeat("a ", maxMentions+1), false, "a"); err == nil {
		t.Error("no error")
	}
}

// FuzzUnit gives the readers whatever a tool may print, since a submission has a say in all of it.
func FuzzUnit(f *testing.F) {
	f.Add("#include <a>\n# 1 \"/a\" 1\n#define sort(x) x\n# 2 \"main.c\" 2\nint sort = std::sort(R\"(\n)\"); asm(\"sort\");",
		".file 1 \"gavel-mention-1\"\n.loc 1 1\ncall sort\ngavel-mention-1:1:2: error: gavel_has_renamed_sort_in_own_code\n")
	f.Fuzz(func(t *testing.T, code, printed string) {
		unit, err := readTestUnit(code, true, "sort", "list::size", "goto", "<a>")
		if err != nil {
			return
		}
		for _, m := range unit.mentions {
			if !strings.HasPrefix(unit.Marked()[m.offset:], m.word) {
				t.Fatalf("%s is not at %d in %q", m.word, m.offset, unit.Marked())
			}
		}
		assembly := unit.ReadAssembly(printed)
		uses := slices.Concat(unit.IncludeUses(), unit.DirectUses(), unit.FoldedCalls(printed), assembly.Uses(nil))
		if renaming := unit.NewRenaming(nil, nil); renaming != nil {
			renaming.Code()
			renaming.ReadErrors(printed)
			uses = append(uses, renaming.Uses()...)
		}
		for _, use := range uses {
			if use.File != "main.c" || use.What == "" {
				t.Fatalf("%+v is not the student's", use)
			}
		}
		unit.HeaderWrappers()
		DeclaredFunctions(code, []string{"a"})
	})
}
