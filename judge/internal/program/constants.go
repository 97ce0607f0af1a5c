package program

import "strings"

// Substitute replaces each {{name}} that is among the constants. In "{{{n}}}" the outer braces are the source's own.
func Substitute(data []byte, constants map[string]string) []byte {
	if len(constants) == 0 {
		return data
	}
	var pairs []string
	for name, value := range constants {
		pairs = append(pairs, "{{"+name+"}}", value)
	}
	return []byte(strings.NewReplacer(pairs...).Replace(string(data)))
}
