package program

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestPrerequisitesAreUnescaped(t *testing.T) {
	got := prerequisites("a.o: \\\n /my\\ lib/x\\#$$.h \\\n /b.h\nb.o: c.h\n/b.h:\n# env-dep:A=b: c\n")
	if want := []string{"/my lib/x#$.h", "/b.h", "c.h"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPrerequisitesAreThePathsThatWereEscaped(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	escape := strings.NewReplacer(" ", `\ `, "#", `\#`, "$", "$$")
	for range 500 {
		rule := "a.o:"
		var want []string
		for range random.IntN(5) {
			path := "/"
			for range random.IntN(6) {
				path += pick("a", "é", "/", " ", "#", "$", ":")
			}
			want = append(want, path)
			rule += pick(" ", " \\\n ") + escape.Replace(path)
		}
		got := prerequisites(rule + "\n")
		if !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q, from %q", got, want, rule)
		}
	}
}

func FuzzPrerequisites(f *testing.F) {
	f.Add("a.o: \\\n /my\\ lib/x\\#$$.h\n# comment: b\n")
	f.Fuzz(func(t *testing.T, rules string) {
		for _, path := range prerequisites(rules) {
			if path == "" || strings.Contains(path, "\n") {
				t.Errorf("got the path %q", path)
			}
		}
	})
}
