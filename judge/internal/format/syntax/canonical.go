package syntax

import (
	"fmt"
	"strconv"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// canonical writes a declaration that has no faults, and what a group has changed, without layout or comments.
// Keys keep their order, because the order of constants, counts and sums decides what a seed generates.
func canonical(f *format.Format) string {
	return fmt.Sprintf("%s%q", appendCanonical(nil, f.Source.Block), f.Overrides())
}

func appendCanonical(out []byte, n yamlnode.Node) []byte {
	switch {
	case n.IsMapping():
		out = append(out, '{')
		for _, pair := range n.Pairs() {
			out = strconv.AppendQuote(out, pair.Name)
			out = appendCanonical(out, pair.Value)
		}
		return append(out, '}')
	case n.IsList():
		out = append(out, '[')
		for _, entry := range n.List() {
			out = appendCanonical(out, entry)
		}
		return append(out, ']')
	}
	return strconv.AppendQuote(out, n.Text())
}
