// Package junit writes reports as JUnit XML, which CI systems show as test results.
//
// Verify and Sheet each make a suite for every problem. A test has a failure if
// the thing tested is at fault, and an error if it could not be judged.
package junit

import (
	"encoding/xml"
	"fmt"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

type testSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	counts
	Suites []testSuite `xml:"testsuite"`
}

type testSuite struct {
	Name string `xml:"name,attr"`
	counts
	Cases []testCase `xml:"testcase"`
}

type counts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Skipped  int `xml:"skipped,attr"`
}

func (n *counts) add(c testCase) {
	n.Tests++
	switch {
	case c.Failure != nil:
		n.Failures++
	case c.Error != nil:
		n.Errors++
	case c.Skipped != nil:
		n.Skipped++
	}
}

type testCase struct {
	Name    string   `xml:"name,attr"`
	Class   string   `xml:"classname,attr"`
	Seconds string   `xml:"time,attr"`
	Failure *message `xml:"failure"`
	Error   *message `xml:"error"`
	Skipped *message `xml:"skipped"`
	Output  string   `xml:"system-out,omitempty"`
}

// newTestCase returns a test that passed. Its time is the total over the cases of a run, which is nil if nothing ran.
func newTestCase(suite, name string, run *engine.Report) testCase {
	var total time.Duration
	if run != nil {
		for _, c := range run.Cases {
			total += c.Time
		}
	}
	return testCase{Name: text.Visible(name), Class: text.Visible(suite), Seconds: fmt.Sprintf("%.3f", total.Seconds())}
}

// message says why a test did not pass. It does so both as an attribute and as text, because some readers show only the text.
type message struct {
	Summary string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func newMessage(words string) *message {
	const maxSummaryWidth = 300
	return &message{Summary: text.Truncate(text.Visible(words), maxSummaryWidth), Text: text.VisibleLines(words)}
}

// encode fills in the counts of each suite and of the whole, and returns the file.
func encode(name string, suites []testSuite) ([]byte, error) {
	all := testSuites{Name: name, Suites: suites}
	for i := range suites {
		for _, c := range suites[i].Cases {
			suites[i].add(c)
			all.add(c)
		}
	}
	encoded, err := xml.MarshalIndent(all, "", "  ")
	if err != nil {
		return nil, err
	}
	return []byte(xml.Header + string(encoded) + "\n"), nil
}
