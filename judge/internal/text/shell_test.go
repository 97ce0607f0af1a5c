package text

import (
	"slices"
	"testing"
)

func TestSplitWords(t *testing.T) {
	for line, want := range map[string][]string{
		"":                      nil,
		" a\tb\r\nc ":           {"a", "b", "c"},
		`'a b' "c d" e\ f`:      {"a b", "c d", "e f"},
		`'' ""`:                 {"", ""},
		`"it's" '"' a"b"'c'`:    {"it's", `"`, "abc"},
		`"\n\"\\" '\' x\`:       {`\n"\`, `\`, `x\`},
		"* $HOME ~ #x > {dir}":  {"*", "$HOME", "~", "#x", ">", "{dir}"},
		"a\\\nb \\\n 'c\\\nd' ": {"ab", "c\\\nd"},
	} {
		got, err := SplitWords(line)
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %q and %v, want %q", line, got, err, want)
		}
	}
	for _, line := range []string{`it's`, `"a\"`} {
		if _, err := SplitWords(line); err == nil {
			t.Errorf("%q: the open quote is not refused", line)
		}
	}
}

func FuzzSplitWords(f *testing.F) {
	f.Add(`a 'b c' "d\"" \`, "it's")
	f.Add("", "\xff\n")
	f.Fuzz(func(t *testing.T, line, word string) {
		words, _ := SplitWords(line)
		words = append(words, word)
		again, err := SplitWords(JoinWords(words))
		if err != nil || !slices.Equal(again, words) {
			t.Errorf("%q came back as %q, with %v", words, again, err)
		}
	})
}

func TestIsBinary(t *testing.T) {
	for head, want := range map[string]bool{
		"":                            false,
		BOM + "a\tb\r\n\x1b[0m":       false,
		"caf\xe9\r\n":                 false,
		"\xff\xfea\x00\r\x00\n\x00":   false,
		"\x89PNG\r\n\x1a\n":           true,
		"1\x002\x003\x00\r\x00\n\x00": true,
		"\xff\xfe\x01\x00\n\x00":      true,
		"\xff\xfe\x41\x42":            true,
	} {
		if got := IsBinary([]byte(head)); got != want {
			t.Errorf("%q: got %v", head, got)
		}
	}
}
