package yamlnode

import (
	"strconv"
	"strings"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/units"
)

// Text reads a scalar as the characters typed: 010, NO and null stay as they
// are, and an empty value is "".
func (n Node) Text() string {
	if !n.IsScalar() {
		n.mismatch("text", quoteHint+`, or in a block after "|"`)
		return ""
	}
	return n.typed()
}

// Word is Text for a name, a path or the like, which cannot be empty.
func (n Node) Word() string {
	s := n.Text()
	if s == "" {
		n.mismatch("a value", "")
	}
	return s
}

// Bool reads true or false.
func (n Node) Bool() bool {
	switch strings.ToLower(n.typed()) {
	case "true":
		return true
	case "false":
	default:
		n.mismatch("true or false", "")
	}
	return false
}

// Int reads a whole number in decimal, whatever zeros lead it.
func (n Node) Int() int {
	v, err := strconv.Atoi(n.typed())
	if err != nil {
		n.mismatch("a whole number", "")
		return 0
	}
	return v
}

// Float reads a finite decimal number.
func (n Node) Float() float64 {
	v, err := strconv.ParseFloat(n.typed(), 64)
	if err != nil || strings.Trim(n.typed(), "0123456789+-.eE") != "" {
		n.mismatch("a number", "")
		return 0
	}
	return v
}

// Size reads a size as units.ParseSize does.
func (n Node) Size() units.Size { return As(n, "a size such as 256MiB", units.ParseSize) }

// Duration reads a time as units.ParseDuration does.
func (n Node) Duration() time.Duration { return As(n, "a time such as 1s", units.ParseDuration) }

// As reads a scalar with parse, whose error becomes the fault. Any other value
// is a fault that says what was wanted.
func As[T any](n Node, wanted string, parse func(string) (T, error)) T {
	var zero T
	if !n.IsScalar() || n.typed() == "" {
		n.mismatch(wanted, "")
		return zero
	}
	v, err := parse(n.typed())
	if err != nil {
		n.Reject("", "%v", err)
		return zero
	}
	return v
}
