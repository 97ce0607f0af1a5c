package sandbox

import (
	"io"
	"os"

	"golang.org/x/sys/unix"

	"github.com/gavel-judge/gavel/judge/internal/units"
)

// largeInput is the size from which a mapped input matters to a memory limit.
const largeInput = units.MiB

// mappedInput keeps an input that a program maps into memory from counting as that program's
// memory, where there is no cgroup to do so. Such pages are in the resident set, though they
// are gavel's, and cost nothing more than if the program had read the input piece by piece.
type mappedInput struct {
	// stdin shares its offset with the program's standard input. It is nil unless that is a large file.
	stdin *os.File
	stat  unix.Stat_t // of stdin
	// seen is the most of its input that the program was seen to have mapped.
	seen units.Size
}

// resetAccessTime sets the access time of a large input to zero, so that the next use of the file shows.
func resetAccessTime(input *os.File, size units.Size) error {
	if size < largeInput {
		return nil
	}
	return unix.Futimes(int(input.Fd()), make([]unix.Timeval, 2))
}

// watch is given the standard input of a program that is about to start.
func (m *mappedInput) watch(stdin int) error {
	if err := unix.Fstat(stdin, &m.stat); err != nil {
		return err
	}
	isFile := m.stat.Mode&unix.S_IFMT == unix.S_IFREG
	if !isFile || units.Size(m.stat.Size) < largeInput {
		return nil
	}
	fd, err := unix.FcntlInt(uintptr(stdin), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return err
	}
	m.stdin = os.NewFile(uintptr(fd), "input")
	return nil
}

// usedWithoutReading reports whether the program has accessed its standard input while the
// offset stayed at zero. That is the sign of a mapping, even of one that was too brief for a sample to see.
func (m *mappedInput) usedWithoutReading() bool {
	if m.stdin == nil {
		return false
	}
	offset, err := m.stdin.Seek(0, io.SeekCurrent)
	if err != nil || offset != 0 {
		return false
	}
	var now unix.Stat_t
	err = unix.Fstat(int(m.stdin.Fd()), &now)
	return err == nil && now.Atim.Sec != 0
}

// subtractFrom takes the input out of a resident size, of which at most fromFiles is pages of files.
func (m *mappedInput) subtractFrom(resident, fromFiles units.Size) units.Size {
	mapped := m.seen
	if m.usedWithoutReading() {
		mapped = max(mapped, units.Size(m.stat.Size))
	}
	// Every program needs some memory, even if it touched only a part of what it mapped.
	return max(resident-min(mapped, fromFiles), min(resident, units.MiB))
}

func (m *mappedInput) close() {
	if m.stdin != nil {
		m.stdin.Close()
	}
}
