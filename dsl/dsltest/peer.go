package dsltest

import (
	"encoding/json"
	"os"
	"os/exec"

	"hitung/data/need"
)

// Peer runs a Python script that needs a module. The script is given the session's folder, where it may write data, and prints a T as JSON.
func Peer[T any](s *Session, module, script string) T {
	s.t.Helper()
	command := exec.CommandContext(s.t.Context(), need.Python(s.t, module), script, s.Dir)
	command.Stderr, command.Env = os.Stderr, append(os.Environ(), "OMP_NUM_THREADS=1")
	printed, err := command.Output()
	Must(s.t, err)
	if len(printed) <= len("{}\n") {
		s.t.Fatal(script, "printed nothing to compare")
	}
	var decoded T
	Must(s.t, json.Unmarshal(printed, &decoded))
	return decoded
}

// Pandas runs a [Peer] that prints an object of code and the list that it must give. It then runs setup, and compares each.
func (s *Session) Pandas(script, setup string) {
	s.t.Helper()
	expected := Peer[map[string][]any](s, "pandas", script) // a cell is a number, a text, a truth or nil
	s.Run(setup)
	for code, want := range expected {
		Near(s.t, code, want, Decode[[]any](s, code), 1e-9)
	}
}
