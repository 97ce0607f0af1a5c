package forbid

import (
	"strings"
	"testing"
)

func TestWarningOfASlip(t *testing.T) {
	for name, meant := range map[string]string{
		"strlenn": "strlen", "strlne": "strlen", "qsrot": "qsort", "Strlen": "strlen", "std::srot": "std::sort",
		"Arrays.srot": "Arrays.sort", "Arays.sort": "Arrays.sort", "java.util.Arraylist": "java.util.ArrayList",
		"Colections": "Collections", "colections": "collections", "math.sqtr": "math.sqrt", "stdlib": "stdlib.h",
		"<stdlibb.h>": "stdlib.h", "<vecctor>": "vector", "recursion": "recursion cannot",
	} {
		if message, hint := Warning(name, false); message == "" || !strings.Contains(hint, meant) {
			t.Errorf("%s: got %q, with the hint %q", name, message, hint)
		}
	}
	if _, hint := Warning("math", true); hint != `did you mean "math.h"?` {
		t.Errorf("math in C: got the hint %q", hint)
	}
}

func TestNoWarningOfOtherNames(t *testing.T) {
	const names = "strnlen sqrtf fputs labs short print str.rsplit math string Math.pow List.sort java.util.stream <strings.h> " +
		"<stdlib.h> <bits/stdc++.h> os.system our_own_helper gcd é"
	for name := range strings.FieldsSeq(names) {
		if message, hint := Warning(name, false); message != "" {
			t.Errorf("%s: got %q, with the hint %q", name, message, hint)
		}
	}
}
