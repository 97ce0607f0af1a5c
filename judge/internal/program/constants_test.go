package program

import "testing"

func TestSubstitute(t *testing.T) {
	for source, want := range map[string]string{
		"{{n}} {{n}}": "5 5", "a[] = {{{n}}};": "a[] = {5};", "{{{{n}}, 1}}": "{{5, 1}}", "{{m}} {{n} {{ n }} {{": "{{m}} {{n} {{ n }} {{",
	} {
		if got := string(Substitute([]byte(source), map[string]string{"n": "5"})); got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}
