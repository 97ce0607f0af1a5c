package check_test

import (
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
)

func TestEachRuleAcceptsItsInputAndLocatesItsCorruption(t *testing.T) {
	formattest.EachRule(t, func(t *testing.T, r formattest.Rule, f *format.Format) {
		formattest.Must(t, formattest.Check(f, r.Good))
		got := formattest.FirstFault(formattest.Check(f, r.Bad))
		if r.Fault == "" || !strings.HasPrefix(got, r.Fault) {
			t.Errorf("got  %s\nwant %s", got, r.Fault)
		}
	})
}
