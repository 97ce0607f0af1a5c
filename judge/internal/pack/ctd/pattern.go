package ctd

import (
	"cmp"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/pack/ctd/syntax"
)

// span is the offsets from first to last, both included.
type span struct{ first, last int }

// pattern is a compiled regular expression. It maps all the offsets where a match may start to all the offsets where one
// may end, both as sorted spans. It never backtracks, and a count costs nothing to compile.
//
// The package regexp cannot serve: it refuses counts above 1000, which scripts often have, and it matches characters
// where scripts mean bytes.
type pattern func(in *input, starts []span) []span

func compilePattern(p *syntax.Pattern) pattern {
	switch p.Kind {
	case syntax.OneByte:
		return repeatClass(p.Class, 1, 1)
	case syntax.Sequence:
		return sequence(lists.Map(p.Parts, compilePattern))
	case syntax.Alternatives:
		return either(lists.Map(p.Parts, compilePattern))
	case syntax.StartAnchor:
		return anchor(func(in *input) int { return in.at })
	case syntax.EndAnchor:
		return anchor(func(in *input) int { return len(in.data) })
	}
	repeated := p.Parts[0]
	if repeated.Kind == syntax.OneByte {
		return repeatClass(repeated.Class, p.Fewest, p.Most)
	}
	return repeat(compilePattern(repeated), p.Fewest, p.Most)
}

// extend appends a span, and merges it with the last one if they touch. It must start no earlier than any in spans.
func extend(spans []span, s span) []span {
	n := len(spans) - 1
	if n >= 0 && s.first <= spans[n].last+1 {
		spans[n].last = max(spans[n].last, s.last)
		return spans
	}
	return append(spans, s)
}

// repeatClass matches from fewest to most bytes of a class.
func repeatClass(class *syntax.ByteClass, fewest, most int) pattern {
	return func(in *input, starts []span) []span {
		var ends []span
		reach := 0 // the bytes from the current start up to here are in the class
		for _, s := range starts {
			before := max(reach, s.first)
			for at := s.first; at <= s.last; at++ {
				reach = max(reach, at)
				for reach < len(in.data) && reach-at < most && class[in.data[reach]] {
					reach++
				}
				if reach-at >= fewest {
					ends = extend(ends, span{at + fewest, reach})
				}
			}
			in.Steps(1 + reach - before)
		}
		return ends
	}
}

func sequence(parts []pattern) pattern {
	return func(in *input, spans []span) []span {
		for i := 0; i < len(parts) && len(spans) > 0; i++ {
			spans = parts[i](in, spans)
		}
		return spans
	}
}

func either(choices []pattern) pattern {
	return func(in *input, starts []span) []span {
		var all []span
		for _, choice := range choices {
			all = append(all, choice(in, starts)...)
		}
		slices.SortFunc(all, func(a, b span) int { return cmp.Compare(a.first, b.first) })
		ends := all[:0]
		for _, s := range all {
			ends = extend(ends, s)
		}
		return ends
	}
}

func repeat(inner pattern, fewest, most int) pattern {
	return func(in *input, spans []span) []span {
		for range fewest {
			in.Step()
			before := spans
			spans = inner(in, spans)
			if slices.Equal(before, spans) {
				break
			}
		}
		if len(spans) == 0 {
			return nil
		}
		// Each offset is continued from only once, because a later visit has fewer rounds left than the first.
		visited := offsetSet{base: spans[0].first}
		spans = visited.add(spans)
		for round := fewest; round < most && len(spans) > 0; round++ {
			in.Step()
			spans = visited.add(inner(in, spans))
		}
		return visited.spans()
	}
}

// offsetSet is a set of offsets, none of them below base.
type offsetSet struct {
	base int
	has  []bool
}

// add adds offsets to the set, and returns those that are new.
func (o *offsetSet) add(spans []span) (fresh []span) {
	for _, s := range spans {
		o.has = append(o.has, make([]bool, max(s.last+1-o.base-len(o.has), 0))...)
		for at := s.first; at <= s.last; at++ {
			if !o.has[at-o.base] {
				o.has[at-o.base] = true
				fresh = extend(fresh, span{at, at})
			}
		}
	}
	return fresh
}

func (o *offsetSet) spans() (all []span) {
	for i, has := range o.has {
		if has {
			all = extend(all, span{o.base + i, o.base + i})
		}
	}
	return all
}

// anchor matches the empty string, at the one place that offset returns.
func anchor(offset func(*input) int) pattern {
	return func(in *input, starts []span) []span {
		at := offset(in)
		if slices.ContainsFunc(starts, func(s span) bool { return s.first <= at && at <= s.last }) {
			return []span{{at, at}}
		}
		return nil
	}
}
