package terminal

import (
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/problem"
)

func TestACellOfTheLiveGridShowsTheFirstFailureAmongItsCases(t *testing.T) {
	status := &Status{width: minWidth}
	grid := &LiveGrid{Status: status, Title: "sum"}
	grid.Grid([]string{"good.c", "a_long_name.c"}, 8) // There is room for four cells.
	grid.Judged(0, 0, problem.Accepted)
	grid.Judged(1, 0, problem.Accepted)
	grid.Judged(1, 1, problem.WrongAnswer)
	grid.Judged(1, 5, problem.TimeLimit)
	want := "sum: judging\n  good.c      ·   \n  a_long_na…  W T "
	if status.text != want {
		t.Errorf("got %q, want %q", status.text, want)
	}
}
