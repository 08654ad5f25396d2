package regression_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	_ "hitung/data/need/seeded"
	"hitung/dsl/dsltest"
)

func TestAgreesWithStatsmodelsAndNIST(t *testing.T) {
	t.Parallel()
	type expected struct {
		Numbers           []float64
		Tolerance, Margin float64
	}
	s := dsltest.New(t)
	for code, want := range dsltest.Peer[map[string]expected](s, "statsmodels", "testdata/peer.py") {
		got := dsltest.Decode[[]float64](s, code)
		if diff := cmp.Diff(want.Numbers, got, cmpopts.EquateApprox(want.Tolerance, want.Margin)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", code, diff)
		}
	}
}

// invented writes rows of twelve scores, a year, a town and y, of which two have a gap.
func invented(s *dsltest.Session, rows int) {
	var text strings.Builder
	text.WriteString("x1,x2,x3,x4,x5,x6,x7,x8,x9,x10,x11,x12,year,town,y\n")
	r := rand.New(rand.NewPCG(1, 2))
	for i := range rows {
		sum := 0
		for range 12 {
			x := r.IntN(5) - 1
			sum += x
			fmt.Fprint(&text, x, ",")
		}
		fmt.Fprintf(&text, "%d,%c,%d\n", 2020+r.IntN(4), 'a'+i%4, sum+r.IntN(9))
	}
	s.Write("rows.csv", text.String())
	s.Run("rows = load(\"rows.csv\")\ngaps = rows | derive(x1 = if(row() == 2, nil, x1), town = if(row() == 5, nil, town))")
}

var models = []string{
	"rows | regression(y, features = [x1])", "rows | regression(y, features = [x1, year])", "gaps | regression(y, features = [x1, town])",
	"rows | regression(y, features = x1..x10)", "gaps | regression(y)", "rows | regression(y, features = [town])",
}

func TestWorkingAddsUp(t *testing.T) {
	t.Parallel()
	s := dsltest.New(t)
	for _, rows := range []int{25, 1200, 10_100} {
		invented(s, rows)
		for _, model := range models {
			s.Run("model = " + model)
			dsltest.Contains(t, s.Text("model | steps()"), "The F test", "Model Summary")
			dsltest.Contains(t, s.Text("model | assumptions() | steps()"), "Lilliefors", "Glejser", "dU")
			dsltest.Contains(t, s.Text("model | predict(gaps | head(6)) | steps()"), "The predicted y is")
			dsltest.Contains(t, s.JSON("[model | mark(model.coefficients), model | mark(model.anova)]"), "[100,100]")
		}
	}
}

// Tiny tables are full of ties, exact fits and collinear columns. Each gets working that adds up, or a refusal with its reason.
func TestAnySmallTable(t *testing.T) {
	t.Parallel()
	s := dsltest.New(t)
	refusal := regexp.MustCompile("at least|the same in every|fits every row|missing in every")
	rapid.Check(t, func(rt *rapid.T) {
		number := rapid.SampledFrom([]string{"0", "1", "2", "3", "1", "2", "0.5", "-4", "0", "1", "2", "nil"})
		code := `table(["a", "b", "c", "y"]`
		for range rapid.IntRange(2, 14).Draw(rt, "rows") {
			label := rapid.SampledFrom([]string{"p", "q", "r", "s"}).Draw(rt, "c")
			code += fmt.Sprintf(", [%s, %s, %q, %s]", number.Draw(rt, "a"), number.Draw(rt, "b"), label, number.Draw(rt, "y"))
		}
		code += ") | regression(y, features = " + rapid.SampledFrom([]string{"[a]", "[a, b]", "[c]", "[a, b, c]"}).Draw(rt, "features") + ")"
		for _, use := range []string{"steps()", "plot()", "evaluate() | steps()", "assumptions() | steps()"} {
			if _, err := s.Try(code + " | " + use); err == nil {
				s.Text(code + " | " + use)
			} else if !refusal.MatchString(s.Explain(err)) {
				rt.Fatal(s.Explain(err))
			}
		}
	})
}

func TestSaysWhenTheTwoNormalityTestsDisagree(t *testing.T) {
	shown := dsltest.New(t).Text(`dataset("pima") | head(100) | regression(mass, features = [age]) | assumptions()`)
	dsltest.Contains(t, shown, "are not normally distributed", "gives the opposite verdict")
}

func TestIsAssessedAsAnyModel(t *testing.T) {
	t.Parallel()
	s := dsltest.New(t)
	invented(s, 60)
	s.Run("line = gaps | regression(y, features = [x1, x2, town])\nnear = gaps | knn(y, features = [x1, x2, town], predicts = \"numbers\")")
	dsltest.Contains(t, s.Text("line | crossval(folds = 5) | steps()"), "RMSE", "2 rows could not be predicted")
	dsltest.Contains(t, s.Text("line | grid(share = [0.6, 0.8])"), "RMSE")
	dsltest.Contains(t, s.Text("compare(line, near, folds = 5)"), "The lowest RMSE")
}

func TestSameOnAnyCores(t *testing.T) {
	s := dsltest.New(t)
	invented(s, 9000)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := s.JSON("(gaps | regression(y)).coefficients")
	runtime.GOMAXPROCS(4)
	if four := s.JSON("(gaps | regression(y, level = 0.1)).coefficients"); one != four {
		t.Errorf("one core gives %s, and four %s", one, four)
	}
}

func TestLimits(t *testing.T) {
	s := dsltest.New(t)
	invented(s, 1300)
	many := "rows | derive(shop = row() % 600) | as_label(shop) | regression(y, features = [shop])"
	dsltest.Contains(t, s.Error(many), "599 predictors, which is past the limit of 500", "shop has 600 labels")
}

// LibreOffice must work out from the formulas the numbers that hitung saved beside them.
func TestWorkbooks(t *testing.T) {
	t.Parallel()
	s := dsltest.New(t)
	invented(s, 25)
	var scripts []string
	for _, model := range models[:5] {
		scripts = append(scripts, fmt.Sprintf("[%s | steps(), %[1]s | assumptions() | steps(), %[1]s | evaluate(gaps) | steps()]", model))
	}
	s.Recalculates(300, scripts...)
}
