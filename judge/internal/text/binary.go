package text

import (
	"bytes"
	"slices"
)

// BinaryHeadSize is how much of a file [IsBinary] needs to see.
const BinaryHeadSize = 64 << 10

// IsBinary reports whether the file that starts with head is data that [Clean] could damage. Such a file has control
// characters that no text has. UTF-16 counts as text only with a byte-order mark and a line ending.
func IsBinary(head []byte) bool {
	if saved := Inspect(head); saved.UTF16 && saved.BOM {
		head = Clean(head)
		if !bytes.ContainsRune(head, '\n') {
			return true
		}
	}
	return slices.ContainsFunc(head, func(c byte) bool {
		const escape = 0x1b
		return c < '\a' || c > '\r' && c < ' ' && c != escape
	})
}
