package inference

import (
	"bytes"
	"context"

	"github.com/gavel-judge/gavel/judge/internal/format/infer"
)

// mostDecimals returns the greatest number of digits that follow a point in some cases, and at least 1.
func mostDecimals(ctx context.Context, cases []infer.Case) (int, error) {
	most := 1
	for _, c := range cases {
		var counter decimalCounter
		if _, err := c.Input.WithContext(ctx).WriteTo(&counter); err != nil {
			return 0, err
		}
		most = max(most, counter.most)
	}
	return most, nil
}

// decimalCounter finds the longest run of digits after a point in what is written to it.
type decimalCounter struct {
	isAfterPoint bool
	run, most    int
}

func (c *decimalCounter) Write(text []byte) (int, error) {
	if !c.isAfterPoint && bytes.IndexByte(text, '.') < 0 {
		return len(text), nil
	}
	for _, char := range text {
		if c.isAfterPoint && '0' <= char && char <= '9' {
			c.run++
			c.most = max(c.most, c.run)
		} else {
			c.isAfterPoint, c.run = char == '.', 0
		}
	}
	return len(text), nil
}
