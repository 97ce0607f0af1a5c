package program

import (
	"reflect"
	"testing"
)

func TestWithoutOutsidePaths(t *testing.T) {
	got := WithoutOutsidePaths([]File{
		{Name: "main.c", Data: []byte(`#include "./_outside/home/ann/lib/a.h"`)},
		{Name: "_outside/home/ann/lib/a.h", Data: []byte(`#include "../b.h"`)},
		{Name: "_outside/home/ann/b.h", Data: []byte(`#include "./../../../own.h"`)},
	})
	want := []File{
		{Name: "main.c", Data: []byte(`#include "./_outside/_/_/lib/a.h"`)},
		{Name: "_outside/_/_/lib/a.h", Data: []byte(`#include "../b.h"`)},
		{Name: "_outside/_/_/b.h", Data: []byte(`#include "./../../../own.h"`)},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}
