package harden

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/engine"
)

func TestInOrderRecordsWhatCameAfterAnItemThatWasCutShort(t *testing.T) {
	e, err := engine.Open(engine.Options{Jobs: 1, NoCache: true})
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	work := func(ctx context.Context, name string) (*outcome, error) {
		switch name {
		case "slow":
			<-ctx.Done()
			return nil, ctx.Err()
		case "last":
			cancel()
		}
		return &outcome{suspect: suspect{Suspect: Suspect{Name: name}}}, nil
	}
	var recorded []string
	record := func(_ context.Context, o *outcome) error {
		recorded = append(recorded, o.Name)
		return nil
	}
	err = inOrder(ctx, e, []string{"first", "slow", "third", "last"}, work, record, func() {})
	if !errors.Is(err, context.Canceled) || !slices.Equal(recorded, []string{"first", "third", "last"}) {
		t.Errorf("it recorded %q and returned %v", recorded, err)
	}
}
