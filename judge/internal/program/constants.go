package program

import (
	"bytes"
	"slices"
)

// Substitute replaces each {{name}} that is among the constants.
func Substitute(data []byte, constants map[string]string) []byte {
	if len(constants) == 0 {
		return data
	}
	pieces := bytes.Split(data, []byte("{{"))
	out := slices.Clone(pieces[0])
	for _, piece := range pieces[1:] {
		// In "{{{n}}}" the first brace is the source's own.
		inner := bytes.TrimLeft(piece, "{")
		name, rest, closed := bytes.Cut(inner, []byte("}}"))
		value, known := constants[string(name)]
		if !known || !closed {
			out = append(out, "{{"...)
			out = append(out, piece...)
			continue
		}
		out = append(out, piece[:len(piece)-len(inner)]...)
		out = append(out, value...)
		out = append(out, rest...)
	}
	return out
}
