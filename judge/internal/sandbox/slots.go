package sandbox

import (
	"bytes"
	"context"
)

// slotByte stands for one free slot. It is 1 because a launch script reads it
// straight into the length of the write that gives it back.
const slotByte = 1

// slotPipe is a semaphore that bounds the programs that run at once. It is a
// pipe that holds a byte for each free slot, so a prepared program takes the
// slot that another has just given back without waiting for gavel to wake.
type slotPipe struct{ pipeFiles }

func newSlotPipe(slots int) (*slotPipe, error) {
	files, err := newPipeFiles()
	if err != nil {
		return nil, err
	}
	if _, err := files.writer.Write(bytes.Repeat([]byte{slotByte}, slots)); err != nil {
		files.close()
		return nil, err
	}
	return &slotPipe{files}, nil
}

// acquire takes a slot for a run that does not take its own.
func (p *slotPipe) acquire(ctx context.Context) error {
	acquired := make(chan error)
	// The read cannot be interrupted, so after a cancellation it gives back the slot that it gets.
	go func() {
		_, err := p.reader.Read(make([]byte, 1))
		select {
		case acquired <- err:
		case <-ctx.Done():
			p.release()
		}
	}()
	select {
	case err := <-acquired:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (p *slotPipe) release() {
	_, _ = p.writer.Write([]byte{slotByte}) // It fails only after close.
}
