// Package seen finds values that occur twice, for the rules that want them distinct.
package seen

import "github.com/gavel-judge/gavel/judge/internal/format/bigint"

// Values remembers where each of some numbers and texts first occurred. The zero value is empty.
type Values struct {
	numbers map[int64]int64
	texts   Keys
	places  []int64 // of the texts, by their numbers
}

// Number records x at a place. If x is known already, it returns the place where it first was.
func (s *Values) Number(x bigint.Int, place int64) (first int64, repeated bool) {
	if !x.IsInt64() {
		return s.Text(x.Big().Text(32), place)
	}
	return Add(&s.numbers, x.Int64(), place)
}

// Text is Number for a text.
func (s *Values) Text(x string, place int64) (first int64, repeated bool) {
	number, repeated := s.texts.Add([]byte(x))
	if repeated {
		return s.places[number], true
	}
	s.places = append(s.places, place)
	return 0, false
}

// Add is Values.Number for a key of any type. It makes the map if that is nil.
func Add[K comparable](places *map[K]int64, key K, place int64) (first int64, repeated bool) {
	if *places == nil {
		*places = map[K]int64{}
	}
	first, repeated = (*places)[key]
	if !repeated {
		(*places)[key] = place
	}
	return first, repeated
}
