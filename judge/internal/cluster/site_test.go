package cluster

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "gavel-cluster-")
	if err != nil {
		panic(err)
	}
	binary = filepath.Join(dir, "gavel")
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", binary, "github.com/gavel-judge/gavel/cmd/gavel").CombinedOutput(); err != nil {
		panic(string(output))
	}
	code := m.Run()
	_ = os.RemoveAll(dir) // it is only a temporary folder
	os.Exit(code)
}

// site is a folder to work in, and a real server on loopback.
type site struct {
	testing.TB
	dir     string
	options server.Options
	server  *server.Server
	url     string
	env     []string
}

func newSite(t testing.TB, files map[string]string, tune ...func(*server.Options)) *site {
	s := &site{TB: t, dir: t.TempDir(), env: []string{"GAVEL_ACK_WAIT=2s"}}
	for name, content := range files {
		s.write(name, content)
	}
	s.options = server.Options{Host: "127.0.0.1", Port: server.RANDOM_PORT, JetStream: true, StoreDir: t.TempDir(), NoLog: true, NoSigs: true}
	for _, change := range tune {
		change(&s.options)
	}
	s.serve()
	s.options.Port = s.server.Addr().(*net.TCPAddr).Port
	s.url = fmt.Sprintf("nats://127.0.0.1:%d", s.options.Port)
	t.Cleanup(func() { s.halt() })
	return s
}

func (s *site) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *site) write(name, content string) {
	s.check(os.MkdirAll(filepath.Dir(filepath.Join(s.dir, name)), 0o755))
	s.check(os.WriteFile(filepath.Join(s.dir, name), []byte(content), 0o644))
}

func (s *site) serve() {
	var err error
	s.server, err = server.NewServer(s.options.Clone())
	s.check(err)
	if s.server.Start(); !s.server.ReadyForConnections(time.Minute) {
		s.Fatal("the server did not start")
	}
}

func (s *site) halt() {
	s.server.Shutdown()
	s.server.WaitForShutdown()
}

// stream is the state of one of gavel's streams, which is zero until it has been made.
func (s *site) stream(name string) (messages, ever uint64) {
	info, err := s.server.Jsz(&server.JSzOptions{Accounts: true, Streams: true})
	s.check(err)
	for _, account := range info.AccountDetails {
		for _, stream := range account.Streams {
			if stream.Name == name {
				return stream.State.Msgs, stream.State.LastSeq
			}
		}
	}
	return 0, 0
}

func (s *site) connect() *connection {
	conn, err := connect(s.Context(), Server{URL: s.url}, "test", func(string) {})
	s.check(err)
	s.Cleanup(conn.client.Close)
	return conn
}

func (s *site) eventually(what string, holds func() bool) {
	s.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.Fatalf("it never happened that %s", what)
		}
	}
}

// process is a gavel that runs in the background.
type process struct {
	*exec.Cmd
	mu      sync.Mutex
	printed bytes.Buffer
}

func (p *process) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.printed.Write(data)
}

func (p *process) String() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.printed.String()
}

// code waits for the end.
func (p *process) code() int {
	_ = p.Wait() // the code says it
	return p.ProcessState.ExitCode()
}

func (p *process) stop(signal syscall.Signal) int {
	_ = p.Process.Signal(signal) // it may have ended
	return p.code()
}

// start runs gavel with a cache of its own name, as on a machine of its own.
func (s *site) start(cache string, args ...string) *process {
	p := &process{Cmd: exec.Command(binary, append([]string{"--sandbox", "auto"}, args...)...)}
	p.Dir, p.Stdout, p.Stderr, p.WaitDelay = s.dir, p, p, time.Second
	p.Env = append(append(os.Environ(), s.env...), "GAVEL_CACHE="+filepath.Join(s.dir, "caches", cache))
	s.check(p.Start())
	s.Cleanup(func() { p.stop(syscall.SIGKILL) })
	return p
}

func (s *site) worker(name string, flags ...string) *process {
	s.Helper()
	p := s.start(name, append([]string{"worker", "--nats", s.url, "--name", name, "--languages", "shell", "--grace", "1ms"}, flags...)...)
	s.eventually("the worker was ready", func() bool { return strings.Contains(p.String(), "is ready") || strings.Contains(p.String(), "error") })
	if strings.Contains(p.String(), "error") {
		s.Fatal(p)
	}
	return p
}

// grade starts a coordinator on the problem p and the folder class.
func (s *site) grade(cache string, flags ...string) *process {
	return s.start(cache, append([]string{"grade", "p", "class", "--json", "--nats", s.url, "--wait", "30s"}, flags...)...)
}

type row struct {
	Student, Verdict, Note string
	Score                  *float64
	Problems               []struct{ Failed, Workers []string }
}

func (r row) String() string {
	if r.Score == nil {
		return r.Student + " " + r.Verdict
	}
	return fmt.Sprint(r.Student, " ", r.Verdict, " ", *r.Score, r.Problems[0].Failed)
}

// rows waits for a grading to end with a code.
func (s *site) rows(p *process, want int) []row {
	s.Helper()
	var sheet struct{ Submissions []row }
	if code := p.code(); code != want || json.Unmarshal([]byte(p.String()), &sheet) != nil || len(sheet.Submissions) == 0 {
		s.Fatalf("exit code %d, want %d with a sheet:\n%s", code, want, p)
	}
	return sheet.Submissions
}
