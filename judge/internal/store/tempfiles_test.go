package store

import (
	"errors"
	"testing"
)

func TestRemoveTemporaryFilesLeavesThoseOfOtherHandles(t *testing.T) {
	cache, err := OpenCache(t.TempDir(), DefaultBound)
	if err != nil {
		t.Fatal(err)
	}
	other := cache.Scope()
	ours, ourErr := cache.Scratch()
	theirs, theirErr := other.Scratch()
	if err := errors.Join(ourErr, theirErr, cache.Put(Key("kept"), Bytes([]byte("content")))); err != nil {
		t.Fatal(err)
	}
	cache.RemoveTemporaryFiles()
	_, kept := other.Get(Key("kept"))
	if isTaken(ours) || !isTaken(theirs) || !kept {
		t.Errorf("own folder: %t, the other's: %t, the entry: %t", isTaken(ours), isTaken(theirs), kept)
	}
}
