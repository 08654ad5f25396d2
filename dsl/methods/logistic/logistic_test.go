package logistic_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"hitung/dsl/dsltest"
)

func TestAgreesWithStatsmodelsAndScikitLearn(t *testing.T) {
	t.Parallel()
	s := dsltest.New(t)
	cases := dsltest.Peer[map[string][]float64](s, "statsmodels", "testdata/peer.py")
	s.Run("rows = load(\"rows.csv\")\nwide = load(\"wide.csv\")")
	for code, want := range cases {
		dsltest.Near(t, code, want, dsltest.Decode[[]float64](s, code), 1e-5)
	}
}

// invented writes rows with gaps, and classes that no attribute separates.
func invented(s *dsltest.Session, rows int) {
	var text strings.Builder
	text.WriteString("x,town,two,three\n,b,yes,p\n3,,no,q\n")
	for i := range rows {
		fmt.Fprintf(&text, "%d,%c,%s,%c\n", i*i%11, 'a'+i%2, []string{"no", "yes"}[i%5%2], 'p'+i%3)
	}
	s.Write("rows.csv", text.String())
	s.Run(`rows = load("rows.csv")`)
}

func TestWorkingAddsUp(t *testing.T) {
	s := dsltest.New(t)
	for _, rows := range []int{12, 90} {
		invented(s, rows)
		for _, model := range []string{
			"rows | logistic(two)", "rows | logistic(three, penalty = 2)", "rows | logistic(two, penalty = 1, positive = \"no\")",
			`rows | derive(three = if(x == 4, nil, three)) | logistic(three)`,
		} {
			s.Run("model = " + model)
			dsltest.Contains(t, s.Text("model | steps()"), "Iteration 2", "The inverse of H")
			dsltest.Contains(t, s.Text("model | predict(rows | head(3) | derive(x = x * 1e5)) | steps()"), "The predicted class is")
			dsltest.Contains(t, s.Text("model | grid(penalty = [0, 1], folds = 3)"), "highest mean accuracy")
		}
	}
}

func TestSameOnAnyCores(t *testing.T) {
	s := dsltest.New(t)
	invented(s, 20_000)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := s.JSON("(rows | logistic(three)).coefficients")
	runtime.GOMAXPROCS(4)
	if four := s.JSON("(rows | logistic(three, penalty = 0)).coefficients"); one != four {
		t.Errorf("one core gives %s, and four %s", one, four)
	}
}

// LibreOffice must work out from the formulas the numbers that hitung saved beside them.
func TestWorkbooks(t *testing.T) {
	t.Parallel()
	s := dsltest.New(t)
	invented(s, 12)
	scripts := []string{
		"rows | logistic(two) | steps()",
		"rows | logistic(three, penalty = 1) | steps()",
		"rows | logistic(three) | predict(rows | head(3)) | steps()",
		"rows | logistic(two) | evaluate(rows) | steps()",
	}
	s.Recalculates(30, scripts...)
}

// A long table takes short cuts, which must end where its rows do without them.
func TestRepeatedRowsKeepTheirCoefficients(t *testing.T) {
	s := dsltest.New(t)
	s.Run(`rows = dataset("pima") | select(plas, mass, age, class)` + "\nmany = rows | stack(" + strings.Repeat("rows, ", 79) + "rows)")
	const model = "(%s | logistic(class)).coefficients | derive(se = se * %d)"
	dsltest.Near(t, "b and se", s.Numbers(fmt.Sprintf(model, "rows", 1), "b", "se"), s.Numbers(fmt.Sprintf(model, "many", 9), "b", "se"), 1e-6)
}
