package tokens_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"hitung/dsl/dsltest"
)

func TestTextAgreesWithScikitLearn(t *testing.T) {
	t.Parallel()
	s := dsltest.New(t)
	cases := dsltest.Peer[[]struct {
		Code string
		Want []float64
	}](s, "sklearn", "testdata/text_peer.py")
	for _, c := range cases {
		dsltest.Near(t, c.Code, c.Want, dsltest.Decode[[]float64](s, c.Code), 1e-9)
	}
}

// reviews invents rows of up to so many words. Some have no words, and some no class.
func reviews(rows, longest, vocabulary int) string {
	r := rand.New(rand.NewPCG(1, 2))
	var csv strings.Builder
	csv.WriteString("review,stars,kind\n")
	for row := range rows {
		for range r.IntN(longest + 1) {
			word := r.IntN(vocabulary/2) + row%2*vocabulary/3
			fmt.Fprintf(&csv, "%c%c%c ", 'a'+word%26, 'a'+word/26%26, 'a'+word/676)
		}
		fmt.Fprintf(&csv, "!,%.1f,%s\n", 5*r.Float64(), []string{"good", "bad", "good", "bad", "good", "bad", "good", ""}[row%8])
	}
	return csv.String()
}

var workings = []string{
	`parts.train | tfidf(review) | steps()`,
	`parts.train | tfidf(review, idf = "sklearn")`,
	`parts.train | naive_bayes(kind) | steps()`,
	`(parts.train | naive_bayes(kind)).likelihoods`,
	`parts.train | naive_bayes(kind) | predict(parts.test) | steps()`,
	`parts.train | naive_bayes(kind, features = [review], laplace = 0) | evaluate(parts.test) | steps()`,
	`parts.train | knn(kind, distance = "cosine") | predict(parts.test) | steps()`,
	`parts.train | knn(kind, features = [review], distance = "cosine") | neighbours(parts.test | head(3))`,
	`parts.train | c45(kind) | steps()`,
}

func TestTextWorkingAddsUp(t *testing.T) {
	t.Parallel()
	s := dsltest.New(t)
	// The second is too large for live counts, and its products need logarithms.
	for _, csv := range []string{reviews(16, 5, 12), reviews(12, 400, 3000)} {
		s.Write("rows.csv", csv)
		s.Run(`parts = load("rows.csv") | tokenize(review, idf = "log10+1") | split(0.7)`)
		for _, script := range workings {
			s.Blocks(script)
		}
	}
}

func TestTextWorkbooksRecalculate(t *testing.T) {
	t.Parallel()
	s := dsltest.New(t)
	s.Write("rows.csv", reviews(16, 5, 12))
	s.Run(`parts = load("rows.csv") | tokenize(review) | split(0.7)`)
	s.Recalculates(100, workings...)
}

func TestNoWordIsLearnedFromTestRows(t *testing.T) {
	t.Parallel()
	s := dsltest.New(t)
	s.Run(`rows = table(["review", "kind"], ["good good", "a"], ["bad", "b"], ["good fine", "a"], ["secret bad", "b"], ["hidden good", nil])
		parts = rows | tokenize(review) | split(test = [4])`)
	if got := s.JSON(`(parts.train | naive_bayes(kind)).likelihoods.value`); got != `["good","good","bad","bad","fine","fine"]` {
		t.Errorf("the vocabulary is %s", got)
	}
	dsltest.Contains(t, s.Text(`parts.train | c45(kind) | steps()`), "idf(good) = log₁₀(3/2)", "idf(bad) = log₁₀(3/1)")
	// Each word is in one row, so a fold that had learned its test rows' words would know them.
	s.Run(`unique = table(["review", "kind"], ["aa", "a"], ["bb", "b"], ["cc", "a"], ["dd", "b"]) | tokenize(review)`)
	dsltest.Contains(t, s.Text(`unique | naive_bayes(kind) | crossval(folds = 2) | fold(1) | steps()`), "|V| = 2")
}

func TestGridMayVaryHowTextIsRead(t *testing.T) {
	t.Parallel()
	s := dsltest.New(t)
	s.Write("rows.csv", reviews(64, 8, 30))
	s.Run(`rows = load("rows.csv") | tokenize(review)`)
	got := dsltest.Decode[[]float64](s, `(rows | knn(kind) | grid(distance = ["euclidean", "cosine"], folds = 4)).results.accuracy`)
	want := dsltest.Decode[[]float64](s, `[(rows | knn(kind) | crossval(folds = 4)).accuracy,
		(rows | knn(kind, distance = "cosine") | crossval(folds = 4)).accuracy]`)
	dsltest.Near(t, "accuracy", want, got, 1e-12)
}

func TestLogisticLearnsFromTheWeightsOfTheWords(t *testing.T) {
	t.Parallel()
	s := dsltest.New(t)
	// Each of the two words is in three of the five rows, so that one occurrence weighs log₁₀(5/3).
	s.Run(`rows = table(["review", "g", "b", "kind"], ["good good", 2, 0, "a"], ["bad", 0, 1, "b"], ["good bad", 1, 1, "b"],
			["Good!", 1, 0, "a"], ["bad bad bad", 0, 3, "a"]) | derive(g = g * log10(5/3), b = b * log10(5/3))`)
	got := dsltest.Decode[[]float64](s, `(rows | tokenize(review) | logistic(kind, features = [review], penalty = 1)).coefficients.b`)
	want := dsltest.Decode[[]float64](s, `(rows | logistic(kind, features = [g, b], penalty = 1)).coefficients.b`)
	dsltest.Near(t, "coefficients", want, got, 1e-9)
	s.Blocks(`rows | tokenize(review) | logistic(kind, features = [review], penalty = 1) | predict(review = "GOOD, new") | steps()`)
}

func TestBalancedTextIsStillReadAsWords(t *testing.T) {
	t.Parallel()
	s := dsltest.New(t)
	s.Run(`rows = table(["review", "kind"], ["Good one", "a"], ["good ONE", "a"], ["one, good", "a"], ["one good!", "a"],
		["bad bad", "b"], ["BAD, bad", "b"]) | tokenize(review)`)
	// The counts of good, one and bad in a and b, whichever rows are drawn.
	for method, want := range map[string]string{"smote": "[4,0,4,0,0,8]", "over": "[4,0,4,0,0,8]", "under": "[2,0,2,0,0,4]"} {
		got := s.JSON(`(rows | balance(kind, method = "` + method + `") | naive_bayes(kind)).likelihoods.count`)
		if got != want {
			t.Errorf("%s gives the counts %s, want %s", method, got, want)
		}
	}
}
