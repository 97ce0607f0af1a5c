package stress

import (
	"testing"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
)

func TestSlowestTests(t *testing.T) {
	// The time of a file is the sum of its tests, each of which is one number.
	measure := func(file []byte) (took time.Duration, err error) {
		for _, n := range formattest.Integers(file)[1:] {
			took += time.Duration(n)
		}
		return took, nil
	}
	for _, c := range []struct{ count, input, want string }{
		{"1..9", "1\n7\n", "7\n"},
		{"1..9", "5\n90\n1\n2\n3\n4\n", "90\n"},
		{"1..9", "5\n1\n2\n90\n3\n4\n", "90\n"},
		{"1..9", "5\n1\n2\n3\n4\n90\n", "90\n"},
		{"2..9", "4\n1\n2\n90\n3\n", "90\n3\n"},
	} {
		f := formattest.Parse(t, "tests: {count: "+c.count+"}\n"+formattest.Lines("line: [n in 1..99]"))
		took, _ := measure([]byte(c.input))
		tests, err := slowestTests(t.Context(), f, []byte(c.input), took, measure)
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, test := range tests {
			got += string(test.Text)
		}
		if got != c.want {
			t.Errorf("%q: got %q, want %q", c.input, got, c.want)
		}
	}
}
