package text

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"

	"github.com/gavel-judge/gavel/judge/internal/diag"
)

// Encoding is the name of a character encoding. The empty Encoding means that none was named.
type Encoding string

const (
	utf8Encoding Encoding = "utf-8"
	utf16LE      Encoding = "utf-16le"
	utf16BE      Encoding = "utf-16be"
)

// CommonEncodings lists a few names that ParseEncoding accepts, for hints and completion.
func CommonEncodings() []string {
	return []string{"windows-1250", "windows-1251", "windows-1252", "koi8-r", "shift_jis", "gbk", "big5", "euc-kr"}
}

// ParseEncoding accepts the names that browsers and IANA know, in any letter case, and the empty name.
func ParseEncoding(name string) (Encoding, error) {
	if name == "" {
		return "", nil
	}
	standard, codec := lookUp(name)
	if codec == nil || codec == encoding.Replacement {
		return "", diag.Errorf(diag.Pos{}, `unknown encoding "%s"`, Visible(name)).
			WithHint("give a name such as " + strings.Join(CommonEncodings(), ", "))
	}
	return standard, nil
}

// lookUp finds an encoding's standard name and its codec, which is nil if the name is unknown.
// Browsers know more spellings than IANA does, but lack the DOS code pages that spreadsheets write.
func lookUp(name string) (Encoding, encoding.Encoding) {
	codec, err := htmlindex.Get(name)
	if err != nil {
		codec, _ = ianaindex.IANA.Encoding(name)
		return Encoding(strings.ToLower(name)), codec
	}
	standard, _ := htmlindex.Name(codec) // The codec came from this index.
	return Encoding(standard), codec
}

// String is the name as a message spells it.
func (e Encoding) String() string {
	return strings.NewReplacer("windows", "Windows", "utf", "UTF").Replace(string(e))
}

func (e Encoding) isUTF16() bool { return e == utf16LE || e == utf16BE }

func (e Encoding) isUnicode() bool { return e == utf8Encoding || e.isUTF16() }

// identify names the encoding of data as a browser does: by its byte-order mark,
// or else UTF-8 if it is valid as that, or else Windows-1252. The name is empty for ASCII.
//
// Statistical detectors are not used, because on a short list of names they
// take Windows-1252 or UTF-8 for something else too often.
func identify(data []byte) (e Encoding, hasBOM bool) {
	if e := unmarkedUTF16(data); e != "" {
		return e, false
	}
	sample := withoutASCII(data)
	if sample == nil {
		return "", false
	}
	_, name, hasBOM := charset.DetermineEncoding(sample, "")
	return Encoding(name), hasBOM
}

// withoutASCII returns data with one space in place of each run of ASCII, or nil if it is all ASCII.
// The library reads only 1024 bytes, so it would otherwise miss an accent that comes late, and it
// would obey an HTML <meta> tag inside a program. The final space keeps it from dropping the last letter.
func withoutASCII(data []byte) []byte {
	var sample []byte
	for i, c := range data {
		if c < utf8.RuneSelf {
			continue
		}
		if i > 0 && data[i-1] < utf8.RuneSelf {
			sample = append(sample, ' ')
		}
		sample = append(sample, c)
	}
	if sample == nil {
		return nil
	}
	return append(sample, ' ')
}

// headSize is how many bytes at the start of a file tell whether it is UTF-16.
const headSize = 64

var wideASCII = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:([\t\n\r -~]\x00){2,}|(\x00[\t\n\r -~]){2,})$`)
})

// unmarkedUTF16 names the byte order of UTF-16 that starts with ASCII and has no byte-order mark.
// The name is empty for any other data. No library recognises such a file when it is as short as an answer is.
func unmarkedUTF16(data []byte) Encoding {
	head := data[:min(len(data), headSize)]
	if bytes.IndexByte(head, 0) < 0 || !wideASCII().Match(head) {
		return ""
	}
	if head[0] == 0 {
		return utf16BE
	}
	return utf16LE
}
