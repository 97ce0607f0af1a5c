package cli

import (
	"archive/zip"
	"bytes"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/urfave/cli/v2"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/harden"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
)

// fileTree is files by name. One that starts with "#!" is executable.
type fileTree map[string]string

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (files fileTree) write(t *testing.T) {
	for name, content := range files {
		mode := os.FileMode(0o644)
		if strings.HasPrefix(content, "#!") {
			mode = 0o755
		}
		must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		must(t, os.WriteFile(name, []byte(content), mode))
	}
}

func (files fileTree) zipped(t *testing.T) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, err := w.Create(name)
		must(t, err)
		_, err = file.Write([]byte(files[name]))
		must(t, err)
	}
	must(t, w.Close())
	return out.String()
}

// againstResult is what programsAgainst gave for the problem maze.
type againstResult struct {
	call     *call
	problem  *problem.Problem
	programs []harden.Program
	findings []diag.Finding
	err      error
}

// runAgainst writes the files into a workspace with four problems, and calls programsAgainst with the typed flags.
func runAgainst(t *testing.T, files fileTree, typed string) againstResult {
	t.Setenv("GAVEL_CACHE", t.TempDir())
	t.Setenv("GAVEL_LANGUAGES", os.DevNull)
	t.Chdir(t.TempDir())
	fileTree{
		"problems/maze.yaml": "", "problems/maze2.yaml": "", "problems/sum.yaml": "", "problems/b.yaml": "",
		"cases/maze/1.in": "1\n", "cases/maze/1.ans": "1\n",
	}.write(t)
	files.write(t)

	set := flag.NewFlagSet("harden", flag.ContinueOnError)
	for _, f := range append(sharedFlags(), listFlag("against", ""), valueFlag("roster", ""), encodingFlag()) {
		must(t, f.Apply(set))
	}
	must(t, set.Parse(strings.Fields(typed)))
	c := newCall(t.Context(), commandLine{json: true})
	t.Cleanup(c.close)
	must(t, c.useFlags(flagValues{cli.NewContext(nil, set, nil)}))
	p, err := c.load("maze")
	must(t, err)
	programs, findings, cleanUp, err := c.programsAgainst(p)
	cleanUp()
	return againstResult{call: c, problem: p, programs: programs, findings: findings, err: err}
}

// String words each program as "name [student] = the texts of its files", and then the warnings and the error.
func (r againstResult) String() string {
	var all []string
	for _, p := range r.programs {
		texts := "as it is"
		if p.Source.Packed != nil {
			texts = strings.Join(lists.Map(p.Source.Packed.Files, func(f program.File) string { return string(f.Data) }), " + ")
		}
		all = append(all, fmt.Sprintf("%s [%s] = %s", p.Name, p.Student, texts))
	}
	for _, f := range slices.Concat(r.findings, diag.Findings(r.err)) {
		all = append(all, f.Message)
	}
	return strings.Join(all, "\n")
}

func TestAgainstFindsTheProgramsThatGradeMarks(t *testing.T) {
	const moodle = "_assignsubmission_file"
	const cMain = "int main() {}"
	for name, c := range map[string]struct {
		files fileTree
		flags string
		want  []string
	}{
		"loose programs all stay": {
			files: fileTree{
				"in/ann.py": "import util", "in/ann.c": cMain, "in/ann (1).py": "a", "in/util.py": "u", "in/ann_sum.py": "s",
				"in/maze": "#!/bin/sh", "in/README.md": "", "in/marks.csv": "", "in/bo.pdf": "",
			},
			want: []string{
				"in/ann (1).py [] = as it is", "in/ann.c [] = as it is", "in/ann.py [] = as it is",
				"in/ann_sum.py [] = as it is", "in/maze [] = as it is", "in/util.py [] = as it is",
			},
		},
		"folders that are programs stay": {
			files: fileTree{"in/a/main.py": "import util", "in/a/util.py": "u", "in/a/table.txt": "", "in/c/x.c": cMain},
			want:  []string{"in/a [] = as it is", "in/c [] = as it is"},
		},
		"a folder for each student": {
			files: fileTree{
				"in/ann/maze.py": "old", "in/ann/maze (1).py": "new", "in/bo/maze.py.txt": "bo", "in/cy/maze.py": "cy",
				"in/di/work.zip": fileTree{"maze.py": "di"}.zipped(t), "in/ed.zip": fileTree{"maze.py": "ed"}.zipped(t),
				"in/flo.py.txt": "flo", "in/gus.rar": "",
			},
			want: []string{
				"in/ann [ann] = new", "in/bo [bo] = bo", "in/cy [] = as it is", "in/di [di] = di", "ed [ed] = ed", "flo [flo] = flo",
				"the work of gus was not tried: the program may be in what could not be read",
			},
		},
		"a Moodle zip with namesakes": {
			files: fileTree{"in.zip": fileTree{
				"Ann Lee_1" + moodle + "/maze.py": "import util", "Ann Lee_1" + moodle + "/util.py": "u",
				"Bo_2" + moodle + "/a.py": "two", "Bo_3" + moodle + "/a.py": "three", "Cy_4" + moodle + "/report.pdf": "",
			}.zipped(t)},
			flags: "--against in.zip",
			want:  []string{"Ann Lee [Ann Lee] = import util + u", "Bo (2) [Bo] = two", "Bo (3) [Bo] = three"},
		},
		"a Canvas folder with two attempts": {
			files: fileTree{"in/leeann_7_90_maze.py": "old", "in/leeann_7_91_maze-1.py": "new", "in/bo_8_92_x.py": "bo"},
			want:  []string{"bo [bo] = bo", "leeann [leeann] = new"},
		},
		"several problems in each folder": {
			files: fileTree{
				"in/ann/my_maze2.py": "2", "in/ann/my_maze.py": "ann", "in/ann/sum.py": "s", "in/bo/main.py": "bo", "in/bo/gen.py": "g",
			},
			want: []string{"in/ann [ann] = ann", "in/bo [bo] = bo"},
		},
		"a folder for each problem": {
			files: fileTree{"in/maze/ann.py": "ann", "in/sum/ann.py": "s", "in/sum/bo.py": "s", "in/maze/cy.py": "cy"},
			want:  []string{"ann [ann] = ann", "cy [cy] = cy"},
		},
		"an initial is not the problem b": {
			files: fileTree{"in.zip": fileTree{"ann_b.py": "b", "ann_c.py": "c"}.zipped(t)},
			flags: "--against in.zip",
			want:  []string{"ann_b [ann_b] = b", "ann_c [ann_c] = c"},
		},
		"a roster and an encoding": {
			files: fileTree{"in/al1.py": "'\xc8'", "in/zed.py": "z", "class.csv": "name,login\n\xc8\xe2\xe0\xed,al1\nBo,bo2\n"},
			flags: "--against in --roster class.csv --encoding windows-1251",
			want:  []string{"Иван [Иван] = 'И'", "zed [zed] = z"},
		},
		"the same name in two classes": {
			files: fileTree{"x.zip": fileTree{"ann.py": "x"}.zipped(t), "y.zip": fileTree{"ann.py": "y"}.zipped(t)},
			flags: "--against x.zip --against y.zip",
			want:  []string{"ann in x.zip [ann] = x", "ann in y.zip [ann] = y"},
		},
		"no programs":    {files: fileTree{"in/README.md": ""}, want: []string{"there are no programs for maze in it"}},
		"a plain file":   {files: fileTree{"in": ""}, want: []string{"--against takes a folder or a .zip file"}},
		"a missing path": {want: []string{"no such file or directory"}},
		"a lone roster":  {flags: "--roster class.csv", want: []string{"--roster names the students, but there are no submissions"}},
	} {
		t.Run(name, func(t *testing.T) {
			flags := c.flags
			if flags == "" {
				flags = "--against in/"
				if _, isFile := c.files["in"]; isFile {
					flags = "--against in"
				}
			}
			got := runAgainst(t, c.files, flags+" --sandbox off").String()
			if want := strings.Join(c.want, "\n"); got != want {
				t.Errorf("got:\n%s\nwant:\n%s", got, want)
			}
		})
	}
}

func TestAgainstGivesTheProblemsDriverTheStart(t *testing.T) {
	export := fileTree{"ann/maze.py": "import util\nprint(1)", "ann/util.py": "u", "bo/maze.py": "b"}.zipped(t)
	r := runAgainst(t, fileTree{"in.zip": export}, "--against in.zip --sandbox off")
	must(t, r.err)
	bundle, err := r.call.engine.NewBuilder(r.problem).Read(r.programs[0].Source)
	must(t, err)
	driven := bundle.With([]program.File{{Name: "main.py", Data: []byte("import maze")}}, "")
	if bundle.Entry != "maze.py" || driven.Entry != "" {
		t.Errorf("the program starts from %q, and with a driver from %q", bundle.Entry, driven.Entry)
	}
}

func TestAgainstOnAHostThatContainsNothing(t *testing.T) {
	t.Setenv("GAVEL_SANDBOX_DISABLE", "namespaces,landlock")
	files := fileTree{"in/ann.py": "a", "in.zip": fileTree{"ann.py": "a"}.zipped(t), "class.csv": "name\nann\n"}
	for typed, want := range map[string]string{
		"":                                "",
		"--against in":                    "warned",
		"--against in --sandbox auto":     "",
		"--against in --roster class.csv": "refused",
		"--against in.zip":                "refused",
		"--against in.zip --sandbox auto": "",
	} {
		t.Run(typed, func(t *testing.T) {
			r := runAgainst(t, files, typed)
			got := r.String()
			_, isRefused := errors.AsType[*sandbox.TooWeakError](r.err)
			switch {
			case isRefused:
				got = "refused"
			case r.err == nil && len(r.findings) == 0:
				got = ""
			case r.err == nil && strings.Contains(got, "sandbox that cannot contain: files"):
				got = "warned"
			}
			if got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}

func TestAgainstHidesTheSubmissions(t *testing.T) {
	r := runAgainst(t, fileTree{"in/ann.py": "a"}, "--against in --sandbox off")
	must(t, r.err)
	dir, err := os.Getwd()
	must(t, err)
	want, err := filepath.EvalSymlinks(filepath.Join(dir, "in"))
	must(t, err)
	if got := r.call.engineOptions.Secrets; !slices.Equal(got, []string{want}) {
		t.Errorf("the sandbox hides %q, want %q", got, want)
	}
}
