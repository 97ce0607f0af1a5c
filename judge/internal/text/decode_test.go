package text

import (
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/diag"
)

func TestDecodeReadsUnicodeWhateverIsNamed(t *testing.T) {
	late := strings.Repeat("Ann Lee\n", 500) + "Zoé"
	const tagged = `é <meta charset="koi8-r">`
	for data, want := range map[string]string{
		"":                             "",
		"Ann\r\n":                      "Ann\n",
		late:                           late,
		tagged:                         tagged,
		strings.Repeat("日本", 500):      strings.Repeat("日本", 500),
		"Zo\ufffd":                     "Zo\ufffd",
		BOM + "Zoé\r\n":                "Zoé\n",
		"\xff\xfe\xe9\x00\r\x00\n\x00": "é\n",
		"\xfe\xff\x04\x2f\xff\xfd":     "Я\ufffd",
		"1\x00\n\x00":                  "1\n",
		"\x001\x00\n":                  "1\n",
	} {
		for _, named := range []Encoding{"", "windows-1251", "shift_jis", "utf-16le", "utf-8"} {
			d, err := Decode("f", []byte(data), named)
			if err != nil || string(d.Text) != want || d.Legacy || d.Guessed {
				t.Errorf("%.30q as %q: got %.30q in %s, %v", data, named, d.Text, d.Encoding, err)
			}
		}
	}
}

func TestDecodeReadsOtherEncodings(t *testing.T) {
	for _, c := range []struct{ data, name, want, encoding string }{
		{"Zo\xe9", "", "Zoé", "Windows-1252"},
		{"a \xff\xfe \x80\r\n", "", "a ÿþ €\n", "Windows-1252"},
		{"Zo\xe9", "Latin1", "Zoé", "Windows-1252"},
		{"\xa3ukasz", "cp1250", "Łukasz", "Windows-1250"},
		{"\xc8\xe2\xe0\xed", "Windows-1251", "Иван", "Windows-1251"},
		{"\x8eR\x93c", "sjis", "山田", "shift_jis"},
		{"\xcd\xf5", "GBK", "王", "gbk"},
		{"\x1b$B;3ED\x1b(B", "ISO-2022-JP", "山田", "iso-2022-jp"},
		{"Zo\x82", "cp850", "Zoé", "cp850"},
		{"\x2f\x04\n\x00", "utf-16", "Я\n", "UTF-16le"},
	} {
		named, err := ParseEncoding(c.name)
		if err != nil {
			t.Fatal(err)
		}
		d, err := Decode("f", []byte(c.data), named)
		if err != nil || string(d.Text) != c.want || d.Encoding.String() != c.encoding || d.Guessed != (c.name == "") {
			t.Errorf("%q as %q: got %+v, %v", c.data, c.name, d, err)
		}
	}
}

func TestDecodeGivesThePlaceOfInvalidBytes(t *testing.T) {
	for _, c := range []struct {
		data  string
		named Encoding
		want  string
	}{
		{"a\r\nZo\xe9\n", "utf-8", "f:2:3: the text is not valid UTF-8"},
		{BOM + "é\xe9", "", "f:1:2: the text is not valid UTF-8"},
		{"\n\n\x8eR\x93\n", "shift_jis", "f:3:2: the text is not valid shift_jis"},
		{BOM + "\xe9\ufffd", "", "f:1:1: the text is not valid UTF-8"},
		{"\xfe\xff\x00a\x00", "", "f:1:2: the text is not valid UTF-16be"},
		{strings.Repeat("é", 600) + "\xe9", "", "f:1:601: the text is not valid UTF-8"},
		{"a\x81", "", "f:1:2: the text is not valid Windows-1252"},
		{"\xff\xfea\x00\x00\xd8b\x00", "", "f:1:2: the text is not valid UTF-16le"},
	} {
		d, err := Decode("f", []byte(c.data), c.named)
		if err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Fatalf("%q: got %v, want %s", c.data, err, c.want)
		}
		if suggestsFlag := diag.Findings(err)[0].Hint == EncodingHint; suggestsFlag != d.Guessed {
			t.Errorf("%q: the hint is %q", c.data, diag.Findings(err)[0].Hint)
		}
	}
}

func TestNamingUTF16LeavesALegacyFileAlone(t *testing.T) {
	d, err := Decode("f", []byte("caf\xe9"), "utf-16le")
	if err != nil || string(d.Text) != "café" || !d.Guessed {
		t.Errorf("got %+v, %v", d, err)
	}
}

func TestParseEncodingRefusesWhatCannotBeDecoded(t *testing.T) {
	for _, name := range []string{"russian", "windows1251", "utf-32", "iso-2022-kr"} {
		_, err := ParseEncoding(name)
		if err == nil || !strings.Contains(diag.Findings(err)[0].Hint, "windows-1251") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
