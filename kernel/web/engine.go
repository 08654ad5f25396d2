// Package web is the engine behind the notebook page, and the page's files.
//
// The page knows nothing of the language. It sends the requests in messages.go, and an [Engine]
// answers them: natively under package server, or in a browser's worker under the command wasm.
// The page holds the notebook and sends it with each request, so an engine can be replaced at any
// time. A cell always runs with the definitions of the cells above it, so that the page shows
// what a run from top to bottom gives.
package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"sync"

	"hitung/data/work"
	"hitung/dsl"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/kernel/notebook"
)

// Config is how an engine starts.
type Config struct {
	Storage  Storage
	Examples fs.FS // notebooks, in the folders en and id
	MaxFile  int   // bytes in the largest file that can be put

	MemoryLimit int64 // as in dsl.Config

	// Blank returns hitung.html, from which shared pages are made. Its error says how to get one.
	Blank func() ([]byte, error)
}

// An Engine answers one page. It is safe for concurrent use.
type Engine struct {
	config Config

	// turn is held by the one call that may use the session.
	turn    chan struct{}
	session *dsl.Rewinder
	files   *sessionFiles

	mutex   sync.Mutex // of all below
	running map[*Call]context.CancelFunc
	shown   map[string]*shown // by cell
	lastID  int               // of a long table or a folded section

	described map[int]*longTable // those of the last Description
}

var _ Calls = (*Engine)(nil)

// New returns an engine that has run nothing.
func New(config Config) *Engine {
	return &Engine{config: config, turn: make(chan struct{}, 1), running: map[*Call]context.CancelFunc{}, shown: map[string]*shown{}}
}

// A Call is one request while it is being answered.
type Call struct {
	ctx   context.Context
	style words.Style
	send  func(Event)
}

func (c *Call) say(t words.Text) string { return t.In(c.style) }

func (c *Call) sayAll(texts []words.Text) List[string] { return value.Each(texts, c.say) }

func (c *Call) progress(p dsl.Progress) {
	c.send(Event{Progress: &Progress{Text: p.Text, Fraction: p.Fraction, Done: p.Done}})
}

// Handle answers a [Request] with one [Event] after another, all as JSON. It returns after the last.
func (e *Engine) Handle(ctx context.Context, request []byte, emit func(event []byte)) {
	var r Request
	err := json.Unmarshal(request, &r)
	lang, _ := words.ParseLang(r.Lang)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	c := &Call{ctx: work.Yielding(ctx), style: words.Default(lang), send: func(event Event) {
		event.ID = r.ID
		emit(notebook.Encode(event, ""))
	}}
	var result json.RawMessage
	if err == nil {
		defer e.track(c, cancel)()
		result, err = e.dispatch(c, r)
	}
	if err != nil {
		c.send(Event{Problem: problemOf(err, c.style)})
		return
	}
	c.send(Event{Result: result})
}

// track lets [Engine.Stop] end a call, until done is called.
func (e *Engine) track(c *Call, cancel context.CancelFunc) (done func()) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.running[c] = cancel
	return func() {
		e.mutex.Lock()
		defer e.mutex.Unlock()
		delete(e.running, c)
	}
}

// Stop implements [Calls].
func (e *Engine) Stop(*Call, Nothing) (Nothing, error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	for _, cancel := range e.running {
		cancel()
	}
	return Nothing{}, nil
}

type handler func(*Engine, *Call, json.RawMessage) (json.RawMessage, error)

var handlers = map[string]handler{
	"hello":    atOnce((*Engine).Hello),
	"open":     atOnce((*Engine).Open),
	"save":     inTurn((*Engine).Save),
	"run":      inTurn((*Engine).Run),
	"stale":    atOnce((*Engine).Stale),
	"stop":     atOnce((*Engine).Stop),
	"rows":     atOnce((*Engine).Rows),
	"unfold":   atOnce((*Engine).Unfold),
	"markdown": atOnce((*Engine).Markdown),
	"check":    atOnce((*Engine).Check),
	"complete": ifIdle((*Engine).Complete),
	"hover":    ifIdle((*Engine).Hover),
	"files":    atOnce((*Engine).Files),
	"put":      atOnce((*Engine).Put),
	"get":      atOnce((*Engine).Get),
	"remove":   atOnce((*Engine).Remove),
	"describe": inTurn((*Engine).Describe),
	"compose":  inTurn((*Engine).Compose),
	"export":   inTurn((*Engine).Export),
	"verify":   inTurn((*Engine).Verify),
	"tabulate": atOnce((*Engine).Tabulate),
	"roster":   inTurn((*Engine).Roster),
	"each":     inTurn((*Engine).Each),
	"disclose": inTurn((*Engine).Disclose),
}

func (e *Engine) dispatch(c *Call, r Request) (result json.RawMessage, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = words.Internal.Err(words.Raw(fmt.Sprint(fault)))
		}
	}()
	handle := handlers[r.Op]
	if handle == nil {
		return nil, fmt.Errorf("unknown request %q", r.Op)
	}
	return handle(e, c, r.Args)
}

// atOnce makes the handler of a call that needs no turn.
func atOnce[Args, Result any](method func(*Engine, *Call, Args) (Result, error)) handler {
	return func(e *Engine, c *Call, raw json.RawMessage) (json.RawMessage, error) {
		var args Args
		if err := json.Unmarshal(raw, &args); err != nil {
			return nil, err
		}
		result, err := method(e, c, args)
		if err != nil {
			return nil, err
		}
		return notebook.Encode(result, ""), nil
	}
}

// inTurn makes the handler of a call that computes, and so waits for those before it.
func inTurn[Args, Result any](method func(*Engine, *Call, Args) (Result, error)) handler {
	return atOnce(func(e *Engine, c *Call, args Args) (nothing Result, err error) {
		select {
		case e.turn <- struct{}{}:
			defer func() { <-e.turn }()
			return method(e, c, args)
		case <-c.ctx.Done():
			return nothing, dsl.ErrInterrupted
		}
	})
}

// ifIdle makes the handler of a call whose answer is of no use later.
func ifIdle[Args, Result any](method func(*Engine, *Call, Args) (Result, error)) handler {
	return atOnce(func(e *Engine, c *Call, args Args) (nothing Result, err error) {
		select {
		case e.turn <- struct{}{}:
			defer func() { <-e.turn }()
			return method(e, c, args)
		default:
			return nothing, nil
		}
	})
}

// A coded error is one that the page acts on.
type coded struct {
	code string
	*words.Problem
}

func (c coded) Unwrap() error { return c.Problem }

func isStop(err error) bool {
	return errors.Is(err, dsl.ErrInterrupted) || errors.Is(err, context.Canceled)
}
