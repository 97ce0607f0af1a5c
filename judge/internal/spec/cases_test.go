package spec

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/gavel-judge/gavel/judge/internal/diag"
)

func TestInlineTextIsWhatWasTyped(t *testing.T) {
	long := strings.Repeat("9", 30)
	for typed, want := range map[string]string{
		"NO": "NO\n", "010": "010\n", "1e3": "1e3\n", "1.50": "1.50\n", "0x1F": "0x1F\n", "null": "null\n", long: long + "\n",
		"": "", `""`: "", "|\n    a \n    b": "a \nb\n", "|2\n     *\n    ***": " *\n***\n",
	} {
		p := tree{"cases/p/s.yaml": fmt.Sprintf("cases:\n- input: %s\n  output: %[1]s\n- input: 1\n", typed)}.load(t)
		equal(t, content(t, p.Cases[0].Input), want)
		equal(t, content(t, *p.Cases[0].Answer), want)
		equal(t, p.Cases[1].Answer, nil)
		equal(t, len(p.Warnings), 0)
	}
}

func TestJoinedLinesGetAWarning(t *testing.T) {
	for _, style := range []string{"", ">"} {
		p := tree{"cases/p/s.yaml": "cases:\n- input: " + style + "\n    1\n    2\n"}.load(t)
		wantOne(t, p.Warnings, "s.yaml:", "joins the lines")
	}
}

func TestHowFilesWereSavedDoesNotMatter(t *testing.T) {
	crlf := func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") }
	wide := func(s string) string {
		var data []byte
		for _, unit := range utf16.Encode([]rune("\ufeff" + crlf(s))) {
			data = append(data, byte(unit), byte(unit>>8))
		}
		return string(data)
	}
	const clean = "é 1\n2\n"
	for _, save := range []func(string) string{crlf, wide, func(s string) string { return "\ufeff" + s }} {
		p := tree{
			"problems/p.yaml": save("name: é\n"),
			"cases/p/1.IN":    save(clean), "cases/p/1.Ans": save(clean), "cases/p/1.out": clean,
			"cases/p/s.YML": save("cases:\n- input: &a |\n    é 1\n    2\n  output: *a\n"),
		}.load(t)
		equal(t, p.Name+" "+names(p.Cases), "é 1 s/1")
		for _, c := range p.Cases {
			equal(t, content(t, c.Input), clean)
			equal(t, content(t, *c.Answer), clean)
		}
	}
}

func TestLinesMayEndInCRAlone(t *testing.T) {
	files := tree{
		"problems/p.yaml": "name: x\rlimits:\r  time: 1s\r",
		"cases/p/1.in":    "1\r2\r", "cases/p/1.ans": "3\r4", "cases/p/2.in": "1\r2\n",
		"cases/p/s.yaml": "cases:\r- input: |\r    1\r    2\r",
	}
	p := files.load(t)
	equal(t, pairsOf(t, p), "1=1\n2\n+3\n4 2=1\r2\n s/1=1\n2\n")
	equal(t, len(p.Warnings), 0)

	files["problems/p.yaml"] = "raw: true"
	equal(t, content(t, files.load(t).Cases[0].Input), "1\r2\r")
}

func TestRawKeepsEveryByte(t *testing.T) {
	p := tree{"problems/p.yaml": "raw: true", "cases/p/1.in": "\ufeffa\r\n", "cases/p/s.yaml": "cases: [{input: a}]"}.load(t)
	equal(t, content(t, p.Cases[0].Input), "\ufeffa\r\n")
	equal(t, content(t, p.Cases[1].Input), "a")
	equal(t, p.Checker.Options.Raw, true)
}

func TestOrderIsNaturalWithSamplesFirst(t *testing.T) {
	files := tree{"cases/p/edges.yaml": "cases: [{name: z, input: 1}, {input: 1}, {name: a, input: 1}]"}
	for _, name := range strings.Fields("10 2 02 1 samples/1 data/big/1 data/sample/1 data-2/1") {
		files["cases/p/"+name+".in"] = ""
	}
	equal(t, names(files.load(t).Cases), "samples/1 1 02 2 10 data/sample/1 data/big/1 data-2/1 edges/z edges/2 edges/a")
}

func TestBareFolderSkipsWhatIsNotACase(t *testing.T) {
	dir := tree{
		"1.in": "", "1.out": "", "._1.in": "", "1.in~": "", "#1.in#": "", "__MACOSX/1.in": "", ".git/2.in": "",
		"a.out": "\x7fELF", "solve.cpp": "", "notes.txt": "", "more.yaml": "cases: [{input: 1, output: 1}]", "testdata.yaml": "grading: x",
	}.write(t)
	p, err := Load(".", dir)
	must(t, err)
	equal(t, p.ID, filepath.Base(dir))
	equal(t, names(p.Cases), "1 more/1")
	equal(t, strings.Join(p.Private(), "|"), dir)
	wantOne(t, p.Warnings, "testdata.yaml", "not a case set")

	_, err = Load(".", tree{"1.in": "", "s.yaml": "cases:\n- input: 1\n\toutput: 1\n"}.write(t))
	wantError(t, err, "s.yaml:3", "tab")
}

func TestNearMissFileNamesGetAWarning(t *testing.T) {
	for name, meant := range map[string]string{
		"1.in.txt": "1.in", "1.in ": "1.in", "input03.txt": "input03.in", "s.yaml.txt": "s.yaml", //nolint:gocritic // the trailing space is the mistake
	} {
		wantOne(t, tree{"cases/p/" + name: ""}.load(t).Warnings, name, "rename it to "+meant)
	}
}

func TestBadCasesGetOneMessage(t *testing.T) {
	const set = "cases/p/s.yaml"
	for want, files := range map[string]tree{
		"has no input 2.in":                  {"cases/p/1.in": "", "cases/p/2.ans": ""},
		"in letter case":                     {"cases/p/A.in": "", "cases/p/a.ans": ""},
		"differs from 1.ans":                 {"cases/p/1.in": "", "cases/p/1.ans": "1", "cases/p/1.out": "2"},
		`already a case named "s/1"`:         {"cases/p/s/1.in": "", set: "cases: [{input: 1}]"},
		`already a case named "s/a"`:         {set: "cases: [{name: a, input: 1}, {name: a, input: 2}]"},
		`did you mean "output"?`:             {set: "cases: [{input: 1, answer: 2}]"},
		`a case needs "input" or "generate"`: {set: "cases: [{output: 2}]"},
		"needs text":                         {set: "cases: [{input: [1, 2]}]"},
		`add the line "cases:"`:              {set: "- input: 1"},
		`one line without "/"`:               {set: "cases: [{name: a/b, input: 1}]"},
		"nested more than 16":                {"cases/p/" + strings.Repeat("d/", 17) + "1.in": ""},
	} {
		t.Run(want, func(t *testing.T) {
			_, err := Load("p", files.workspace(t))
			wantError(t, err, want)
		})
	}
}

func TestReadingStopsInAListOfFaults(t *testing.T) {
	for _, file := range []string{"cases/p/s.yaml", "problems/p.yaml"} {
		_, err := Load("p", tree{file: "cases:\n" + strings.Repeat("- x\n", 1000)}.workspace(t))
		findings := diag.Findings(err)
		equal(t, len(findings), 21)
		equal(t, findings[0].Pos.Line, 2)
		equal(t, findings[20].Message, "and many more errors")
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, count := range []int{1000, 10000} {
		files := tree{}
		for i := range count {
			files[fmt.Sprint(i, ".in")], files[fmt.Sprint(i, ".ans")] = "", ""
		}
		folders := tree{}
		for i := range count {
			folders[fmt.Sprintf("input/input%d.txt", i)], folders[fmt.Sprintf("output/output%d.txt", i)] = "", ""
		}
		inline := tree{"s.yaml": "cases:\n" + strings.Repeat("- {input: 1 2, output: 3}\n", count)}
		for kind, dir := range map[string]string{"files": files.write(b), "folders": folders.write(b), "inline": inline.write(b)} {
			b.Run(fmt.Sprint(kind, count), func(b *testing.B) {
				for b.Loop() {
					if p, err := Load(".", dir); err != nil || len(p.Cases) != count {
						b.Fatalf("not every case was loaded: %v", err)
					}
				}
			})
		}
	}
}
