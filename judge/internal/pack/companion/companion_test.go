package companion

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func receive(t *testing.T, root, body string) Problem {
	t.Helper()
	result := create(root, must(parsePost([]byte(body))))
	if result.Status == Failed {
		t.Fatalf("%+v", result)
	}
	return result
}

func TestProblemReadsBack(t *testing.T) {
	checkReadsBack(t, "010\n", "  *\n ***  \n", "\n\tx\n", "", "\x1b\u0085é\n")
	checkReadsBack(t, "1\n", "no newline", "", strings.Repeat("9 ", 9000)+"\n", "2\n")
}

func checkReadsBack(t *testing.T, texts ...string) {
	root := t.TempDir()
	var tests []sample
	for _, s := range texts {
		tests = append(tests, sample{s, &s})
	}
	got := receive(t, root, `{"name": "B. Café: \"<b>\"", "url": "https://judge.example/b?x=<y>", "timeLimit": 1500, "memoryLimit": 64,
		"input": {"type": "file", "fileName": "b.in"}, "output": {"type": "stdout"}, "tests": `+string(must(json.Marshal(tests)))+`}`)
	p := must(spec.Load("b-cafe-b", root))
	if p.Name != `B. Café: "<b>"` || p.Limits.Time != 1500*time.Millisecond || p.Limits.Memory != 64*units.MiB ||
		p.Files != (problem.Files{Input: "b.in"}) || len(p.Cases) != len(texts) || got.Findings != nil {
		t.Fatalf("%+v\n%+v", p, got)
	}
	for i, c := range p.Cases {
		if input, answer := must(c.Input.ReadAll()), must(c.Answer.ReadAll()); string(input) != texts[i] || string(answer) != texts[i] {
			t.Errorf("%s: %.20q and %.20q, want %.20q", c.Name, input, answer, texts[i])
		}
	}
	statement := string(must(os.ReadFile(filepath.Join(root, "problems/b-cafe-b.md"))))
	if !strings.Contains(statement, `\<b\>`) || !strings.Contains(statement, "<https://judge.example/b?x=%3Cy%3E>") {
		t.Error(statement)
	}
}

func TestIDs(t *testing.T) {
	root := t.TempDir()
	if err := os.MkdirAll(filepath.Join(root, "reference/Mine"), 0o777); err != nil {
		t.Fatal(err)
	}
	for _, c := range [][3]string{
		{"../../up", "https://judge.example/1", "created up"},
		{"../../up", "https://judge.example/1", "exists up"},
		{"../../up", "https://judge.example/2", "created up-2"},
		{"../../up", "https://judge.example/2", "exists up-2"},
		{"Other", "https://judge.example/2", "created other"},
		{"mine", "", "created mine-2"},
		{"甲", "https://judge.example/P10", "created p10"},
		{"乙", "https://judge.example/P10", "created p10-2"},
		{"..", "javascript:x", "created problem"},
	} {
		got := receive(t, root, fmt.Sprintf(`{"name": %q, "url": %q}`, c[0], c[1]))
		if fmt.Sprint(got.Status, " ", got.ID) != c[2] {
			t.Errorf("%q: %+v", c, got)
		}
	}
}

func TestAnInteractiveProblemReadsBackAsOne(t *testing.T) {
	root := t.TempDir()
	got := receive(t, root, `{"name": "a", "interactive": true}`)
	if !must(spec.Load(got.ID, root)).Interactive {
		t.Error("the spec does not say that it is interactive")
	}
}

func TestNotes(t *testing.T) {
	for want, fields := range map[string]string{
		"is interactive":         `"interactive": true, "tests": [{"input": "<\n", "output": "? 1\n"}]`,
		"standard input is used": `"input": {"type": "file", "fileName": "../x"}`,
		"no usable time limit":   `"timeLimit": 1e300`,
	} {
		got := receive(t, t.TempDir(), `{"name": "a", `+fields+`}`)
		if !strings.Contains(fmt.Sprint(got.Findings), want) || got.Samples != 0 {
			t.Errorf("want %s, got %+v", want, got)
		}
	}
}

func send(address, body string, headers ...string) int {
	r := must(http.NewRequest(http.MethodPost, "http://"+address, strings.NewReader(body)))
	r.Header.Set("Content-Type", "application/json")
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	r.Host = cmp.Or(r.Header.Get("Host"), r.Host)
	response, err := (&http.Transport{}).RoundTrip(r)
	if err != nil {
		panic(err)
	}
	defer response.Body.Close()
	return response.StatusCode
}

func TestOnlyTheExtensionIsHeardUntilItsBatchEnds(t *testing.T) {
	l := must(Listen(0))
	for _, socket := range l.sockets {
		if !socket.Addr().(*net.TCPAddr).IP.IsLoopback() {
			t.Fatal(socket.Addr())
		}
	}
	if _, err := Listen(l.Port); err == nil || !strings.Contains(err.Error(), "is in use") {
		t.Errorf("a second listener: %v", err)
	}
	var ids []string
	refusals, ended := 0, make(chan error)
	o := Options{Root: t.TempDir(), Once: true, Received: func(p Problem) { ids = append(ids, p.ID) }, Refused: func(error) { refusals++ }}
	go func() { ended <- l.Serve(t.Context(), o) }()

	first, last := l.sockets[0].Addr().String(), l.sockets[len(l.sockets)-1].Addr().String()
	named := func(name string) string { return `{"name": "` + name + `", "batch": {"id": "b", "size": 3}}` }
	for i, c := range [][2]int{
		{send(first, named("x"), "Origin", "https://page.example"), 403},
		{send(first, named("x"), "Origin", "http://localhost"), 403},
		{send(first, named("x"), "Origin", "null"), 403},
		{send(first, named("x"), "Host", "localhost.page.example"), 403},
		{send(first, named("x"), "Content-Type", "text/plain"), 415},
		{send(first, strings.Repeat(" ", int(maxBody)+1)), 413},
		{send(first, `{"name": 5}`), 400},
		{send(first, `{"name": "x", "tests": [`+strings.Repeat("{},", maxSamples)+`{}]}`), 400},
		{send(first, named("a"), "Origin", "chrome-extension://id"), 200},
		{send(last, named("b"), "Origin", "moz-extension://id", "Content-Type", "application/json; charset=utf-8"), 200},
		{send(first, named("c"), "Host", "localhost:1"), 200},
	} {
		if c[0] != c[1] {
			t.Errorf("request %d: status %d, want %d", i, c[0], c[1])
		}
	}
	if err := <-ended; err != nil || fmt.Sprint(ids) != "[a b c]" || refusals != 8 {
		t.Errorf("%v, %d refusals: %v", ids, refusals, err)
	}
}

func TestStalledRequestIsDropped(t *testing.T) {
	l := must(Listen(0))
	l.requestTime = 50 * time.Millisecond
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- l.Serve(ctx, Options{Root: t.TempDir(), Refused: func(error) {}}) }()
	conn := must(net.Dial("tcp", l.sockets[0].Addr().String()))
	fmt.Fprint(conn, "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: 9\r\n\r\n{")
	_ = conn.SetDeadline(time.Now().Add(time.Minute))
	if _, err := io.ReadAll(conn); os.IsTimeout(err) {
		t.Error("the connection was kept")
	}
	_ = conn.Close()
	cancel()
	if err := <-ended; err != nil {
		t.Error("being stopped is no error")
	}
}

func FuzzPost(f *testing.F) {
	f.Add(`{"name": "A. x", "url": "https://judge.example/a", "timeLimit": 1, "memoryLimit": 1, "tests": [{"input": "1\n", "output": ""}]}`)
	f.Add(`{"name": "\u2028#: \ud800", "group": "\n", "input": {"type": "file", "fileName": " a"}, "output": {"type": "file", "fileName": "a"}}`)
	plain := regexp.MustCompile(`^[a-z0-9][a-z0-9-]*$`)
	f.Fuzz(func(t *testing.T, body string) {
		if _, err := parsePost([]byte(body)); err == nil {
			if got := receive(t, t.TempDir(), body); !plain.MatchString(got.ID) {
				t.Fatalf("%+v", got)
			}
		}
	})
}
