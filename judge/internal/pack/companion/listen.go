// Package companion receives problems from the Competitive Companion browser
// extension, and creates them in a workspace. Listen opens the port, and Listener.Serve turns each
// request into a post, and each post into the files of a Problem. A Template gives each problem a source.
package companion

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"mime"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/net/netutil"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// DefaultPort is one of the ports that the extension posts to without being configured.
const DefaultPort = 27121

const (
	maxBody        = 32 * units.MiB
	maxHeader      = 64 * units.KiB
	maxConnections = 16 // on each address
	requestTime    = 10 * time.Second
)

// Listener holds one port on the loopback addresses.
type Listener struct {
	Port        int
	sockets     []net.Listener
	requestTime time.Duration
}

// Listen opens the port, or a free one if port is 0, on 127.0.0.1, and also on ::1 if the host has that address.
// A browser may resolve "localhost" to either.
func Listen(port int) (*Listener, error) {
	l, err := bind(port)
	for try := 0; port == 0 && errors.Is(err, syscall.EADDRINUSE) && try < 10; try++ {
		l, err = bind(port) // the port was free for IPv4 only
	}
	const hint = "choose another with --port, and add it to the custom ports in the extension's options"
	switch {
	case errors.Is(err, syscall.EADDRINUSE):
		return nil, diag.Errorf(diag.Pos{}, "port %d is in use, perhaps by an editor's plug-in or another gavel listen", port).
			WithHint(hint)
	case errors.Is(err, syscall.EACCES):
		return nil, diag.Errorf(diag.Pos{}, "this user may not listen on port %d", port).WithHint(hint)
	}
	return l, err
}

func bind(port int) (*Listener, error) {
	four, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port})
	if err != nil {
		return nil, err
	}
	port = int(netip.MustParseAddrPort(four.Addr().String()).Port())
	l := &Listener{Port: port, sockets: []net.Listener{four}, requestTime: requestTime}
	six, err := net.ListenTCP("tcp6", &net.TCPAddr{IP: net.IPv6loopback, Port: port})
	if errors.Is(err, syscall.EADDRINUSE) {
		return nil, errors.Join(err, four.Close())
	}
	if err == nil {
		l.sockets = append(l.sockets, six)
	}
	return l, nil
}

// Options say what Serve does with what it receives.
type Options struct {
	Root string // the workspace, or a folder to become one
	Once bool   // stop after the first batch that arrives whole
	// Template, if set, gives each problem a source in SourceDir.
	Template  *Template
	SourceDir string
	// Received and Refused are called one at a time, and not after Serve has returned.
	Received func(Problem)
	Refused  func(reason error)
}

// Serve receives problems until ctx ends, or with Options.Once until one batch has arrived. It then closes the port.
func (l *Listener) Serve(ctx context.Context, o Options) error {
	receiving, finish := context.WithCancel(ctx)
	defer finish()
	r := &receiver{Options: o, finish: finish, arrived: map[string]int{}}
	server := &http.Server{
		Handler: r, MaxHeaderBytes: int(maxHeader), ErrorLog: log.New(io.Discard, "", 0),
		ReadTimeout: l.requestTime, WriteTimeout: 2 * l.requestTime,
	}
	server.SetKeepAlivesEnabled(false)
	ended := make(chan error, len(l.sockets))
	var serving sync.WaitGroup
	for _, socket := range l.sockets {
		serving.Go(func() { ended <- server.Serve(netutil.LimitListener(socket, maxConnections)) })
	}
	var err error
	select {
	case err = <-ended:
	case <-receiving.Done():
	}
	// The last reply gets a second to be sent, or less after an interruption. A stalled client gets no longer than that.
	replyTime := time.Second
	if ctx.Err() != nil {
		replyTime /= 4
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), replyTime)
	defer cancel()
	if err := server.Shutdown(grace); err != nil {
		_ = server.Close()
	}
	serving.Wait()
	r.lock.Lock()
	defer r.lock.Unlock()
	r.closed = true
	return err
}

// receiver handles the requests, one at a time.
type receiver struct {
	Options
	finish  func() // makes Serve return
	lock    sync.Mutex
	closed  bool
	arrived map[string]int // how many problems of each batch have arrived
}

func (r *receiver) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	p, status, err := readPost(w, request)
	r.lock.Lock()
	defer r.lock.Unlock()
	switch {
	case r.closed:
		http.Error(w, "no longer listening", http.StatusServiceUnavailable)
	case err != nil:
		r.Refused(err)
		http.Error(w, err.Error(), status)
	default:
		result := create(r.Root, p)
		if r.Template != nil && result.Status != Failed {
			r.Template.createSource(r.SourceDir, p, &result)
		}
		r.Received(result)
		if result.Status == Failed {
			http.Error(w, "the problem could not be created", http.StatusUnprocessableEntity)
		}
		if !r.Once {
			return
		}
		r.arrived[p.Batch.ID]++
		if r.arrived[p.Batch.ID] >= p.Batch.Size {
			r.finish()
		}
	}
}

// readPost checks a request and parses its body. With an error it returns the HTTP status to reply with.
//
// Any web page that the user visits can send requests to this port, and three checks keep those out. A browser names the
// page in Origin. If a page's domain was pointed at the loopback address, Host shows that domain. And a browser sends
// JSON for a page only after an OPTIONS request was granted, which this server never does.
func readPost(w http.ResponseWriter, r *http.Request) (post, int, error) {
	host := strings.ToLower((&url.URL{Host: r.Host}).Hostname())
	mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	origins := r.Header.Values("Origin")
	page := slices.IndexFunc(origins, isWebPage)
	switch {
	case page >= 0:
		origin := clip(origins[page])
		return post{}, http.StatusForbidden, fmt.Errorf(`it came from a web page (origin "%s"), not from the extension`, origin)
	case host != "localhost" && host != "127.0.0.1" && host != "::1":
		return post{}, http.StatusForbidden, fmt.Errorf(`it was addressed to "%s", not to localhost`, clip(r.Host))
	case r.Method != http.MethodPost:
		w.Header().Set("Allow", http.MethodPost)
		return post{}, http.StatusMethodNotAllowed, fmt.Errorf("its method is %s, not POST", clip(r.Method))
	case mediaType != "application/json":
		return post{}, http.StatusUnsupportedMediaType, fmt.Errorf(`its content type is "%s", not application/json`, clip(mediaType))
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, int64(maxBody)))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return post{}, http.StatusRequestEntityTooLarge, fmt.Errorf("it is larger than %s", maxBody)
	}
	if err != nil {
		return post{}, http.StatusRequestTimeout, errors.New("it was cut short, or came too slowly")
	}
	p, err := parsePost(body)
	return p, http.StatusBadRequest, err
}

func isWebPage(origin string) bool {
	scheme, _, _ := strings.Cut(origin, "://")
	extensions := []string{"chrome-extension", "moz-extension", "safari-web-extension", "ms-browser-extension", "extension"}
	return !slices.Contains(extensions, scheme)
}

// clip makes a sender's text one short line that is safe on a terminal.
func clip(s string) string {
	const width, mostBytes = 200, 2000
	return text.Truncate(text.Visible(s[:min(len(s), mostBytes)]), width)
}
