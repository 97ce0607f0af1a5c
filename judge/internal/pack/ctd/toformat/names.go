package toformat

import (
	"maps"
	"strconv"
	"strings"
)

// namer gives each variable of the format a name of its own, which is that in the script where possible.
type namer struct {
	names    map[*variable]string
	taken    map[string]bool
	inScript map[string]int
}

func newNamer(d *document, inScript map[string]int) *namer {
	n := &namer{names: map[*variable]string{}, taken: map[string]bool{}, inScript: inScript}
	n.reserve("and or not in if to from all set multiset tests null true false")
	for v := range usesIn(d.items...) {
		if v.role == loopIndex {
			n.reserve("i")
		}
	}
	return n
}

func (n *namer) reserve(names string) {
	for name := range strings.FieldsSeq(names) {
		n.taken[name] = true
	}
}

// of returns the name of a variable, and chooses it the first time.
func (n *namer) of(v *variable) string {
	if _, isNamed := n.names[v]; !isNamed {
		n.names[v] = n.choose(v)
		n.taken[n.names[v]] = true
	}
	return n.names[v]
}

func (n *namer) choose(v *variable) string {
	wanted := v.name
	if v.role == loopIndex && (n.taken[wanted] || strings.HasPrefix(wanted, "_")) {
		return n.unused("jkrt")
	}
	switch {
	case wanted == "" && v.role == numberValue:
		return n.unused("abcdefghpqxyz")
	case wanted == "":
		return n.unused("sr")
	case v.role == counter && v.holdsValue:
		wanted = "last_" + strings.TrimSuffix(wanted, "[]")
	}
	name := wanted
	for k := 2; n.taken[name] || name != wanted && n.inScript[name] > 0; k++ {
		name = wanted + strconv.Itoa(k)
	}
	return name
}

// unused returns one of some letters, with a number if need be, that neither the script nor the format has as a name.
func (n *namer) unused(letters string) string {
	for k := 1; ; k++ {
		for name := range strings.SplitSeq(letters, "") {
			if k > 1 {
				name += strconv.Itoa(k)
			}
			if !n.taken[name] && n.inScript[name] == 0 {
				return name
			}
		}
	}
}

// temporarily calls a function whose names are free again afterwards, as those in a kind of line are.
func (n *namer) temporarily(write func()) {
	taken := maps.Clone(n.taken)
	write()
	n.taken = taken
}
