package traits

import (
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// number is a value with the bounds that it has in its test. Any of the three is cut to fit an int64.
type number struct{ value, lo, hi int64 }

// describeNumber adds the traits of a number that stands alone. The importance scales their weights.
func (s *description) describeNumber(name string, n number, importance float64) {
	if n.lo == n.hi {
		return
	}
	s.add(name, "bound", Major*importance, n.placeInBounds())
	s.describeValue(name, n.value, importance)
	s.add(name, "share", Medium*importance, n.shareOfRange())
	for _, constant := range s.Vocabulary.Numbers {
		if constant <= smallValues {
			continue
		}
		written := itoa(constant)
		distance := float64(n.value) - float64(constant)
		s.addIf(math.Abs(distance) <= 1, name, "constant", Major*importance, "is "+comparisonOf(n.value, constant)+" the reference's constant "+written)
		s.addIf(n.value > constant && n.value%constant == 0, name, "multiple", Medium*importance, "is a multiple of "+written)
	}
}

// smallValues is the value up to which every number is a trait of its own.
const smallValues = 12

// describeValue adds the traits that a number has whatever its bounds.
func (s *description) describeValue(name string, x int64, importance float64) {
	s.add(name, "magnitude", Major*importance, magnitudeOf(x))
	s.addIf(-3 <= x && x <= smallValues, name, "value", Major*importance, "is "+itoa(x))
	s.add(name, "parity", Medium*importance, [...]string{"is even", "is odd"}[x&1])
	for _, modulus := range [...]int64{3, 4, 10} {
		remainder := (x%modulus + modulus) % modulus
		s.add(name, "remainder "+itoa(modulus), Minor*importance, "is "+itoa(remainder)+" modulo "+itoa(modulus))
	}
	if -10 < x && x < 10 {
		return
	}
	for _, form := range formsOf(x) {
		s.add(name, "form", Medium*importance, form)
	}
	digits := strings.TrimPrefix(itoa(x), "-")
	s.add(name, "digits", Minor*importance, "has "+strconv.Itoa(len(digits))+" digits")
	s.add(name, "first digit", Minor*importance, "starts with "+digits[:1])
	s.add(name, "tens", Minor*importance, "has "+digits[len(digits)-2:len(digits)-1]+" tens")
}

// describeCorner says whether all the numbers of a test are at their bounds at once. Programs often treat the smallest
// test as a special case, and have too little room for the largest.
func (s *description) describeCorner() {
	if len(s.bounded) < 2 {
		return
	}
	atMin := lists.Count(s.bounded, func(n number) bool { return n.value == n.lo })
	atMax := lists.Count(s.bounded, func(n number) bool { return n.value == n.hi })
	atEither := lists.Count(s.bounded, func(n number) bool { return n.value == n.lo || n.value == n.hi })
	switch len(s.bounded) {
	case atMin:
		s.add("every value", "minimum", 2*Decisive, "is at its minimum")
	case atMax:
		s.add("every value", "maximum", 2*Decisive, "is at its maximum")
	case atEither:
		s.add("every value", "bound", Major, "is at a bound")
	}
}

func (n number) placeInBounds() string {
	switch n.value {
	case n.lo:
		return "is at its minimum"
	case n.hi:
		return "is at its maximum"
	case n.lo + 1:
		return "is just above its minimum"
	case n.hi - 1:
		return "is just below its maximum"
	}
	return "is away from its bounds"
}

// shareOfRange says in which quarter of its range a number is.
func (n number) shareOfRange() string {
	share := (float64(n.value) - float64(n.lo)) / (float64(n.hi) - float64(n.lo))
	quarter := min(max(int(4*share), 0), 3)
	return [...]string{"is low", "is below the middle", "is above the middle", "is high"}[quarter]
}

// magnitudeOf names the sign of a number, and the narrowest type that holds it or else its number of digits.
func magnitudeOf(x int64) string {
	size := absolute(x)
	var magnitude string
	switch {
	case x == 0:
		return "is zero"
	case size >= math.MaxInt64:
		magnitude = "beyond 64 bits"
	case size > 1<<53:
		magnitude = "too long for a double"
	case size > math.MaxUint32:
		magnitude = "beyond 32 bits"
	case size > math.MaxInt32:
		magnitude = "beyond 31 bits"
	case size > 1<<24:
		magnitude = "too long for a float"
	case size > 46340:
		magnitude = "whose square is beyond 31 bits"
	default:
		magnitude = "of " + text.Count(len(strconv.FormatUint(size, 10)), "digit")
	}
	if x < 0 {
		return "is a negative number " + magnitude
	}
	return "is a number " + magnitude
}

// formsOf lists what is special about a number of two digits or more.
func formsOf(x int64) []string {
	size := absolute(x)
	digits := []byte(strconv.FormatUint(size, 10))
	root := uint64(math.Round(math.Sqrt(float64(size))))
	var forms []string
	addIf := func(holds bool, form string) {
		if holds {
			forms = append(forms, form)
		}
	}
	addIf(bits.OnesCount64(size) == 1, "is a power of two")
	addIf(bits.OnesCount64(size+1) == 1, "is one below a power of two")
	addIf(root*root == size, "is a square")
	addIf(size < 1<<32 && bigint.Of(int64(size)).IsPrime(), "is a prime")
	addIf(size%100 == 0, "ends in two zeros")
	addIf(slices.Contains(digits[:len(digits)-1], '0'), "has a zero among its digits")
	addIf(countDistinct(digits) == 1, "has one digit throughout")
	addIf(countDistinct(digits) == 2 && len(digits) > 3, "has two different digits")
	addIf(len(digits) > 2 && isPalindrome(digits), "has digits that read the same backward")
	return forms
}

// roughCount words a count so that each small one stands apart, and larger ones share a name.
func roughCount(n int) string {
	const exactUpTo = 4
	if n <= exactUpTo {
		return strconv.Itoa(n)
	}
	power := 1 << (bits.Len(uint(n-1)) - 1)
	return strconv.Itoa(power+1) + " to " + strconv.Itoa(2*power)
}

// roughly is roughCount with a noun.
func roughly(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return roughCount(n) + " " + noun + "s"
}

func absolute(x int64) uint64 {
	if x < 0 {
		return -uint64(x)
	}
	return uint64(x)
}

func itoa(x int64) string { return strconv.FormatInt(x, 10) }
