package toformat

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/infer"
	"github.com/gavel-judge/gavel/judge/internal/pack/ctd"
)

func translate(t testing.TB, source string) (*ctd.Script, *infer.Proposal, error) {
	t.Helper()
	script, err := ctd.Parse("v.ctd", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	proposal, err := Translate(script.Tree(), Options{Name: "v.ctd", Decimals: 3})
	return script, proposal, err
}

// example is a script, and what it translates to.
type example struct{ name, script, want string }

// readExamples reads sections that have a line "== NAME", a script, a line "--" and the translation.
func readExamples(t testing.TB) (examples []example) {
	t.Helper()
	all, err := os.ReadFile("testdata/examples.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, section := range strings.Split(string(all), "\n== ")[1:] {
		name, rest, _ := strings.Cut(section, "\n")
		script, want, _ := strings.Cut(rest, "\n--\n")
		examples = append(examples, example{name: name, script: script, want: want})
	}
	return examples
}

// describe words the outcome of a translation as testdata/examples.txt does.
func describe(proposal *infer.Proposal, err error) string {
	if refusal, ok := errors.AsType[*infer.NoFormatError](err); ok {
		return "none: " + refusal.Reason + "\n"
	}
	if err != nil {
		return "error: " + err.Error()
	}
	description := proposal.Text
	for _, guess := range proposal.Guesses {
		description += "guess: " + guess + "\n"
	}
	for _, rule := range proposal.Unexplained {
		description += "unexplained: " + rule + "\n"
	}
	return description
}

func TestExamples(t *testing.T) {
	for _, e := range readExamples(t) {
		t.Run(e.name, func(t *testing.T) {
			script, proposal, err := translate(t, e.script)
			if got := describe(proposal, err); got != e.want {
				t.Errorf("got\n%swant\n%s", got, e.want)
			}
			if err != nil {
				return
			}
			if generated := compareWithScript(t, script, proposal, 12); generated < 12 {
				t.Errorf("only %d of 12 inputs could be generated", generated)
			}
		})
	}
}

func TestIntegerPatternsMatchTheirRange(t *testing.T) {
	ends := []int64{-1000, -99, -10, -1, 0, 1, 2, 9, 10, 37, 99, 100, 101, 998, 999, 1080}
	for i, low := range ends {
		for _, high := range ends[i:] {
			source := patternText(integerPattern(low, high))
			pattern := regexp.MustCompile("^(" + source + ")$")
			for n := int64(-1100); n <= 1100; n++ {
				written := strconv.FormatInt(n, 10)
				if pattern.MatchString(written) != (low <= n && n <= high) || pattern.MatchString("0"+written) {
					t.Fatalf("%s, for %d..%d, is wrong about %d", source, low, high, n)
				}
			}
		}
	}
}

func TestHugeScriptsEndQuickly(t *testing.T) {
	kinds := strings.Repeat(`INT(1,9,k) IF(k==1) SPACE INT(1,2) END NEWLINE `, 30)
	for _, c := range []struct{ script, want string }{
		{kinds, "none: v.ctd is too involved"},
		{strings.Repeat("INT(1,2) NEWLINE ", 3000), "none: v.ctd is larger than 32 KiB"},
		{"INT(1,9,a) NEWLINE " + strings.Repeat("SET(a=a*a) ", 500) + "ASSERT(a>5)", "leaves out a>5"},
		{"INT(1,9^9^9^9^9^9^9) NEWLINE", "has the bound 9^9^9"},
		{fmt.Sprintf(`REGEX("%sa%s") NEWLINE`, strings.Repeat("(", 60), strings.Repeat("){0,99}", 60)), "none:"},
	} {
		_, proposal, err := translate(t, c.script)
		if got := describe(proposal, err); !strings.Contains(got, c.want) {
			t.Errorf("%.40s gives %.200s", c.script, got)
		}
	}
}
