package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"hitung/data"
	"hitung/data/folder"
	"hitung/data/work"
	"hitung/dsl"
	"hitung/dsl/value"
)

// A result is what one run measured. A program that times a step prints it as JSON.
type result struct {
	Seconds float64 `json:"seconds"`
	Version string  `json:"version"`
	Answer  string  `json:"answer"`

	peakBytes int64 // 0 if the system does not say
}

// A side runs one contender once.
type side func() (result, error)

// A record is the fastest run of a side, or why it could not run.
type record struct {
	result
	err error
}

func (r *record) improve(s side) {
	if r.err != nil {
		return
	}
	var next result
	next, r.err = s()
	if r.err == nil && (r.Seconds == 0 || next.Seconds < r.Seconds) {
		r.result = next
	}
}

// best returns the fastest of the runs asked for.
func (s side) best() (result, error) {
	var r record
	for range max(*repeats, 1) {
		r.improve(s)
	}
	return r.result, r.err
}

// whole times a program from its start to its exit.
func (b *bench) whole(command ...string) side { return b.timed(true, command) }

// step takes the time that a program reports.
func (b *bench) step(command ...string) side { return b.timed(false, command) }

func (b *bench) timed(whole bool, command []string) side {
	return func() (result, error) {
		var r result
		if err := b.provide(command); err != nil {
			return r, err
		}
		var stdout, stderr bytes.Buffer
		cmd := exec.Command(command[0], command[1:]...)
		cmd.Dir, cmd.Stdout, cmd.Stderr = b.tables, &stdout, &stderr
		// These hold NumPy to the code for an older processor, which would be unfair to it.
		cmd.Env = append(slices.DeleteFunc(os.Environ(), func(v string) bool {
			return strings.HasPrefix(v, "OPENBLAS_CORETYPE=") || strings.HasPrefix(v, "OPENBLAS_L2_SIZE=")
		}), "WEKA_HOME="+b.scripts, "PATH="+filepath.Dir(b.hitung)+string(os.PathListSeparator)+os.Getenv("PATH"))
		start := time.Now()
		err := cmd.Run()
		elapsed := time.Since(start)
		if whole {
			r.Seconds = elapsed.Seconds()
		}
		if err != nil {
			complaint := strings.TrimSpace(stderr.String())
			return r, errors.New(cmp.Or(complaint[strings.LastIndexByte(complaint, '\n')+1:], err.Error()))
		}
		r.peakBytes = peakBytes(cmd.ProcessState)
		if whole && command[0] == b.hitung {
			return r, nil
		}
		if stdout.Len() > 0 || !whole {
			err = json.Unmarshal(stdout.Bytes(), &r)
		}
		if whole {
			r.Seconds = elapsed.Seconds()
		}
		return r, err
	}
}

// timeStep runs pieces of code in one session. It prints the time that the
// second took, and the last value as the answer.
func timeStep(pieces []string) error {
	files, err := folder.New(".")
	if err != nil {
		return err
	}
	work.CollectSeldom()
	var r result
	session := dsl.New(dsl.Config{Files: files})
	keep := dsl.Sink{Output: func(out dsl.Output) error {
		if s, ok := out.Value.(value.Scalar); ok {
			r.Answer = s.String()
		}
		return nil
	}}
	for i, code := range pieces {
		start := time.Now()
		if err := session.Run(context.Background(), code, keep); err != nil {
			return errors.New(strings.Join(strings.Fields(session.Explain(err)), " "))
		}
		if i == 1 {
			r.Seconds = time.Since(start).Seconds()
		}
	}
	return json.NewEncoder(os.Stdout).Encode(r)
}

// A race is one line of the table.
type race struct {
	work, peer   string
	ours, theirs side
	goal         float64 // the least ratio of the peer's time to hitung's

	// judge, if not nil, looks at what the goal asks besides speed.
	judge func(ours, theirs result) (note string, met bool)
}

// run returns the race's line. A peer that cannot run is skipped, with its reason.
// The sides take turns, so that a slow spell of the machine falls on both.
func (r race) run() (string, error) {
	const quickPair, moreForQuick = 0.6, 4 // a slow spell outlasts a few runs of under so many seconds
	var our, their record
	for run := 0; run < max(*repeats, 1) || run < *repeats*moreForQuick && our.Seconds+their.Seconds < quickPair; run++ {
		their.improve(r.theirs)
		our.improve(r.ours)
	}
	ours, theirs := our.result, their.result
	if their.err != nil {
		return r.skipped(ours, cmp.Or(our.err, their.err)), nil //nolint:nilerr // both fail when both need Jupyter, and the line says so
	}
	if our.err != nil {
		return "", our.err
	}
	ratio, note, met, verdict := theirs.Seconds/ours.Seconds, "", true, "no"
	if r.judge != nil {
		note, met = r.judge(ours, theirs)
	}
	if met && ratio >= r.goal {
		verdict = "yes"
	}
	peer := strings.TrimSpace(r.peer + " " + theirs.Version)
	return line(r.work, duration(ours), peer, duration(theirs), times(ratio), times(r.goal), verdict, note), nil
}

func (r race) skipped(ours result, reason error) string {
	return line(r.work, duration(ours), r.peer, "", "", times(r.goal), "", "skipped: "+reason.Error())
}

func line(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |" }

func times(ratio float64) string {
	if ratio < 2 {
		return data.Format(ratio, 2) + " ×"
	}
	return data.Format(ratio, 1) + " ×"
}

func duration(r result) string {
	switch {
	case r.Seconds == 0: // it did not run
		return ""
	case r.Seconds < 0.9995:
		return fmt.Sprintf("%.3g ms", 1000*r.Seconds)
	}
	return fmt.Sprintf("%.3g s", r.Seconds)
}
