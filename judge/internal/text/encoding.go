package text

import (
	"bytes"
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
		hint := cmp.Or(diag.DidYouMean(string(e), CommonEncodings()), "give a name such as "+strings.Join(CommonEncodings(), ", "))
		return "", diag.Errorf(diag.Pos{}, `unknown encoding "%s"`, Visible(name)).WithHint(hint)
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

// appliesTo reports whether a file that is not known to be Unicode can be in an encoding that the
// user has named. One flag serves a whole class, so it must leave alone the files that it would garble.
func (e Encoding) appliesTo(data []byte, found Encoding) bool {
	if e.isUTF16() {
		return bytes.IndexByte(data, 0) >= 0 // In UTF-16, every space and line ending has a NUL.
	}
	isASCII := found == ""
	return e != "" && (!isASCII || e == "iso-2022-jp") // That encoding is written in ASCII's bytes.
}
