package classroom

import (
	"strconv"
	"strings"
	"testing"
)

func TestTheProgramIsFound(t *testing.T) {
	const c, java = "int main() {}", "class %s { public static void main(String[] a) { } }"
	class := func(name, body string) string {
		return strings.Replace(strings.Replace(java, "%s", name, 1), "{ }", "{"+body+"}", 1)
	}
	deep := tree{"m.py": "1"}
	for range maxZipNesting + 1 {
		deep = tree{"z.zip": deep.zipped(t)}
	}
	many := tree{}
	for i := range maxSources + 1 {
		many["f"+strconv.Itoa(i)+".h"] = ""
	}
	for _, c := range []struct {
		name        string
		files       tree
		want, notes string // the language and the sources, or the verdict
	}{
		{"capitals", tree{"MAZE.CPP": c}, "cpp MAZE.CPP", "extension in capitals"},
		{"C in capitals", tree{"MAZE.C": "#include <stdio.h>\n" + c}, "c MAZE.C", "extension in capitals"},
		{"C++ as .C", tree{"maze.C": "#include <cstdio>\n" + c}, "cpp maze.C", ""},
		{"copies", tree{"maze.py": "1", "maze (2).py": "3", "maze (1).py": "2"}, "python maze (2).py", "unclear: judged as the later copy"},
		{"Java copy", tree{"Maze-1.java": "package a.b;\n" + class("Maze", "")}, "java Maze-1.java", "copy of Maze.java; run from the package a.b"},
		{"litter", tree{"maze.py": "1", "maze.py~": "", ".maze.py.swp": "", "r.pdf": "", "venv/pyvenv.cfg": "", "venv/x.py": ""}, "python maze.py", "ignored r.pdf, .maze"},
		{"zips", tree{"a.zip": tree{"b.zip": tree{"m.py": "1"}.zipped(t)}.zipped(t)}, "python a.zip/b.zip/m.py", "unpacked a.zip/b.zip"},
		{"encodings", tree{"m.py": "\xef\xbb\xbf1\r\n"}, "python m.py", "BOM, CRLF"},
		{"legacy", tree{"m.py": "# coding homework, caf\xe9\n"}, "python m.py", "Windows-1252"},
		{"declared", tree{"m.py": "# coding: cp1251\n# \xe9\n"}, "python m.py", ""},
		{"a test imports it", tree{"sol.py": "1", "test_sol.py": "import sol"}, "python sol.py", "unclear"},
		{"modules", tree{"a.py": "from lib import b", "lib/b.py": "import c", "c.py": ""}, "python a.py lib/b.py c.py", "built with"},
		{"a rival's module", tree{"maze.py": "1", "x.py": "import y", "y.py": "print 2"}, "python maze.py", "there is also x.py"},
		{"linked", tree{"m.c": "typedef int i; " + c, "u.c": "// int main() {}\n/*\nint main() {}*/", "u.h": "", "old/u.c": "", "v1/u.c": ""}, "c m.c u.c u.h", "built with"},
		{"two mains", tree{"maze.c": c, "gen.c": c + " "}, "c maze.c", "unclear: judged maze.c, but there is also gen.c"},
		{"an old version", tree{"main.c": c, "old/maze.c": c + " "}, "c main.c", "there is also old/maze.c"},
		{"a test of the same name", tree{"solution.c": c, "tests/maze.c": c + " "}, "c solution.c", "there is also tests/maze.c"},
		{"only a tool beside it", tree{"gen.py": "1", "Test 1/maze.c": c}, "c Test 1/maze.c", "there is also gen.py"},
		{"a build script", tree{"m.c": c, "run.sh": "cc m.c"}, "c m.c", "unclear"},
		{"a class with its own main", tree{"App.java": class("App", "new Grid();"), "Grid.java": class("Grid", ""), "Junk.java": "class Junk {"}, "java App.java Grid.java", "built with"},
		{"unknown language", tree{"maze.rb": "", "run.sh": "ruby maze.rb"}, "JE", "no language is set up"},
		{"rar", tree{"m.rar": ""}, "JE", "only zip"},
		{"damaged zip", tree{"m.zip": "PK"}, "JE", "not a zip"},
		{"deep zips", deep, "JE", "nested more than 3"},
		{"too many", many, "JE", "only the first 300 sources"},
		{"too large", tree{"m.py": strings.Repeat("#", int(maxSourceSize)+1)}, "SKIP", "unclear: m.py was ignored"},
	} {
		t.Run(c.name, func(t *testing.T) {
			files := tree{}
			for name, content := range c.files {
				files["Ann_1_assignsubmission_file/"+name] = content
			}
			row := read(t, files.write(t), nil, "maze")[0]
			e, notes := row.Entries[0], row.Total().Note()
			got := e.Language
			for _, s := range e.Sources {
				got += " " + s.Name
			}
			if got == "" {
				got = string(e.Verdict)
			}
			if got != c.want || !strings.Contains(notes, c.notes) || c.notes == "" && notes != "" {
				t.Errorf("got %q with %q, want %q with %q", got, notes, c.want, c.notes)
			}
		})
	}
}
