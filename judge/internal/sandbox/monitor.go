package sandbox

import (
	"errors"
	"fmt"
	"time"

	"golang.org/x/sys/unix"
)

const (
	tick           = 4 * time.Millisecond
	sampleInterval = 10 * time.Millisecond
)

// monitor follows one run in a supervisor. It passes output on and stops the
// tree at the first limit that the kernel does not enforce by itself.
type monitor struct {
	conn    *connection
	process *Process
	live    bool // whether output is sent as soon as it is written
	buffer  []byte

	tree           tree
	stdout, stderr *capture
	unsent         []byte // the standard output that gavel has not been sent yet
	log            headAndTail
	peak           usage
	over           Excess
	nextSample     time.Duration
	cancelled      bool
	hungUp         error // set once the connection to gavel has failed
}

// serve carries out a request and answers it. It fails only when gavel is gone.
func (m *monitor) serve(l launcher, run request) error {
	defer func() {
		m.stdout.close()
		m.stderr.close()
	}()
	if err := m.start(l, run); err != nil {
		return send(m.conn, failedUpdate(err))
	}
	defer m.tree.release()
	for {
		ended := m.wait()
		if ended {
			break
		}
		m.drain()
		m.check()
		if m.mustStop() {
			m.tree.kill()
		}
	}
	// What was written before the end is still in the pipes.
	for {
		found := m.drain()
		if !found || m.mustStop() {
			break
		}
	}
	if m.hungUp != nil {
		return m.hungUp
	}
	facts, err := m.tree.facts()
	if err != nil {
		return send(m.conn, failedUpdate(err))
	}
	last := update{Done: true, Output: m.unsent, Facts: m.complete(facts)}
	if !run.ReturnsDir {
		return send(m.conn, last)
	}
	dir, err := m.tree.privateDir()
	if err != nil {
		return send(m.conn, failedUpdate(err))
	}
	defer dir.Close()
	return send(m.conn, last, dir)
}

func (m *monitor) mustStop() bool { return m.cancelled || m.over.Any() }

func (m *monitor) start(l launcher, run request) error {
	streams := m.conn.received
	m.conn.received = nil
	defer func() { closeAll(streams...) }()
	if len(streams) != run.Streams {
		return fmt.Errorf("received %d of %d descriptors", len(streams), run.Streams)
	}
	for len(streams) < 3 {
		c, writeEnd, err := newCapture()
		if err != nil {
			return err
		}
		streams = append(streams, writeEnd)
		if len(streams) == 2 {
			m.stdout = c
		} else {
			m.stderr = c
		}
	}
	var err error
	m.tree, err = l.launch(run, [3]int(streams))
	return err
}

// wait sleeps until something happens or a tick has passed, and reports whether the run is over.
func (m *monitor) wait() bool {
	control := int32(controlFD)
	if m.cancelled {
		control = -1
	}
	fds := []unix.PollFd{
		{Fd: int32(m.tree.events()), Events: unix.POLLIN},
		{Fd: control, Events: unix.POLLIN},
		{Fd: m.stdout.pollable(), Events: unix.POLLIN},
		{Fd: m.stderr.pollable(), Events: unix.POLLIN},
	}
	_, err := unix.Poll(fds, int(tick.Milliseconds()))
	if errors.Is(err, unix.EINTR) {
		return false
	}
	if !m.cancelled && (fds[1].Revents != 0 || m.conn.incoming.Buffered() > 0) {
		_, m.hungUp = receive[request](m.conn)
		m.cancelled = true
	}
	return fds[0].Revents != 0 && m.tree.ended()
}

// drain reads what is waiting in the pipes and reports whether there was anything.
func (m *monitor) drain() bool {
	limits := m.process.Limits
	logged := m.stderr.read(m.buffer)
	m.log.add(logged)
	if m.live && len(logged) > 0 && !m.cancelled {
		m.send(update{Stderr: logged})
	}
	output := m.stdout.read(m.buffer)
	if len(output) > 0 && !m.over.Output && !m.cancelled {
		m.over.Output = m.stdout.total > limits.Output
		m.unsent = append(m.unsent, output...)
	}
	m.over.Stderr = m.stderr.total > max(limits.Output, minStderrLimit)
	if len(m.unsent) >= len(m.buffer)/2 || m.live && len(m.unsent) > 0 {
		m.send(update{Output: m.unsent})
		m.unsent = m.unsent[:0]
	}
	return len(logged)+len(output) > 0
}

// send passes on a piece of what the program printed. If gavel is gone, it cancels the run.
func (m *monitor) send(piece update) {
	if err := send(m.conn, piece); err != nil {
		m.hungUp = err
		m.cancelled = true
	}
}

// check samples the tree, if a sample is due, and notes the limits that it has passed.
func (m *monitor) check() {
	limits := m.process.Limits
	elapsed := m.tree.elapsed()
	if elapsed < max(m.nextSample, sampleInterval) || m.over.Any() {
		return
	}
	now := m.tree.sample()
	// Sampling a large tree must not take the core that the tree runs on.
	m.nextSample = elapsed + max(sampleInterval, 5*(m.tree.elapsed()-elapsed))
	m.peak = usage{cpu: max(m.peak.cpu, now.cpu), memory: max(m.peak.memory, now.memory)}
	m.over.CPU = now.cpu > limits.CPU
	m.over.Wall = elapsed > limits.Wall
	m.over.Memory = now.memory > limits.Memory
	m.over.Disk = now.disk > limits.Disk
}

// complete adds what was seen during the run to what the kernel counted.
func (m *monitor) complete(facts Facts) Facts {
	limits := m.process.Limits
	facts.CPU = max(facts.CPU, m.peak.cpu)
	facts.Memory = max(facts.Memory, m.peak.memory)
	facts.Stderr = m.log.String()
	facts.Over = Excess{
		CPU:    facts.CPU > limits.CPU,
		Wall:   m.over.Wall || facts.Wall > limits.Wall,
		Memory: facts.Over.Memory || facts.Memory > limits.Memory,
		Output: m.over.Output,
		Stderr: m.over.Stderr,
		Disk:   m.over.Disk || facts.Over.Disk || facts.Signal == unix.SIGXFSZ,
	}
	return facts
}
