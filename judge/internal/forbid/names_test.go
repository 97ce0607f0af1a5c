package forbid

import (
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/diag"
)

func TestParseName(t *testing.T) {
	for written, want := range map[string]string{
		"strlen": "strlen", " strlen() ": "strlen", "strlen(s);": "strlen", ".sort()": "sort", "::abs": "abs",
		"string.h": "<string.h>", "<algorithm>": "<algorithm>", "#include <sys/types.h>": "<sys/types.h>",
		`# include "a.h"`: "<a.h>", "bits/stdc++.h": "<bits/stdc++.h>", "std::vector<int>": "std::vector",
		"using std::sort;": "std::sort", "import os": "os", "import java.util.stream.*;": "java.util.stream",
		"import static java.util.Arrays.sort": "java.util.Arrays.sort", "from math import sqrt": "math.sqrt",
		"from math import *": "math", "import": "import", "größe": "größe",
	} {
		got, err := ParseName(written)
		if got != want || err != nil {
			t.Errorf("ParseName(%q) = %q, %v; want %q", written, got, err, want)
		}
	}
	for written, hint := range map[string]string{
		"strlen strcpy": "[strlen, strcpy]", "import os, sys": "[os, sys]", "str*": "no wildcards",
		"[::-1]": "such as strlen", "a..b": "[a, b]", strings.Repeat("a", 201): "",
	} {
		_, err := ParseName(written)
		if err == nil || !strings.Contains(diag.Findings(err)[0].Hint, hint) {
			t.Errorf("ParseName(%q) = %v; want an error with the hint %q", written, err, hint)
		}
	}
}

func TestJavaNames(t *testing.T) {
	names := []string{"Arrays.sort", "ArrayList", "java.util.stream", "math.sqrt", "<string.h>", "std::sort"}
	for source, want := range map[string]string{
		"class A {}":   "java.util.stream",
		"a.sort(null)": "Arrays.sort java.util.stream",
		`s\u006frt`:    "Arrays.sort ArrayList java.util.stream math.sqrt",
		"so\u200brt":   "Arrays.sort ArrayList java.util.stream math.sqrt",
	} {
		if got := strings.Join(JavaNames(names, [][]byte{[]byte(source)}), " "); got != want {
			t.Errorf("JavaNames for %q = %q, want %q", source, got, want)
		}
	}
}
