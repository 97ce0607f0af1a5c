package engine

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/score"
)

// The exit statuses of the ICPC protocol.
const (
	icpcAccepts = 42
	icpcRejects = 43
)

// The exit statuses of testlib.
const (
	testlibAccepts   = 0
	testlibWrong     = 1
	testlibMalformed = 2
	testlibFails     = 3
	testlibDirt      = 4
	testlibPoints    = 7
	testlibCutShort  = 8
)

// reply is what a checker or an interactor says of an output.
type reply struct {
	accepted bool
	message  string
	credit   score.Credit
	// nextInput is the input of another pass. It is nil if there is none.
	nextInput []byte
}

// testlibReply reads the exit status and the message of a helper in testlib's protocol. An error
// means that the helper broke the protocol.
func testlibReply(status int, said string, scale problem.Scale) (reply, error) {
	said = strings.TrimSpace(said)
	// testlib gives a partial result its number as the exit status, so only the message tells it
	// from the others. A rejection that merely quotes such words from the output must earn nothing.
	rest, partial := strings.CutPrefix(said, "partially correct (")
	number, message, _ := strings.Cut(rest, ")")
	isRefusal := slices.Contains([]int{testlibWrong, testlibMalformed, testlibFails, testlibDirt, testlibCutShort}, status)
	if partial && (!isRefusal || number == strconv.Itoa(status)) {
		return partialReply(number, message, cmp.Or(scale, problem.Percent))
	}
	switch status {
	case testlibAccepts:
		return reply{accepted: true, message: oneLine(strings.TrimPrefix(said+" ", "ok "))}, nil
	case testlibWrong, testlibMalformed, testlibDirt, testlibCutShort:
		message := oneLine(strings.TrimPrefix(said+" ", "wrong answer "))
		return reply{message: cmp.Or(message, "rejected")}, nil
	case testlibPoints:
		number, message, _ := strings.Cut(strings.TrimPrefix(oneLine(said), "points "), " ")
		return partialReply(number, message, cmp.Or(scale, problem.Fraction))
	case testlibFails:
		return reply{}, errors.New("it reports a fault of the jury's: " + oneLine(strings.TrimPrefix(said, "FAIL")))
	case icpcAccepts, icpcRejects:
		return reply{}, fmt.Errorf(`exit status %d is not testlib's; give it "protocol: icpc"`, status)
	}
	return reply{}, fmt.Errorf("exit status %d means nothing in testlib's protocol", status)
}

// partialReply accepts an output for the credit that is written, or rejects it if that is zero.
func partialReply(number, message string, scale problem.Scale) (reply, error) {
	credit, err := parseCredit(number, scale)
	if err != nil {
		return reply{}, err
	}
	if credit.Value == 0 {
		return reply{message: cmp.Or(oneLine(message), "no points")}, nil
	}
	return reply{accepted: true, message: oneLine(message), credit: credit}, nil
}

// cmsReply is testlibReply for a checker in the protocol of CMS. The first line of its standard
// output is the score, and that of its standard error the message. Later lines are not for contestants.
func cmsReply(status int, stdout, stderr string, scale problem.Scale) (reply, error) {
	number, message := firstLine(stdout), firstLine(stderr)
	switch {
	case status != 0:
		return reply{}, fmt.Errorf("exit status %d; in CMS's protocol it exits with 0, and prints the score 0 to reject", status)
	case number == "":
		return reply{}, errors.New("it printed no score on the first line of its standard output, as CMS's protocol wants")
	}
	stock, isStock := cmsStockMessage(message)
	if isStock {
		message = stock
	}
	r, err := partialReply(number, message, cmp.Or(scale, problem.Fraction))
	if r.credit == (score.Credit{Scale: problem.Fraction, Value: 1}) {
		r.credit = score.Credit{} // A full score is a plain acceptance.
	}
	return r, err
}

// cmsStockMessage returns the English for a message such as "translate:success", which CMS would translate.
func cmsStockMessage(message string) (words string, isStock bool) {
	name, asked := strings.CutPrefix(message, "translate:")
	words, known := map[string]string{
		"success": "the output is right",
		"partial": "the output is partly right",
		"wrong":   "the output is wrong",
	}[strings.TrimSpace(name)]
	return words, asked && known
}

func firstLine(printed string) string {
	line, _, _ := strings.Cut(printed, "\n")
	return strings.TrimSpace(line)
}

// feedback has the files that a helper in the ICPC protocol leaves in its folder. A file that is absent is nil.
type feedback struct {
	judgeMessage, teamMessage []byte
	score, scoreMultiplier    []byte
	nextInput                 []byte
}

// icpcReply is testlibReply for the ICPC protocol.
func icpcReply(status int, said string, files feedback, scale problem.Scale) (r reply, err error) {
	r = reply{
		accepted:  status == icpcAccepts,
		message:   cmp.Or(oneLine(string(files.judgeMessage)), oneLine(string(files.teamMessage)), oneLine(said)),
		nextInput: files.nextInput,
	}
	switch {
	case status == testlibAccepts:
		err = errors.New(`exit status 0 is neither 42 nor 43; if it means "right", give it "protocol: testlib"`)
	case status != icpcAccepts && status != icpcRejects:
		err = fmt.Errorf("exit status %d is neither 42 nor 43", status)
	case !r.accepted && files.nextInput != nil:
		err = errors.New("it rejects the output and asks for another pass")
	case !r.accepted:
		r.message = cmp.Or(r.message, "rejected")
	case files.score != nil && files.scoreMultiplier != nil:
		err = errors.New("it wrote both score.txt and score_multiplier.txt")
	case files.score != nil:
		r.credit, err = parseCredit(string(files.score), cmp.Or(scale, problem.Points))
	case files.scoreMultiplier != nil:
		r.credit, err = parseCredit(string(files.scoreMultiplier), problem.Fraction)
	}
	return r, err
}

func parseCredit(written string, scale problem.Scale) (score.Credit, error) {
	written = oneLine(written)
	value, err := strconv.ParseFloat(written, 64)
	if err != nil || !isFinite(value) || value < 0 {
		return score.Credit{}, fmt.Errorf("its score %q is not a number from 0 up", written)
	}
	switch {
	case scale == problem.Points:
		return score.Credit{Scale: problem.Points, Value: value}, nil
	case scale == problem.Percent && value <= 100:
		return score.Credit{Scale: problem.Fraction, Value: value / 100}, nil
	case scale == problem.Fraction && value <= 1:
		return score.Credit{Scale: problem.Fraction, Value: value}, nil
	}
	return score.Credit{}, fmt.Errorf(`its score %s is too large for a %s; "score:" in the spec takes fraction, percent or points`, written, scale)
}

func isFinite(value float64) bool { return !math.IsNaN(value) && !math.IsInf(value, 0) }
