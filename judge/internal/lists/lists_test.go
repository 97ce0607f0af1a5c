package lists

import (
	"fmt"
	"strconv"
	"testing"
)

func TestOperationsKeepTheOrderAndLeaveTheListAlone(t *testing.T) {
	list := []int{5, 2, 3, 8}
	isEven := func(n int) bool { return n%2 == 0 }
	got := fmt.Sprintf("%q %v %v %v %v %v %v", Map(list, strconv.Itoa), Filter(list, isEven), Count(list, isEven),
		All(list, isEven), All(list[3:], isEven), GroupBy(list, isEven), list)
	const want = `["5" "2" "3" "8"] [2 8] 2 false true [[5 3] [2 8]] [5 2 3 8]`
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestMapNeverReturnsNil(t *testing.T) {
	if Map(nil, strconv.Itoa) == nil {
		t.Error("got nil")
	}
}

func TestUniqueKeepsTheFirstOfEach(t *testing.T) {
	if got := fmt.Sprint(Unique([]int{3, 1, 3, 2, 1})); got != "[3 1 2]" {
		t.Errorf("got %s", got)
	}
}
