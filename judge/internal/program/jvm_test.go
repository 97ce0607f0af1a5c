package program

import (
	"path/filepath"
	"testing"
)

func entryOf(name, source string) (entry, staged string) {
	extension := filepath.Ext(name)
	b := &Bundle{Language: &Language{Extensions: []string{extension}}, Files: []File{{Name: name, Data: []byte(source)}}}
	if extension == ".kt" {
		b.Language.prepare = kotlinClasses
	}
	entry = b.stageJVM()
	return entry, b.Files[0].Name
}

const javaMain = "public static void main(String[] a) {}"

type entryCase struct{ about, name, source, entry, staged string }

func entryCases() []entryCase {
	return []entryCase{
		{"a public class in a file of another name", "a.java", "public class Solver {" + javaMain + "}", "Solver", "Solver.java"},
		{"no public class", "1-a.java", "class X {" + javaMain + "}", "X", "_1_a.java"},
		{"a package", "a.java", "package a . b; public final class S {" + javaMain + "}", "a.b.S", "S.java"},
		{"a helper first", "a.java", "class H { public int x; } class S {" + javaMain + "}", "S", "A.java"},
		{"a public helper", "a.java", "public class H {} class S {" + javaMain + "}", "S", "H.java"},
		{"a public nested class", "a.java", "class S { public static class N {} " + javaMain + "}", "S", "A.java"},
		{"main in a nested class", "a.java", "public class S { static class N {" + javaMain + "} }", "S$N", "S.java"},
		{"names in comments", "a.java", "// public class A {\n/* class B { void main( */ public class C {" + javaMain + "}", "C", "C.java"},
		{"braces in literals", "a.java", `class S { String s = "\"}"; char c = '}', q = '"'; String t = """` + "\n}\"\n" + `""";` + javaMain + "}", "S", "A.java"},
		{"a class literal", "a.java", "class S { Object o = S.class; " + javaMain + "}", "S", "A.java"},
		{"a dollar sign", "a.java", "public class $a$ {" + javaMain + "}", "$a$", "$a$.java"},
		{"an enum", "a.java", "public enum E { A; " + javaMain + "}", "E", "E.java"},
		{"Main among several", "a.java", "public class T {" + javaMain + "} class Main {" + javaMain + "}", "Main", "T.java"},
		{"a static method before an instance's", "a.java", "class Main { static int n; void main() {} } class S {" + javaMain + "}", "S", "A.java"},
		{"no main method", "a.java", "public class S { void run() { main(); } }", "", "S.java"},
		{"a Kotlin file", "myFile-1.kt", "data class P(val x: Int)\nfun main() {}", "MyFile_1Kt", "MyFile_1.kt"},
		{"a Kotlin package", "a.kt", "package x.`in`.y\nimport z.w\nfun main() {}", "x.in.y.AKt", "A.kt"},
		{"a JvmName", "a.kt", "@file:JvmName(\"Go\")\nfun main() {}", "Go", "A.kt"},
		{"a Kotlin object", "a.kt", "object O { @JvmStatic fun main(a: Array<String>) {} }", "O", "A.kt"},
		{"a companion", "a.kt", "class C { companion object { @JvmStatic fun main(a: Array<String>) {} } }", "C", "A.kt"},
		{"the top level before a method", "a.kt", "class Main { fun main() {} }\nfun main() {}", "AKt", "A.kt"},
	}
}

func TestTheEntryClassIsFoundWhateverTheFileIsCalled(t *testing.T) {
	for _, c := range entryCases() {
		if entry, staged := entryOf(c.name, c.source); entry != c.entry || staged != c.staged {
			t.Errorf("%s: starts %q from %s, want %q from %s", c.about, entry, staged, c.entry, c.staged)
		}
	}
}

func TestTwoFilesThatNeedOneNameAreBothKept(t *testing.T) {
	b := &Bundle{Language: &Language{Extensions: []string{".java"}}, Entry: "Chosen", Files: []File{
		{Name: "a.java", Data: []byte("public class S {" + javaMain + "}")}, {Name: "S.java", Data: []byte("class H {}")},
	}}
	if entry := b.stageJVM(); entry != "Chosen" || b.Files[0].Name == b.Files[1].Name || filepath.Base(b.Files[0].Name) != "S.java" {
		t.Errorf("starts %s from %s and %s", entry, b.Files[0].Name, b.Files[1].Name)
	}
}

func FuzzEntryClass(f *testing.F) {
	for _, c := range entryCases() {
		f.Add(c.source, filepath.Ext(c.name) == ".kt")
	}
	f.Add("package -Xbad; class S { void main( }", false)
	f.Fuzz(func(t *testing.T, source string, kotlin bool) {
		name := map[bool]string{false: "a.java", true: "a.kt"}[kotlin]
		entry, staged := entryOf(name, source)
		if filepath.Base(staged) != staged || filepath.Ext(staged) != filepath.Ext(name) {
			t.Errorf("the source is staged as %q", staged)
		}
		if entry != "" && (entry[0] == '-' || entry[0] == '@') {
			t.Errorf("java would take the class %q for an option", entry)
		}
		if commented, _ := entryOf(name, "/* class Main { static void main( */"+source); commented != entry {
			t.Errorf("a comment changes the class from %q to %q", entry, commented)
		}
	})
}
