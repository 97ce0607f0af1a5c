package seen_test

import (
	"bytes"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/rng"
	"github.com/gavel-judge/gavel/judge/internal/format/seen"
)

func TestSetAgreesWithAMap(t *testing.T) {
	var set seen.Set
	want := map[string]bool{}
	random := rng.New(1)
	for range 20_000 {
		key := bytes.Repeat([]byte{0}, random.Below(12))
		for i := range key {
			key[i] = rng.Pick(&random, []byte{0, 255})
		}
		held := want[string(key)]
		if set.Has(key) != held {
			t.Fatalf("Has(%q) is %v", key, !held)
		}
		want[string(key)] = !random.OneIn(3)
		if !want[string(key)] {
			set.Remove(key)
		} else if set.Add(key) == held {
			t.Fatalf("Add(%q) is %v", key, held)
		}
	}
}
