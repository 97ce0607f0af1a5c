package engine

import (
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/score"
)

func FuzzRepliesAwardOnlyWhatCanBeScored(f *testing.F) {
	for _, said := range []string{"", "ok", "points 0.5 x", "points -1", "points inf", "points nan", "partially correct (101)", "1e999", "0x1p-1"} {
		f.Add(0, said)
		f.Add(7, said)
		f.Add(42, said)
	}
	f.Fuzz(func(t *testing.T, status int, said string) {
		for _, scale := range []problem.Scale{"", problem.Fraction, problem.Percent, problem.Points} {
			sound := func(r reply, err error) {
				c := r.credit
				if err == nil && (!(c.Value >= 0) || c.Scale == problem.Fraction && c.Value > 1 || !r.accepted && (c != score.Credit{} || r.message == "")) {
					t.Errorf("status %d, %q, scale %q: %+v", status, said, scale, r)
				}
			}
			sound(testlibReply(status, said, scale))
			sound(cmsReply(status, said, said, scale))
			sound(icpcReply(status, "", feedback{score: []byte(said)}, scale))
		}
	})
}

func TestARejectionThatQuotesAPartialResultEarnsNothing(t *testing.T) {
	for _, status := range []int{testlibWrong, testlibMalformed, testlibFails, testlibDirt, testlibCutShort} {
		r, err := testlibReply(status, "partially correct (100) is not a number", "")
		if r.accepted || (err != nil) != (status == testlibFails) {
			t.Errorf("with status %d, the quotation gives %+v, %v", status, r, err)
		}
	}
	if r, err := testlibReply(8, "partially correct (8)", ""); r.credit.Value != 0.08 || err != nil {
		t.Errorf("eight per cent gives %+v, %v", r, err)
	}
	if r, err := testlibReply(1, "partially correct (1) barely", ""); r.credit.Value != 0.01 || err != nil {
		t.Errorf("one per cent gives %+v, %v", r, err)
	}
}
