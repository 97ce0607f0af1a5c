package pool

import (
	"bytes"
	"context"
	"slices"
	"strconv"

	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/harden/traits"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// draft is an input that fits the format, and has no answer yet. The input is nil if none could be made.
type draft struct {
	input []byte
	// origins holds the tests that the input was made from.
	origins []*Test
	// traits holds any that say how the input was made.
	traits []traits.Trait
}

// draftSteps is the most work that goes into one draft. It is several times what the largest test needs.
const draftSteps = 16 * MaxTestBytes

// draftBatch returns the next inputs. At first all are samples, and later a quarter of them.
func (p *Pool) draftBatch(ctx context.Context, size int) ([]draft, error) {
	const samplesFirst = 200
	drafts, err := p.draftMidpoints(ctx, size/4)
	if err != nil {
		return nil, err
	}
	for len(drafts) < size {
		limited := interrupt.WithStepLimit(ctx, draftSteps)
		isEarly := p.sampler.drawn < samplesFirst
		if isEarly || len(p.parents) == 0 || p.random.IntN(4) == 0 {
			drafts = append(drafts, p.sampler.draw(limited))
		} else {
			drafts = append(drafts, p.draftVariation(limited))
		}
	}
	return drafts, ctx.Err()
}

// draftVariation varies a parent once, or a few times. Each kind of answer is as likely as any other, so the rare
// kinds get most of the search.
func (p *Pool) draftVariation(ctx context.Context) draft {
	sameKind := pick(p.random, p.parents)
	parent := pick(p.random, sameKind)
	hints := p.describer.Vocabulary.Hints
	hints.Numbers = slices.Concat(hints.Numbers, leadingNumbers(parent.Answer))
	input := parent.Input
	for range pick(p.random, []int{1, 1, 1, 2, 3}) {
		varied, err := generate.Vary(ctx, p.describer.Format, input, p.random.Uint64(), hints)
		if err != nil || varied == nil || len(varied) > MaxTestBytes {
			return draft{}
		}
		input = varied
	}
	return draft{input: input, origins: []*Test{parent}}
}

// leadingNumbers returns the first few whole numbers of an answer. To add one of them to a value of the input, or to
// put it there, often leads to a tie.
func leadingNumbers(answer []byte) []int64 {
	const lookedAt = 40
	var numbers []int64
	for token := range bytes.FieldsSeq(answer[:min(len(answer), lookedAt)]) {
		number, err := strconv.ParseInt(string(token), 10, 64)
		if err == nil && len(numbers) < 2 {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// draftMidpoints returns the inputs that are halfway between the oldest pairs of unlike tests, and drops the other
// pairs. One half of each pair comes back in the next batch, so that the search narrows.
func (p *Pool) draftMidpoints(ctx context.Context, most int) ([]draft, error) {
	pairs := p.unlike
	p.unlike = nil
	var drafts []draft
	for _, pair := range pairs {
		if len(drafts) == most {
			break
		}
		middle, err := generate.Midpoint(ctx, p.describer.Format, pair[0].Input, pair[1].Input)
		if err != nil {
			return nil, err
		}
		isBetween := middle != nil && !bytes.Equal(middle, pair[0].Input) && !bytes.Equal(middle, pair[1].Input)
		if !isBetween {
			continue
		}
		isValid, err := check.Valid(ctx, p.describer.Format, middle)
		if err != nil {
			return nil, err
		}
		if isValid {
			drafts = append(drafts, draft{input: middle, origins: pair[:]})
		}
	}
	return drafts, nil
}
