package sheet

import "testing"

func TestATextCellIsNeverAFormula(t *testing.T) {
	for given, want := range map[string]string{
		"Ann-Marie": `"Ann-Marie"`,
		`a "b"`:     `"a ""b"""`,
		"=1+1":      `"'=1+1"`,
		" @sum":     `"' @sum"`,
		"a;+1":      `"a;'+1"`,
		"＝1":        `"'＝1"`,
	} {
		if got := textCell(given); got != want {
			t.Errorf("%q: got %s, want %s", given, got, want)
		}
	}
}
