package syntax

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

const (
	maxUnionParts = 64
	maxQualifiers = 4
	maxStepBits   = 1 << 10
	multipleOf    = "multiple of "
)

// numberRanges is what a declaration such as "-9..-1|1..9 odd" says, before its decimal places are settled.
type numberRanges struct {
	parts      []format.Part
	qualifiers []format.Qualifier
	places     int // the most that any of its numbers has
}

// cutQualifiers parts "1..9 odd multiple of 3" into its ranges and its qualifiers.
func cutQualifiers(source string) (ranges string, qualifiers []string) {
	ranges = strings.TrimSpace(source)
	for len(qualifiers) <= maxQualifiers {
		start := strings.LastIndex(ranges, " ") + 1
		if !slices.Contains([]string{"even", "odd", "prime"}, ranges[start:]) || !endsWithOperand(ranges[:start]) {
			start = strings.LastIndex(ranges, " "+multipleOf) + 1
		}
		if start == 0 {
			break
		}
		qualifiers = slices.Insert(qualifiers, 0, ranges[start:])
		ranges = strings.TrimSpace(ranges[:start])
	}
	return ranges, qualifiers
}

// endsWithOperand reports whether an expression could end here. If not, "odd" after it is the name of a value.
func endsWithOperand(source string) bool {
	source = strings.TrimSpace(source)
	if source == "" || strings.HasSuffix(source+" ", multipleOf) {
		return false
	}
	last := source[len(source)-1:]
	return nameLength(last) > 0 || isDigits(last) || last == ")" || last == "]"
}

// numberRanges reads one range or a union of them, and the qualifiers that may follow.
func (t *symbolTable) numberRanges(n yamlnode.Node, source string) (r numberRanges) {
	union, qualifiers := cutQualifiers(source)
	parts := strings.Split(union, "|")
	if len(parts) > maxUnionParts || len(qualifiers) > maxQualifiers {
		t.reject(n, "", "a value has at most %d ranges and %d qualifiers", maxUnionParts, maxQualifiers)
		parts, qualifiers = parts[:1], nil
	}
	for _, text := range parts {
		part := t.unionPart(n, text, len(parts) > 1)
		r.parts = append(r.parts, part)
		r.places = max(r.places, part.Min.Places)
	}
	for _, text := range qualifiers {
		q := t.qualifier(n, text)
		r.qualifiers = append(r.qualifiers, q)
		if !q.Prime {
			r.places = max(r.places, q.Step.Places)
		}
	}
	return r
}

// unionPart reads one range. Beside others it may be empty, unless it is written with plain numbers.
func (t *symbolTable) unionPart(n yamlnode.Node, source string, hasOthers bool) format.Part {
	if hasOthers && strings.TrimSpace(source) == "" {
		t.reject(n, `a union is written "1..5|7..9"`, `a range is missing beside a "|"`)
		zero := format.Integer(0)
		return format.Part{Min: zero, Max: zero}
	}
	words := strings.Fields(source)
	if len(words) > 1 && isStrayWord(words[len(words)-2], words[len(words)-1]) {
		const hint = `a range may be followed by even, odd, prime or "multiple of 5"`
		t.reject(n, hint, "expected an operator, but found %s", format.Quote(words[len(words)-1]))
		source = "0"
	}
	lo, hi := t.ends(n, source)
	_, lowIsPlain := Constant(lo.Source)
	_, highIsPlain := Constant(hi.Source)
	if lo != hi && (!hasOthers || lowIsPlain && highIsPlain) {
		t.requireAtMost(n, lo, hi, "the range %s is empty", format.Quote(strings.TrimSpace(source)))
	}
	return format.Part{Min: lo, Max: hi}
}

// isStrayWord reports whether a word is a name that follows the end of a range with no operator between them.
func isStrayWord(before, word string) bool {
	return strings.Contains(before, "..") && endsWithOperand(before) && nameLength(word) == len(word)
}

func (t *symbolTable) qualifier(n yamlnode.Node, source string) format.Qualifier {
	switch source {
	case "prime":
		return format.Qualifier{Prime: true, Source: source}
	case "even":
		return format.Qualifier{Step: format.Integer(2), Remainder: format.Integer(0), Source: source}
	case "odd":
		return format.Qualifier{Step: format.Integer(2), Remainder: format.Integer(1), Source: source}
	}
	step := t.expr(n, strings.TrimPrefix(source, multipleOf), format.TypeNumber)
	if step.Op == format.OpConst && (step.Value.Sign() <= 0 || step.Value.BitLen() > maxStepBits) {
		if !t.failed {
			t.reject(n, "", `"multiple of" takes a positive number of at most 300 digits`)
		}
		step = format.Integer(1)
	}
	return format.Qualifier{Step: step, Remainder: format.Integer(0), Source: "a " + source}
}

// rangedVar declares a variable that has some ranges, with a number of decimal places that is at least theirs.
func (t *symbolTable) rangedVar(n yamlnode.Node, name string, role format.Role, r numberRanges, places int) *format.Var {
	if len(r.parts) == 1 && len(r.qualifiers) == 0 {
		return t.newVar(n, name, role, r.parts[0].Min.Scaled(places), r.parts[0].Max.Scaled(places))
	}
	for i, part := range r.parts {
		r.parts[i] = format.Part{Min: part.Min.Scaled(places), Max: part.Max.Scaled(places)}
		if part.Min == part.Max {
			r.parts[i].Max = r.parts[i].Min
		}
	}
	for i, q := range r.qualifiers {
		if strings.Contains(q.Source, multipleOf) {
			r.qualifiers[i].Step = q.Step.Scaled(places)
		} else if places > 0 {
			t.reject(n, "", "only a whole number can be %s", q.Source)
		}
	}
	d := format.NewDomain(r.parts, r.qualifiers)
	lo, hi := hullOf(d)
	v := t.newVar(n, name, role, lo, hi)
	v.Domain = d
	hull := d.Widest.Hull()
	if d.Known && !hull.Empty() {
		v.Span = format.Span{Lo: hull.Lo, Hi: hull.Hi, Known: true}
	}
	fault := domainFault(v)
	if fault != "" && !t.failed {
		t.reject(n, "", "%s", fault)
	}
	return v
}

// domainFault says why no input can have a value of the variable's domain, or returns "".
func domainFault(v *format.Var) string {
	d := v.Domain
	limit := bigint.Of(2).Pow(bigint.PrimeBits)
	for _, part := range d.Parts {
		span := part.Max.Span()
		if d.Widest.Prime && span.Known && limit.Less(span.Hi) {
			return "a prime is at most 2^64, but " + v.Name + " may be " + part.Max.Source
		}
	}
	if d.Known && d.Widest.Hull().Empty() {
		return "no number is in " + v.Describe()
	}
	return ""
}

// hullOf returns bounds that hold all the values of a domain. If that is constant, they are its least and its greatest.
func hullOf(d *format.Domain) (lo, hi *format.Expr) {
	lo, hi = d.Parts[0].Min, d.Parts[0].Max
	for _, part := range d.Parts[1:] {
		lo = outermost(format.OpMin, lo, part.Min)
		hi = outermost(format.OpMax, hi, part.Max)
	}
	hull := d.Widest.Hull()
	if d.Constant && !hull.Empty() {
		return constantBound(lo, hull.Lo), constantBound(hi, hull.Hi)
	}
	// Other rules learn from the bounds alone which values a variable depends on. The lower bound of 1..k-1|k+1..9
	// therefore becomes min(1, max(1, k+1)), which is still 1.
	for _, e := range d.Exprs() {
		if format.LastSlot(e) > format.LastSlot(lo, hi) {
			same := format.Binary(format.OpMin, lo, format.Binary(format.OpMax, lo, e))
			same.Places = lo.Places
			same.Source = lo.Source
			lo = same
		}
	}
	return lo, hi
}

// outermost returns the lesser of two bounds for OpMin, and the greater for OpMax.
func outermost(op format.Op, a, b *format.Expr) *format.Expr {
	lesser, greater := a, b
	if neverAbove(b, a) {
		lesser, greater = b, a
	}
	ordered := neverAbove(lesser, greater)
	name := "min"
	switch {
	case ordered && op == format.OpMin:
		return lesser
	case ordered:
		return greater
	case op == format.OpMax:
		name = "max"
	}
	e := format.Binary(op, a, b)
	e.Places = a.Places
	e.Source = name + "(" + a.Source + ", " + b.Source + ")"
	return e
}

func neverAbove(a, b *format.Expr) bool {
	first, second := a.Span(), b.Span()
	return first.Known && second.Known && !second.Lo.Less(first.Hi)
}

// constantBound returns a written bound if it has the value x, and otherwise a constant that does.
func constantBound(written *format.Expr, x bigint.Int) *format.Expr {
	if written.Value.Equal(x) {
		return written
	}
	e := format.Constant(x)
	e.Places = written.Places
	e.Source = format.ShortNumber(string(x.AppendDecimal(nil, e.Places, e.Places)))
	return e
}

// domainCount returns the expression for how many values a domain has. Where those depend on
// other values, it is too great if they are primes or if parts overlap.
func domainCount(v *format.Var) *format.Expr {
	d := v.Domain
	if d.Constant {
		count, _ := d.Widest.Count()
		return format.Constant(count)
	}
	step, remainder := format.Constant(d.Widest.Step), format.Constant(d.Widest.Remainder)
	for _, q := range d.Qualifiers {
		if !q.Prime && q.Step.Op != format.OpConst && neverAbove(format.Integer(1), q.Step) {
			step, remainder = q.Step, q.Remainder
		}
	}
	stepsTo := func(e *format.Expr) *format.Expr {
		return format.Binary(format.OpDiv, format.Binary(format.OpSub, e, remainder), step)
	}
	countBetween := func(lo, hi *format.Expr) *format.Expr {
		count := format.Binary(format.OpSub, stepsTo(hi), stepsTo(format.Offset(lo, -1)))
		return format.Binary(format.OpMax, count, format.Integer(0))
	}
	total := format.Integer(0)
	for _, part := range d.Parts {
		total = format.Binary(format.OpAdd, total, countBetween(part.Min, part.Max))
	}
	return format.Binary(format.OpMin, total, countBetween(v.Min, v.Max))
}
