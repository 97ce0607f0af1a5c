package cluster

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func TestWhetherAWorkerIsAvailable(t *testing.T) {
	const s = time.Second
	tests := []struct {
		name                string
		workerWait, silence time.Duration
		languages           string
		want                availability
	}{
		{"during the first round", 5 * s, 0, "c", stillLooking},
		{"after the first round", 5 * s, s, "c shell", available},
		{"any worker will do", 5 * s, s, "", available},
		{"another language may still come", 5 * s, 5 * s, "go", stillLooking},
		{"another language did not come", 5 * s, 6 * s, "go", unavailable},
		{"the languages are on different workers", 5 * s, 6 * s, "c python", unavailable},
		{"silent for three times the wait for workers", 5 * s, 15 * s, "c", available},
		{"silent for longer", 5 * s, 16 * s, "c", unavailable},
		{"a short wait loses no worker", time.Millisecond, 5 * s, "c", available},
		{"but does not wait without end", time.Millisecond, 6 * s, "c", unavailable},
	}
	for _, test := range tests {
		workers := newWorkerList(test.workerWait)
		workers.record(workerInfo{Name: "a", Toolchains: map[string]string{"c": "gcc", "shell": "bash"}})
		workers.record(workerInfo{Name: "b", Toolchains: map[string]string{"python": "3.13"}})
		workers.advance(test.silence)
		if got := workers.availability(strings.Fields(test.languages)); got != test.want {
			t.Errorf("%s: got %d, want %d", test.name, got, test.want)
		}
	}
}

func TestToolchainsAreSortedAndDistinct(t *testing.T) {
	workers := newWorkerList(time.Second)
	for name, toolchain := range map[string]string{"a": "gcc 14", "b": "clang 19", "c": "gcc 14", "d": ""} {
		workers.record(workerInfo{Name: name, Toolchains: map[string]string{"c": toolchain}})
	}
	if got := workers.toolchains("c"); !slices.Equal(got, []string{"clang 19", "gcc 14"}) {
		t.Errorf("got %q", got)
	}
}

func TestTheWindowSizeFollowsTheWorkersThatAnswer(t *testing.T) {
	workers := newWorkerList(time.Minute)
	steps := []struct {
		after  time.Duration
		worker string
		slots  int
		want   int
	}{
		{0, "a", 2, 16},
		{time.Second, "b", 8, 40},
		{time.Second, "b", 8, 40},
		{3 * time.Second, "b", 8, 32}, // "a" has now been silent for five seconds.
		{time.Second, "a", 3, 44},
	}
	for i, step := range steps {
		workers.advance(step.after)
		workers.record(workerInfo{Name: step.worker, Slots: step.slots})
		if got := workers.windowSize(); got != step.want {
			t.Errorf("step %d: got %d, want %d", i, got, step.want)
		}
	}
}

func TestTheWindowOnlyGrows(t *testing.T) {
	window := newJobWindow()
	for _, step := range []struct{ size, newRoom int }{{0, 0}, {16, 16}, {40, 24}, {16, 0}, {41, 1}, {1 << 20, 1<<16 - 41}} {
		window.growTo(step.size)
		room := 0
		for window.room.TryAcquire(1) {
			room++
		}
		if room != step.newRoom {
			t.Errorf("growing to %d made room for %d jobs, want %d", step.size, room, step.newRoom)
		}
	}
}
