package doctor

import (
	"errors"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/program"
)

func TestOnlyAnInstalledLanguageThatFailsIsBroken(t *testing.T) {
	cc := []string{"cc"}
	tests := []struct {
		err   error
		state State
		note  string
	}{
		{nil, Works, ""},
		{&program.MissingToolError{Language: "C", Names: cc}, Missing, "C needs cc, which is not installed or not on PATH"},
		{&program.MissingToolError{Language: "C", Names: cc, Cause: "killed"}, Broken, "C needs cc, which does not work: killed"},
		{errors.New("a trivial program gets RE"), Broken, "a trivial program gets RE"},
	}
	for _, test := range tests {
		state, note := stateAfter(test.err)
		if state != test.state || note != test.note {
			t.Errorf("%v: got %s and %q", test.err, state, note)
		}
		report := Report{Languages: []Language{{State: Untested}, {State: state}}}
		if report.OK() == (test.state == Broken) {
			t.Errorf("%v: OK is %v", test.err, report.OK())
		}
	}
}
