package seen_test

import (
	"strconv"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/seen"
)

func TestTextsAreFoundAgainAtTheirFirstPlace(t *testing.T) {
	var values seen.Values
	first := map[string]int64{}
	for place := range int64(5000) {
		text := strconv.FormatInt(place*place%3001, 10)[1:]
		want, known := first[text]
		got, repeated := values.Text(text, place)
		if repeated != known || known && got != want {
			t.Fatalf("%q at %d: got %d, %v; want %d, %v", text, place, got, repeated, want, known)
		}
		if !known {
			first[text] = place
		}
	}
}
