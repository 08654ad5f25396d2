// Command bench times hitung and each installed peer in one run, and prints the
// ratios as a Markdown table. Run it in the repository, on a quiet machine:
//
//	go run ./kernel/bench
//
// Every timing is a new process. docs/speed.md says what each line compares.
package main

import (
	"cmp"
	"embed"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
)

//go:embed peers
var peers embed.FS

const defaultRows = 1_000_000

var (
	rows    = flag.Int("rows", defaultRows, "rows of the longest tables; the others keep their proportion")
	repeats = flag.Int("repeats", 1, "how often to run each side, or four times as often if both are quick; the fastest run counts")
	only    = flag.String("only", "", "run the lines whose work matches this regular expression")
	dataDir = flag.String("data", "", "keep the tables in this folder, and use those that are there")
	python  = flag.String("python", "python3", "the Python that has the peers")
	sweep   = flag.Int("sweep", 0, "in place of the peers, time every function through each interface on a table of this many rows")
	through = flag.String("through", "", "sweep only these interfaces, as in Terminal,Excel")
	isStep  = flag.Bool("step", false, "for bench itself: run pieces of hitung code, and time the second")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	run := compareAll
	if *isStep {
		run = func() error { return timeStep(flag.Args()) }
	}
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func compareAll() error {
	chosen, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "hitung-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	b, err := prepare(dir)
	if err != nil {
		return err
	}
	fmt.Printf("%s/%s, %d cores, %s; ", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	fmt.Printf("runs of each side: %d.\n\n", *repeats)
	if *sweep > 0 {
		return b.sweep(*sweep, chosen)
	}
	fmt.Println("| Work | hitung | Peer | Its time | Ratio | Goal | Met | Note |\n|---|--:|---|--:|--:|--:|---|---|")
	for _, r := range slices.Concat(b.races(), b.jobRaces(), []race{b.classRace()}, b.pageRaces()) {
		if chosen.MatchString(r.work) {
			line, err := r.run()
			if err != nil {
				return fmt.Errorf("%s: %w", r.work, err)
			}
			fmt.Println(line)
		}
	}
	return nil
}

// A bench is where everything that is timed lies.
type bench struct {
	scripts, tables string // folders
	self, hitung    string // programs

	known map[string]table // by file name
}

// prepare builds hitung, and writes the peers' scripts.
func prepare(dir string) (*bench, error) {
	self, selfErr := os.Executable()
	tables, tablesErr := filepath.Abs(cmp.Or(*dataDir, dir))
	if err := cmp.Or(selfErr, tablesErr, os.CopyFS(dir, peers)); err != nil {
		return nil, err
	}
	b := &bench{scripts: filepath.Join(dir, "peers"), tables: tables, self: self, hitung: filepath.Join(dir, "hitung")}
	b.known = map[string]table{}
	if runtime.GOOS == "windows" {
		b.hitung += ".exe"
	}
	if out, err := exec.Command("go", "build", "-o", b.hitung, "hitung").CombinedOutput(); err != nil {
		return nil, fmt.Errorf("building hitung: %w\n%s", err, out)
	}
	return b, os.MkdirAll(b.tables, 0o755)
}
