package program

import "testing"

func TestARenamedSourceKeepsTheNameThatItsAuthorGave(t *testing.T) {
	java := parseEmbedded(builtinLanguages).withID("java")
	source := []byte("public class Main {\n\tint x = 1 / 0;\n}\n")
	p := &Program{
		Language: java,
		Bundle:   &Bundle{Files: []File{{Name: "src/a.java", Data: source}}},
		staged:   []File{{Name: "src/Main.java", Data: source}},
	}
	line, _ := p.SourceLine("Main.java", 2)
	if want := (SourceLine{File: "src/a.java", Number: 2, Text: "int x = 1 / 0;", Submitted: true}); line != want {
		t.Errorf("got %+v, want %+v", line, want)
	}
	for name, number := range map[string]int{"Main.java": 4, "Math.java": 2} {
		if line, isOwn := p.SourceLine(name, number); isOwn {
			t.Errorf("%s:%d is taken for %+v", name, number, line)
		}
	}
	if got := p.withOwnNames("./src/Main.java:2: warning: in Main"); got != "src/a.java:2: warning: in Main" {
		t.Errorf("got %q", got)
	}
}

func TestBuildsThatNameLinesDoWithoutThePrecompiledHeader(t *testing.T) {
	bundle := &Bundle{
		Language: parseEmbedded(builtinLanguages).withID("cpp"),
		Files:    []File{{Name: "a.cpp", Data: []byte("#include <bits/stdc++.h>\n")}},
	}
	if !bundle.canUsePrecompiledHeader() {
		t.Fatal("an ordinary build cannot use it")
	}
	sanitized := *bundle
	sanitized.Sanitize()
	if sanitized.canUsePrecompiledHeader() {
		t.Error("a build with sanitizers may use the header")
	}
	bundle.Language = bundle.Language.forDebugging()
	if bundle.canUsePrecompiledHeader() {
		t.Error("a debug build uses it, and may then name the wrong line")
	}
}
