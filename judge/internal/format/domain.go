package format

import (
	"slices"
	"strconv"

	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// Domain says which of the numbers between its bounds a variable may have: those that are in one
// of Parts and meet all Qualifiers. It is made by NewDomain.
type Domain struct {
	Parts      []Part // as written, so they may be empty, overlap or be out of order
	Qualifiers []Qualifier
	// OnlyCongruences is set if the domain only repeats assertions such as n % 2 == 0. The seeds of
	// format version 1 meet those by trying again.
	OnlyCongruences bool

	// Widest holds every value that the variable can have in any input, if Known is set.
	Widest   NumberSet
	Known    bool
	Constant bool // the domain depends on no other value, so it is always Widest
}

// Part is one range of a union. Min and Max are the same pointer for a single value.
type Part struct{ Min, Max *Expr }

// Source returns the range as it is written.
func (p Part) Source() string {
	if p.Min == p.Max {
		return p.Min.Source
	}
	return p.Min.Source + ".." + p.Max.Source
}

// Qualifier requires a number to be a prime, or else to differ from Remainder by a multiple of Step.
type Qualifier struct {
	Prime           bool
	Step, Remainder *Expr
	Source          string // completes "n must be", as "even" does; for an assertion, its text
	Asserted        bool   // it follows from an assertion, which enforces it
}

// NewDomain returns the domain of some parts and qualifiers.
func NewDomain(parts []Part, qualifiers []Qualifier) *Domain {
	d := &Domain{Parts: parts, Qualifiers: qualifiers, Known: true}
	d.OnlyCongruences = len(parts) == 1 && lists.All(qualifiers, func(q Qualifier) bool { return q.Asserted && !q.Prime })
	d.Constant = lists.All(d.Exprs(), func(e *Expr) bool { return e.Op == OpConst })
	var ranges []Interval
	for _, part := range parts {
		lo, hi := part.Min.Span(), part.Max.Span()
		d.Known = d.Known && lo.Known && hi.Known
		ranges = append(ranges, Interval{Lo: lo.Lo, Hi: hi.Hi})
	}
	filter := anyNumber()
	for _, q := range qualifiers {
		switch {
		case q.Prime:
			filter.Prime = true
		case q.Step.Op == OpConst && q.Remainder.Op == OpConst:
			filter = filter.withCongruence(q.Step.Value, q.Remainder.Value)
		}
	}
	d.Widest = filter.setOf(ranges)
	return d
}

// Exprs lists the expressions that the domain is made of.
func (d *Domain) Exprs() (all []*Expr) {
	for _, part := range d.Parts {
		all = append(all, part.Min, part.Max)
	}
	for _, q := range d.Qualifiers {
		if !q.Prime {
			all = append(all, q.Step, q.Remainder)
		}
	}
	return all
}

// Describe returns the values of a variable as a message shows them: "1..n" or "-9..-1|1..9 and odd".
func (v *Var) Describe() string {
	if v.Domain == nil {
		return v.Min.Source + ".." + v.Max.Source
	}
	text := v.Domain.Union()
	for _, q := range v.Domain.Qualifiers {
		if !q.Asserted {
			text += " and " + q.Source
		}
	}
	return text
}

// Union returns the parts as they are written.
func (d *Domain) Union() string {
	text := d.Parts[0].Source()
	for _, part := range d.Parts[1:] {
		text += "|" + part.Source()
	}
	return text
}

// Allowed returns the values that a variable may have at present. If they are undefined, it sets env.Fault.
func (env *Env) Allowed(v *Var) NumberSet {
	d := v.Domain
	if d == nil {
		return NumbersBetween(env.Eval(v.Min), env.Eval(v.Max))
	}
	if d.Constant {
		return d.Widest
	}
	ranges := make([]Interval, len(d.Parts))
	for i, part := range d.Parts {
		ranges[i] = Interval{Lo: env.Eval(part.Min), Hi: env.Eval(part.Max)}
	}
	filter := anyNumber()
	for _, q := range d.Qualifiers {
		if q.Prime {
			filter.Prime = true
		} else {
			filter = filter.withCongruence(env.step(q), env.Eval(q.Remainder))
		}
	}
	return filter.setOf(ranges)
}

// InParts reports whether x is in some part of a domain. It evaluates all of them, so that any fault shows.
func (env *Env) InParts(d *Domain, x bigint.Int) (found bool) {
	for _, part := range d.Parts {
		r := Interval{Lo: env.Eval(part.Min), Hi: env.Eval(part.Max)}
		found = found || r.Holds(x)
	}
	return found
}

// Unmet returns the first qualifier that is written beside the ranges and that x does not meet, or nil.
func (env *Env) Unmet(d *Domain, x bigint.Int) *Qualifier {
	at := slices.IndexFunc(d.Qualifiers, func(q Qualifier) bool { return !q.Asserted && !env.meets(q, x) })
	if at < 0 {
		return nil
	}
	return &d.Qualifiers[at]
}

func (env *Env) meets(q Qualifier, x bigint.Int) bool {
	if q.Prime {
		return env.isPrime(x)
	}
	return x.Sub(env.Eval(q.Remainder)).Mod(env.step(q)).Sign() == 0
}

// step evaluates the step of a qualifier. Zero is a fault, as it is after the operator %.
func (env *Env) step(q Qualifier) bigint.Int {
	step := env.Eval(q.Step)
	if step.Sign() == 0 {
		env.Fault = "it divides by zero"
		return bigint.Of(1)
	}
	return step
}

// isPrime reports whether x is a prime. If x is too great to tell, it sets env.Fault.
func (env *Env) isPrime(x bigint.Int) bool {
	if x.Sign() > 0 && x.BitLen() > bigint.PrimeBits {
		env.Fault = "a prime must be below 2^64"
	}
	return x.IsPrime()
}

// PartPin returns the value of the pin that keeps a variable within part i of its domain, counted from 0.
// With ".min" or ".max" after it, the pin asks for an end of that part.
func PartPin(i int) string { return "part" + strconv.Itoa(i+1) }
