package stress

import (
	"context"
	"slices"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
)

// fill repeats the tests of an input as often as a valid file allows. A full file is the worst case for most
// programs, and it makes a short time long enough to measure.
func (in *Inputs) fill(ctx context.Context, input []byte) ([]byte, error) {
	if in.format == nil || in.format.MaxTests() == 1 {
		return input, nil
	}
	tests, err := check.Split(ctx, in.format, input)
	if err != nil {
		return nil, err
	}
	if len(tests) == 0 {
		return input, nil
	}

	const maxFileBytes = 16 << 20
	mostCopies := min(in.format.MaxTests()/len(tests), maxFileBytes/len(input))
	for copies := mostCopies; copies > 1; copies /= 2 {
		file, err := in.joinIfValid(ctx, slices.Repeat(tests, copies))
		if err != nil {
			return nil, err
		}
		if file != nil {
			return file, nil
		}
	}
	return input, nil
}

// fillWithSlowestTest finds the test on which a program spent most of the time that it took on an input, and
// fills a file with that test. It returns nil if no such file is valid.
//
// Among random tests, those that a program is slow on are usually too rare to make it run out of time.
func (in *Inputs) fillWithSlowestTest(
	ctx context.Context, timer *engine.Submission, input []byte, took time.Duration,
) ([]byte, error) {
	tests, err := slowestTests(ctx, in.format, input, took, func(file []byte) (time.Duration, error) {
		result, err := judgeReply(ctx, timer, Reply{Input: file})
		return result.Time, err
	})
	if err != nil {
		return nil, err
	}
	file, err := in.joinIfValid(ctx, tests)
	if err != nil || file == nil {
		return nil, err
	}
	return in.fill(ctx, file)
}

// slowestTests halves the tests of an input again and again, and keeps the slower half each time. It measures
// only the first half, since the second must have taken the rest of the time. It ends with a single test, unless
// the format needs more than that in a file.
func slowestTests(
	ctx context.Context, f *format.Format, input []byte, took time.Duration, measure measureFunc,
) ([]check.Test, error) {
	tests, err := check.Split(ctx, f, input)
	if err != nil {
		return nil, err
	}
	for len(tests) > 1 {
		middle := len(tests) / 2
		firstHalf, ok, err := check.Join(ctx, f, tests[:middle])
		if err != nil {
			return nil, err
		}
		if !ok {
			break
		}
		firstTook, err := measure(firstHalf)
		if err != nil {
			return nil, err
		}
		if firstTook > took/2 {
			tests = tests[:middle]
			took = firstTook
		} else {
			tests = tests[middle:]
			took -= firstTook
		}
	}
	return tests, nil
}

// measureFunc returns the time that a program takes on a file.
type measureFunc func(file []byte) (time.Duration, error)

// joinIfValid makes a file of some tests. It returns nil if the format or a validator rejects that file.
func (in *Inputs) joinIfValid(ctx context.Context, tests []check.Test) ([]byte, error) {
	file, ok, err := check.Join(ctx, in.format, tests)
	if !ok {
		return nil, err
	}
	return in.ifValid(ctx, file)
}
