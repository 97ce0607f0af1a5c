package seen

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"slices"
)

// Set is a set of byte strings, of less than 4 GiB in all. The zero value is empty.
//
// The generator looks up millions of lines, and nearly all of that time is spent waiting for memory.
// Unlike Keys, a Set therefore keeps a short key in the table itself, so that one access finds it.
type Set struct {
	seed    maphash.Seed
	entries []entry // an open-addressed table whose length is a power of two
	used    int     // how many entries are not zero
	text    []byte  // the long keys, each after its length
}

// entry is some flags, and either a short key or the hash of a long one with its offset in Set.text.
type entry uint64

const (
	present entry = 1 << 63 // the key has been added, and not removed since
	long    entry = 1 << 62

	maxShort   = 7 // bytes of a key that is kept in its entry
	offsetBits = 32
	offsetMask = 1<<offsetBits - 1
)

// Has reports whether the set holds a key.
func (s *Set) Has(key []byte) bool {
	place, _ := s.find(key)
	return *place&present != 0
}

// Add puts a key into the set, and reports whether it is new.
func (s *Set) Add(key []byte) bool {
	place, tag := s.find(key)
	if *place == 0 {
		s.used++
		*place = tag
		if tag&long != 0 {
			*place |= s.store(key)
		}
	}
	isNew := *place&present == 0
	*place |= present
	return isNew
}

// Remove takes a key out of the set. Its entry stays, so that the search for other keys goes past it.
func (s *Set) Remove(key []byte) {
	place, _ := s.find(key)
	*place &^= present
}

// find returns the entry of a key, or else the empty one where it belongs, and the tag of the key.
func (s *Set) find(key []byte) (place *entry, tag entry) {
	if 2*s.used >= len(s.entries) {
		s.grow()
	}
	tag = s.tagOf(key)
	for at := s.home(tag); ; at = (at + 1) & (len(s.entries) - 1) {
		e := s.entries[at]
		if e == 0 || e.tag() == tag && (tag&long == 0 || bytes.Equal(s.longKey(e), key)) {
			return &s.entries[at], tag
		}
	}
}

// tagOf returns the part of an entry that depends on its key alone. It is never zero.
func (s *Set) tagOf(key []byte) entry {
	if len(key) > maxShort {
		return (entry(maphash.Bytes(s.seed, key)) | long).tag()
	}
	tag := entry(1) // This bit marks the length.
	for _, b := range key {
		tag = tag<<8 | entry(b)
	}
	return tag
}

func (e entry) tag() entry {
	if e&long != 0 {
		return e &^ (present | offsetMask)
	}
	return e &^ present
}

// home returns where the search for a tag starts. It takes the high bits of a product, which depend on all of the tag.
func (s *Set) home(tag entry) int {
	const oddMultiplier = 0x9e3779b97f4a7c15
	mixed := uint64(tag) * oddMultiplier
	mixed = (mixed ^ mixed>>32) * oddMultiplier
	at, _ := bits.Mul64(mixed, uint64(len(s.entries)))
	return int(at)
}

// store keeps a long key, and returns its offset.
func (s *Set) store(key []byte) entry {
	offset := len(s.text)
	needed := binary.MaxVarintLen64 + len(key)
	if cap(s.text)-offset < needed {
		s.text = slices.Grow(s.text, offset+needed) // append would grow in smaller steps, and copy more.
	}
	s.text = binary.AppendUvarint(s.text, uint64(len(key)))
	s.text = append(s.text, key...)
	return entry(offset)
}

func (s *Set) longKey(e entry) []byte {
	text := s.text[e&offsetMask:]
	length, size := binary.Uvarint(text)
	return text[size:][:length]
}

// grow doubles the table.
func (s *Set) grow() {
	const leastEntries = 16
	old := s.entries
	if old == nil {
		s.seed = maphash.MakeSeed()
	}
	s.entries = make([]entry, max(2*len(old), leastEntries))
	for _, e := range old {
		if e == 0 {
			continue
		}
		at := s.home(e.tag())
		for s.entries[at] != 0 {
			at = (at + 1) & (len(s.entries) - 1)
		}
		s.entries[at] = e
	}
}
