package junit

import (
	"encoding/xml"
	"strconv"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Skipped  int `xml:"skipped,attr"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Seconds string        `xml:"time,attr"`
	Failure *junitMessage `xml:"failure"`
	Error   *junitMessage `xml:"error"`
	Skipped *junitMessage `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

// junitMessage repeats its message as text, which is all that some readers show.
type junitMessage struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func newJUnitMessage(message string) *junitMessage {
	return &junitMessage{text.Truncate(text.Visible(message), 300), text.VisibleLines(message)}
}

func newJUnitCase(suite, name string, took time.Duration) junitCase {
	return junitCase{Name: text.Visible(name), Class: text.Visible(suite), Seconds: strconv.FormatFloat(took.Seconds(), 'f', 3, 64)}
}

func (n *junitCounts) add(c junitCase) {
	switch n.Tests++; {
	case c.Failure != nil:
		n.Failures++
	case c.Error != nil:
		n.Errors++
	case c.Skipped != nil:
		n.Skipped++
	}
}

// junit counts the cases of each suite, and writes the file.
func junit(name string, suites []junitSuite) ([]byte, error) {
	all := junitSuites{Name: name, Suites: suites}
	for i := range suites {
		for _, c := range suites[i].Cases {
			suites[i].add(c)
			all.add(c)
		}
	}
	encoded, err := xml.MarshalIndent(all, "", "  ")
	return []byte(xml.Header + string(encoded) + "\n"), err
}
