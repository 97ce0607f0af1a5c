package compare

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

// skim returns how much of two buffers certainly agrees. It stops outside a token.
func (m *matcher) skim(a, b []byte) (i, j int) {
	i = identicalBlocks(a, b)
	j = i
	for {
		if m.byLine {
			i, j = skimLines(a, b, i, j, m.trailing)
		} else {
			i, j = skimTokens(a, b, i, j)
		}
		for i > 0 && !spaces.has(a[i-1]) {
			i, j = i-1, j-1
		}
		n, k := m.skimToken(a[i:], b[j:])
		if n == 0 {
			return i, j
		}
		i, j = i+n, j+k
	}
}

// skimToken returns the lengths of two tokens that agree although their bytes
// differ, each with the white-space byte that follows. For any others it returns zeros.
func (m *matcher) skimToken(a, b []byte) (int, int) {
	var i, j int
	if m.comparesByValue() {
		i, j = m.skimNumbers(a, b)
	}
	if i == 0 && m.IgnoreCase {
		i = m.sharedToken(a, b)
		j = i
	}
	if i == 0 || i >= len(a) || j >= len(b) || max(i, j) >= m.maxNumber ||
		!spaces.has(a[i]) || !spaces.has(b[j]) || m.byLine && a[i] != b[j] {
		return 0, 0
	}
	return i + 1, j + 1
}

// identicalBlocks returns a length up to which a and b are the same.
func identicalBlocks(a, b []byte) int {
	const block = 1024
	n := min(len(a), len(b))
	for i := 0; i < n; i += block {
		end := min(i+block, n)
		if !bytes.Equal(a[i:end], b[i:end]) {
			return i
		}
	}
	return n
}

// firstChange returns the index of the first of 16 bytes that differs, or 16.
// It has no branch, because the lengths of lines cannot be predicted.
func firstChange(a, b *[16]byte) int {
	low := bits.TrailingZeros64(binary.LittleEndian.Uint64(a[:]) ^ binary.LittleEndian.Uint64(b[:]))
	high := bits.TrailingZeros64(binary.LittleEndian.Uint64(a[8:]) ^ binary.LittleEndian.Uint64(b[8:]))
	return (low + high&-(low>>6)) >> 3
}

// skimTokens passes equal bytes and unequal gaps. It may stop inside a token.
func skimTokens(a, b []byte, i, j int) (int, int) {
	for i+16 <= len(a) && j+16 <= len(b) {
		n := firstChange((*[16]byte)(a[i:]), (*[16]byte)(b[j:]))
		if n == 16 {
			i, j = i+16, j+16
			continue
		}
		i, j = i+n, j+n
		x, y := spaces.has(a[i]), spaces.has(b[j])
		switch {
		case x && y:
			i, j = span(a, i+1, spaces), span(b, j+1, spaces)
		case (x || y) && (i == 0 || spaces.has(a[i-1])):
			i, j = span(a, i, spaces), span(b, j, spaces)
		default:
			return i, j
		}
	}
	return i, j
}

// skimLines passes equal bytes and unequal line ends. It may stop inside a token.
func skimLines(a, b []byte, i, j int, trailing byteSet) (int, int) {
	for i+16 <= len(a) && j+16 <= len(b) {
		n := firstChange((*[16]byte)(a[i:]), (*[16]byte)(b[j:]))
		if n == 16 {
			i, j = i+16, j+16
			continue
		}
		i, j = i+n, j+n
		x, y := span(a, i, trailing), span(b, j, trailing)
		if x == len(a) || y == len(b) || a[x] != '\n' || b[y] != '\n' {
			break
		}
		i, j = x+1, y+1
	}
	return i, j
}
