package program

import (
	"os"
	"path/filepath"
	"testing"
)

func (b bench) holds(path, want string, private ...string) {
	b.Helper()
	for i, name := range private {
		var err error
		private[i], err = filepath.EvalSymlinks(filepath.Join(b.dir, name))
		b.must(err)
	}
	bundle, err := b.Languages.Read(Source{Path: filepath.Join(b.dir, path)}, private)
	b.must(err)
	got := bundle.Language.ID + ":"
	for _, file := range bundle.Files {
		got += " " + file.Name
	}
	if got != want {
		b.Errorf("%s brings %q, want %q", path, got, want)
	}
}

func TestAFileBringsWhatItIncludesAndNothingPrivate(t *testing.T) {
	b := newBench(t, "")
	b.write("src/a.c", "#include \"../lib/x.h\"\n#include \"data.txt\"\n#include \"../cases/answer.h\"\n#include \"link.h\"\n")
	b.write("lib/x.h", "#include \"x.h\"\n# include \"y.h\"\n")
	for _, name := range []string{"lib/y.h", "src/unused.h", "src/other.c", "src/data.txt", "cases/answer.h"} {
		b.write(name, "")
	}
	b.must(os.Symlink("../cases/answer.h", filepath.Join(b.dir, "src/link.h")))
	b.holds("src/a.c", "c: src/a.c lib/x.h src/data.txt lib/y.h", "cases")
}

func TestAFolderBringsItsFilesButNoCases(t *testing.T) {
	b := newBench(t, "")
	for _, name := range []string{"a.py", "run.sh", "table.txt", "1.in", "1.ANS", ".git/x.py", "__pycache__/a.pyc", "tests/gen.py"} {
		b.write("app/"+name, "")
	}
	b.must(os.Symlink(b.write("secret", ""), filepath.Join(b.dir, "app/outside.txt")))
	b.holds("app", "python: a.py run.sh table.txt", "app/tests")
	b.holds("app", "python: a.py run.sh tests/gen.py", "app")
}
