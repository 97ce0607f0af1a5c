package harden

import (
	"strings"
	"testing"
)

func TestKindOfAnswer(t *testing.T) {
	for _, c := range []struct{ answer, want string }{
		{"", "nothing"},
		{" \n", "nothing"},
		{"YES\n", "YES"},
		{"0.000", "0"},
		{"-1", "-1"},
		{"-2", "a negative number"},
		{"1e-9", "a positive number"},
		{"2147483647", "a positive number"},
		{"2147483648", "a number beyond 32 bits"},
		{"-2147483648", "a number beyond 32 bits"},
		{"inf", "inf"},
		{"0x1p4", "some text"},
		{"e2e4", "some text"},
		{"abcdefghijkl", "abcdefghijkl"},
		{"abcdefghijklm", "some text"},
		{"YES\n3 1 2\n", "YES, a positive number"},
		{"1 0 1 0 1 0", "a positive number, 0, a positive number, 0"},
		{strings.Repeat("1 ", 128) + "NO", "a positive number"},
	} {
		if got := kindOfAnswer([]byte(c.answer)); got != c.want {
			t.Errorf("kindOfAnswer(%q) = %q, want %q", c.answer, got, c.want)
		}
	}
}
