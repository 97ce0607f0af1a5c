package program

import (
	"bytes"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// testDriver describes a problem's driver for the function twice.
type testDriver struct {
	language, entry, submission string
	files                       folder
}

func testDrivers() map[string]testDriver {
	return map[string]testDriver{
		"c": {language: "c", files: folder{
			"driver.c": "#include \"twice.h\"\nvoid show(int n) {}\nint main(void) { show(twice(2)); }",
			"twice.h":  "int twice(int n);",
		}},
		"cpp": {language: "cpp", files: folder{"grader.cpp": "#include \"stack.h\"\nint main() { Stack s; s.push(1); }"}},
		"java": {language: "java", entry: "Main", files: folder{
			"Main.java": javaClass("Main", "System.out.println(Calc.twice(new Node()));"),
			"Node.java": "class Node {}",
		}},
		"packaged": {language: "java", files: folder{"Driver.java": "package hw;\n" + javaClass("Driver", "Calc.twice(2);")}},
		"python": {
			language: "python", entry: "main.py", submission: "solution.py",
			files: folder{"main.py": "import random\nfrom solution import twice\nprint(twice(int(input())))"},
		},
		"ioi": {language: "cpp", files: folder{"grader.cpp": "int solve(int);\nint ask(int x) {}\nint main() { solve(1); }"}},
		"lookup": {
			language: "python", submission: "solution.py",
			files: folder{"main.py": "import solution\nsolution.limit = 3\nprint(getattr(solution, 'tw' + 'ice')(2))"},
		},
		"variable": {language: "python", files: folder{"main.py": "import calc\nprint(calc.result)"}},
		"captures": {language: "python", files: folder{"main.py": "with redirect_stdout(out):\n    import calc\ncalc.twice(2)"}},
		"includes": {language: "c", files: folder{"driver.c": "#include \"student.c\"\nint main() { twice(2); }"}},
		"star":     {language: "python", files: folder{"driver.py": "from calc import *\nprint(twice(int(input().strip())))"}},
		"unnamed":  {language: "python", files: folder{"driver.py": "from math import gcd\nimport calc as c\nprint(c.twice(2))"}},
		"go":       {language: "go", files: folder{"main.go": "package main\nfunc main() { twice(2) }"}},
		"kotlin":   {language: "kotlin", files: folder{"driver.kt": "fun main() { twice(2) }"}},
		"rust":     {language: "rust", files: folder{"main.rs": "mod calc;\nfn main() { calc::twice(2); }"}},
		"js":       {language: "javascript", files: folder{"main.js": "const { twice } = require('./calc');\nconsole.log(twice(2));"}},
	}
}

func (files folder) list() []File {
	return lists.Map(slices.Sorted(maps.Keys(files)), func(name string) File { return File{Name: name, Data: []byte(files[name])} })
}

func (d testDriver) open(t testing.TB) *Driver {
	t.Helper()
	t.Setenv("GAVEL_LANGUAGES", os.DevNull)
	all, err := LoadLanguages()
	if err != nil {
		t.Fatal(err)
	}
	return NewDriver(all.withID(d.language), d.files.list(), d.entry, d.submission)
}

func TestOnlyFilesThatStartAProgramAreADriver(t *testing.T) {
	for name, d := range testDrivers() {
		if d.open(t) == nil {
			t.Errorf("%s is not taken for a driver", name)
		}
	}
	for name, d := range map[string]testDriver{
		"a header":             {language: "c", files: folder{"lib.h": "int f(void);"}},
		"a library":            {language: "c", files: folder{"lib.c": "int f(void) {}\n#ifdef TEST\nint main() {}\n#endif"}},
		"a module":             {language: "python", files: folder{"primes.py": "for i in range(9): pass"}},
		"the student's entry":  {language: "python", entry: "a.py", submission: "a.py", files: folder{"lib.py": "def f(): pass"}},
		"the student's class":  {language: "java", entry: "Main", files: folder{"In.java": javaClass("In", "")}},
		"another's source too": {language: "java", files: folder{"main.py": "print(1)"}},
	} {
		if d.open(t) != nil {
			t.Errorf("%s is taken for a driver", name)
		}
	}
}

func TestASubmissionIsFittedToItsDriver(t *testing.T) {
	const (
		c      = "int twice(int n) { return 2 * n; }\n"
		java   = "class Calc { static int twice(Node n) { return 2; } }\n"
		python = "def twice(n):\n    return 2 * n\n"
	)
	for name, c := range map[string]struct {
		driver string
		files  folder
		// want has the entry and the submission's files, or the refusal. The files' text has one part and lacks another.
		want, has, lacks string
	}{
		"C tests and mains": {"c", folder{"a.c": c, "main.c": "int main() {}", "test_a.c": "int check() {}", "twice.h": ""}, "a.c", "", ""},
		"C in main.c":       {"c", folder{"main.c": c + "void main()\n{\n#define N 1\n  puts(\"}\");\n}\nint x;"}, "main.c", "#define N 1\n\n\nint x;", "puts"},
		"C in the driver":   {"c", folder{"driver.c": c + "void show(int n) {}\nint main() { show(1); }"}, "submitted_driver.c", "submitted_show", "main"},
		"C static":          {"c", folder{"a.c": "static int t[] = {1};\n" + c + "int main() { t[0]; }"}, "a.c", "static __attribute__((unused)) int t", ""},
		"C helper by main":  {"c", folder{"a.c": "int twice(int n) { return add(n, n); }", "main.c": "int add(int a, int b) {}\nint main() {}"}, "a.c main.c", "", "main"},
		"C older copies":    {"c", folder{"twice.c": c, "twice2.c": c + " ", "old/twice.c": c + "  ", "u.c": "int u() {}", "v/u.c": "int u() {}"}, "twice.c u.c", "", ""},
		"C in folders": {
			"c", folder{"lab/src/a.c": "#include \"../inc/twice.h\"\n#include \"u.h\"\n" + c, "lab/inc/twice.h": "", "lab/inc/u.h": ""},
			"a.c lab/inc/u.h", "#include \"twice.h\"\n#include \"lab/inc/u.h\"", "",
		},
		"C by a macro":  {"c", folder{"a.c": "#define F(f) int f(int n) {}\nF(twice)"}, "a.c", "", ""},
		"C only a main": {"c", folder{"a.c": "/* twice */ int main() { puts(\"twice\"); }"}, "it does not define twice, which", "", ""},
		"C++ a class": {
			"cpp", folder{"inc/stack.h": "class Stack { void push(int); };", "s.cpp": "void Stack::push(int) {}", "demo.cpp": "int main() {}"},
			"stack.h s.cpp", "", "",
		},

		"C by pasting":  {"c", folder{"a.c": "#define F(a) int tw##a(int n) {}\nF(ice)"}, "a.c", "", ""},
		"C of K&R":      {"c", folder{"a.c": c + "main(n, v) int n; char **v; {}"}, "a.c", "submitted_main(n, v)", ""},
		"C a variable":  {"c", folder{"a.c": "extern int k;\n" + c, "test_data.c": "int k = 2;", "test.c": "int n;"}, "a.c test_data.c", "", ""},
		"C same helper": {"c", folder{"a.c": "int show(int n) {}\n" + c}, "a.c", "submitted_show", ""},
		"C included":    {"includes", folder{"mine.c": c}, "student.c", "", ""},
		"C own header": {
			"c", folder{"a.c": c, "twice.h": "#include <conio.h>\n#include <math.h>\nlong twice(long);\nint add(int, int);"},
			"a.c submitted_twice.h", "\n#include <math.h>\n\nint add(int, int);", "conio",
		},
		"C++ a header's name":  {"cpp", folder{"Stack.hpp": "class Stack {};"}, "stack.h", "", ""},
		"C++ main in a scope":  {"ioi", folder{"a.cpp": "namespace sub {\nint main(int n) {}\n}\nint solve(int n) { sub::main(n); }"}, "a.cpp", "int main(int n)", ""},
		"C++ an overload":      {"ioi", folder{"a.cpp": "int ask(int a, int b) {}\nint solve(int n) {}\nint main() {}"}, "a.cpp", "int ask(", "main"},
		"C++ a local stand-in": {"ioi", folder{"a.cpp": "int solve(int n) { ask(n); }\n#ifdef LOCAL\nint ask(int x) {}\nint main() {}\n#endif"}, "a.cpp", "{ ask(n); }", ""},
		"C++ overloads apart":  {"ioi", folder{"b.cpp": "int solve(int n) {}", "a.cpp": "int solve(int a, int b) {}"}, "b.cpp a.cpp", "", ""},

		"Python a loud table": {"python", folder{"a.py": "T = []\nfor i in 'ab':\n    print(i)\n    T.append(i)\n" + python}, "main.py: solution.py", "None); T = []", ""},
		"Python an idle loop": {"python", folder{"a.py": python + "for i in range(9):\n    print(twice(i),\n i)\nexit()\n"}, "main.py: solution.py", "", "print"},
		"Python a rare exit":  {"python", folder{"a.py": "if old:\n    exit(1)\nelse:\n    K = 2\n" + python}, "main.py: solution.py", "K = 2", ""},
		"Python a lambda":     {"python", folder{"a.py": "T = {1: lambda: input()}\n" + python}, "main.py: solution.py", "T = ", ""},
		"Python a semicolon":  {"python", folder{"a.py": "K = 2; print(K); L = 3\n" + python}, "main.py: solution.py", "K = 2; L = 3", ""},
		"Python looked up":    {"lookup", folder{"a.py": python + "print(1)"}, "main.py: solution.py", "", "print"},
		"Python a result":     {"variable", folder{"a.py": "n = int(input())\nresult = 2 * n"}, "main.py: calc.py", "input", ""},
		"Python captured":     {"captures", folder{"a.py": python + "print(1)"}, "main.py: calc.py", "print(1)", ""},
		"Python misspelt":     {"python", folder{"a.py": "def Twice(n): pass"}, "it does not define twice, which the problem's driver uses; it has Twice", "", ""},

		"Java own Main":      {"java", folder{"Calc.java": java, "Main.java": javaClass("Main", "x();"), "Node.java": "class Node {}"}, "Main: Calc.java", "", ""},
		"Java in Main":       {"java", folder{"Main.java": javaClass("Main", "") + "\nclass Node {\n}\n" + java}, "Main: submitted_Main.java", "SubmittedMain", "class Node"},
		"Java uses its Main": {"java", folder{"Calc.java": "class Calc { int twice() { Main.f(); } }", "Main.java": "class Main {}"}, "Main: Calc.java submitted_Main.java", "SubmittedMain.f", ""},
		"Java packages": {
			"java", folder{
				"src/lab/Calc.java": "package lab; import lab.u.U; class Calc { int twice() { U.f(); } }", "src/lab/u/U.java": "package lab.u; class U {}",
				"test/CalcTest.java": "import org.junit.Test; class CalcTest { Calc c; }",
			},
			"lab.Main: Calc.java u/U.java", "", "",
		},
		"Java no package":    {"packaged", folder{"Calc.java": java}, "hw.Driver: Calc.java", "package hw; class Calc", ""},
		"Java other package": {"packaged", folder{"Calc.java": "package lab;\nimport lab.u.*;\n" + java}, "hw.Driver: Calc.java", "import hw.u.*", "lab"},
		"Java no class":      {"java", folder{"Main.java": javaClass("Main", "")}, "it does not define the class Calc, which", "", ""},
		"Java no method":     {"java", folder{"Calc.java": javaClass("Calc", "")}, "it does not define Calc.twice, which", "", ""},

		"Python in main.py": {"python", folder{"hw/main.py": "import u\n" + python, "hw/u.py": "", "hw/random.py": "", "hw/test_x.py": "import main"}, "main.py: solution.py u.py", "", ""},
		"Python a demo":     {"python", folder{"a.py": python, "solution.py": "print(1)", "main.py": "from a import twice"}, "main.py: solution.py", "def twice", "print"},
		"Python re-export":  {"python", folder{"solution.py": "from impl import *", "impl.py": python}, "main.py: solution.py impl.py", "", ""},
		"Python a package":  {"python", folder{"src/a.py": "from src.u import f\n" + python, "src/u.py": ""}, "main.py: solution.py u.py src/solution.py src/u.py", "", ""},
		"Python the driver": {"python", folder{"main.py": "from solution import twice\n" + python + "print(twice(2))"}, "main.py: solution.py", "\ndef twice", "import"},
		"Python top level": {
			"python", folder{"a.py": "K = 2\n" + python + "def main():\n    print(n)\ns = input('n:')\nn = int(s)\nif n:\n    x = 1\nelse:\n    x = (\n2)\nmain()\nL = [n for n in 'ab']\n"},
			"main.py: solution.py", "print(n)\n\n\n\n\n\n\n\n\nL = ", "input",
		},
		"Python on one line":  {"python", folder{"a.py": python + "import sys; print(1)\nshow = print\nshow(2)\n"}, "main.py: solution.py", "import sys; \nshow = print\n\n", "show(2)"},
		"Python an old copy":  {"python", folder{"twice.py": python, "old/twice.py": python + " "}, "main.py: solution.py", "", ""},
		"Python a guard":      {"python", folder{"a.py": python + "if __name__ == '__main__':\n    print(1)\n"}, "main.py: solution.py", "print(1)", ""},
		"Python a table":      {"python", folder{"a.py": "def f():\n    if 0: print()\nT = f()\ndef twice(n): return T\n"}, "main.py: solution.py", "T = f()", ""},
		"Python a string":     {"python", folder{"a.py": "'''\nprint(1)\n'''\n" + python}, "main.py: solution.py", "print(1)", ""},
		"Python whole job":    {"python", folder{"a.py": "# def twice(n):\nprint(2 * int(input()))"}, "it does not define twice, which", "", ""},
		"Python under a star": {"star", folder{"a.py": "print(4)"}, "it does not define twice, which", "", ""},
		"Python by its use":   {"unnamed", folder{"a.py": python, "b.py": "def gcd(): pass"}, "driver.py: calc.py", "twice", ""},

		"Go":         {"go", folder{"main.go": "package lab\nfunc twice(n int) {}\nfunc main() {}", "demo.go": "package main\nfunc main() {}"}, "submitted_main.go", "package main\nfunc twice(n int) {}\nfunc _()", ""},
		"Kotlin":     {"kotlin", folder{"a.kt": "package lab\nfun twice(n: Int) = 2\nfun main() {}"}, "lab.DriverKt: a.kt", "", ""},
		"Rust":       {"rust", folder{"main.rs": "mod u;\npub fn twice() {}\nfn main() {}", "u.rs": ""}, "main.rs: calc.rs u.rs calc/u.rs", "fn _main", ""},
		"JavaScript": {"js", folder{"a.js": "exports.twice = n => 2 * n", "main.js": "require('./a')"}, "main.js: calc.js", "", ""},
		"JS job":     {"js", folder{"a.js": "console.log(4)"}, "it does not define the export twice, which", "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			d := testDrivers()[c.driver].open(t)
			fit := d.Fit(&Bundle{Language: d.language, Files: c.files.list()})
			if fit.Bundle == nil {
				if !strings.HasPrefix(fit.Refusal, c.want) {
					t.Errorf("refused with %q, want %q", fit.Refusal, c.want)
				}
				return
			}
			own := lists.Filter(fit.Bundle.Files, func(f File) bool { return !f.Included })
			got := strings.TrimPrefix(fit.Bundle.Entry+": "+strings.Join(fileNames(own), " "), ": ")
			code := string(slices.Concat(lists.Map(own, func(f File) []byte { return f.Data })...))
			if got != c.want || !strings.Contains(code, c.has) || c.lacks != "" && strings.Contains(code, c.lacks) {
				t.Errorf("got %q, want %q, with %q and without %q in:\n%s", got, c.want, c.has, c.lacks, code)
			}
		})
	}
}

func FuzzFittingKeepsEveryLine(f *testing.F) {
	for _, seed := range []string{
		"static int t;\nint twice(int n) {}\nint main()\n{\n#if 1\n}\n#endif\n", "int main() { twice(", "}}; twice {",
		"package a.b;\nclass Main {\n}\nclass Node {\n}\nclass Calc { twice }", "def twice(): pass\nx = input(\n)\n\\\nelse:\n'''",
		"#include \"x/twice.h\"\n#include \"\"\ntwice", "from solution import (\ntwice,\n)\nfrom . import", "func main(\nfn main(\nexports",
	} {
		f.Add([]byte(seed))
	}
	var drivers []*Driver
	for _, d := range testDrivers() {
		drivers = append(drivers, d.open(f))
	}
	f.Fuzz(func(t *testing.T, source []byte) {
		for _, d := range drivers {
			fit := d.Fit(&Bundle{Language: d.language, Files: []File{{Name: "a" + d.language.Extensions[0], Data: source}, {Name: "twice.h", Data: source}}})
			if fit.Bundle == nil {
				continue
			}
			fitted := bytes.TrimSuffix(fit.Bundle.Files[0].Data, []byte(pythonUnmute))
			if bytes.Count(fitted, []byte("\n")) != bytes.Count(source, []byte("\n")) {
				t.Errorf("%s: %q became %q", d.language.ID, source, fit.Bundle.Files[0].Data)
			}
		}
	})
}

func TestOwnNamesReplaceOnlyTheNamesOfFiles(t *testing.T) {
	replace := OwnNames{"solution.py": "main.py", "submitted_main.c": "a$1.c"}.Replace
	for printed, want := range map[string]string{
		`File "solution.py", line 3`:          `File "main.py", line 3`,
		"./submitted_main.c:1: error":         "a$1.c:1: error",
		"bad indent (solution.py, line 3)":    "bad indent (main.py, line 3)",
		"my_solution.py:3 and solution.pyc:1": "my_solution.py:3 and solution.pyc:1",
	} {
		if got := replace(printed); got != want {
			t.Errorf("%q became %q, want %q", printed, got, want)
		}
	}
}
