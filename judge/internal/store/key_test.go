package store

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"
)

func keyOf[Work any](t rapid.TB, work Work) Digest {
	t.Helper()
	key, err := KeyOf(work)
	if err != nil {
		t.Fatal(err)
	}
	return key
}

type sampleWork struct {
	Name, other string
	args        []string
	Data        []byte
	limits      map[string]int8
	Next        *sampleWork
	extra       any
	Pair        [2]bool
}

// drawWork draws from few values, so that works which are equal, or nearly so, are common.
func drawWork(t *rapid.T) sampleWork {
	word := rapid.SampledFrom([]string{"", "a", "aa", "\x00", "\x01a", "\xff", "\xfe", "\ufffd", strings.Repeat("a", 300)})
	var work sampleWork
	for range rapid.IntRange(0, 3).Draw(t, "changes") {
		switch rapid.IntRange(0, 7).Draw(t, "field") {
		case 0:
			work.Name = word.Draw(t, "name")
		case 1:
			work.other = word.Draw(t, "other")
		case 2:
			work.args = rapid.SliceOfN(word, 0, 2).Draw(t, "args")
		case 3:
			work.Data = []byte(word.Draw(t, "data"))
		case 4:
			work.limits = rapid.MapOfN(word, rapid.Int8Range(-1, 1), 0, 3).Draw(t, "limits")
		case 5:
			work.Next = new(drawWork(t))
		case 6:
			work.extra = rapid.SampledFrom([]any{0, uint(0), 0.0, "", false, sampleWork{}, (*int)(nil), new(0)}).Draw(t, "extra")
		case 7:
			work.Pair[rapid.IntRange(0, 1).Draw(t, "index")] = true
		}
	}
	return work
}

func TestKeysAreEqualExactlyWhenTheWorkIs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		works := rapid.SliceOfN(rapid.Custom(drawWork), 20, 20).Draw(t, "works")
		var keys []Digest
		for i, work := range works {
			keys = append(keys, keyOf(t, work))
			for j := range keys {
				if (keyOf(t, works[j]) == keys[i]) != reflect.DeepEqual(works[j], work) {
					t.Fatalf("%#v and %#v", works[j], work)
				}
			}
		}
	})
}

type byID struct {
	id     string
	ignore func()
}

func (b *byID) CacheKey() (Digest, error) {
	if b.id == "broken" {
		return Digest{}, os.ErrInvalid
	}
	return Key(b.id), nil
}

func TestWhatCountsInAKey(t *testing.T) {
	type build struct{ Source string }
	type run struct{ Source string }
	type tagged struct {
		Progress func() `key:"-"`
	}
	type holder struct {
		blob    Blob
		program *byID
		byValue map[int]byID
	}
	type embedder struct {
		*byID
		Blob Blob
	}
	path := filepath.Join(t.TempDir(), "1.in")
	check(t, Bytes([]byte("1\r\n")).Save(path))
	now := time.Now()
	shared := new(1)
	for name, c := range map[string]struct {
		a, b any
		same bool
	}{
		"the type's name":         {build{"a"}, run{"a"}, false},
		"a field left out":        {tagged{}, tagged{func() {}}, true},
		"where a blob is kept":    {holder{blob: TextFile(path)}, holder{blob: Bytes([]byte("1\n"))}, true},
		"a blob's content":        {holder{blob: TextFile(path)}, holder{blob: File(path)}, false},
		"a nil Keyer":             {holder{}, holder{program: &byID{}}, false},
		"a Keyer's key":           {holder{program: &byID{id: "a"}}, holder{program: &byID{id: "b"}}, false},
		"a Keyer's other fields":  {holder{byValue: map[int]byID{1: {}}}, holder{byValue: map[int]byID{1: {ignore: func() {}}}}, true},
		"beside an embedded one":  {embedder{}, embedder{Blob: File(path)}, false},
		"a time's zone":           {now, now.UTC().Round(0), true},
		"a time's instant":        {now, now.Add(1), false},
		"a pointer that is twice": {[]*int{shared, shared}, []*int{new(1), new(1)}, true},
		"keys that are NaN":       {map[float64]int{math.NaN(): 1}, map[float64]int{math.NaN(): 2}, false},
		"an imaginary part":       {1 + 1i, 1 + 2i, false},
	} {
		if same := keyOf(t, c.a) == keyOf(t, c.b); same != c.same {
			t.Errorf("%s: the keys are the same: %v", name, same)
		}
	}
}

func TestWorkWithoutAKeyIsAnError(t *testing.T) {
	pointer := &sampleWork{}
	pointer.Next = pointer
	slice := []any{nil}
	slice[0] = slice
	table := map[int]any{}
	table[0] = table
	for want, work := range map[string]any{
		"a func() cannot":                          struct{ f func() }{},
		"a chan int cannot":                        []any{make(chan int)},
		"a *store.sampleWork that contains itself": pointer,
		"a []interface {} that contains itself":    slice,
		"a map[int]interface {} that contains":     table,
		"missing.in":                               File(filepath.Join(t.TempDir(), "missing.in")),
	} {
		if _, err := KeyOf(work); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := KeyOf(map[int]byID{1: {id: "broken"}}); !errors.Is(err, os.ErrInvalid) {
		t.Errorf("a Keyer's error became %v", err)
	}
}

func TestLongDataIsNotCopiedForAKey(t *testing.T) {
	work := sampleWork{Data: make([]byte, 1<<20), Name: strings.Repeat("x", 1<<20)}
	if count := testing.AllocsPerRun(3, func() { keyOf(t, work) }); count > 4 {
		t.Errorf("%v allocations", count)
	}
}

func TestAFileIsHashedAgainOnlyWhenItChanges(t *testing.T) {
	path := filepath.Join(t.TempDir(), "1.in")
	check(t, os.WriteFile(path, []byte("1\r\n"), 0o600))
	saved, err := os.Stat(path)
	check(t, err)
	blob := File(path)
	expectDigest := func(t *testing.T, blob Blob, content string) {
		t.Helper()
		want, _ := Bytes([]byte(content)).Digest()
		if got, err := blob.Digest(); got != want || err != nil {
			t.Errorf("got %v, %v; want the digest of %q", got, err, content)
		}
	}
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(saved.ModTime()))
		expectDigest(t, blob, "1\r\n")
		if blob.digests.raw.Load() != nil {
			t.Error("the digest of a file that was just written is remembered")
		}
		time.Sleep(time.Hour)
		expectDigest(t, blob, "1\r\n")
		first := blob.digests.raw.Load()
		expectDigest(t, blob.Cleaned(), "1\n")
		expectDigest(t, blob.Cleaned().Raw(), "1\r\n")
		if first == nil || first != blob.digests.raw.Load() {
			t.Error("a copy of the Blob hashed the file again")
		}
		check(t, ReplaceFile(path, []byte("2\r\n")))
		check(t, os.Chtimes(path, saved.ModTime(), saved.ModTime()))
		expectDigest(t, blob, "2\r\n")
		expectDigest(t, blob.Cleaned(), "2\n")
	})
}
