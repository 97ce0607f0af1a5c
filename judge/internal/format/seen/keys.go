package seen

import (
	"bytes"
	"hash/maphash"
)

// Keys numbers byte strings in the order in which they first occur. The zero value is empty.
//
// It is several times faster than a map of strings at the sizes of inputs, because
// it allocates nothing for a key and does not hash the keys again when it grows.
type Keys struct {
	seed  maphash.Seed
	slots []slot // an open-addressed table whose length is a power of two
	text  []byte // all the keys, one after another
	ends  []int  // where each key ends in text
}

type slot struct {
	hash   uint32
	number uint32 // of the key, counted from 1; 0 in an empty slot
}

// Add returns the number of a key, counted from 0, and whether it was known already.
func (k *Keys) Add(key []byte) (number int, known bool) {
	if 2*len(k.ends) >= len(k.slots) {
		k.grow()
	}
	hash := uint32(maphash.Bytes(k.seed, key))
	mask := uint32(len(k.slots) - 1)
	at := hash & mask
	for ; k.slots[at].number != 0; at = (at + 1) & mask {
		number = int(k.slots[at].number) - 1
		if k.slots[at].hash == hash && bytes.Equal(k.key(number), key) {
			return number, true
		}
	}
	k.text = append(k.text, key...)
	k.ends = append(k.ends, len(k.text))
	k.slots[at] = slot{hash: hash, number: uint32(len(k.ends))}
	return len(k.ends) - 1, false
}

func (k *Keys) key(number int) []byte {
	if number == 0 {
		return k.text[:k.ends[0]]
	}
	return k.text[k.ends[number-1]:k.ends[number]]
}

// grow doubles the table.
func (k *Keys) grow() {
	old := k.slots
	if old == nil {
		k.seed = maphash.MakeSeed()
	}
	k.slots = make([]slot, max(2*len(old), 16))
	mask := uint32(len(k.slots) - 1)
	for _, s := range old {
		if s.number == 0 {
			continue
		}
		at := s.hash & mask
		for k.slots[at].number != 0 {
			at = (at + 1) & mask
		}
		k.slots[at] = s
	}
}
