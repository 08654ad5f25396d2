package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// races lists the lines of the table, with their goals.
func (b *bench) races() []race {
	mixedOf := func(rows int) string { return b.file(table{"mixed.csv", rows, mixed}) }
	long, short, unseen, answers := mixedOf(*rows), mixedOf(*rows/10), mixedOf(*rows/100), b.file(table{"survey.csv", *rows, survey})
	longSize, shortSize := size(*rows, 21), size(*rows/10, 21)
	script := func(name string) string { return filepath.Join(b.scripts, name) }
	load := func(file string) string { return fmt.Sprintf("d = load(%q);\n", file) }
	step := func(file string, code ...string) side {
		return b.step(append([]string{b.self, "-step", load(file)}, code...)...)
	}
	run := func(code string) side { return b.whole(b.hitung, "run", "-e", code) }
	job := func(name string, args ...string) []string { return b.peerJob("steps."+name, args...) }
	kernel := func(args ...string) side { return b.step(append([]string{*python, script("kernels.py")}, args...)...) }
	weka := b.step("java", "-cp", cmp.Or(os.Getenv("WEKA_JAR"), "/usr/share/java/weka.jar"),
		"--add-opens", "java.base/java.lang=ALL-UNNAMED", "-Dweka.packageManager.offline=true", script("TimeJ48.java"), short)
	kmeans := func(iterations string) race {
		return race{"`kmeans`" + size(*rows, 10) + ", " + iterations + " iterations", "scikit-learn",
			step(long, "m = d | kmeans(x0..x9, k = 8, start = 1..8, max_iterations = "+iterations+")", "m.sse"),
			b.step(job("kmeans", long, iterations)...), 2, both("SSE")}
	}

	return []race{
		{"`j48`" + shortSize, "Weka", step(short, "m = d | j48(class)", "m.text"), weka, 50, sameTree},
		{"`j48`" + longSize + ", whole process", "scikit-learn",
			run(load(long) + "m = d | j48(class);"), b.whole(job("tree", long, "2")...), 10, underOneGB},
		{"`c45`" + shortSize, "scikit-learn", step(short, "d | c45(class)"), b.step(job("tree", short, "1")...), 5, nil},
		{"10-fold `crossval` of `j48`" + shortSize, "scikit-learn",
			step(short, "d | j48(class) | crossval(folds = 10)"), b.step(job("crossval", short)...), 5, nil},
		{"`naive_bayes`" + longSize, "scikit-learn", step(long, "d | naive_bayes(class)"), b.step(job("bayes", long)...), 5, nil},
		{"`load`" + longSize + ", whole process", "pandas", run(load(long)), b.whole(job("pandas_load", long)...), 4, nil},
		{"`load`" + longSize + ", whole process", "polars", run(load(long)), b.whole(job("polars_load", long)...), 1, nil},
		{"four `row_mean`s" + size(*rows, 40), "polars",
			step(answers, "d | derive(A = row_mean(A1..A10), B = row_mean(B1..B10), C = row_mean(C1..C10), D = row_mean(D1..D10))"),
			b.step(job("row_means", answers)...), 2, nil},
		{"`knn`" + size(*rows/10, 10) + ", a tenth as many test rows", "scikit-learn",
			b.step(b.self, "-step", load(short)+fmt.Sprintf("test = load(%q)", unseen),
				"e = d | knn(class, features = x0..x9, k = 5) | evaluate(test)", "e.accuracy"),
			b.step(job("knn", short, unseen)...), 2, both("accuracy")},
		kmeans("50"),
		kmeans("300"),
		{"kernel, from launch to `kernel_info`", "ipykernel", kernel("launch", "hitung"), kernel("launch", "ipykernel"), 10, nil},
		{"kernel, a trivial cell", "ipykernel", kernel("cell", "hitung"), kernel("cell", "ipykernel"), 3, nil},
		{"a notebook to HTML, whole process", "nbconvert",
			b.whole(b.hitung, "run", script("study.ipynb"), "-o", script("study.html")),
			b.whole(*python, "-m", "nbconvert", "--execute", "--to", "html", script("study_twin.ipynb")), 20, nil},
		{"a GoNB cell that uses a fitted tree" + shortSize, "a trivial Go cell",
			kernel("gonb", "hitung", short), kernel("gonb", "go", short), 0.5, nil},
	}
}

// size writes the shape of a table, to follow the name of some work.
func size(rows, columns int) string { return ", " + count(rows) + " × " + count(columns) }

func count(n int) string { return message.NewPrinter(language.English).Sprint(n) }

var threshold = regexp.MustCompile(`(<=|>) [-\d.]+`)

// sameTree compares two trees as Weka prints them. Weka 3.6 writes some
// thresholds one training value higher than later versions do.
func sameTree(ours, theirs result) (string, bool) {
	a, b := strings.TrimSpace(ours.Answer), strings.TrimSpace(theirs.Answer)
	nodes := a[strings.LastIndexByte(a, '\t')+1:]
	switch {
	case a == b:
		return "the same tree of " + nodes + " nodes", true
	case threshold.ReplaceAllString(a, "") == threshold.ReplaceAllString(b, ""):
		return "the same " + nodes + " nodes, but some thresholds differ", false
	}
	return "another tree: " + nodes + " nodes against " + b[strings.LastIndexByte(b, '\t')+1:], false
}

func underOneGB(ours, theirs result) (string, bool) {
	if ours.peakBytes == 0 {
		return "memory is not measured on this system", true
	}
	return fmt.Sprintf("peak %d MB against %d MB; the goal is under 1 GB", ours.peakBytes/1e6, theirs.peakBytes/1e6), ours.peakBytes < 1e9
}

// both quotes a figure from each side, to show that they did the same work. The
// two differ a little, as the programs break ties and count iterations differently.
func both(figure string) func(ours, theirs result) (string, bool) {
	return func(ours, theirs result) (string, bool) {
		return fmt.Sprintf("%s %.8s against %.8s", figure, ours.Answer, theirs.Answer), true
	}
}
