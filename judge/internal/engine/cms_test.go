package engine

import (
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/problem"
)

func TestWhatACMSCheckerSays(t *testing.T) {
	for _, test := range []struct {
		stdout, stderr string
		scale          problem.Scale
		accepted       bool
		ofTen          float64
		message        string
	}{
		{"1.0\n", "translate:success\n", "", true, 10, "the output is right"},
		{" 0.25\r\nmore\n", "translate: partial\r\n", "", true, 2.5, "the output is partly right"},
		{"5e-1", "Half\nADMIN_MESSAGE: private\n", "", true, 5, "Half"},
		{"0\n", "translate:wrong\n", "", false, 0, "the output is wrong"},
		{"-0.0\n", "translate:other\n", "", false, 0, "translate:other"},
		{"7\n", "", problem.Points, true, 7, ""},
		{"40\n", "", problem.Percent, true, 4, ""},
	} {
		r, err := cmsReply(0, test.stdout, test.stderr, test.scale)
		if err != nil || r.accepted != test.accepted || r.message != test.message || r.accepted && r.credit.Of(10) != test.ofTen {
			t.Errorf("%q, %q: %+v, %v", test.stdout, test.stderr, r, err)
		}
	}
	for _, stdout := range []string{"", "\n1\n", "nan", "inf", "-0.5", "1.01", "0,5", "1 ok", "AC"} {
		if r, err := cmsReply(0, stdout, "", ""); err == nil {
			t.Errorf("the score %q gave %+v", stdout, r)
		}
	}
	if r, err := cmsReply(1, "1.0", "", ""); err == nil {
		t.Errorf("exit status 1 gave %+v", r)
	}
}

func TestAnotherProtocolIsNoAcceptance(t *testing.T) {
	for _, test := range []struct {
		stdout, stderr string
		assumed        bool
		complaint      string
	}{
		{"0.0\n", "No\n", true, "protocol: cms"},
		{"0.5\n", "", true, "protocol: cms"},
		{"1.0\n", "translate:success\n", false, "protocol: cms"},
		{"WA\n", "", true, "exit with 1"},
		{"", "Wrong answer on line 2\n", true, "exit with 1"},
		{"0\n", "", false, ""},
		{"0\n", "ok no differences\n", true, ""},
		{"1\n", "", true, ""},
		{"42\n", "", true, ""},
		{"0 differences\n", "", true, ""},
		{"", "0.001\n", true, ""},
		{"wrong lines: 0\n", "", true, ""},
	} {
		err := checkAcceptance(test.stdout, test.stderr, test.assumed)
		if (err == nil) != (test.complaint == "") || err != nil && !strings.Contains(err.Error(), test.complaint) {
			t.Errorf("%+v: %v", test, err)
		}
	}
}
