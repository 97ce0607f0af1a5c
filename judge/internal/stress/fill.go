package stress

import (
	"context"
	"slices"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// fill repeats an input's tests as often as a file allows, which is the worst
// case for most programs and lifts a small time out of the noise.
func (in *Inputs) fill(ctx context.Context, genes []byte) ([]byte, error) {
	const largest = 16 << 20
	f := in.format
	if f == nil || f.MaxTests() == 1 {
		return genes, nil
	}
	tests, err := check.Split(f, genes)
	if err != nil || len(tests) == 0 {
		return genes, err
	}
	for times := min(f.MaxTests()/len(tests), largest/len(genes)); times > 1; times /= 2 {
		if file, ok := check.Join(f, slices.Repeat(tests, times)); ok {
			if file, err = in.admit(ctx, file); file != nil || err != nil {
				return file, err
			}
		}
	}
	return genes, nil
}

// concentrate finds the test that most of a file's time goes on, and fills a file with it.
// Among random tests, the one that a program is slow on is too rare to cause a time-out.
func (in *Inputs) concentrate(ctx context.Context, p *program.Program, input []byte, took time.Duration) ([]byte, error) {
	timer := in.judge.Enter(p)
	timer.Unchecked, timer.Hurry = true, true
	tests, err := check.Split(in.format, input)
	for err == nil && len(tests) > 1 {
		first, second := tests[:len(tests)/2], tests[len(tests)/2:]
		half, ok := check.Join(in.format, first)
		if !ok {
			break // a file needs more tests than that
		}
		var result grade.Result
		if result, err = Verdict(ctx, timer, half); result.Time > took/2 {
			tests, took = first, result.Time
		} else {
			tests, took = second, took-result.Time
		}
	}
	genes, ok := check.Join(in.format, tests)
	if err != nil || !ok {
		return nil, err
	}
	if genes, err = in.admit(ctx, genes); genes == nil {
		return nil, err
	}
	return in.fill(ctx, genes)
}
