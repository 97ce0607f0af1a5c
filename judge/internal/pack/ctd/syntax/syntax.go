// Package syntax parses a checktestdata script into a tree.
//
// A Script is a list of Commands, whose arguments are Exprs, and whose regular expressions are Patterns. Package ctd
// runs the tree, and package toformat translates it. Nobody changes a tree once it is parsed. The parser ends at an
// error through interrupt.Stop, so that its rules need no error result.
package syntax

import (
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// The limits on a number, in a script or in an input.
const (
	MaxBits     = 1 << 22
	MaxDigits   = MaxBits * 3 / 10
	MaxExponent = 100_000
)

const (
	maxSource  = units.MiB
	maxNesting = 200
)

// Script is a parsed script.
type Script struct {
	Name string
	Size units.Size // of its source
	Body []Command
}

// Parse reads the script called name. An error is a *diag.Error with the position in the script.
func Parse(name string, source []byte) (script *Script, err error) {
	size := units.Size(len(source))
	if size > maxSource {
		return nil, diag.Errorf(diag.Pos{File: name}, "the script is larger than %s", maxSource)
	}
	defer interrupt.Catch(&err)
	p := &parser{lexer: lexer{name: name, source: string(text.Clean(source)), line: 1}}
	p.next()
	body := p.block()
	if p.token.kind != tokenEnd {
		p.fail(p.token, "%s has no block to end", p.token.text)
	}
	return &Script{Name: name, Size: size, Body: body}, nil
}

// ParseDecimal converts a well-formed decimal. It returns false if the exponent is too large to expand.
func ParseDecimal(s string) (*big.Rat, bool) {
	e := strings.IndexAny(s, "eE")
	if e >= 0 {
		n, err := strconv.Atoi(s[e+1:])
		if err != nil || n > MaxExponent || n < -MaxExponent {
			return nil, false
		}
	}
	return new(big.Rat).SetString(s)
}

// Clip makes a part of a script or of an input short enough for a message, and safe to print.
func Clip(s string) string {
	const width = 60
	return text.Truncate(text.Visible(s[:min(len(s), (width+1)*utf8.UTFMax)]), width)
}
