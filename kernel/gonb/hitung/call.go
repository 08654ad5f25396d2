package hitung

import (
	"encoding/json"
	"fmt"
	"os"
	"os/signal"
	"sync"
)

// A request and a reply are each one JSON value on the session's socket.
type request struct {
	Call  string
	Code  string          `json:",omitempty"`
	Name  string          `json:",omitempty"`
	Value json.RawMessage `json:",omitempty"`

	Dir, Allow     string
	Pipe, PipeBack string
}

type reply struct {
	Value   json.RawMessage
	Failure string
}

var session struct {
	sync.Mutex
	requests *json.Encoder
	replies  *json.Decoder
}

// call returns when the session has done the request and GoNB has shown its outputs.
func call(r request) json.RawMessage {
	session.Lock()
	defer session.Unlock()
	if session.requests == nil {
		conn, err := connect()
		check(err)
		session.requests, session.replies = json.NewEncoder(conn), json.NewDecoder(conn)
	}
	var err error
	r.Dir, err = os.Getwd()
	check(err)
	r.Allow, r.Pipe, r.PipeBack = os.Getenv("HITUNG_ALLOW"), os.Getenv("GONB_PIPE"), os.Getenv("GONB_PIPE_BACK")

	interrupt := make(chan os.Signal, 1)
	signal.Notify(interrupt, os.Interrupt)
	defer signal.Stop(interrupt)
	var answer reply
	var interrupted bool
	answered := make(chan error)
	err = session.requests.Encode(r)
	if err == nil {
		go func() { answered <- session.replies.Decode(&answer) }()
		select {
		case err = <-answered:
		case <-interrupt:
			_ = session.requests.Encode(request{Call: "Interrupt"}) // if this fails, so does the reply
			err, interrupted = <-answered, true
		}
	}
	if err != nil {
		exit("hitung stopped unexpectedly. The definitions of earlier cells are kept: run this cell again.\n" +
			"hitung berhenti tiba-tiba. Definisi dari sel sebelumnya tetap tersimpan: jalankan lagi sel ini.")
	}
	if answer.Failure != "" || interrupted {
		exit(answer.Failure)
	}
	return answer.Value
}

func check(err error) {
	if err != nil {
		exit("hitung: " + err.Error())
	}
}

func exit(message string) {
	fmt.Fprintln(os.Stderr, message)
	os.Exit(1)
}
