package generate

import (
	"context"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// Small makes one quick attempt at a small input. It lets fuzzing try formats on which Input would take seconds.
func Small(f *format.Format) (input []byte, ok bool) {
	b := newBuilder(interrupt.NewPoller(context.Background()), f, 1)
	b.limit = 1 << 12
	b.scale = 3
	ok = b.block(f.Body, nil)
	return b.out, ok
}

// UsualBytes is the size that an input stays within unless a pin asks for more.
const UsualBytes = usualBytes
