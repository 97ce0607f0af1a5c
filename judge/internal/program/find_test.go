package program

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

type folder map[string]string

const cMain, goMain = "int main() { work(); }", "package main\nfunc main() { work() }\n"

func javaClass(name, body string) string {
	return "class " + name + " { public static void main(String[] a) { " + body + " } }"
}

// read writes the files and reads them back as a folder.
func (files folder) read(t *testing.T, source Source) *Bundle {
	t.Helper()
	b := bench{T: t, dir: t.TempDir()}
	t.Setenv("GAVEL_LANGUAGES", b.write(".languages.yaml", ""))
	for name, content := range files {
		b.write(name, content)
	}
	all, err := LoadLanguages()
	b.must(err)
	source.Path = b.dir
	bundle, err := all.Read(source, nil)
	b.must(err)
	return bundle
}

// plan words what a build would do with a bundle: where it starts, and which sources the compiler gets.
func plan(bundle *Bundle) string {
	v, err := bundle.stage()
	if err != nil {
		return err.Error()
	}
	sources := v["sources"]
	if v["main"] != nil {
		sources = slices.Sorted(slices.Values(v["imported"]))
	}
	words := slices.Concat([]string{bundle.Language.ID}, v["main"], v["entry"], v["package"], []string{"<-"}, sources)
	return strings.ReplaceAll(strings.Join(words, " "), "./", "")
}

func TestAFolderAndAStudentGiveTheSameProgram(t *testing.T) {
	for name, c := range map[string]struct {
		files folder
		want  string
	}{
		"a test with a main":   {folder{"a.c": cMain, "b.c": "", "test_b.c": cMain + " "}, "c <- a.c b.c"},
		"a test that includes": {folder{"a.c": cMain, "test.c": "#define main x\n#include \"a.c\"\nint main() {}"}, "c <- a.c"},
		"a spare copy":         {folder{"a.c": cMain, "w.c": "void work() {}", "w - Copy.c": "void work() {}"}, "c <- a.c w.c"},
		"a needed function":    {folder{"a.c": cMain, "copy.c": "#include <x>\nvoid work(void)\n{ if (1) {} }"}, "c <- a.c copy.c"},
		"a needed variable":    {folder{"a.c": "int main() { return t[0]; }", "tests.c": "int t[] = {1};"}, "c <- a.c tests.c"},
		"a unit test":          {folder{"a.cpp": cMain, "test.cpp": "#include <gtest/gtest.h>\nint work = 1;"}, "cpp <- a.cpp"},
		"a setup file":         {folder{"a.go": goMain, "setup.go": "package main\nfunc init() {}"}, "go . <- a.go setup.go"},
		"a main behind #ifdef": {folder{"a.c": cMain, "w.c": "void work() {}\n#ifdef T\nint main() {}\n#endif"}, "c <- a.c w.c"},
		"a method called main": {folder{"a.cpp": cMain, "w.cpp": "void work() {}\nvoid A::main() {}"}, "cpp <- a.cpp w.cpp"},
		"one name twice":       {folder{"a.c": cMain, "x/u.c": "void f() {}", "y/u.c": "void work() {}"}, "c <- a.c x/u.c y/u.c"},
		"an included test":     {folder{"a.c": "#include \"test.c\"\n" + cMain, "test.c": ""}, "c <- a.c"},
		"tools in Python":      {folder{"a.c": cMain, "test1.py": "print(1)", "test2.py": "print(2)"}, "c <- a.c"},
		"an ignored Go main":   {folder{"a.go": goMain, "main.go": "//go:build ignore\n" + goMain}, "go . <- a.go"},
		"a Go module": {
			folder{"go.mod": "", "a.go": goMain, "lib/copy.go": "package lib", "cmd/gen/main.go": goMain + " ", "cmd/gen/b.go": "package main"},
			"go . <- a.go lib/copy.go",
		},
		"a Java test":  {folder{"ATest.java": javaClass("ATest", "new S();"), "S.java": javaClass("S", "")}, "java S <- S.java"},
		"a used Main":  {folder{"B.java": javaClass("B", "Main.f();"), "Main.java": javaClass("Main", "f();")}, "java Main <- Main.java"},
		"an idle Main": {folder{"B.java": javaClass("B", "Main.f();"), "Main.java": javaClass("Main", "")}, "java B <- B.java Main.java"},
		"reflection": {
			folder{"S.java": javaClass("S", `Class.forName("P");`), "P.java": "class P {}", "PTest.java": "class PTest {}"},
			"java S <- P.java S.java",
		},
		"two Java packages": {
			folder{"S.java": javaClass("S", "a.U.f(); b.U.f();"), "a/U.java": "package a; class U {}", "b/U.java": "package b; class U {}"},
			"java S <- S.java a/U.java b/U.java",
		},
		"a nested namesake": {
			folder{"S.java": "class S { class N {} static void main() { new T(); } }", "T.java": "class T { N n; }", "N.java": "class N {}"},
			"java S <- N.java S.java T.java",
		},
		"a Kotlin test": {folder{"a.kt": "fun main() = work()", "test.kt": "fun main() {}\nfun work() {}"}, "kotlin AKt <- A.kt Test.kt"},
		"a Python test": {folder{"a.py": "print(1)", "test_a.py": "import a", "old.py": "print 2"}, "python a.py <- a.py"},
		"a used main":   {folder{"main.py": "if __name__: f()", "gen.py": "import main"}, "python main.py <- main.py"},
		"an idle main":  {folder{"main.py": "def f(): pass", "run.py": "import main\nprint(1)"}, "python run.py <- main.py run.py"},
		"a Python package": {
			folder{"a.py": "from p import (\n b,\n)", "p/__init__.py": "", "p/b.py": ""}, "python a.py <- a.py p/__init__.py p/b.py",
		},
		"importlib":      {folder{"main.py": "import importlib", "p/b.py": ""}, "python main.py <- main.py p/b.py"},
		"a library face": {folder{"a.js": "require('./lib')", "lib/index.js": "if (x) f()"}, "javascript a.js <- a.js lib/index.js"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := plan(c.files.read(t, Source{})); got != c.want {
				t.Errorf("the folder gives %q, want %q", got, c.want)
			}
			all, err := LoadLanguages()
			if err != nil {
				t.Fatal(err)
			}
			var sources []*SourceFile
			for _, name := range slices.Sorted(maps.Keys(c.files)) {
				sources = append(sources, all.ReadSource(File{Name: name, Data: []byte(c.files[name])}, ""))
			}
			bundle := Find(sources, FindOptions{}).Bundle()
			slices.SortFunc(bundle.Files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
			if got := plan(bundle); got != c.want {
				t.Errorf("the student's files give %q, want %q", got, c.want)
			}
		})
	}
}

func TestAFolderStaysWholeUnlessItsProgramIsPlain(t *testing.T) {
	for name, c := range map[string]struct {
		files  folder
		source Source
		want   string
	}{
		"two programs":    {folder{"a.c": cMain, "b.c": cMain + " "}, Source{}, "c <- a.c b.c"},
		"an entry":        {folder{"a.c": cMain, "b.c": cMain + " "}, Source{Entry: "a.c"}, "c <- a.c"},
		"a test as entry": {folder{"a.py": "print(1)", "test.py": "import a"}, Source{Entry: "test.py"}, "python test.py <- a.py test.py"},
		"a class as entry": {
			folder{"A.java": javaClass("A", ""), "Main.java": javaClass("Main", "")}, Source{Entry: "A"}, "java A <- A.java",
		},
		"no main":     {folder{"a.c": "", "test.c": " "}, Source{}, "c <- a.c test.c"},
		"a package's": {folder{"a.c": cMain, "test.c": ""}, Source{AllFiles: true}, "c <- a.c test.c"},
		"a generator": {folder{"gen_tests.py": "import lib", "lib.py": "random.seed(1)"}, Source{}, "python gen_tests.py <- gen_tests.py lib.py"},
		"two scripts": {folder{"a.py": "print(1)", "b.py": "print(2)"}, Source{}, "unclear which to start from: a.py, b.py"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := plan(c.files.read(t, c.source)); !strings.HasSuffix(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestADriverStartsTheProgramAndGetsWhatItNeeds(t *testing.T) {
	for _, c := range []struct {
		files              folder
		driver, code, want string
	}{
		{folder{"Try.java": javaClass("Try", ""), "F.java": "class F {}"}, "D.java", "public " + javaClass("D", "new F();"), "java D <- Try.java F.java D.java"},
		{folder{"f.py": "def f(): pass"}, "tester.py", "import f", "python tester.py <- f.py tester.py"},
		{folder{"f.py": "print(1)", "test_f.py": "import f"}, "main.py", "import f", "python main.py <- f.py main.py"},
		{folder{"a.c": cMain}, "test_driver.c", cMain + " ", "c <- a.c test_driver.c"},
	} {
		bundle := c.files.read(t, Source{}).With([]File{{Name: c.driver, Data: []byte(c.code)}}, "")
		if got := plan(bundle); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestASourceIsDecodedAsItsLanguageNeeds(t *testing.T) {
	for _, c := range []struct {
		name, saved string
		source      Source
		want        string
		warnings    int
	}{
		{"a.c", "\xe4\r\n", Source{}, "\xe4\n", 0},
		{"a.c", "\xe4\r\n", Source{Encoding: "windows-1251"}, "д\n", 0},
		{"a.c", "\xef\xbb\xbf\xe4", Source{Encoding: "windows-1251"}, "\xe4", 0},
		{"a.c", "\xff\xfe\x34\x04", Source{}, "д", 0},
		{"a.go", "\xe4", Source{}, "ä", 1},
		{"a.go", "ä", Source{Encoding: "windows-1251"}, "ä", 0},
		{"a.go", "\xff ", Source{Encoding: "shift_jis"}, "\ufffd ", 1},
		{"a.py", "# coding: koi8-r\n\xe4", Source{Encoding: "windows-1251"}, "# coding: koi8-r\n\xe4", 0},
		{"a.py", "# coding: UTF-8\n\xe4", Source{}, "# coding: UTF-8\nä", 1},
	} {
		const data = "\xe4\r\n"
		bundle := folder{c.name: c.saved, "data.txt": data}.read(t, c.source)
		got := string(bundle.Files[0].Data)
		if got != c.want || len(bundle.warnings) != c.warnings || string(bundle.Files[1].Data) != data {
			t.Errorf("%s %q: got %q with %v, want %q", filepath.Ext(c.name), c.saved, got, bundle.warnings, c.want)
		}
	}
}

func TestABundlesDigestCoversItsContentAndNotItsPlace(t *testing.T) {
	files := folder{"a.c": cMain}
	digest := files.read(t, Source{}).Digest()
	if files.read(t, Source{}).Digest() != digest {
		t.Error("the same files have another digest in another folder")
	}
	for about, change := range map[string]func(*Bundle){
		"flags":    func(b *Bundle) { b.Sanitize() },
		"entry":    func(b *Bundle) { b.Entry = "a.c" },
		"name":     func(b *Bundle) { b.Files[0].Name = "b.c" },
		"content":  func(b *Bundle) { b.Files[0].Data = nil },
		"language": func(b *Bundle) { b.Language.env = template{"A=1"} },
	} {
		bundle := files.read(t, Source{})
		change(bundle)
		if bundle.Digest() == digest {
			t.Errorf("the digest ignores the %s", about)
		}
	}
}
