package format

import (
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// element identifies an element of a set. One or two numbers that fit an int64, as nearly all elements
// are, cost no allocation. Any other element is its parts as text, with numbers in decimal.
type element struct {
	numbers [2]int64
	text    string // empty if numbers holds the element; otherwise each part with a newline after it
}

// ElementPart is a number or a text within an element of a set.
type ElementPart struct {
	Number bigint.Int
	Text   string
}

func elementOf(x bigint.Int) element {
	if x.IsInt64() {
		return element{numbers: [2]int64{x.Int64()}}
	}
	return element{text: x.String() + "\n"}
}

// element evaluates the expression for an element.
func (env *Env) element(e *Expr) element {
	if e.Type == TypeNumber {
		return elementOf(env.Eval(e))
	}
	if e.Type == TypeText {
		return element{text: env.Text(e) + "\n"}
	}
	if len(e.Args) == 2 && e.Args[0].Type == TypeNumber && e.Args[1].Type == TypeNumber {
		return env.pair(e)
	}
	var text []byte
	for _, part := range e.Args {
		if part.Type == TypeText {
			text = append(text, env.Text(part)...)
		} else {
			text = env.Eval(part).AppendDecimal(text, 0, 0)
		}
		text = append(text, '\n')
	}
	return element{text: string(text)}
}

// pair evaluates an element of two numbers.
func (env *Env) pair(e *Expr) element {
	a, b := env.Eval(e.Args[0]), env.Eval(e.Args[1])
	if e.Op == OpEdge && b.Less(a) {
		a, b = b, a
	}
	if a.IsInt64() && b.IsInt64() {
		return element{numbers: [2]int64{a.Int64(), b.Int64()}}
	}
	return element{text: a.String() + "\n" + b.String() + "\n"}
}

// parts takes an element apart. The expressions of any element of the same set say what types the parts have.
func (el element) parts(like []*Expr) []ElementPart {
	parts := make([]ElementPart, len(like))
	rest := el.text
	for i := range parts {
		var text string
		text, rest, _ = strings.Cut(rest, "\n")
		switch {
		case el.text == "":
			parts[i].Number = bigint.Of(el.numbers[i])
		case like[i].Type == TypeText:
			parts[i].Text = text
		default:
			parts[i].Number = bigint.Parse(text)
		}
	}
	return parts
}

// number returns an element that is one number.
func (el element) number() bigint.Int {
	if el.text == "" {
		return bigint.Of(el.numbers[0])
	}
	return bigint.Parse(strings.TrimSuffix(el.text, "\n"))
}

// places maps elements to numbers. Each form of element has a map of its own, since the simpler keys are much faster.
type places struct {
	numbers map[int64]int32
	pairs   map[[2]int64]int32
	texts   map[string]int32
}

func (p *places) of(el element) (place int, present bool) {
	var found int32
	switch {
	case el.text != "":
		found, present = p.texts[el.text]
	case el.numbers[1] != 0:
		found, present = p.pairs[el.numbers]
	default:
		found, present = p.numbers[el.numbers[0]]
	}
	return int(found), present
}

func (p *places) set(el element, place int) {
	switch {
	case el.text != "":
		put(&p.texts, el.text, place)
	case el.numbers[1] != 0:
		put(&p.pairs, el.numbers, place)
	default:
		put(&p.numbers, el.numbers[0], place)
	}
}

func (p *places) remove(el element) {
	switch {
	case el.text != "":
		delete(p.texts, el.text)
	case el.numbers[1] != 0:
		delete(p.pairs, el.numbers)
	default:
		delete(p.numbers, el.numbers[0])
	}
}

// put stores a place in a map, which it makes if that is nil.
func put[K comparable](m *map[K]int32, key K, place int) {
	if *m == nil {
		*m = map[K]int32{}
	}
	(*m)[key] = int32(place)
}
