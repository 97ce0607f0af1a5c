package validate

import (
	"strconv"
	"strings"
	"testing"
)

func TestOneAnswerThatPassesMostCases(t *testing.T) {
	const prefix = "the answers are lopsided: always printing "
	no := func(lines int) string { return strings.Repeat("NO\n", lines) }
	long := strings.Repeat("1", maxAnswerSize)
	tests := []struct {
		name        string
		linePerTest bool
		answers     []string
		want        string
	}{
		{name: "no cases"},
		{name: "too few cases", answers: []string{"NO", "NO", "NO"}},
		{name: "exactly two thirds", answers: []string{"NO", "NO", "NO", "NO", "1", "2"}},
		{name: "three of four", answers: []string{"YES", "NO", "NO", "NO"}, want: `"NO" would pass 3 of 4 cases (75%)`},
		{name: "spacing differs", answers: []string{"0 0\n", "0\n0", " 0  0", "0\t0"}, want: `"0 0" would pass 4 of 4 cases (100%)`},
		{name: "empty answers", answers: []string{"", "\n", "", ""}},
		{name: "answers that were not read to the end", answers: []string{long, long, long, long}},
		{name: "too few lines", linePerTest: true, answers: []string{no(19)}},
		{name: "exactly four fifths", linePerTest: true, answers: []string{no(16), "1\n2\n3\n4\n"}},
		{
			name: "most lines", linePerTest: true, answers: []string{no(10), no(7) + "1\n2\n3\n"},
			want: `"NO" would pass 1 of 2 cases (50%), and get 85% of their lines right`,
		},
		{
			name: "most cases, of several tests each", linePerTest: true, answers: []string{no(1), no(2), no(3), "1\n2\n"},
			want: `"NO" would pass 3 of 4 cases (75%)`,
		},
	}
	for _, test := range tests {
		stats := answerStats{linePerTest: test.linePerTest}
		for _, answer := range test.answers {
			stats.add([]byte(answer))
		}
		want := test.want
		if want != "" {
			want = prefix + want
		}
		if got := stats.warning(); got != want {
			t.Errorf("%s:\ngot  %q\nwant %q", test.name, got, want)
		}
	}
}

func TestACounterIsBoundedAndKeepsTheFirstOfEquals(t *testing.T) {
	var c counter
	for i := range 20_000 {
		c.add(strconv.Itoa(i))
	}
	for _, value := range []string{"7", "3", "19999", "19999", "19999"} {
		c.add(value)
	}
	if c.commonest != "7" || c.highest() != 2 || c.total != 20_005 || len(c.counts) != 10_000 {
		t.Errorf("%q occurs %d times in %d, and %d values are kept", c.commonest, c.highest(), c.total, len(c.counts))
	}
}
