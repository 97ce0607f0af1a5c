package stress

import "testing"

func TestNewDoubt(t *testing.T) {
	for _, tc := range []struct {
		crashed, answered int
		want              bool
	}{{0, 0, false}, {2, 0, false}, {3, 6, true}, {3, 7, false}, {20, 7, true}, {30, 1000, false}} {
		if got := NewDoubt(tc.crashed, tc.answered) != nil; got != tc.want {
			t.Errorf("%d crashes and %d answers: doubt is %t", tc.crashed, tc.answered, got)
		}
	}
}
