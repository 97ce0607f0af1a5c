package generate

import (
	"encoding/binary"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/seen"
)

// rowSet is a set of the values that the distinct columns of a Repeat have had. The zero value is empty.
type rowSet struct {
	keys  seen.Keys
	holds []bool // by the number of the key
	key   []byte // reused by each call
}

// place returns where the set notes whether it holds the current values of some columns.
func (s *rowSet) place(env *format.Env, columns []*format.Var) *bool {
	key := s.key[:0]
	for _, v := range columns {
		x := env.Values[v.Slot]
		if x.IsInt64() {
			key = binary.AppendVarint(append(key, 0), x.Int64())
		} else {
			key = append(x.AppendDecimal(key, 0, 0), ' ')
		}
		key = append(key, env.Texts[v.Slot]...)
	}
	s.key = key
	number, known := s.keys.Add(key)
	if !known {
		s.holds = append(s.holds, false)
	}
	return &s.holds[number]
}

// add puts the current values of some columns into the set, and reports whether they are new.
func (s *rowSet) add(env *format.Env, columns []*format.Var) bool {
	held := s.place(env, columns)
	isNew := !*held
	*held = true
	return isNew
}
