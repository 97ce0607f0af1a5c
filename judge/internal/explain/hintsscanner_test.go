package explain

import (
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/program"
)

func TestSeveralScannersAreToldFromOne(t *testing.T) {
	const read = "static int read() throws Exception { return SCANNER.nextInt(); } "
	for members, want := range map[string]bool{
		"void main() { a = SCANNER.nextInt(); b = SCANNER.nextInt(); }":              true,
		"void main() { for (int i = 0; i < n; i++) { Scanner s = SCANNER; } }":       true,
		"void main() { do { if (more) { s = SCANNER; } } while (more); }":            true,
		read + "void main() { print(read() + read()); }":                             true,
		read + "void main() { while (more()) {read();} }":                            true,
		read + "void main() { print(read()); }":                                      false,
		"void main() { s = SCANNER; while (true) { s.next(); } }":                    false,
		"void main() { while (a()) b(); if (c) { s = SCANNER; } }":                   false,
		"void main() { for (int x : xs) { } s = SCANNER; }":                          false,
		"void main() { s = SCANNER; // s = SCANNER;\n print(\"SCANNER\"); }":         false,
		"void main() { s = SCANNER; words = new Scanner(s.nextLine()); }":            false,
		"static Scanner s = SCANNER; int read() { } void main() { read(); read(); }": false,
		"} } }": false,
	} {
		source := "class Main { " + strings.ReplaceAll(members, "SCANNER", "new Scanner(System.in)") + " }"
		bundle := &program.Bundle{Files: []program.File{{Name: "Main.java", Data: []byte(source)}}}
		if got := makesSeveralScanners(javaCode(bundle)); got != want {
			t.Errorf("%s: got %v", members, got)
		}
	}
}
