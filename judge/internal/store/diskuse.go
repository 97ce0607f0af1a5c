package store

import (
	"errors"
	"io/fs"
	"path/filepath"
	"syscall"

	"github.com/gavel-judge/gavel/judge/internal/units"
)

const blockSize = 4096

func diskUse(path string) units.Size { return DiskUse(path, units.MaxSize) }

// DiskUse adds up the sizes under path, a block at least for each name, and
// stops once they pass enough. What vanishes meanwhile is not counted.
func DiskUse(path string, enough units.Size) units.Size {
	var sum units.Size
	_ = filepath.WalkDir(path, func(_ string, entry fs.DirEntry, err error) error {
		if errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.ENAMETOOLONG) {
			sum += enough // What cannot be measured may be any size.
		} else if err == nil {
			if info, err := entry.Info(); err == nil {
				sum += units.Size(max(info.Size(), blockSize))
			}
		}
		if sum > enough {
			return filepath.SkipAll
		}
		return nil
	})
	return sum
}
