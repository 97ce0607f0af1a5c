package textgen

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
)

// nesting decides when the brackets of one string close.
type nesting struct {
	style   nestingStyle
	level   int  // a depth, whose meaning the style gives
	falling bool // for nestPeaks: the level has been passed, and the depth is on its way down
}

type nestingStyle int

const (
	nestDeep        nestingStyle = iota // no bracket closes until all are open
	nestFlat                            // each bracket closes at once
	nestWrapped                         // as many pairs as the level enclose a uniform string
	nestWrappedFlat                     // as many pairs as the level enclose a flat string
	nestShallow                         // the depth stays near or below the level
	nestPeaks                           // the depth rises to the level and falls to zero, again and again
	nestUniform                         // every balanced string is equally likely

	nestingDraws = 10 // The numbers above nestUniform stand for it too, which makes it the commonest.
)

// chooseNesting returns the nesting of a string with some pairs. Without a shape it draws a style.
func (c Canvas) chooseNesting(shape string, pairs int) nesting {
	style := nestUniform
	switch {
	case shape == format.StringNested:
		style = nestDeep
	case shape == format.StringFlat:
		style = nestFlat
	case shape == "" && !c.Retrying:
		style = nestingStyle(c.Random.Below(nestingDraws))
	}
	level := c.Random.AnyMagnitude(bigint.Of(1), bigint.Of(max(pairs/2, 2)))
	return nesting{style: style, level: int(level.Int64())}
}

// closes decides whether the next bracket closes, given how many are open and how many are still to be opened.
func (n *nesting) closes(r *rng.Source, depth, unopened int) bool {
	switch n.style {
	case nestDeep:
		return false
	case nestFlat:
		return true
	case nestWrapped:
		return depth > n.level && closesUniformly(r, depth-n.level, unopened)
	case nestWrappedFlat:
		return depth > n.level
	case nestShallow:
		return depth > n.level || r.OneIn(2)
	case nestPeaks:
		n.falling = depth > 1 && n.falling || depth > n.level
		return n.falling || depth == 1 && r.OneIn(2)
	}
	return closesUniformly(r, depth, unopened)
}

// closesUniformly decides whether the next bracket closes, so that every balanced way to go on is equally likely.
// The odds are the ratio of two ballot numbers.
func closesUniformly(r *rng.Source, depth, unopened int) bool {
	open := int64(depth)
	left := open + 2*int64(unopened)
	return r.Between(bigint.Of(1), bigint.Of(2*left*(open+1))).Int64() <= open*(left+open+2)
}
