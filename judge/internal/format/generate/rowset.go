package generate

import (
	"encoding/binary"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/seen"
)

// rowSet is a set of the values that the distinct columns of a Repeat have had. Its methods act on their current values.
type rowSet struct {
	env     *format.Env
	columns []*format.Var
	keys    seen.Set
	buffer  []byte // reused for each key
}

func (b *builder) newRowSet(r *format.Repeat) rowSet {
	return rowSet{env: &b.Env, columns: r.Distinct}
}

// add reports whether the values are new.
func (s *rowSet) add() bool { return s.keys.Add(s.key()) }

// addText is add for a set whose only column is a string with these characters.
func (s *rowSet) addText(text []byte) bool { return s.keys.Add(text) }

func (s *rowSet) has() bool { return s.keys.Has(s.key()) }

func (s *rowSet) remove() { s.keys.Remove(s.key()) }

// key encodes the values in few bytes, since short keys are the fastest. The value of a string is its length,
// which only tells where the next column starts.
func (s *rowSet) key() []byte {
	key := s.buffer[:0]
	for c, v := range s.columns {
		x := s.env.Values[v.Slot]
		switch {
		case v.Role == format.RoleLength && c == len(s.columns)-1:
			// Nothing follows the text.
		case x.IsInt64():
			key = binary.AppendVarint(key, x.Int64())
		default:
			key = append(key, largeMark...)
			key = x.AppendDecimal(key, 0, 0)
			key = append(key, ' ')
		}
		key = append(key, s.env.Texts[v.Slot]...)
	}
	s.buffer = key
	return key
}

// largeMark starts the digits of a number that has no varint. It is a zero with a needless byte, which no varint starts with.
const largeMark = "\x80\x00"
