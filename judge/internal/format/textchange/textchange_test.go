package textchange

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

func corpusOf(inputs ...string) *Corpus {
	return New(lists.Map(inputs, func(input string) []byte { return []byte(input) }))
}

func TestChangesKeepTheLayoutAndTheValuesSeen(t *testing.T) {
	for name, c := range map[string]struct {
		inputs []string
		layout string
	}{
		"a counted list":  {[]string{"5\n3 1 4 1 5\n", "3\n9 2 6\n"}, `^(5\n[1-9]( [1-9]){4}|3\n[1-9]( [1-9]){2})\n$`},
		"a count in line": {[]string{"5 10 20 30 40 50\n"}, `^5( [1-5]\d){5}\n$`},
		"a grid":          {[]string{"2 3\n#..\n.##\n", "1 2\n.#\n"}, `^(2 3(\n[#.]{3}){2}|1 2\n[#.]{2})\n$`},
		"commands":        {[]string{"5\nADD 15\nDEL 17\nADD 19\nDEL 15\nADD 11\n"}, `^5\n((ADD|DEL) 1\d\n){5}$`},
		"a closing line":  {[]string{"13 14\n15 16\n17 18\n0 0\n"}, `^(1\d 1\d\n){3}0 0\n$`},
		"times":           {[]string{"12:30 a\r\n01:05 b\r\n"}, `^(\d\d:\d\d [ab]\r\n){2}$`},
		"one line alone":  {[]string{"привет мир"}, `^[а-я]+ [а-я]+$`},
		"Cyrillic":        {[]string{"привет мир", "да нет"}, `^[а-я]+ [а-я]+$`},
	} {
		corpus, layout := corpusOf(c.inputs...), regexp.MustCompile(c.layout)
		distinct := map[string]bool{}
		for seed := range uint64(300) {
			changed := corpus.Change(seed)
			if !layout.Match(changed) || !bytes.Equal(changed, corpus.Change(seed)) {
				t.Fatalf("%s, seed %d: got %q", name, seed, changed)
			}
			distinct[string(changed)] = true
		}
		if len(distinct) < 25 {
			t.Errorf("%s: only %d inputs differ", name, len(distinct))
		}
	}
}

func TestSimplerRemovesOnlyWhatIsCounted(t *testing.T) {
	for name, c := range map[string]struct {
		inputs []string
		// want is what is left of the first input if every simpler one is taken.
		want string
	}{
		"a list":          {[]string{"5\n3 1 4 1 5\n"}, "1\n3\n"},
		"two lists":       {[]string{"5\n7 7 7 7 7\n7 7 7 7 7\n"}, "2\n7 7\n7 7\n"},
		"a word":          {[]string{"4\nёжик\n"}, "1\nё\n"},
		"rows":            {[]string{"3\nab 70\ncd 80\nef 90\n"}, "1\nab 70\n"},
		"a square":        {[]string{"2\nab\ncd\n"}, "2\nab\ncd\n"},
		"records":         {[]string{"a 70\nb 80\nc 90\n", "d 70\ne 70\n"}, "a 70\n"},
		"uncounted lines": {[]string{"a b\nc\nd e f\n", "g\n"}, "a b\nc\nd e f\n"},
		"a fixed number":  {[]string{"ab\ncd\nef\n", "gh\nij\nkl\n"}, "ab\ncd\nef\n"},
	} {
		corpus, input := corpusOf(c.inputs...), []byte(c.inputs[0])
		for isShrinking := true; isShrinking; {
			isShrinking = false
			for simpler := range corpus.Simpler(input) {
				input, isShrinking = simpler, true
				break
			}
		}
		if string(input) != c.want {
			t.Errorf("%s: got %q, want %q", name, input, c.want)
		}
	}
}

// Each of these lines starts with what may be a count, so to look ahead from each would take minutes.
func TestSimplerIsQuickOnManyLikeLines(t *testing.T) {
	const lines = 200_000
	input := fmt.Sprintf("%d\n%s", lines, strings.Repeat("2 70 80\n", lines))
	for simpler := range corpusOf("1\n2 70 80\n").Simpler([]byte(input)) {
		if got := bytes.Count(simpler, []byte("\n")); got != 1+lines/2 {
			t.Errorf("the first simpler input has %d lines", got)
		}
		return
	}
	t.Error("there is no simpler input")
}

func FuzzChange(f *testing.F) {
	for _, input := range []string{"", "\n\n", "2\n1 2\n", "3 a\xffb\n-1.5 007 +3", "2 2\nab\ncd\n0", "2\n\n\n", "4 1 2 3 4\n4"} {
		f.Add([]byte(input), uint64(1))
	}
	f.Fuzz(func(t *testing.T, input []byte, seed uint64) {
		if got := parse(input).bytes(); !bytes.Equal(got, input) {
			t.Fatalf("%q was read as %q", input, got)
		}
		corpus := New([][]byte{input})
		changed := corpus.Change(seed)
		if bytes.Count(changed, []byte("\n")) != bytes.Count(input, []byte("\n")) || utf8.Valid(input) && !utf8.Valid(changed) {
			t.Fatalf("%q became %q", input, changed)
		}
		for simpler := range corpus.Simpler(input) {
			if len(simpler) > len(input) || utf8.Valid(input) && !utf8.Valid(simpler) {
				t.Fatalf("%q was simplified to %q", input, simpler)
			}
		}
	})
}
