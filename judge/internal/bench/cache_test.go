package bench

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"
)

// awaitSettled waits until the cache trusts the times of the files that were just written, and so no longer reads a large entry.
func awaitSettled() { time.Sleep(4 * time.Second) }

func BenchmarkWarmRunOfALargeProgram(b *testing.B) {
	s := newSite(b)
	cases := s.sums(1)
	large := s.timer("run", cases, s.write("large.c", addSource+"\nchar large[12000000] = {1};"))
	large()
	awaitSettled()
	s.race(large, s.timer("run", cases, s.write("small.c", addSource)), "x-small")
}

func BenchmarkWarmRunOfALargeZip(b *testing.B) {
	s := newSite(b)
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for i := range 200 {
		input := fmt.Sprintln(i, 7) + strings.Repeat("\n", 1<<20)
		for name, content := range map[string]string{fmt.Sprint(i, ".in"): input, fmt.Sprint(i, ".ans"): fmt.Sprintln(i + 7)} {
			s.write("large/"+name, content)
			file, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
			if err != nil {
				b.Fatal(err)
			}
			fmt.Fprint(file, content)
		}
	}
	if err := archive.Close(); err != nil {
		b.Fatal(err)
	}
	add := s.compile("add", addSource)
	zipped := s.timer("run", s.write("large.zip", packed.String()), add)
	zipped()
	awaitSettled()
	s.race(zipped, s.timer("run", s.path("large"), add), "x-folder")
}
