package verify

import (
	"bytes"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// junkKind is a way to turn a right answer into an output that no solution would print.
type junkKind struct {
	description string
	// from makes the output. It returns nil if the answer does not lend itself to this kind.
	from func(answer []byte) []byte
}

func junkKinds(interactive bool) []junkKind {
	empty := func(answer []byte) []byte {
		// An interactive case often has an empty answer, and silence is wrong all the same.
		if !interactive && len(bytes.TrimSpace(answer)) == 0 {
			return nil
		}
		return []byte{}
	}
	withSurplus := func(answer []byte) []byte { return slices.Concat(answer, []byte("\nsurplus 1 2 3\n")) }
	number := regexp.MustCompile(`-?[0-9]+(\.[0-9]+)?`)
	replaceNumbers := func(with string) func([]byte) []byte {
		return func(answer []byte) []byte {
			if !number.Match(answer) {
				return []byte(with + "\n")
			}
			return number.ReplaceAllLiteral(answer, []byte(with))
		}
	}
	return []junkKind{
		{"an empty output", empty},
		{"the first half of the answer", firstHalf},
		{"the answer with more tokens after it", withSurplus},
		{"nan for every number", replaceNumbers("nan")},
		{"huge numbers", replaceNumbers("123456789012345678901234567890")},
		{"huge negative numbers", replaceNumbers("-2147483648")},
		{"bytes that are not text", func([]byte) []byte { return []byte("\x00\xff\xfe\x01 \x80%s%n\n") }},
	}
}

// firstHalf cuts an answer at the first gap between tokens in its second half. It returns nil if there is none.
func firstHalf(answer []byte) []byte {
	answer = bytes.TrimSpace(answer)
	middle := len(answer) / 2
	gap := bytes.IndexAny(answer[middle:], " \n")
	if gap < 0 {
		return nil
	}
	return slices.Concat(answer[:middle+gap], []byte("\n"))
}

// maxAnswerSize is that of the largest answer that can be spoiled and checked quickly.
const maxAnswerSize = 256 << 10

// pickJunkCases picks a few cases, spread evenly over those whose answers are small enough.
func pickJunkCases(cases []problem.Case) []problem.Case {
	const maxCases = 3
	small := lists.Filter(cases, func(c problem.Case) bool {
		// A case that is judged on its files may have no output to spoil.
		hasOutput := c.Answer != nil && (len(c.OutputFiles) == 0 || c.Answer.Size() > 0)
		return hasOutput && c.Answer.Size() <= maxAnswerSize
	})
	picked := make([]problem.Case, min(maxCases, len(small)))
	for i := range picked {
		picked[i] = small[i*len(small)/len(picked)]
	}
	return picked
}

// junkTester gives junk outputs to a checker or an interactor.
type junkTester struct {
	role    string // "checker" or "interactor"
	cases   []problem.Case
	accepts acceptsFunc
}

// try returns a failure if one kind of junk is accepted on every case that it is tried on.
// Fewer would prove nothing, because junk may by chance be right for a case.
func (t junkTester) try(ctx context.Context, kind junkKind) (failure string, err error) {
	var acceptedOn []string
	rejected := false
	for _, c := range t.cases {
		answer, err := c.Answer.ReadAll()
		if err != nil {
			return "", err
		}
		output := kind.from(answer)
		unchanged := len(answer) > 0 && bytes.Equal(output, answer)
		if output == nil || unchanged {
			continue
		}
		accepted, err := t.accepts(ctx, c, output)
		if err != nil {
			return "", fmt.Errorf("given %s on %s, %w", kind.description, c.Name, err)
		}
		if accepted {
			acceptedOn = append(acceptedOn, c.Name)
		} else {
			rejected = true // The other cases are still tried, since the program may crash on one of them.
		}
	}
	if rejected || len(acceptedOn) == 0 {
		return "", nil
	}
	return fmt.Sprintf("the %s accepts %s, on %s", t.role, kind.description, strings.Join(acceptedOn, ", ")), nil
}

// scriptPrinting returns a shell script that prints exactly these bytes.
func scriptPrinting(output []byte) []byte {
	script := []byte("printf '")
	for _, b := range output {
		script = fmt.Appendf(script, `\%03o`, b)
	}
	return append(script, '\'')
}
