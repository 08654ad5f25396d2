package main

import (
	"regexp"
	"strings"
	"testing"

	"hitung/dsl"
	"hitung/dsl/dsltest"
)

func TestTheSweepCallsEveryFunctionAndRuns(t *testing.T) {
	script := strings.Join(sweepLines(), "\n")
	for _, f := range dsl.Functions() {
		if !regexp.MustCompile(`\b` + f.Name + `\(`).MatchString("load(" + script) {
			t.Errorf("peers/sweep.hitung does not call %s", f.Name)
		}
	}
	var file strings.Builder
	thesis(&file, 60)
	s := dsltest.New(t)
	s.Write("thesis.csv", file.String())
	s.Run(`d = load("thesis.csv")`)
	for _, code := range sweepLines() {
		if _, err := s.Try(code); err != nil {
			t.Errorf("%s: %v", code, err)
		}
	}
}
