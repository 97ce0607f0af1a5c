package archive

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/diag"
)

type item struct {
	name, body string
	mode       fs.FileMode
	flags      uint16
	extra      []byte
}

func link(name, target string) item {
	return item{name: name, body: target, mode: fs.ModeSymlink | 0o777}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func zipped(t testing.TB, items ...item) []byte {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for _, it := range items {
		h := &zip.FileHeader{Name: it.name, Method: zip.Deflate, Flags: it.flags, NonUTF8: true, Extra: it.extra}
		h.SetMode(cmp.Or(it.mode, 0o644))
		f, err := w.CreateHeader(h)
		must(t, err)
		_, err = f.Write([]byte(it.body))
		must(t, err)
	}
	must(t, w.Close())
	return b.Bytes()
}

// unpack also checks that nothing appears beside the folder.
func unpack(t testing.TB, data []byte, bounds Bounds) (string, error) {
	top := t.TempDir()
	zipPath, dir := filepath.Join(top, "a.zip"), filepath.Join(top, "out")
	must(t, os.WriteFile(zipPath, data, 0o644))
	err := UnpackWithin(t.Context(), zipPath, dir, bounds)
	beside, _ := os.ReadDir(top)
	for _, e := range beside {
		if e.Name() != "a.zip" && e.Name() != "out" {
			t.Errorf("%s was written outside", e.Name())
		}
	}
	return dir, err
}

func contents(dir string) (files map[string]string, links int) {
	files = map[string]string{}
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, e fs.DirEntry, err error) error {
		if err == nil && !e.IsDir() {
			data, _ := os.ReadFile(filepath.Join(dir, name))
			files[name] = string(data)
			if e.Type() == fs.ModeSymlink {
				links++
			}
		}
		return nil
	})
	return files, links
}

func TestOrdinaryArchives(t *testing.T) {
	extra := binary.LittleEndian.AppendUint32([]byte{0x75, 0x70, 7, 0, 1}, crc32.ChecksumIEEE([]byte("\xef")))
	dir, err := unpack(t, zipped(t,
		item{name: "/"}, item{name: "w/"}, item{name: "w/"}, item{name: `w\p\data\`},
		link("w/p/data/2.in", "../data/1.in"), item{name: `w\p\data\1.in`, body: "1"},
		item{name: "./w/p/run", body: "2", mode: 0o500 | fs.ModeSetuid},
		item{name: "w/p/\x8e", body: "3"}, item{name: "w/p/日本", body: "4"},
		item{name: "__MACOSX/w/._p"}, item{name: "w/.DS_Store"}, item{name: "w/p/._run"}, item{name: "Thumbs.db"},
	), Bounds{})
	must(t, err)
	inner := Unwrap(dir)
	want := map[string]string{"data/1.in": "1", "data/2.in": "1", "run": "2", "Ä": "3", "日本": "4"}
	if got, links := contents(inner); !maps.Equal(got, want) || links != 1 {
		t.Errorf("%s holds %q, with %d links", inner, got, links)
	}
	if info, err := os.Stat(filepath.Join(inner, "run")); err != nil || info.Mode()&(0o700|fs.ModeSetuid) != 0o700 {
		t.Errorf("run: %v, %v", info, err)
	}
	dir, err = unpack(t, zipped(t, item{name: "\xef", body: "5", extra: append(extra, "я"...)}), Bounds{})
	if got, _ := contents(dir); err != nil || got["я"] != "5" || Unwrap(dir) != dir {
		t.Errorf("with a Unicode path field: %q, %v", got, err)
	}
}

func TestRefusalsNameTheEntry(t *testing.T) {
	kilobyte := strings.Repeat("0", 1000)
	for want, items := range map[string][]item{
		`"../x" leads outside`:             {{name: "../x"}},
		`"a\..\..\x" leads outside`:        {{name: `a\..\..\x`}},
		`"/x" leads outside`:               {{name: "/x"}},
		`"C:\x" leads outside`:             {{name: `C:\x`}},
		`"up" is a link that leads out`:    {link("up", "..")},
		`"abs" is a link that leads out`:   {link("abs", "/absent")},
		`"b" is a link that leads out`:     {link("b", "d/a/.."), link("d/a", "..")},
		`"gap" is a link that leads out`:   {link("gap", "absent/../../x")},
		`"a" is a link that leads in a`:    {link("a", "b"), link("b", "a")},
		`"l/x" leads through the link "l"`: {link("l", ".."), {name: "l/x"}},
		`"f/x" leads through the file "f"`: {{name: "f"}, {name: "f/x"}},
		`"./a" would overwrite an earlier`: {{name: "a"}, {name: "./a"}},
		`"d" would overwrite an earlier`:   {{name: "d/x"}, link("d", ".")},
		`"s" is encrypted`:                 {{name: "s", flags: flagEncrypted}},
		`"a/b/c/d" is nested more than 3`:  {{name: "a/b/c/d"}},
		`"d/e/f" takes the archive past 5`: {{name: "a/b/c"}, {name: "d/e/f"}},
		`"b" takes the archive past 1.5 K`: {{name: "a", body: kilobyte}, {name: "b", body: kilobyte}},
		`"\x1b\x00" has a name`:            {{name: "\x1b\x00"}},
		`this disk cannot hold`:            {{name: kilobyte}},
	} {
		dir, err := unpack(t, zipped(t, items...), Bounds{Bytes: 1536, Entries: 5, Depth: 3})
		if _, ok := errors.AsType[*diag.Error](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("want %s, got %v", want, err)
		}
		if _, links := contents(dir); links > 0 {
			t.Errorf("%s: links were left", want)
		}
	}
}

func TestUnderstatedSizeIsNotWritten(t *testing.T) {
	data := zipped(t, item{name: "big", body: strings.Repeat("0", 1<<20)})
	binary.LittleEndian.PutUint32(data[bytes.LastIndex(data, []byte("PK\x01\x02"))+24:], 10)
	dir, err := unpack(t, data, Bounds{Bytes: 1000})
	if got, _ := contents(dir); err == nil || !strings.Contains(err.Error(), `"big"`) || len(got["big"]) > 1000 {
		t.Errorf("wrote %d bytes: %v", len(got["big"]), err)
	}
}

func FuzzUnpack(f *testing.F) {
	whole := zipped(f, item{name: "a/b", body: "text"}, link("c", "a/b"))
	f.Add(whole)
	f.Add(whole[:len(whole)/2])
	f.Fuzz(func(t *testing.T, data []byte) {
		_, err := unpack(t, data, Bounds{Bytes: 1 << 20, Entries: 100})
		if _, ok := errors.AsType[*diag.Error](err); err != nil && !ok {
			t.Fatal(err)
		}
	})
}
