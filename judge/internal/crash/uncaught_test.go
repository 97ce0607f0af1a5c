package crash

import "testing"

func TestAnUncaughtExceptionIsSeenInTheMiddleOfALine(t *testing.T) {
	for _, c := range []struct {
		language, stderr string
		want             bool
	}{
		{"python", "checking... Traceback (most recent call last):\n  File \"c.py\", line 3\nValueError: x\n", true},
		{"java", "checking... Exception in thread \"main\" java.lang.Error\n\tat C.main(C.java:1)\n", true},
		{"python", "expected 3, found Traceback (most recent call last):\n", false},
		{"java", "expected 3, found Exception in thread \"main\"\n", false},
	} {
		if got := HasErrorTrace(c.language, c.stderr); got != c.want {
			t.Errorf("%q: HasErrorTrace is %v", c.stderr, got)
		}
	}
}
