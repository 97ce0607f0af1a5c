package syntax

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
)

const updateHint = `an update is "size += 1", "last = x", "add x to S", "remove x from S" or "clear S"`

// update reads one statement of "then:". It returns nil after a fault.
func (p *exprParser) update(source string) *format.Update {
	p.start(source)
	if hasSeveralUpdates(source) {
		p.fail("write them as a list, one a line", `each entry of "then" is one change`)
	}
	u := p.action()
	if u.Set != nil && u.Value != nil {
		needPartsAsNumbers(u.Value)
	}
	if p.accept("if") != "" {
		u.If = p.limitSize(p.requireType(p.or(), format.TypeCondition))
	}
	p.finish()
	if p.fault != nil {
		return nil
	}
	u.Source = strings.TrimSpace(source)
	return u
}

func (p *exprParser) action() *format.Update {
	word := p.name()
	sign := p.accept("+=", "-=", "=")
	switch {
	case sign != "":
		return p.assignment(word, sign)
	case word == "add":
		u := p.added()
		if u.Value.Op == format.OpIn {
			p.fail(updateHint, `an element is added "to" a set`)
		}
		p.expect("to")
		return p.onSet(u, p.primary())
	case word == "remove":
		u := &format.Update{Action: format.Remove}
		if _, isName := p.scope["all"]; !isName && p.accept("all") != "" {
			u.Action = format.RemoveAll
		}
		u.Value = p.limitSize(p.or())
		p.expect("from")
		return p.onSet(u, p.primary())
	case word == "clear":
		return p.onSet(&format.Update{Action: format.Clear}, p.primary())
	}
	p.fail(updateHint, "this is not an update")
	return &format.Update{}
}

// assignment reads the value in "name = value", "name += value" or "name -= value".
func (p *exprParser) assignment(name, sign string) *format.Update {
	counter := p.variable(name)
	if counter.Type == format.TypeSet {
		p.fail(fmt.Sprintf(`write "add x to %[1]s" or "remove x from %[1]s"`, name), "%s is a set, not a counter", format.Quote(name))
	}
	if counter.Op != format.OpVar || counter.Type != format.TypeNumber || counter.Var.Role != format.RoleState {
		p.fail(`declare one before these lines, as in "- state: {size: 0}"`, "%s is not a counter", format.Quote(name))
		return &format.Update{}
	}
	value := p.requireType(p.or(), format.TypeNumber)
	if value.Places > counter.Places {
		p.fail("start it with as many, as in 0.00", "%s has fewer decimal places than this", name)
	}
	switch sign {
	case "+=":
		value = p.arithmetic(format.OpAdd, counter, value)
	case "-=":
		value = p.arithmetic(format.OpSub, counter, value)
	}
	return &format.Update{Action: format.Assign, Target: counter.Var, Value: p.limitSize(value.Scaled(counter.Places))}
}

// added reads what is added to a set: an element, a list or a range.
func (p *exprParser) added() *format.Update {
	u := &format.Update{Action: format.Add, Value: p.limitSize(p.or())}
	if p.accept("..") != "" {
		u.Value = p.wholeNumber(u.Value, "a range")
		u.Last = p.limitSize(p.wholeNumber(p.or(), "a range"))
		markSize(u.Last)
	}
	return u
}

// onSet completes an update with the set that it changes.
func (p *exprParser) onSet(u *format.Update, set *format.Expr) *format.Update {
	set = p.requireType(set, format.TypeSet)
	if p.fault != nil {
		return u
	}
	u.Set = set.Set
	u.Target = set.Var
	switch {
	case u.Action == format.Clear:
	case u.Action != format.Add || u.Value.Type != format.TypeList:
		p.elementOf(set, u.Value)
	case u.Value.Var.Role == format.RoleLength:
		p.fail(`add each where it is read, with "then: add `+u.Value.Source+` to `+set.Source+`"`, "%s is a list of strings", u.Value.Source)
	default:
		p.elementOf(set, p.overList(format.OpSum, u.Value)) // The sum has the type of one number of the list.
	}
	return u
}

// firstElements reads what may follow "set" or "multiset" in a declaration: (1, 2), (a) or (1..n).
func (p *exprParser) firstElements(set *format.Expr) (updates []*format.Update) {
	if p.accept("(") == "" || p.accept(")") != "" {
		return nil
	}
	for more := true; more; more = p.accept(",") != "" {
		updates = append(updates, p.onSet(p.added(), set))
	}
	p.expect(")")
	return updates
}

// hasSeveralUpdates reports whether a text joins changes, as in "a += 1; b = 0" or "add x to S and size += 1".
func hasSeveralUpdates(source string) bool {
	changes, _, _ := strings.Cut(source, " if ")
	if strings.ContainsAny(changes, `"'`) {
		return false
	}
	count := 0
	for _, word := range strings.Fields(changes) {
		if slices.Contains([]string{"=", "+=", "-=", "to", "from"}, word) {
			count++
		}
	}
	return count > 1 && (strings.ContainsAny(changes, ";,") || strings.Contains(changes, " and "))
}
