package text

import (
	"cmp"
	"strings"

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
	windows1252  Encoding = "windows-1252"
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
	e := Encoding(strings.ToLower(name))
	codec := e.codec()
	if codec == nil || codec == encoding.Replacement {
		return "", diag.Errorf(diag.Pos{}, `unknown encoding "%s"`, Visible(name)).
			WithHint("give a name such as " + strings.Join(CommonEncodings(), ", "))
	}
	standard, _ := htmlindex.Name(codec) // An encoding that only IANA knows keeps the name that it was given.
	return cmp.Or(Encoding(standard), e), nil
}

// codec is nil if the name is unknown. Browsers know more spellings than IANA
// does, such as cp1251, but lack the DOS code pages that spreadsheets write.
func (e Encoding) codec() encoding.Encoding {
	codec, err := htmlindex.Get(string(e))
	if err != nil {
		codec, _ = ianaindex.IANA.Encoding(string(e))
	}
	return codec
}

// String is the name as a message spells it.
func (e Encoding) String() string {
	return strings.NewReplacer("windows", "Windows", "utf", "UTF").Replace(string(e))
}

func (e Encoding) isUTF16() bool { return e == utf16LE || e == utf16BE }

func (e Encoding) isUnicode() bool { return e == utf8Encoding || e.isUTF16() }

// controlBytes is empty unless text in the encoding can pass for ASCII. It then holds the byte that gives such text away.
func (e Encoding) controlBytes() string {
	return map[Encoding]string{utf16LE: "\x00", utf16BE: "\x00", "iso-2022-jp": "\x1b"}[e]
}
