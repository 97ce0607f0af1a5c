package toformat

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/format/infer"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
	"github.com/gavel-judge/gavel/judge/internal/pack/ctd"
)

// compareWithScript checks a translation on generated inputs and on changes to them, and returns how many it could
// generate. If nothing is unexplained, the script must accept all that the format does. If nothing is a guess either,
// and no number has decimals, which a script lets be spelled in more ways, the two must agree.
func compareWithScript(t *testing.T, script *ctd.Script, proposal *infer.Proposal, seeds int) (generated int) {
	t.Helper()
	isWhole := len(proposal.Unexplained) == 0
	isExact := isWhole && len(proposal.Guesses) == 0 && !strings.Contains(proposal.Text, "decimals")
	r := rand.New(rand.NewPCG(1, 2))
	for seed := range seeds {
		ctx := interrupt.WithStepLimit(t.Context(), 200_000)
		input, err := generate.Input(ctx, proposal.Format, generate.Options{Seed: uint64(seed), Scale: 2 + seed%4})
		if err != nil {
			return generated
		}
		generated++
		for try := range 25 {
			changed := input
			if try > 0 {
				changed = change(r, input)
			}
			byFormat := check.Bytes(t.Context(), proposal.Format, changed)
			byScript := script.Check(t.Context(), bytes.NewReader(changed))
			if isWhole && byFormat == nil && byScript != nil || isExact && byFormat != nil && byScript == nil {
				t.Fatalf("%s\non %q\nthe format says: %v\nthe script says: %v", proposal.Text, changed, byFormat, byScript)
			}
		}
	}
	return generated
}

// change makes one small edit to the numbers, words and blanks of an input.
func change(r *rand.Rand, input []byte) []byte {
	tokens := regexp.MustCompile(`-?\d+|[^\d]`).FindAllString(string(input), -1)
	if len(tokens) == 0 {
		return []byte("\n")
	}
	at, other := r.IntN(len(tokens)), r.IntN(len(tokens))
	n, err := strconv.Atoi(tokens[at])
	switch kind := r.IntN(6); {
	case err == nil && kind < 3:
		tokens[at] = strconv.Itoa(n + r.IntN(5) - 2)
	case kind < 4:
		tokens[at] = tokens[other]
	case kind == 4:
		tokens = slices.Delete(tokens, at, at+1)
	default:
		tokens = slices.Insert(tokens, at, tokens[other])
	}
	return []byte(strings.Join(tokens, ""))
}

// scriptMaker writes random scripts that mostly have a layout which a format can say.
type scriptMaker struct {
	*rand.Rand
	numbers []string // the expressions that have a value at this point
	serial  int
}

func (m *scriptMaker) pick(choices ...string) string { return choices[m.IntN(len(choices))] }

func (m *scriptMaker) name(prefix string) string {
	m.serial++
	return prefix + strconv.Itoa(m.serial)
}

func (m *scriptMaker) value() string {
	a, b := m.pick(m.numbers...), m.pick(m.numbers...)
	return m.pick(a, a, a, a+"+1", a+"-1", a+"+"+b, a+"-"+b, a+"*2", "("+a+"-2)/2", "("+a+"-"+b+")%2", "-"+a)
}

func (m *scriptMaker) test() string {
	one := func() string { return m.value() + m.pick("<", "<=", "!=", "!=", ">", ">=", "==") + m.value() }
	return m.pick(one(), one(), one(), one()+" || "+one(), "!"+one(), one()+" && "+one())
}

func (m *scriptMaker) rule() string {
	set := fmt.Sprintf("SET(%s=%s) ", m.pick("s", "p"), m.pick(m.value(), "s+"+m.pick(m.numbers...), m.numbers[len(m.numbers)-1]))
	assert := "ASSERT(" + m.test() + ") "
	return m.pick("", "", "", set, set, assert, "IF("+m.test()+") "+set+"END ", "IF("+m.test()+") "+assert+"ELSE "+set+"END ")
}

func (m *scriptMaker) read(target string) string {
	command := fmt.Sprintf("INT(%s,%s,%s) ", m.pick("0", "1", "-2", "p", "p+1"), m.pick("4", "9", "9", m.value()+"+5"), target)
	m.numbers = append(m.numbers, target)
	return command + m.rule()
}

func (m *scriptMaker) lines(depth int) (script string) {
	for range 1 + m.IntN(2) {
		known := len(m.numbers)
		switch kind := m.IntN(7); {
		case kind < 2 || depth == 0:
			script += m.read(m.name("x")) + m.pick("", `SPACE REGEX("[ab]{1,2}") `, `SPACE STRING("to") `) + "NEWLINE "
		case kind == 2:
			script += "IF(" + m.test() + ") " + m.lines(depth-1) + "END "
			m.numbers = m.numbers[:known]
		case kind == 3:
			script += "INT(1,2,k) IF(k==1) SPACE " + m.read(m.name("x")) + "END NEWLINE "
			m.numbers = m.numbers[:known]
		default:
			script += m.loop(depth)
		}
	}
	return script
}

func (m *scriptMaker) loop(depth int) string {
	count, index, array := m.name("n"), m.name("i"), m.name("a")
	script := fmt.Sprintf("INT(%s,3,%s) ", m.pick("0", "1"), count)
	m.numbers = append(m.numbers, count)
	known := len(m.numbers)
	m.numbers = append(m.numbers, index)
	cell := array + "[" + index + "]"
	element := m.read(cell) + m.pick("", "", fmt.Sprintf("IF(%s>0) ASSERT(%s %s %s[%[1]s-1]) END ", index, cell, m.pick("<", ">=", "!="), array))
	head := "REPI(" + index + "," + count
	switch m.IntN(6) {
	case 0:
		script += "NEWLINE " + head + ",SPACE) " + element + "END NEWLINE "
	case 1:
		script += head + ") SPACE " + element + "END NEWLINE "
	case 2:
		script += head + ") NEWLINE " + element + "END NEWLINE "
	case 3:
		script += "NEWLINE " + head + ",NEWLINE) " + element + "NEWLINE END "
	default:
		script += "NEWLINE " + head + ") " + element + "NEWLINE " + m.pick("", "SET(q=0) ") + m.lines(depth-1) + "END "
	}
	m.numbers = m.numbers[:known]
	unique := "ASSERT(UNIQUE(" + array + ")) "
	return script + m.pick("", "", unique, "IF("+count+">0) "+unique+"END ", "ASSERT(s<=9) ") + "UNSET(" + array + ") " + m.rule()
}

func TestRandomScriptsAgreeWithTheirTranslations(t *testing.T) {
	const scripts = 150
	compared := 0
	for seed := range uint64(scripts) {
		maker := scriptMaker{Rand: rand.New(rand.NewPCG(seed, 0)), numbers: []string{"2", "s", "p"}}
		source := "SET(s=0,p=0) " + maker.lines(2)
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Log(source)
			script, proposal, err := translate(t, source)
			if err == nil && len(proposal.Unexplained) == 0 && compareWithScript(t, script, proposal, 3) > 0 {
				compared++
			}
		})
	}
	if compared < scripts/2 {
		t.Errorf("only %d of %d scripts were translated whole and compared", compared, scripts)
	}
}

func FuzzTranslate(f *testing.F) {
	for _, e := range readExamples(f) {
		f.Add(e.script)
	}
	f.Fuzz(func(t *testing.T, source string) {
		script, err := ctd.Parse("v.ctd", []byte(source))
		if err != nil {
			return
		}
		proposal, err := Translate(script.Tree(), Options{Name: "v.ctd", Decimals: 3})
		if _, refused := errors.AsType[*infer.NoFormatError](err); refused {
			return
		}
		if err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		defer cancel()
		input, err := generate.Input(ctx, proposal.Format, generate.Options{Scale: 3})
		if err != nil || len(proposal.Unexplained) > 0 {
			return
		}
		// A mistake in the script, such as a variable without a value, is another kind of error.
		err = script.Check(ctx, bytes.NewReader(input))
		if _, rejected := errors.AsType[*diag.Error](err); rejected {
			t.Fatalf("%s\ngives %q: %v", proposal.Text, input, err)
		}
	})
}
