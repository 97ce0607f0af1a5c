package main

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"os/user"
	"strings"
	"time"
)

func depth(n int) int {
	if n == 0 {
		return 0
	}
	return depth(n-1) + 1
}

func second[T any](_ T, err error) error { return err }

func ownSockets() error {
	listener, err := net.Listen("unix", "socket")
	if err != nil {
		return err
	}
	defer listener.Close()
	client, err := net.Dial("unix", "socket")
	if err != nil {
		return err
	}
	server, err := listener.Accept()
	if err != nil {
		return err
	}
	return errors.Join(second(server.Write([]byte{1})), second(io.ReadFull(client, []byte{0})))
}

func main() {
	checks := map[string]func() error{
		"try temporary file": func() error { return second(os.CreateTemp("", "work")) },
		"try working folder": func() error { return errors.Join(os.WriteFile("a", nil, 0o644), os.Rename("a", "b")) },
		"try home folder":    func() error { return second(os.UserHomeDir()) },
		"try threads": func() error {
			done := make(chan error)
			go func() { done <- nil }()
			return <-done
		},
		"try own sockets":    ownSockets,
		"try shell command":  func() error { return exec.Command("true").Run() },
		"try time zone":      func() error { return second(time.LoadLocation("Asia/Tokyo")) },
		"try user name":      func() error { return second(user.Current()) },
		"try host name":      func() error { return second(os.Hostname()) },
		"try own executable": func() error { return second(os.Executable()) },
		"try deep recursion": func() error { return second(fmt.Fprint(io.Discard, depth(1000000))) },
		"try /dev/stdin":     func() error { return second(os.ReadFile("/dev/stdin")) },
		"try random numbers": func() error { return second(rand.Read(make([]byte, 8))) },
		"try timer":          func() error { return second(<-time.After(time.Millisecond), nil) },
		"try large output": func() error {
			fmt.Print(strings.Repeat("1234567\n", 300000))
			os.Exit(0)
			return nil
		},
	}
	wanted, _ := bufio.NewReader(os.Stdin).ReadString('\n')
	if err := checks[strings.TrimSpace(wanted)](); err != nil {
		panic(err)
	}
	fmt.Println("ok")
}
