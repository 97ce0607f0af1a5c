package program

import (
	"strings"
	"testing"
)

// Each line of these logs starts with "+" if it is kept, and with "-" if it is not.
var markedLogs = map[string]string{
	"gcc, warnings": `
-./driver.c: In function ‘main’:
-./driver.c:4:13: warning: unused variable ‘secret’ [-Wunused-variable]
-    4 |         int secret;
-./own.c:1:5: note: declared here
+./own.c: In function ‘f’:
+./own.c:2:5: warning: unused variable ‘x’ [-Wunused-variable]
+    2 | int x;
+./mydriver.c:2:5: warning: unused variable ‘y’ [-Wunused-variable]
+    2 | int y;`,
	"gcc, an error that the submission causes": `
+In file included from ./driver.c:1:
+./own.c:1:6: error: conflicting types for ‘f’
+    1 | void f(void) {}
+./driver.c:2:5: note: previous declaration of ‘f’
-    2 | int f(int secret);
-      |     ^
+/usr/bin/ld: /tmp/cc1.o: in function 'main':
+driver.c:(.text+0x9): undefined reference to 'g'
+collect2: error: ld returned 1 exit status`,
	"a line that is renamed to have it quoted": `
+./x/../driver.c:4:1: error: expected expression
-    4 | int secret;`,
	"a long log": `
+./own.c:1:1: error: a
+[3 KiB left out]
-    4 | int secret;
+./own.c:9:1: error: b`,
	"javac": `
+./Driver.java:3: error: cannot find symbol
-for (a.B x: secret) Own.f();
-default: secret();
-                       ^
+  symbol:   method f()
-./Driver.java:5: warning: [rawtypes] found raw type: List
-List secret;
+./Own.java:5: warning: [rawtypes] found raw type: List
+List mine;
-Note: ./Driver.java uses unchecked or unsafe operations.
-Note: Recompile with -Xlint:unchecked for details.
+1 error
-2 warnings`,
	"rustc": `
-warning: unused variable: secret
- --> ./driver.rs:2:9
-2 |     let secret = 1;
-
+error[E0425]: cannot find function f
+ --> ./driver.rs:3:5
-3 |     f(secret);
-warning: 1 warning emitted`,
	"python": `
-./driver.py:2: SyntaxWarning: "is" with a literal
-  if secret is 1:
+./own.py:2: SyntaxWarning: "is" with a literal
+  if x is 1:`,
}

func TestALogQuotesNothingOfTheIncludedFiles(t *testing.T) {
	files := []File{{Name: "own.c"}}
	for _, name := range []string{"driver.c", "Driver.java", "driver.rs", "driver.py"} {
		files = append(files, File{Name: name, Included: true})
	}
	for name, marked := range markedLogs {
		var log, want strings.Builder
		for line := range strings.Lines(marked[1:] + "\n") {
			log.WriteString(line[1:])
			if line[0] == '+' {
				want.WriteString(line[1:])
			}
		}
		if got := withoutIncludedCode(log.String(), files); got != want.String() {
			t.Errorf("%s: got\n%swant\n%s", name, got, want.String())
		}
		if got := withoutIncludedCode(log.String(), files[:1]); got != log.String() {
			t.Errorf("%s: with no included file, got\n%s", name, got)
		}
	}
}

func TestWarningsAreBounded(t *testing.T) {
	p := &Program{Bundle: &Bundle{}}
	got := p.ownWarnings(strings.Repeat("a.c:1:1: warning: again\n", 1000))
	if len(got) > MaxCompilerWarnings || !strings.HasSuffix(got, "again\n… the rest is left out\n") {
		t.Errorf("got %d bytes that end in %q", len(got), got[len(got)-40:])
	}
	if got := p.ownWarnings("ar: creating libstack.a\n"); got != "" {
		t.Errorf("progress counts as a warning: %q", got)
	}
}

func FuzzWithoutIncludedCode(f *testing.F) {
	for _, marked := range markedLogs {
		f.Add(strings.NewReplacer("\n+", "\n", "\n-", "\n").Replace(marked), "driver.c")
	}
	f.Fuzz(func(t *testing.T, log, name string) {
		kept := withoutIncludedCode(log, []File{{Name: name, Included: true}})
		for line := range strings.Lines(kept) {
			if !strings.Contains(log, line) {
				t.Errorf("the line %q is not from the log", line)
			}
		}
	})
}
