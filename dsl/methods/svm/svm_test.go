package svm_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"hitung/dsl/dsltest"
	"hitung/dsl/report/export/exporttest"
)

func TestAgreesWithScikitLearnAndSciPy(t *testing.T) {
	t.Parallel()
	s := dsltest.New(t)
	cases := dsltest.Peer[[]struct {
		Code   string
		Want   []float64
		Within float64
	}](s, "sklearn", "testdata/peer.py")
	for _, c := range cases {
		var got []float64
		for _, cell := range dsltest.Decode[[]json.Number](s, c.Code) { // a class is a number in quotes
			x, err := cell.Float64()
			dsltest.Must(t, err)
			got = append(got, x)
		}
		dsltest.Near(t, c.Code, c.Want, got, c.Within)
	}
}

// The corners of a square, of which one is positive, have w = (1, 1) and b = -1.
func TestSolvesTheLectureExampleExactly(t *testing.T) {
	s := dsltest.New(t)
	s.Run(`m = table(["u", "v", "y"], [1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, -1]) | svm(y, c = 10, scale = "none")`)
	dsltest.Near(t, "α", [][]float64{{1, 1}, {2, 0.5}, {3, 0.5}}, s.Numbers(`m.support`, "row", "alpha"), 1e-12)
	dsltest.Near(t, "w", []float64{1, 1}, dsltest.Decode[[]float64](s, `m.weights.weight`), 1e-12)
	dsltest.Near(t, "b", -1, dsltest.Decode[float64](s, `m.bias`), 1e-12)
	dsltest.Near(t, "on the boundary", `["1","1","-1"]`, s.JSON(`(m | predict(u = [0.3, 1, 0], v = [0.7, 0, 0])).predicted`), 0)
}

// With x = 1, 2, 4, y = -1, -1, 1 and λ = 1, D is [2 3 -5; 3 5 -9; -5 -9 17]. At a rate of 0.1 every α is first 0.1.
// Then E is 0, -0.1 and 0.3, so α is 0.2, 0.21 and 0.17, but C = 0.205 holds the second back.
// In turn, α₁ = 0.1 gives E₂ = 0.3 and α₂ = 0.07, and those give E₃ = -1.13 and α₃ = 0.213.
func TestSequentialTrainingByHand(t *testing.T) {
	s := dsltest.New(t)
	const model = `m = table(["x", "y"], [1, -1], [2, -1], [4, 1]) | svm(y, scale = "none", method = "sequential", lambda = 1, rate = 0.1, `
	s.Run(model + `iterations = 2, c = 0.205)`)
	dsltest.Near(t, "α", []float64{0.2, 0.205, 0.17}, dsltest.Decode[[]float64](s, `m.support.alpha`), 1e-12)
	dsltest.Near(t, "b", -(0.07*4+0.07*2)/2, dsltest.Decode[float64](s, `m.bias`), 1e-12) // w = -0.2 - 0.41 + 0.68
	s.Run(model + `iterations = 1, update = "in_turn")`)
	dsltest.Near(t, "α in turn", []float64{0.1, 0.07, 0.213}, dsltest.Decode[[]float64](s, `m.support.alpha`), 1e-12)
}

// invented makes rows with gaps, repeats, labels and a column that never varies.
func invented(rows, classes int) string {
	var csv strings.Builder
	csv.WriteString("x,z,same,colour,class\n")
	for i := range rows {
		cells := []string{fmt.Sprint(float64(i*i%23) / 10), fmt.Sprint(i*7%31 - 15), "5", []string{"red", "green", "blue"}[i%3], ""}
		cells[4] = []string{"b", "a", "d", "c"}[(i*i%23/6+i%7/6)%classes]
		if i%9 == 4 {
			cells[i%5] = ""
		}
		csv.WriteString(strings.Join(cells, ",") + "\n")
	}
	return csv.String()
}

const newRows = `new = table(["x", "z", "same", "colour"], [0.4, 3, 6, "red"], [nil, 40, 5, "pink"], [1, 0, nil, nil])`

var variants = []string{
	`c = 5`, `kernel = "rbf", scale = "zscore"`, `kernel = "polynomial", features = [colour]`, `kernel = "rbf", features = [x, z]`,
	`method = "sequential", iterations = 3, rate = 0.05, start = 0.1`, `method = "sequential", kernel = "rbf", update = "in_turn"`,
}

func TestWorkingAddsUp(t *testing.T) {
	t.Parallel()
	s := dsltest.New(t)
	s.Run(newRows)
	for _, size := range [][2]int{{14, 2}, {20, 4}, {130, 2}} {
		s.Write("rows.csv", invented(size[0], size[1]))
		for _, options := range variants {
			s.Run(`m = load("rows.csv") | svm(class, ` + options + `)`)
			for code, want := range map[string]string{
				`m | steps()`:                        "The decision function",
				`m | steps(node = 1, rows = [2, 9])`: "The kernel matrix",
				`m | predict(new) | steps()`:         "the predicted class is",
				`m | plot()`:                         "points",
				`m | crossval(folds = 2)`:            "ccuracy",
				`m | check(m.support)`:               "No mistakes",
				`m | grid(c = [1, 2], folds = 2)`:    "ccuracy",
				`m | evaluate(load("rows.csv"))`:     "ccuracy",
			} {
				if got := s.Text(code); !strings.Contains(got, want) {
					t.Errorf("%v, %s: %s lacks %q:\n%.400s", size, options, code, want, got)
				}
			}
		}
	}
}

func TestWorkbooksRecalculate(t *testing.T) {
	t.Parallel()
	s := dsltest.New(t)
	s.Run(newRows)
	var books []exporttest.Workbook
	for i, options := range variants {
		s.Write("rows.csv", invented(14, 2+i%2))
		s.Run(`m = load("rows.csv") | svm(class, ` + options + `)`)
		for j, result := range []string{`m | steps()`, `m | predict(new) | steps()`} {
			name := fmt.Sprintf("%d-%d.xlsx", i, j)
			s.Run(fmt.Sprintf(`%s | save(%q)`, result, name))
			books = append(books, exporttest.Workbook(dsltest.Read(t, filepath.Join(s.Dir, name))))
		}
	}
	for i, cells := range exporttest.Recalculate(t, books...) {
		if formulas := exporttest.Agree(t, variants[i/2], books[i], cells); formulas < 20 {
			t.Errorf("%s: only %d formulas", variants[i/2], formulas)
		}
	}
}

func TestLearnsFromWords(t *testing.T) {
	s := dsltest.New(t)
	s.Run(`reviews = table(["text", "mood"], ["good fast", "up"], ["good cheap", "up"], ["bad slow", "down"], ["bad broken", "down"])`)
	s.Run(`p = reviews | tokenize(text) | svm(mood) | predict(text = ["very good", "so bad"])`)
	dsltest.Near(t, "classes", `["up","down"]`, s.JSON(`p.predicted`), 0)
	dsltest.Contains(t, s.Text(`p | steps()`), "the predicted class is up")
}

func TestLimits(t *testing.T) {
	s := dsltest.New(t)
	s.Write("many.csv", invented(52_000, 2))
	s.Run(`many = load("many.csv")`)
	for code, want := range map[string]string{
		`many | svm(class)`: "limit of 50000",
		`many | head(3000) | svm(class, method = "sequential")`:                                     "limit of 2000",
		`many | head(2000) | svm(class, method = "sequential", iterations = 100000)`:                "the limit for sequential training is",
		`table(["x", "y"], [1e90, "a"], [2, "b"]) | svm(y, scale = "none")`:                         "limit of 1e100",
		`table(["x", "y"], [1, "a"], [2, "b"]) | svm(y, kernel = "polynomial") | predict(x = 1e90)`: "limit of 1e100",
	} {
		dsltest.Contains(t, s.Error(code), want)
	}
}
