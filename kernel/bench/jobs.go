package main

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A job is a line that is timed from reading its files to its result, on both sides, with start-up left out.
type job struct {
	work   string
	tables []table // loaded as d, e and so on
	code   string
	answer string // a number that the peer gives too; it is not timed

	peer   string
	theirs string // MODULE.JOB in peers/, and the arguments that follow the files
	goal   float64
	judge  func(ours, theirs result) (note string, met bool)
}

func (b *bench) jobRaces() []race {
	var races []race
	for _, j := range slices.Concat(
		loadJobs(),
		tableJobs(),
		distanceJobs(),
		modelJobs(),
		ruleJobs(),
		regressionJobs(),
	) {
		var loads strings.Builder
		var files []string
		for i, t := range j.tables {
			files = append(files, b.file(t))
			fmt.Fprintf(&loads, "%c = load(%q);\n", 'd'+i, files[i])
		}
		theirs := strings.Fields(j.theirs)
		races = append(races, race{j.work, j.peer, b.step(b.self, "-step", "", loads.String()+j.code, j.answer),
			b.step(b.peerJob(theirs[0], append(files, theirs[1:]...)...)...), j.goal, j.judge})
	}
	return races
}

// peerJob is the command that times a job in Python.
func (b *bench) peerJob(name string, args ...string) []string {
	return append([]string{*python, filepath.Join(b.scripts, "run.py"), name}, args...)
}

// same wants the two sides to give the same figure, to six digits.
func same(figure string) func(ours, theirs result) (string, bool) {
	return func(ours, theirs result) (string, bool) {
		a, errA := strconv.ParseFloat(ours.Answer, 64)
		b, errB := strconv.ParseFloat(theirs.Answer, 64)
		if errA != nil || errB != nil || math.Abs(a-b) > 1e-6*math.Abs(b) {
			return fmt.Sprintf("another %s: %s against %s", figure, ours.Answer, theirs.Answer), false
		}
		return "the same " + figure, true
	}
}
