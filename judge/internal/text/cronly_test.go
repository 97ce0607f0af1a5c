package text

import (
	"bytes"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"
)

func TestCRBecomesLFOnlyWhereItEndsEveryLine(t *testing.T) {
	long := strings.Repeat("7 ", 20_000)
	for _, c := range []struct{ name, data, want string }{
		{"CR alone", "1\r2\t3\r\r", "1\n2\t3\n\n"},
		{"no final CR", "1\r2", "1\n2"},
		{"a byte-order mark", BOM + "é\r2\r", "é\n2\n"},
		{"UTF-16", "\xff\xfe1\x00\r\x00\x0a\x01\r\x00", "1\nĊ\n"},
		{"a long first line", long + "\r2\r", long + "\n2\n"},
		{"a CR within a line", "10%\r20%\n", "10%\r20%\n"},
		{"a CR long before the LF", "a\r" + long + "\n", "a\r" + long + "\n"},
		{"a CR after the LF", "a\nb\rc\r", "a\nb\rc\r"},
		{"a CR among CRLF", "a\rb\r\n", "a\rb\n"},
		{"binary data", "\r" + long + "\x00\r", "\r" + long + "\x00\r"},
	} {
		if got := string(Clean([]byte(c.data))); got != c.want {
			t.Errorf("%s: Clean gives %.40q", c.name, got)
		}
		checkCRCleaner(t, []byte(c.data))
	}
}

// checkCRCleaner holds the streaming cleaners to Clean, however the reads are cut.
func checkCRCleaner(t *testing.T, data []byte) {
	t.Helper()
	want := Clean(data)
	ask := func() (bool, error) { return EndsLinesWithCR(bytes.NewReader(data)) }
	for _, cut := range []func(io.Reader) io.Reader{iotest.HalfReader, iotest.OneByteReader, iotest.DataErrReader} {
		got, err := io.ReadAll(NewCRCleaner(cut(NewCleaner(bytes.NewReader(data))), ask))
		if err != nil || !bytes.Equal(got, want) {
			t.Fatalf("%.40q: the stream gives %.40q and %v, want %.40q", data, got, err, want)
		}
	}
}

func TestCRCleanerAgreesWithClean(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"\r", "\r", "\r", "\n", "\t", "\x00", "a", "12 ", BOM, "\xff\xfe"}
	for range 2000 {
		var data []byte
		for range random.IntN(10) {
			data = append(data, pieces[random.IntN(len(pieces))]...)
		}
		checkCRCleaner(t, data)
	}
}

func FuzzCRCleaner(f *testing.F) {
	f.Add([]byte(BOM + "1\r2\r"))
	f.Add([]byte("\xff\xfe1\x00\r\x00"))
	f.Fuzz(checkCRCleaner)
}
