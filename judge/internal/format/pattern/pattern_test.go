package pattern_test

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/pattern"
)

func compile(t *testing.T, source string) *pattern.Automaton {
	t.Helper()
	a, err := pattern.Compile(source, pattern.Printable)
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	return a
}

func randomExpression(r *rand.Rand, depth int) string {
	if depth == 0 {
		atoms := []string{"a", "b", "c", "a", "b", "[ab]", "[^a]", ".", "", "^", "$", "(?i:A)"}
		return atoms[r.IntN(len(atoms))]
	}
	forms := []string{"XY", "XY", "XY", "(X|Y)", "(X)*", "(X)+Y", "(X)?Y", "(X){2,3}"}
	parts := strings.NewReplacer("X", randomExpression(r, depth-1), "Y", randomExpression(r, r.IntN(depth)))
	return parts.Replace(forms[r.IntN(len(forms))])
}

func TestAutomatonAgreesWithRegexpOnAllShortStrings(t *testing.T) {
	const longest = 5
	all := []string{""}
	for i := 0; len(all[i]) < longest; i++ {
		all = append(all, all[i]+"a", all[i]+"b", all[i]+"c")
	}
	r := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		source := randomExpression(r, 1+r.IntN(4))
		reference := regexp.MustCompile("^(?:" + source + ")$")
		a, err := pattern.Compile(source, "abc")
		if err != nil && !errors.Is(err, pattern.ErrNoMatch) {
			t.Fatalf("%s: %v", source, err)
		}
		var counts [longest + 1]int64
		for _, text := range all {
			want := reference.MatchString(text)
			if want {
				counts[len(text)]++
			}
			if got := a != nil && a.Matches([]byte(text)); got != want {
				t.Fatalf("%s on %q: got %v", source, text, got)
			}
		}
		if a == nil {
			continue
		}
		free := a.FreeChars()
		for _, text := range all {
			count := counts[len(text)]
			if a.HasLength(len(text)) != (count > 0) || a.CountOfLength(int64(len(text))) != count {
				t.Fatalf("%s: wrong about the length %d", source, len(text))
			}
			if free != "" && strings.Trim(text, free) == "" && count > 0 && !a.Matches([]byte(text)) {
				t.Fatalf("%s: %q are not free, since %q does not match", source, free, text)
			}
		}
	}
}

func TestWhatAnAutomatonKnows(t *testing.T) {
	type facts struct {
		states, shortest, longest, step int // longest is -1 if there is none
		expected, free                  string
	}
	for source, want := range map[string]facts{
		"([01][0-9]|2[0-3]):[0-5][0-9]": {7, 5, 5, 0, "0-2", ""},
		"[a-c]+( [a-c]+)*":              {2, 1, -1, 1, "a-c", "abc"},
		"[1-4][0-9]{0,8}":               {10, 1, 9, 1, "1-4", "1234"},
		"x(abc)*":                       {4, 1, -1, 3, "x", ""},
		"(aa|aaaaaa)b?b?c{0}":           {9, 2, 8, 1, "a", ""},
		`[+\-XY]{1000}`:                 {1001, 1000, 1000, 0, "+-XY", "XY+-"},
	} {
		a := compile(t, source)
		longest, bounded := a.Longest()
		if !bounded {
			longest = -1
		}
		got := facts{a.States(), a.Shortest(), longest, a.LengthStep(), a.Expected(pattern.Start), a.FreeChars()}
		if got != want {
			t.Errorf("%s: got %v, want %v", source, got, want)
		}
	}
}

func TestPatternsBeyondTheLimitsAreRefused(t *testing.T) {
	for _, source := range []string{
		"[ab]*a[ab]{20}", "a{1001}", "a{1000}b{1000}c{1000}",
		"a(a{5})*|b(b{7})*|c(c{11})*|d(d{13})*|e(e{17})*", // Its lengths repeat only after 85,085.
	} {
		if _, err := pattern.Compile(source, pattern.Printable); !errors.Is(err, pattern.ErrTooLarge) {
			t.Errorf("%s: got %v", source, err)
		}
	}
}
