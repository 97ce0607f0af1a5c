package store

import (
	"os"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// ConfiguredBound is the size in GAVEL_CACHE_SIZE, or else DefaultBound.
func ConfiguredBound() (units.Size, error) {
	written := os.Getenv("GAVEL_CACHE_SIZE")
	if written == "" {
		return DefaultBound, nil
	}
	bound, err := units.ParseSize(written)
	if err != nil {
		return 0, diag.Errorf(diag.Pos{}, "GAVEL_CACHE_SIZE: %v", err)
	}
	return bound, nil
}

// OpenDefaultCache opens the cache in DefaultDir.
func OpenDefaultCache(bound units.Size) (*Cache, error) {
	dir, err := DefaultDir()
	if err != nil {
		return nil, err
	}
	return OpenCache(dir, bound)
}
