package text

import (
	"bytes"
	"encoding/binary"
	"io"
	"math/bits"
)

// lfReader reads src with LF in place of each CRLF. It works in its caller's
// buffer, so text that has no CR costs only one scan.
type lfReader struct {
	src     io.Reader
	next    [1]byte // the byte that was read to learn what follows a final CR
	hasNext bool
	err     error
}

func (r *lfReader) Read(p []byte) (int, error) {
	if len(p) == 0 {
		return 0, nil
	}
	n := 0
	if r.hasNext {
		n = copy(p, r.next[:])
		r.hasNext = false
	}
	if r.err == nil && n < len(p) {
		var got int
		got, r.err = r.src.Read(p[n:])
		n += got
	}
	if n == 0 {
		return 0, r.err
	}
	n = dropCRs(p[:n])
	if p[n-1] == '\r' && r.err == nil {
		_, r.err = io.ReadFull(r.src, r.next[:])
		r.hasNext = r.err == nil
		if r.hasNext && r.next[0] == '\n' {
			p[n-1] = '\n'
			r.hasNext = false
		}
	}
	return n, nil
}

// dropCRs turns CRLF into LF in place and returns the new length. It moves
// eight bytes at a time, because case files may have a hundred megabytes.
func dropCRs(b []byte) int {
	from := bytes.IndexByte(b, '\r')
	if from < 0 {
		return len(b)
	}
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	to := from
	for from < len(b) {
		// A whole word may be stored once it cannot reach the unread bytes.
		for from-to >= 8 && from+8 <= len(b) {
			word := binary.LittleEndian.Uint64(b[from:])
			binary.LittleEndian.PutUint64(b[to:], word)
			// Each CR becomes a zero byte, and the first zero byte sets the lowest bit of crs.
			word ^= ones * '\r'
			crs := (word - ones) &^ word & highs
			if crs != 0 {
				before := bits.TrailingZeros64(crs) / 8
				from += before
				to += before
				break
			}
			from += 8
			to += 8
		}
		if from == len(b) {
			break
		}
		if b[from] == '\r' && from+1 < len(b) && b[from+1] == '\n' {
			from++
		}
		b[to] = b[from]
		from++
		to++
	}
	return to
}
