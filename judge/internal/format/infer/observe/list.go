package observe

import (
	"hash/maphash"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
)

// maxRemembered is the length of the longest list whose elements are kept. Of a longer one, nothing is claimed that
// would need them.
const maxRemembered = 2 << 20

// List sums up the lists that the tokens of a column have formed: arrays, or one field over the rows of a repeat.
type List struct {
	// Lists counts those with at least two elements.
	Lists int
	// Rises, Ties and Falls count the neighbours among integers, by whether the second is the greater.
	Rises, Ties, Falls int
	// MayRepeat says that a list had an element twice, or was too long to tell.
	MayRepeat bool
	// ExpectedRepeats is how many pairs of equal integers there would have been, if each had been drawn at random
	// from between the least and the greatest of its list.
	ExpectedRepeats float64
	// FromZero and FromOne say that the integers of each list began there and left none out.
	FromZero, FromOne bool
	// AtMostPlace says that no integer was greater than its place in its list, counted from 1.
	AtMostPlace bool
	// AtOwnPlace counts the integers that are their place in their list, counted from 1, and AtPlaceFromZero from 0.
	AtOwnPlace, AtPlaceFromZero int
	// Sums has the sum of each list of integers. HasHugeSum says that one is missing, as it was beyond layout.MaxInteger.
	Sums       *Numbers
	HasHugeSum bool

	current currentList
	seed    maphash.Seed
}

// currentList is the list that is being read.
type currentList struct {
	length              int
	last, min, max, sum int64
	// keys are the integers, or the hashes of other tokens.
	keys []uint64
}

func newList(scope []layout.Slot) *List {
	return &List{FromZero: true, FromOne: true, AtMostPlace: true, Sums: newNumbers(scope), seed: maphash.MakeSeed()}
}

func (l *List) add(token []byte, value int64) {
	c := &l.current
	c.length++
	l.MayRepeat = l.MayRepeat || c.length > maxRemembered
	key := uint64(value)
	if value == layout.NoValue {
		key = maphash.Bytes(l.seed, token)
	} else {
		l.addInteger(value)
	}
	if !l.MayRepeat {
		c.keys = append(c.keys, key)
	}
}

func (l *List) addInteger(value int64) {
	c := &l.current
	switch {
	case c.length == 1:
		c.min, c.max = value, value
	case value > c.last:
		l.Rises++
	case value < c.last:
		l.Falls++
	default:
		l.Ties++
	}
	c.last = value
	c.min = min(c.min, value)
	c.max = max(c.max, value)
	if c.sum != layout.NoValue {
		c.sum += value
	}
	if c.sum > layout.MaxInteger || c.sum < -layout.MaxInteger {
		c.sum = layout.NoValue
	}
	switch value {
	case int64(c.length):
		l.AtOwnPlace++
	case int64(c.length - 1):
		l.AtPlaceFromZero++
	}
	l.AtMostPlace = l.AtMostPlace && value <= int64(c.length)
}

func (l *List) end(values *layout.Values) {
	c := l.current
	l.current = currentList{keys: emptied(c.keys)}
	if c.sum == layout.NoValue {
		l.HasHugeSum = true
	} else {
		l.Sums.add(c.sum, values)
	}
	if c.length == 0 {
		return
	}
	if c.length > 1 {
		l.Lists++
	}
	l.MayRepeat = l.MayRepeat || hasDuplicates(c.keys)
	length := float64(c.length)
	l.ExpectedRepeats += length * (length - 1) / 2 / float64(c.max-c.min+1)
	isWhole := !l.MayRepeat && c.max-c.min+1 == int64(c.length)
	l.FromZero = l.FromZero && isWhole && c.min == 0
	l.FromOne = l.FromOne && isWhole && c.min == 1
}

// emptied returns a buffer for the next list. A very large one is given up, so that it does not stay in memory.
func emptied[Element any](buffer []Element) []Element {
	if cap(buffer) > maxRemembered/8 {
		return nil
	}
	return buffer[:0]
}

// hasDuplicates sorts some keys, and reports whether one occurs twice.
func hasDuplicates(keys []uint64) bool {
	slices.Sort(keys)
	for i := 1; i < len(keys); i++ {
		if keys[i] == keys[i-1] {
			return true
		}
	}
	return false
}
