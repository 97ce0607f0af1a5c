package polygon

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

const sound = `<?xml version="1.0" encoding="utf-8"?>
<problem short-name="sum">
<names><name language="russian" value="Сумма"/></names>
<judging input-file="stdin" run-count="1"><testset name="tests">
<time-limit>1500</time-limit><memory-limit>268435456</memory-limit><test-count>2</test-count>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test sample="true" group="a" points="1"/><test cmd="gen 7" group="b"/></tests>
<groups><group name="a"></group>
<group name="b" points-policy="each-test"><dependencies><dependency group="a"/></dependencies></group></groups>
</testset></judging>
<files><resources><file path="files/lib.h"/><file path="files/inner.h"/><file path="files/tools.py"/></resources>
<executables><executable><source path="gens/gen.py" type="python.3"/></executable></executables></files>
<assets><checker type="testlib"><source path="check.cpp" type="cpp.g++17"/></checker>
<solutions><solution tag="main"><source path="main.cpp" type="cpp.g++17"/></solution></solutions></assets>
</problem>`

func load(t *testing.T, descriptor string) (*problem.Problem, error) {
	dir := filepath.Join(t.TempDir(), "package")
	for name, content := range map[string]string{
		"problem.xml": descriptor, "tests/01": "1 2\r\n", "gens/gen.py": "import sys, tools\n", "main.cpp": "", "../secret": "",
		"check.cpp": "#include <lib.h>\r\n", "files/lib.h": "#include \"inner.h\"\n", "files/inner.h": "", "files/tools.py": "",
	} {
		if err := store.Bytes([]byte(content)).Save(filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink("../secret", filepath.Join(dir, "link.cpp")); err != nil {
		t.Fatal(err)
	}
	return Load(dir)
}

func TestReadsFilesAsWindowsSavesThem(t *testing.T) {
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(strings.Replace(sound, "utf-8", "utf-16", 1))) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for _, descriptor := range []string{
		sound, "\ufeff" + strings.ReplaceAll(sound, "\n", "\r\n"), string(wide), strings.Replace(sound, "gens/", `gens\`, 1),
		strings.NewReplacer("utf-8", "windows-1251", "Сумма", "\xd1\xf3\xec\xec\xe0").Replace(sound),
	} {
		p, err := load(t, descriptor)
		if err != nil {
			t.Fatal(err)
		}
		input, _ := p.Cases[0].Input.ReadAll()
		if p.Name != "Сумма" || string(input) != "1 2\n" || !p.Cases[0].IsSample() || p.Cases[1].IsSample() {
			t.Errorf("%q has the cases %+v, the first with %q", p.Name, p.Cases, input)
		}
	}
}

func TestResourcesReachTheSourcesThatNameThem(t *testing.T) {
	p, err := load(t, sound)
	if err != nil {
		t.Fatal(err)
	}
	languages, _ := program.LoadLanguages()
	for source, want := range map[*program.Source][]string{
		p.Checker.Program.Source: {"check.cpp", "lib.h", "inner.h"},
		p.Generators[0].Source:   {"gen.py", "tools.py"},
		p.Reference:              {"main.cpp"},
	} {
		bundle, err := languages.Read(*source, p.Private())
		if err != nil {
			t.Fatal(err)
		}
		var names []string
		for _, f := range bundle.Files {
			names = append(names, f.Name)
		}
		if !slices.Equal(names, want) || strings.Contains(string(bundle.Files[0].Data), "<") {
			t.Errorf("got %v starting %q, want %v", names, bundle.Files[0].Data, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range [][3]string{
		{"check.cpp", "../secret", "leads outside the package"},
		{"tests/%02d<", "/tests/%02d<", "leads outside the package"},
		{"main.cpp", "link.cpp", "is a link that leads outside"},
		{"check.cpp", "files", "not a regular file"},
		{"check.cpp", "gone.cpp", `the checker, "gone.cpp", is not in the package`},
		{"tests/%02d<", "tests/%999999d<", "must have one number"},
		{"tests/%02d<", "tests/%03d<", `test 1, "tests/001", is not in the package`},
		{"gen 7", "other 7", "no executable is named other"},
		{`cmd=`, `from-file="../x" cmd=`, "not the plain name"},
		{`"main"`, `"accepted"`, "no main solution"},
		{"1500", "1.5", "<time-limit> must be a whole number"},
		{">2<", ">3<", "lists 2 tests"},
		{`points="1"`, `points="NaN"`, "points must be a number"},
		{"each-test", "best-test", "unknown points-policy"},
		{"</group>", `<dependencies><dependency group="b"/></dependencies></group>`, "lead back to it"},
		{`run-count="1"`, `run-count="2"`, "no interactor"},
		{"stdin", "../in", "not the plain name"},
		{`"testlib"`, `"ejudge"`, "only testlib's protocol"},
		{"</names>", "</name>", "problem.xml:3: not Polygon's XML"},
		{sound, "", "no <problem> element"},
	} {
		if _, err := load(t, strings.Replace(sound, c[0], c[1], 1)); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %q: got %v, want %q", c[1], err, c[2])
		}
	}
}

func TestQuotedWordsStayWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(rapid.StringMatching(`[a-я =-]{0,6}`), 1, 5).Draw(t, "words")
		if got := splitCommand(`"` + strings.Join(words, `"  "`) + `"`); !slices.Equal(got, words) {
			t.Fatalf("got %q", got)
		}
	})
}

func FuzzLoad(f *testing.F) {
	f.Add(sound)
	f.Fuzz(func(t *testing.T, descriptor string) {
		if p, err := load(t, descriptor); err == nil && len(p.Cases) == 0 {
			t.Fatal("a package without cases was loaded")
		}
	})
}

func TestPython2IsNotRunAsPython3(t *testing.T) {
	isPython2 := map[string]bool{"python.2": true, "python.pypy2": true, "python.3": false, "python.pypy3-64": false}
	for sourceType, want := range isPython2 {
		p, err := load(t, strings.Replace(sound, "python.3", sourceType, 1))
		if err != nil {
			t.Fatal(err)
		}
		if got := p.Generators[0].Source.Language; (got == program.Python2) != want {
			t.Errorf("%s is run as %q", sourceType, got)
		}
	}
}
