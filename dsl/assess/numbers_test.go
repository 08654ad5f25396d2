package assess_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"hitung/dsl/assess"
	"hitung/dsl/dsltest"
	"hitung/dsl/report"
	"hitung/dsl/report/figure"
)

// line makes a table of rows near a line, as code.
func line(rows int) string {
	var code strings.Builder
	for i := range rows {
		fmt.Fprintf(&code, ", [%d, %d, %g]", i*i%17, i, float64(3*i+i*i%7)/2)
	}
	return `table(["a", "b", "y"]` + code.String() + ")"
}

func TestNumbersAgreeWithScikitLearn(t *testing.T) {
	t.Parallel()
	s := dsltest.New(t)
	// Unstratified folds depend on the count of rows alone.
	cv := s.Run(line(120) + " | knn(y) | crossval(folds = 7)").Value.(*assess.Evaluation).Cross
	var folds [][]int
	for fold := range cv.Len() {
		folds = append(folds, cv.Test(fold))
	}
	listed, err := json.Marshal(folds)
	dsltest.Must(t, err)
	s.Write("folds.json", string(listed))
	cases := dsltest.Peer[map[string]any](s, "sklearn", "testdata/numbers_peer.py")
	s.Run("train = load(\"train.csv\")\ntest = load(\"test.csv\")\nmodel = train | knn(y, k = 4)")
	for code, want := range cases {
		dsltest.Near(t, code, want, dsltest.Decode[any](s, code), 1e-9)
	}
}

func TestNumberWorkingAddsUp(t *testing.T) {
	s := dsltest.New(t)
	for _, rows := range []int{9, 1200} {
		s.Run("rows = " + line(rows) + " | derive(y = if(b == 3, nil, y))")
		for _, model := range []string{"rows | knn(y)", "rows | scale(y) | knn(y, k = 1)", fmt.Sprintf("rows | knn(y, k = %d)", rows/3)} {
			s.Run("model = " + model)
			dsltest.Contains(t, s.Text("model | predict(rows | head(2)) | steps()"), "is predicted to be")
			dsltest.Contains(t, s.Text("model | crossval(folds = 3) | steps()"), "RMSE = ", "1 row has no actual value")
			dsltest.Contains(t, s.Text("compare(model, model, test = rows | head(5)) | steps()"), "R² = ")
		}
	}
	dsltest.Contains(t, s.Text("rows | knn(y) | evaluate(rows | drop(y)) | steps()"), "predicted but not scored")
	dsltest.Contains(t, s.Text("rows | knn(y) | evaluate(rows | derive(y = 0)) | steps()"), "leaves out the 1200 rows", "do not vary")
	dsltest.Contains(t, s.Text("rows | knn(y) | evaluate(rows | derive(y = -y))"), "no better than the baseline")
}

// LibreOffice must work out from the formulas the numbers that hitung saved beside them.
func TestNumberWorkbooks(t *testing.T) {
	t.Parallel()
	s := dsltest.New(t)
	s.Run("rows = " + line(12) + " | derive(y = if(b == 3, nil, y))\nmodel = rows | knn(y)")
	scripts := []string{
		"model | predict(rows | head(2)) | steps()",
		"model | evaluate(rows | head(6)) | steps()",
		"model | evaluate(rows | head(6))",
		"model | crossval(folds = 3) | steps()",
	}
	s.Recalculates(30, scripts...)
}

func TestPlotHasTheLineOfEquality(t *testing.T) {
	s := dsltest.New(t)
	s.Run(`line = table(["x", "y"], [1, 2], [2, 5], [3, 4], [4, 9]) | regression(y, features = [x])`)
	chart := s.Blocks("line | evaluate() | plot()")[0].(report.Figure).Picture.(figure.Scatter)
	dsltest.Near(t, "the line", []figure.Border{{X0: 2, Y0: 2, X1: 9, Y1: 9}}, chart.Borders, 1e-12)
}
