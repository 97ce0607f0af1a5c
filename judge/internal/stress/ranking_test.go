package stress

import (
	"slices"
	"testing"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// timed returns an input that is one letter long.
func timed(letter byte, took time.Duration) timedInput {
	return timedInput{input: []byte{letter}, time: took}
}

func rankingOf(inputs ...timedInput) ranking {
	var r ranking
	for _, input := range inputs {
		r.add(input)
	}
	return r
}

// fullRanking holds the letters from a to h, in that order.
func fullRanking() ranking {
	var r ranking
	for i := range byte(rankingSize) {
		r.add(timed('a'+i, time.Duration(90-10*i)))
	}
	return r
}

func TestRankingAdd(t *testing.T) {
	crash := timedInput{input: []byte("x"), time: 1, failed: true}
	for _, c := range []struct {
		name  string
		added []timedInput
		want  string
	}{
		{"the slowest is first", []timedInput{timed('a', 1), timed('b', 3), timed('c', 2)}, "bca"},
		{"a tie keeps its order", []timedInput{timed('a', 2), timed('b', 2)}, "ab"},
		{"a failure beats any time", []timedInput{timed('a', time.Hour), crash}, "xa"},
		{"an input keeps its first time", []timedInput{timed('a', 1), timed('b', 2), timed('a', 3)}, "ba"},
		{"a slow one pushes the quickest out", append(fullRanking(), timed('z', 75)), "abzcdefg"},
		{"a quick one is not kept", append(fullRanking(), timed('z', 1)), "abcdefgh"},
	} {
		got := ""
		for _, ranked := range rankingOf(c.added...) {
			got += string(ranked.input)
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestRankingPick(t *testing.T) {
	for _, c := range []struct {
		ranking ranking
		// want holds how often each place is picked by 64 seeds in a row.
		want []int
	}{
		{fullRanking(), []int{15, 13, 11, 9, 7, 5, 3, 1}},
		{fullRanking()[:3], []int{27, 21, 16}},
		{fullRanking()[:1], []int{64}},
	} {
		got := make([]int, len(c.ranking))
		for seed := range uint64(64) {
			got[c.ranking.pick(seed)[0]-'a']++
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("the places were picked %v times, want %v", got, c.want)
		}
	}
	if got := new(ranking).pick(1); got != nil {
		t.Errorf("an empty ranking gave %q", got)
	}
}

func TestClearlyFailed(t *testing.T) {
	for _, c := range []struct {
		verdict       problem.Verdict
		stopped, want bool
	}{
		{problem.Accepted, false, false},
		{problem.RuntimeError, false, true},
		{problem.MemoryLimit, false, true},
		{problem.TimeLimit, false, false},
		{problem.TimeLimit, true, true},
	} {
		if got := clearlyFailed(c.verdict, c.stopped); got != c.want {
			t.Errorf("clearlyFailed(%s, %t) = %t", c.verdict, c.stopped, got)
		}
	}
}
