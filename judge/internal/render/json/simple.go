package json

import (
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// This file holds the documents that have only a field or two.

// Text is the document of a command that only prints text, such as `gavel help`.
func Text(text string) Document {
	return struct {
		versioned
		Text string `json:"text"`
	}{Text: text}
}

// Created is the document of a command that makes files, such as `gavel init`.
func Created(paths []string) Document {
	return struct {
		versioned
		Created []string `json:"created"`
	}{Created: lists.Map(paths, diag.Path)}
}

// Generated is the document of `gavel gen`.
func Generated(input []byte, seed uint64, mayBeInvalid bool) Document {
	return struct {
		versioned
		Seed         uint64 `json:"seed"`
		Input        string `json:"input"`
		MayBeInvalid bool   `json:"may_be_invalid,omitempty"`
	}{Seed: seed, Input: string(input), MayBeInvalid: mayBeInvalid}
}

// Pins is the document of `gavel gen --pins`.
func Pins(pins []generate.PinUsage) Document {
	type pin struct {
		Name   string   `json:"name"`
		Bounds string   `json:"bounds,omitempty"`
		Words  []string `json:"words"`
	}
	listed := []pin{}
	for _, usage := range pins {
		listed = append(listed, pin{Name: usage.Name, Bounds: usage.Bounds, Words: append([]string{}, usage.Words...)})
	}
	return struct {
		versioned
		Pins []pin `json:"pins"`
	}{Pins: listed}
}

// Worker is the document that `gavel worker` prints when it stops.
func Worker(name string, jobs int) Document {
	return struct {
		versioned
		Worker string `json:"worker"`
		Jobs   int    `json:"jobs"`
	}{Worker: name, Jobs: jobs}
}
