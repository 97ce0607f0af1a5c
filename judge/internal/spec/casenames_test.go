package spec

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// namedFiles makes a file for each path, which holds that path.
func namedFiles(under, paths string) tree {
	files := tree{}
	for path := range strings.FieldsSeq(paths) {
		files[under+path] = path
	}
	return files
}

func loadBare(t *testing.T, files tree) *problem.Problem {
	t.Helper()
	p, err := Load(".", files.write(t))
	must(t, err)
	return p
}

// pairsOf writes each case of namedFiles as NAME=INPUT+ANSWER.
func pairsOf(t *testing.T, p *problem.Problem) string {
	t.Helper()
	var all []string
	for _, c := range p.Cases {
		pair := c.Name + "=" + content(t, c.Input)
		if c.Answer != nil {
			pair += "+" + content(t, *c.Answer)
		}
		all = append(all, pair)
	}
	return strings.Join(all, " ")
}

// filesOf makes the files that pairsOf writes as want.
func filesOf(under, want string) tree {
	files := tree{}
	for pair := range strings.FieldsSeq(want) {
		_, paths, _ := strings.Cut(pair, "=")
		for path := range strings.SplitSeq(paths, "+") {
			files[under+path] = path
		}
	}
	return files
}

func skippedNames(p *problem.Problem) string {
	var all []string
	for _, w := range p.Warnings {
		all = append(all, filepath.Base(w.Pos.File))
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

func TestCasesLoadAsPeopleNameThem(t *testing.T) {
	for _, want := range []string{
		"input2=input2.txt+output2.txt input10=input10.txt+output10.txt",
		"1=1.in.txt+1.out.txt big=big.in.txt+big.ans.txt",
		"in/1=in/1.txt+out/1.txt in/max=in/max.txt+out/max.txt",
		"input/1=input/1.in+output/1.out input/2=input/2.in+output/2.ans",
		"input/a=input/a.json+output/a.json input/b=input/b+output/b input/t1=input/t1.c+output/t1.c",
		"input/input00=input/input00.txt+output/output00.txt",
		"input/input00=input/input00.txt+output/input00.txt",
		"inputs/1=inputs/1.txt+expected_outputs/1.txt inputs/2=inputs/2.in+expected_outputs/2.txt",
		"test_inputs/a/1=test_inputs/a/1.txt+test_outputs/a/1.txt",
		"large_input/in/1=large_input/in/1.txt+large_input/out/1.txt",
		"in/log_in=in/log_in.txt+out/log_in.txt in/log_out=in/log_out.txt+out/log_out.txt",
		"in/out_of_range=in/out_of_range.in+out/out_of_range.out",
		"in/if_statement=in/if_statement.txt+out/if_statement.txt",
		"01=01+01.a 02=02+02.a tricky=tricky+tricky.a",
		"1=1.in+1.ans 2.in=2.in.json+2.out.json in/a=in/a.txt+out/a.txt t3/input=t3/input.txt+t3/output.txt",
		"regexp=regexp.in.txt+regexp.out.txt correct=correct.in.txt+correct.out.txt 1_input=1_input.txt+1_expected_output.txt",
		"1/input=1/input.txt+1/expected_output.txt 2/input=2/input.txt+2/expected.txt 3/stdin=3/stdin+3/stdout",
		"1=1+1.a 1.in.txt=1.in.txt+1.out.txt",
		"input=input.txt+output.txt input2=input2.txt+output2.txt format=format.in.txt+format.out.txt",
		"test01=test01.dat+test01.ans test02=test02.dat+test02.sol",
		"1=1.txt+1.txt.out 2=2.in+2.in.ans 3=3.txt+3.ans.txt",
		"1=1.in+1.ok 2=2.inp+2.out 3=3.input+3.expected 4=4.stdin+4.stdout 5=5.in+5.expected.out 6=6.in+6.answer",
		"sum.dummy.in.1=sum.dummy.in.1+sum.dummy.out.1 sum.in.1a=sum.in.1a+sum.out.1a sum.in1=sum.in1+sum.ou1",
		"I.1=I.1+O.1 sum.i2=sum.i2+sum.o2",
		"in1=in1.txt+out1.txt in2=in2.txt+ans2.txt in3=in3+out3 input.4=input.4+output.4",
		"1-input=1-input.txt+1-output.txt 1_in=1_in.txt+1_out.txt",
		"input1=input1.in+output1.out input_2=input_2.txt+expected_output_2.txt",
		"sampleinput1=sampleinput1.txt+sampleoutput1.txt testIn1=testIn1.txt+testOut1.txt",
		"input_out_of_range=input_out_of_range.txt+output_out_of_range.txt log_out=log_out.in.txt+log_out.out.txt",
		"tests/1/input=tests/1/input.txt+tests/1/output.txt tests/2/in=tests/2/in+tests/2/expected_output",
		"IN/2=IN/2.TXT+OUT/2.TXT INPUT1=INPUT1.TXT+Output1.txt",
		// Schemes that share a number stay apart, and the .in file keeps its name.
		"01=01.in+01.out 1=1.in+1.ans 01_2=01+01.a 1.dat=1.dat+1.sol 1.in.txt=1.in.txt+1.out.txt in/1=in/1.txt+out/1.txt " +
			"in1=in1.txt+out1.txt input/1=input/1.txt+output/1.txt input1=input1.txt+output1.txt",
		// An input has no answer, and is a case all the same.
		"input1=input1.txt+output1.txt input2=input2.txt",
		"input1=input1.txt input2=input2.txt",
		"01=01+01.a 02=02",
		"in/a=in/a.txt+out/a.txt in/b=in/b.txt",
		"1/input=1/input.txt+1/output.txt 2/input=2/input.txt",
		// These are folders of ordinary cases.
		"in/1=in/1.in+in/1.ans out/1=out/1.in+out/1.ans",
	} {
		sorted := func(pairs string) string { return strings.Join(slices.Sorted(strings.FieldsSeq(pairs)), " ") }
		for _, p := range []*problem.Problem{loadBare(t, filesOf("", want)), filesOf("cases/p/", want).load(t)} {
			equal(t, sorted(pairsOf(t, p)), sorted(want))
			equal(t, skippedNames(p), "")
		}
	}
}

func TestAnswerMayEndInInOnlyInABareFolder(t *testing.T) {
	equal(t, pairsOf(t, loadBare(t, namedFiles("", "in/1.in out/1.in"))), "in/1=in/1.in+out/1.in")
	p := namedFiles("cases/p/", "in/1.in out/1.in").load(t)
	equal(t, pairsOf(t, p), "in/1=in/1.in out/1=out/1.in")
	wantOne(t, p.Warnings, "out/1.in", "taken for an input")
}

func TestListedPathsFindTheirAnswers(t *testing.T) {
	files := namedFiles("problems/", "in/1.txt out/1.txt more/2.in more/2.out.txt more/3.in")
	files["problems/p.yaml"] = "cases: [in, out, more/2.in]"
	p := files.load(t)
	equal(t, pairsOf(t, p), "2=more/2.in+more/2.out.txt in/1=in/1.txt+out/1.txt")
	equal(t, slices.ContainsFunc(p.Private(), func(path string) bool { return filepath.Base(path) == "2.out.txt" }), true)
}

func TestUnusedFilesAreNamed(t *testing.T) {
	for _, unused := range []string{
		"input2.txt", "output2.txt", "2.in.txt 3.out.txt", "1.expected", "1.inp", "02", "02.a", "test02.dat", "7.txt 8.txt", "2.q",
		"big.dat", "big.txt big_result.txt", "sample.txt", "in/2.txt", "out/2.txt",
		"input.txt output.txt", "input02.txt output2.txt", "in/mod.rs out/mod.rs",
		"2.ans.gz 2.in.gz", "1.ans.old 1.in.old", "answer.txt input.txt output.txt", "in.txt input.txt stdout.txt",
	} {
		p := loadBare(t, namedFiles("", "1.in 1.ans "+unused))
		equal(t, pairsOf(t, p), "1=1.in+1.ans")
		equal(t, skippedNames(p), strings.NewReplacer("in/", "", "out/", "").Replace(unused))
	}
	equal(t, skippedNames(loadBare(t, namedFiles("", "small.txt small.ans big.txt notes.txt"))), "big.txt")
}

func TestStrayFilesAddNoCaseAndNoError(t *testing.T) {
	for stray, want := range map[string]string{
		"sol/main.cpp sol/input.txt sol/output.txt":  "input.txt output.txt",
		"old/input1.txt old/input2.txt":              "input1.txt input2.txt",
		"input_validators/run output_validators/run": "run run",
		"1.in:Zone.Identifier 1.ans:Zone.Identifier": "",
	} {
		p := loadBare(t, namedFiles("", "1.in 1.ans "+stray))
		equal(t, pairsOf(t, p), "1=1.in+1.ans")
		equal(t, skippedNames(p), want)

		files := namedFiles("cases/p/", stray)
		files["cases/p/s.yaml"] = "cases: [{input: a, output: b}]"
		p = files.load(t)
		equal(t, pairsOf(t, p), "s/1=a\n+b\n")
		equal(t, skippedNames(p), want)
	}
}

func TestFilesMadeFromCasesAreNotCases(t *testing.T) {
	for _, ending := range []string{".md5", ".sha256", ".dvc", ".zst", ".gz"} {
		p := loadBare(t, namedFiles("", "1.in 1.ans 1.in"+ending+" 1.ans"+ending))
		equal(t, pairsOf(t, p), "1=1.in+1.ans")
		equal(t, skippedNames(p), "")
	}
}

func TestWhatARunLeftDoesNotOverruleTheReference(t *testing.T) {
	files := namedFiles("cases/p/", "1.in 1.stdout 2.in 2.ans input3.txt output3.txt")
	files["reference/p/main.py"] = ""
	p := files.load(t)
	equal(t, pairsOf(t, p), "1=1.in 2=2.in+2.ans input3=input3.txt+output3.txt")
	wantOne(t, p.Warnings, "1.stdout", "the reference answers")
}

func TestManyUnusedFilesAreNamedBriefly(t *testing.T) {
	files := namedFiles("", "1.in 1.ans")
	for i := range 100 {
		files[fmt.Sprintf("output%02d.txt", i)] = ""
	}
	p := loadBare(t, files)
	equal(t, len(p.Warnings), 6)
	wantOne(t, p.Warnings[5:], "skipped 95 more files", "output05.txt", "output44.txt, and 55 others")
}

func TestSourcesAndDocumentsAreNeitherCasesNorNoise(t *testing.T) {
	files := namedFiles("", `in/1.txt out/1.txt in/README.md out/README.md in/README.txt out/README.txt in/gen.py in/1.desc
		README LICENSE Makefile CMakeLists.txt requirements.txt statement.txt problem1.txt notes2.txt 1.png 1.cpp sol2.py main.o libm.a
		input.tex output.tex input_format.txt output_format.txt input.h output.h src/input/read.rs src/output/write.rs
		in/notes.txt problem.txt test.py test1.sh package.json out/production/Main.class`)
	files["p1"], files["test"], files["out/main"] = "\x7fELF", "\x7fELF", "\x7fELF"
	p := loadBare(t, files)
	equal(t, pairsOf(t, p), "in/1=in/1.txt+out/1.txt")
	equal(t, skippedNames(p), "")
}

func TestAmbiguousNamesAreErrors(t *testing.T) {
	for paths, want := range map[string]string{
		"1.txt 1.dat 1.ans":                    "may be the answer to 1.dat or to 1.txt",
		"input1.txt input1.dat output1.out":    "may be the answer to input1.dat or to input1.txt",
		"input1.txt output1.txt expected1.txt": "differs from expected1.txt",
		"in/1.txt out/1.txt expected/1.txt":    "differs from",
		"in/1.in out/1.out out/2.out":          "has no input 2.in",
	} {
		_, err := Load(".", namedFiles("", paths).write(t))
		wantError(t, err, want)
	}
}

func TestLinkedAnswersOfAnyNameAreHidden(t *testing.T) {
	dir := tree{"tests/input1.txt": "", "elsewhere/answer": "", "elsewhere/sol.py": ""}.write(t)
	must(t, os.Symlink("../elsewhere/answer", filepath.Join(dir, "tests/output1.txt")))
	must(t, os.Symlink("../elsewhere/sol.py", filepath.Join(dir, "tests/sol.py")))
	p, err := Load("tests", dir)
	must(t, err)
	equal(t, strings.ReplaceAll(strings.Join(p.Private(), " "), dir, ""), "/elsewhere/answer /tests")

	must(t, os.Remove(filepath.Join(dir, "elsewhere/answer")))
	_, err = Load("tests", dir)
	wantError(t, err, "output1.txt", "not a regular file")
}

func TestBrokenCaseSetInABareFolderIsAnError(t *testing.T) {
	for source, want := range map[string]string{
		"cases:\n- input: 'a\n":                         "never closed",
		"cases:\n\t- generate: gen 1\n":                 "tabs",
		"cases: [{input: 1}\n":                          "never closed",
		`{"cases": [{"input": "1" "output": "2"}]}`:     "not valid YAML",
		"cases\n- input: 1\n":                           "not valid YAML",
		"cases:\n- input 1\n  output 1\n":               "needs a mapping",
		"cases:\n- input:1\n":                           "space after the colon",
		"cases:\n  input: 1\n":                          "needs a list",
		"Cases:\n- input: 1\n":                          `did you mean "cases"`,
		"tests:\n- {input: 1, output: 2}\n":             `unknown key "tests"`,
		"- {input: 1, output: 2}\n":                     `add the line "cases:"`,
		"version: 9\ncases:\n- input: 1\n":              "upgrade",
		"cases:\n- input: 1\n---\ncases:\n- input: 2\n": "second YAML document",
		"cases:\n" + strings.Repeat("- 1\n", 110_000):   "too long",
	} {
		_, err := Load(".", tree{"1.in": "", "s.yaml": source}.write(t))
		if err == nil {
			t.Errorf("%.60q was skipped", source)
		} else if got := fmt.Sprint(diag.Findings(err)); !strings.Contains(got, want) {
			t.Errorf("%.60q: want %q in: %s", source, want, got)
		}
	}
}

func TestOtherYAMLInABareFolderIsSkipped(t *testing.T) {
	for _, source := range []string{
		"", "name: [broken\n", "a: !Ref b\n", "a: 1\n---\nb: 2\n", "- 1\n- 2\n", "cases: tests\n", "cases: [a, b]\n",
		"cases: tests\nname: 'x\n",
		"input:\n  lines: []\nlimits: {output: 1MiB}\n", "files: {input: in.txt, output: out.txt}\n",
	} {
		p := loadBare(t, tree{"1.in": "", "other.yaml": source})
		wantOne(t, p.Warnings, "other.yaml", "skipped: not a case set")
	}
}

func TestSavingLeavesASetWithCREndingsAsItIs(t *testing.T) {
	for _, set := range []string{"cases:\r- input: 1\r", "# a\r# b\rcases:\r- input: 1\n"} {
		p := tree{"cases/p/s.yaml": set}.load(t)
		saved, err := Save(t.Context(), p, NewCase{Set: "s", Input: []byte("2\n")})
		must(t, err)
		equal(t, filepath.Base(saved.Path), "2.in")
	}
}

func TestSavedCasesLieBesideOtherNames(t *testing.T) {
	dir := namedFiles("", "input1.txt output1.txt found/1.dat found/1.ans").write(t)
	p, err := Load(".", dir)
	must(t, err)
	_, err = Save(t.Context(), p, NewCase{Set: "found", Input: []byte("i"), Answer: []byte("a"), Why: "it failed"})
	must(t, err)
	p, err = Load(".", dir)
	must(t, err)
	equal(t, pairsOf(t, p), "found/1=found/1.dat+found/1.ans found/2=i+a input1=input1.txt+output1.txt")
	equal(t, skippedNames(p), "")
}
