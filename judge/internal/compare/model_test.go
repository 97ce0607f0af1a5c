package compare

import (
	"math/big"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

var (
	decimalPattern = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)
	integerPattern = regexp.MustCompile(`^[+-]?\d+$`)
	piecePattern   = regexp.MustCompile(`[ \t\n\v\f\r]|[^ \t\n\v\f\r]+`)

	modelOptions = []Options{
		{}, byLines, exactly, rawBytes, {IgnoreCase: true}, {Mode: Lines, IgnoreCase: true},
		{Absolute: 0.01}, {Relative: 0.001, IgnoreCase: true}, {Mode: Lines, Absolute: 0.01, Relative: 0.01, ExactIntegers: true},
		{Mode: UnorderedLines}, {Mode: UnorderedTokens, IgnoreCase: true},
		{ExactSpaces: true, IgnoreCase: true, Absolute: 0.01}, {Doubles: true},
	}
)

// modelSplit cuts a whole text into the things that a mode compares.
func modelSplit(s string, o Options) []string {
	folded := []byte(s)
	for i, c := range folded {
		if o.IgnoreCase && 'A' <= c && c <= 'Z' {
			folded[i] += 'a' - 'A'
		}
	}
	if o.ExactSpaces {
		return piecePattern.FindAllString(string(folded), -1)
	}
	lines := strings.Split(string(folded), "\n")
	for i := range lines {
		if o.Mode != Exact {
			lines[i] = strings.TrimRight(lines[i], spaceBytes)
		} else if !o.Raw && i < len(lines)-1 {
			lines[i] = strings.TrimRight(lines[i], "\r")
		}
	}
	s = strings.Join(lines, "\n")
	if o.Mode == Exact {
		return []string{s}
	}
	parts := piecePattern.FindAllString(strings.TrimRight(s, "\n"), -1)
	if o.Mode == UnorderedLines {
		parts = lines
	}
	if o.Mode != Lines {
		parts = slices.DeleteFunc(parts, func(p string) bool { return strings.Trim(p, spaceBytes) == "" })
	}
	if o.unordered() {
		slices.Sort(parts)
	}
	return parts
}

func modelNumber(s string, limit int) *big.Rat {
	f, err := strconv.ParseFloat(s, 64)
	if err != nil || len(s) >= limit || !decimalPattern.MatchString(s) {
		return nil
	}
	if f == 0 {
		return new(big.Rat)
	}
	r, _ := new(big.Rat).SetString(s)
	return r
}

func modelAccepts(expected, actual string, o Options, limit int) bool {
	return slices.EqualFunc(modelSplit(expected, o), modelSplit(actual, o), func(a, b string) bool {
		if a == b || !o.comparesByValue() || o.ExactIntegers && integerPattern.MatchString(a) {
			return a == b
		}
		x, y := modelNumber(a, limit), modelNumber(b, limit)
		if x == nil || y == nil {
			return false
		}
		if o.Doubles {
			want, _ := x.Float64()
			if got, _ := y.Float64(); max(want-got, got-want) <= o.bound(want) {
				return true
			}
		}
		size, _ := new(big.Rat).Abs(x).Float64()
		off, _ := y.Abs(y.Sub(x, y)).Float64()
		return off <= max(o.Absolute, o.Relative*size)*slack
	})
}

// checkAgainstModel returns the verdict, having checked it at several buffer
// sizes, and that a rejection can be explained.
func checkAgainstModel(t *testing.T, expected, actual string, o Options) bool {
	t.Helper()
	for _, size := range []int{1, 7, 19, 90} {
		m := newMatcher(size, size)
		m.reset(strings.NewReader(expected), strings.NewReader(actual), o)
		if same := o.unordered() && sameItems(&m.want, &m.got, o) || !o.unordered() && !m.next(); same != modelAccepts(expected, actual, o, size) {
			t.Fatalf("%q against %q (%v, buffer %d): accepted is %v", expected, actual, o, size, same)
		}
	}
	m := mustCompare(t, expected, actual, o)
	if (m == nil) != modelAccepts(expected, actual, o, maxNumber) {
		t.Fatalf("%q against %q (%v): %+v", expected, actual, o, m)
	}
	if m == nil {
		return true
	}
	d := explain(t, expected, actual, o)
	shown := m.Message
	for _, miss := range d.NearMisses {
		shown += miss.Message
	}
	marks := 0
	for _, line := range slices.Concat(d.Expected.Lines, d.Actual.Lines) {
		shown += line.Text[:line.Start] + line.Text[line.Start:line.End] + line.Text[line.End:]
		if line.Marked {
			marks++
		}
	}
	if text.Visible(shown) != shown || marks == 0 || marks != 2 && !o.unordered() {
		t.Fatalf("%q against %q (%v): %+v", expected, actual, o, d)
	}
	return false
}

func TestVerdictsMatchNaiveModel(t *testing.T) {
	families := [][]string{
		{" ", "  ", "\t", " "}, {"\n", "\r\n", " \n", "\n\n", "\r\r\n", "\r", ""},
		{"yes", "YES", "Yes", "ye", "yes\x00", "é", "\xff", strings.Repeat("yes", 12)},
		{"1", "1.", "1.00", "1.01", "1.011", "+1", "1e0", "0.99", "-1", "01", "1.0000000000000000000001", "1x"},
		{"-12345678.12345678", "-12345678.125", "-12345679", "12345678.12345678", "-1234567812345678e-8"},
	}
	r := rand.New(rand.NewPCG(3, 4))
	accepted, rounds := 0, 3000
	for round := range rounds {
		var expected, actual string
		for i := range r.IntN(70) {
			family := families[r.IntN(2)]
			if i%2 == 0 {
				family = families[2+r.IntN(3)]
			}
			piece := family[r.IntN(len(family))]
			expected += piece
			if r.IntN(20) == 0 {
				piece = family[r.IntN(len(family))]
			}
			actual += piece
		}
		if checkAgainstModel(t, expected, actual, modelOptions[round%len(modelOptions)]) {
			accepted++
		}
	}
	if accepted < rounds/5 || accepted > rounds*4/5 {
		t.Errorf("%d of %d accepted: the test is lopsided", accepted, rounds)
	}
}

func FuzzCompare(f *testing.F) {
	for i := range modelOptions {
		f.Add("1.5 YES\n-2\n", "1.501  yes \r\n-2", strings.Repeat(" 1.25\n", 12), uint8(i))
		f.Add("5\n", "Enter n: 5\nx=1\n", "", uint8(i))
	}
	f.Fuzz(func(t *testing.T, expected, actual, shared string, choice uint8) {
		checkAgainstModel(t, shared+expected+shared, shared+actual+shared, modelOptions[int(choice)%len(modelOptions)])
	})
}

func FuzzNumber(f *testing.F) {
	for _, seed := range []string{"-12.5", "1e5", "123456789.123456789", "0x1p1", "5.", "-"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		if decimal, integer := isDecimal([]byte(s)); decimal != decimalPattern.MatchString(s) || integer != integerPattern.MatchString(s) {
			t.Fatalf("%q: decimal %v, integer %v", s, decimal, integer)
		}
		var window [fixedWindow]byte
		copy(window[:], s)
		if x := parseFixed(&window); x.size > 0 && x.whole+x.places <= fixedDigits {
			if want := modelNumber(s[:x.size], maxNumber); want == nil || want.Cmp(big.NewRat(x.units, powersOfTen[x.places])) != 0 {
				t.Fatalf("%q: got %+v", s, x)
			}
		}
	})
}
