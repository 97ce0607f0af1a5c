package text

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"
	"unicode"
	"unicode/utf8"
)

func TestSavedFormsReadTheSame(t *testing.T) {
	for _, c := range []struct {
		data, want string
		saved      Saved
	}{
		{"", "", Saved{}},
		{"1 \xff\r2\n", "1 \xff\r2\n", Saved{}},
		{"1\x00\x00\x00", "1\x00\x00\x00", Saved{}},
		{"1\r\n2\r\n", "1\n2\n", Saved{CRLF: true}},
		{BOM + "1\n" + BOM, "1\n" + BOM, Saved{BOM: true}},
		{"\xff\xfe\xe9\x00\r\x00\n\x00", "é\n", Saved{BOM: true, UTF16: true, CRLF: true}},
		{"\xfe\xff\xd8\x3d\xde\x00\x00\r\x00\n", "😀\n", Saved{BOM: true, UTF16: true, CRLF: true}},
		{strings.Repeat("1\x00\n\x00", 50), strings.Repeat("1\n", 50), Saved{UTF16: true}},
		{"\x001\x00\n", "1\n", Saved{UTF16: true}},
	} {
		if got := string(Clean([]byte(c.data))); got != c.want {
			t.Errorf("Clean(%q) = %q", c.data, got)
		}
		if got := Inspect([]byte(c.data)); got != c.saved {
			t.Errorf("Inspect(%q) = %+v", c.data, got)
		}
		if err := iotest.TestReader(NewCleaner(iotest.OneByteReader(strings.NewReader(c.data))), []byte(c.want)); err != nil {
			t.Errorf("%q: %v", c.data, err)
		}
	}
}

func checkCleaner(t *testing.T, data []byte) {
	t.Helper()
	want, _ := io.ReadAll(NewCleaner(bytes.NewReader(data)))
	if !Inspect(data).UTF16 {
		want = bytes.ReplaceAll(bytes.TrimPrefix(data, []byte(BOM)), []byte("\r\n"), []byte("\n"))
	}
	whole := func(r io.Reader) io.Reader { return r }
	for _, before := range []func(io.Reader) io.Reader{whole, iotest.OneByteReader, iotest.DataErrReader} {
		for _, after := range []func(io.Reader) io.Reader{whole, iotest.OneByteReader} {
			got, err := io.ReadAll(after(NewCleaner(before(bytes.NewReader(data)))))
			if err != nil || !bytes.Equal(got, want) {
				t.Fatalf("%q: got %q, %v", data, got, err)
			}
		}
	}
}

func TestCleanerIgnoresHowReadsAreCut(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"\r", "\n", "\r\n", "\x0c", "a", "0123456789"}
	for range 500 {
		var data []byte
		for range r.IntN(300) {
			data = append(data, pieces[r.IntN(len(pieces))]...)
		}
		checkCleaner(t, data)
	}
}

func FuzzCleaner(f *testing.F) {
	f.Add([]byte(BOM + "a\r\r\n"))
	f.Add([]byte("\xff\xfea\x00\r\x00\n"))
	f.Fuzz(checkCleaner)
}

func TestCleanerPassesOnReadErrors(t *testing.T) {
	broken := errors.New("disk failed")
	for _, start := range []string{"", "a\r", "\xff\xfea\x00", strings.Repeat("a", 99) + "\r"} {
		if _, err := io.ReadAll(NewCleaner(io.MultiReader(strings.NewReader(start), iotest.ErrReader(broken)))); !errors.Is(err, broken) {
			t.Errorf("after %q: got %v", start, err)
		}
	}
}

func TestVisibleEscapesWhatCannotBeSeen(t *testing.T) {
	for s, want := range map[string]string{
		`é 日本 😀 a\b`:                     `é 日本 😀 a\b`,
		"\x1b[2J\x00\x7f\xff\t\r\n":      `\x1b[2J\x00\x7f\xff\t\r\n`,
		"\u009b\u202e\u200b\u00a0\ufeff": `\u009b\u202e\u200b\u00a0\ufeff`,
		"\u3164\u2028\U000e0041":         `\u3164\u2028\U000e0041`,
	} {
		if got := Visible(s); got != want {
			t.Errorf("Visible(%q) = %s", s, got)
		}
	}
	if got := VisibleLines("a\tb\r\nc\rd\x1b\n"); got != "a\tb\nc\\rd\\x1b\n" {
		t.Errorf("got %q", got)
	}
}

func FuzzVisible(f *testing.F) {
	f.Add("\x1b]0;x\a日本\xc2", uint8(9))
	f.Fuzz(func(t *testing.T, s string, width uint8) {
		v := Visible(s)
		if !utf8.ValidString(v) || strings.ContainsFunc(v, unicode.IsControl) || Visible(v) != v || Width(Truncate(v, int(width))) > int(width) {
			t.Fatalf("Visible(%q) = %q", s, v)
		}
	})
}

func TestTruncateCountsColumns(t *testing.T) {
	for width, want := range []string{"", "…", "a…", "a…", "a日…", "a日本"} {
		if got := Truncate("a日本", width); got != want {
			t.Errorf("width %d: got %q, want %q", width, got, want)
		}
	}
}

func TestNaturalOrderIsTotal(t *testing.T) {
	sorted := []string{"", "-", "0", "02", "2", "2a", "02b", "10", "99999999999999999999", "100000000000000000000", "a", "a2", "a10", "b"}
	for i, a := range sorted {
		for j, b := range sorted {
			if got := NaturalCompare(a, b); got != cmp.Compare(i, j) {
				t.Errorf("NaturalCompare(%q, %q) = %d", a, b, got)
			}
		}
	}
}

func TestCountAgreesWithItsNoun(t *testing.T) {
	got := []string{Count(1, "case"), Count(0, "process"), Count(1_212_000, "entry"), Count(-100, "key")}
	if s := strings.Join(got, "; "); s != "1 case; 0 processes; 1,212,000 entries; -100 keys" {
		t.Error(s)
	}
}
