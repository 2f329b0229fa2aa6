package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"syscall"
	"time"

	"github.com/redcase/redcase/schema"
)

// message is a control message for serve.
type message struct {
	Op    string          `json:"op"`
	Tool  string          `json:"tool,omitempty"`
	Args  json.RawMessage `json:"args,omitempty"`
	Text  string          `json:"text,omitempty"`
	Error string          `json:"error,omitempty"`
}

const (
	// maxStartUp allows for compiling the case and making its world on a busy machine.
	maxStartUp = 5 * time.Minute
	pollEvery  = 50 * time.Millisecond
)

// These say no more, as the cause may name the case.
var (
	errNoServer = errors.New("the episode could not start; tell whoever runs the trial, and go on to the next")
	errNotOpen  = errors.New("the episode is not open: it has not been started, or is over")
)

// launch starts the episode's server, and returns once that listens.
func (e *dealt) launch() error {
	log, err := os.Create(e.logPath())
	if err != nil {
		return err
	}
	defer log.Close()
	// Without --http, MCP would be on standard input, whose end ends the episode.
	server := exec.Command(e.Redcase, "serve", "--control", e.socketPath(), "--http", "127.0.0.1:0", e.Suite, e.Case)
	server.Stdout, server.Stderr, server.SysProcAttr = log, log, detached()
	if err := server.Start(); err != nil {
		return err
	}
	if err := writeJSON(e.processPath(), server.Process.Pid); err != nil {
		return errors.Join(err, server.Process.Kill())
	}
	ended := make(chan error, 1)
	go func() { ended <- server.Wait() }()
	for deadline := time.After(maxStartUp); ; {
		select {
		case <-ended:
			return errNoServer
		case <-deadline:
			return errors.Join(errNoServer, server.Process.Kill())
		case <-time.After(pollEvery):
			if e.isOpen() {
				return nil
			}
		}
	}
}

func (e *dealt) isOpen() bool {
	conn, err := net.Dial("unix", e.socketPath())
	return err == nil && conn.Close() == nil
}

// send passes a message to the server, and decodes its answer.
func (e *dealt) send(m message, into any) error {
	if !e.isOpen() {
		return errNotOpen
	}
	request, err := schema.Canonical(m)
	if err != nil {
		return err
	}
	dial := func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", e.socketPath())
	}
	client := http.Client{Transport: &http.Transport{DialContext: dial}}
	response, err := client.Post("http://serve/", "application/json", bytes.NewReader(request))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	return json.NewDecoder(response.Body).Decode(into)
}

// step is send for a message that is part of the episode, and so is stored.
func (e *dealt) step(m message, into any) error {
	line, err := schema.Canonical(m)
	if err != nil {
		return err
	}
	if err := e.send(m, into); err != nil {
		return err
	}
	return appendTo(e.stepsPath(), string(line)+"\n")
}

// finish keeps the verdict, and ends the server. If the episode was cut short, broke says why.
func (e *dealt) finish(broke string) error {
	var pid int
	var finished struct{ Score json.RawMessage }
	if err := errors.Join(readJSON(e.processPath(), &pid), e.send(message{Op: "finish", Error: broke}, &finished)); err != nil {
		return err
	}
	// The server has just answered, so the id is still its own.
	server, err := os.FindProcess(pid)
	if err != nil {
		return err
	}
	return errors.Join(writeJSON(e.verdictPath(), finished.Score), server.Signal(syscall.SIGTERM))
}

// stop ends the servers that players have left running.
func stop(dir string) error {
	episodes, err := allDealt(dir)
	for _, e := range episodes {
		if e.isOpen() && !exists(e.verdictPath()) {
			fmt.Println("ending", e.folder)
			err = errors.Join(err, e.finish("the player left the episode open"))
		}
	}
	return err
}
