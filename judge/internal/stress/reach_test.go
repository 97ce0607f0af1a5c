package stress

import (
	"math"
	"testing"
)

func single(items int, largest uint64) inputSize {
	return inputSize{tests: 1, items: items, longestTest: items, largest: largest}
}

func TestSizeOfAnInputWithoutAFormat(t *testing.T) {
	for input, want := range map[string]inputSize{
		"":                        single(0, 0),
		"3\n1 -70 2\n":            single(4, 70),
		"2 2\n#.\n.#\n":           single(6, 2),
		"1000000000000000000\n":   single(1, 1e18),
		"10101010101010101010101": single(23, 0),
	} {
		if got := sizeOf(t.Context(), nil, []byte(input)); got != want {
			t.Errorf("%q: got %+v, want %+v", input, got, want)
		}
	}
}

func TestReachExcludesWhatIsLikeAFailure(t *testing.T) {
	many := func(tests, longest int) inputSize {
		return inputSize{tests: tests, items: tests * longest, longestTest: longest, largest: 100}
	}
	for _, c := range []struct {
		name                    string
		answered, failed, asked inputSize
		want                    bool
	}{
		{"longer than the failure", single(10, 100), single(1000, 100), single(2000, 5), true},
		{"nearer to the failure", single(10, 100), single(1000, 100), single(100, 5), true},
		{"nearer to the answer", single(10, 100), single(1000, 100), single(99, 1e9), false},
		{"a great number", single(2, 100), single(2, 1e18), single(1, 1e12), true},
		{"a modest number", single(2, 100), single(2, 1e18), single(50, 1e6), false},
		{"long, when both measures may be to blame", single(10, 100), single(1000, 1e9), single(1000, 100), false},
		{"as many tests", many(1000, 3), many(200, 20), many(150, 20), true},
		{"far fewer tests", many(1000, 3), many(200, 20), many(25, 20), false},
		{"as large as a failure that size does not explain", single(40, 100), single(25, 100), single(25, 90), true},
		{"smaller than that", single(40, 100), single(25, 100), single(24, 100), false},
		{"half of a failure, with nothing answered", inputSize{}, single(1000, 100), single(499, 100), false},
	} {
		var r reach
		r.addAnswered(c.answered)
		r.addUnanswered(c.failed)
		if got := r.excludes(c.asked); got != c.want {
			t.Errorf("%s: got %t", c.name, got)
		}
	}
}

func TestAnAnswerOutweighsASmallerFailure(t *testing.T) {
	var r reach
	r.addAnswered(single(3, 5))
	r.addUnanswered(single(4, 5))
	r.addAnswered(single(5, 5))
	if r.excludes(single(1000, 5)) {
		t.Error("the failure still counts")
	}
}

func TestReachClosesInOnTheLimitOfAReference(t *testing.T) {
	for _, limit := range []int{20, 700, 30_000} {
		var r reach
		r.addAnswered(single(2, 9))
		failures := 0
		for round := range 2000 {
			size := single(int(math.Pow(1e6, float64(roundSeed(1, round))/(1<<31))), 9)
			switch {
			case r.excludes(size):
			case size.items <= limit:
				r.addAnswered(size)
			default:
				r.addUnanswered(size)
				failures++
			}
		}
		if failures > 10 || r.answered.items < limit*9/10 {
			t.Errorf("limit %d: it got to %d, with %d failures", limit, r.answered.items, failures)
		}
	}
}
