package space_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"hitung/dsl/dsltest"
)

// TestDistanceMethodsAgreeWithScikitLearn compares kNN and k-means with
// scikit-learn on its wine and breast cancer data, and on a table with labels and gaps.
func TestDistanceMethodsAgreeWithScikitLearn(t *testing.T) {
	t.Parallel()
	s := dsltest.New(t)
	cases := dsltest.Peer[[]struct {
		Code string
		Want []float64
	}](s, "sklearn", "testdata/distance_peer.py")
	for _, c := range cases {
		if diff := cmp.Diff(c.Want, dsltest.Decode[[]float64](s, c.Code), cmpopts.EquateApprox(1e-7, 1e-12)); diff != "" {
			t.Errorf("%s (-scikit-learn +hitung):\n%s", c.Code, diff)
		}
	}
}

// TestDistanceWorkingAddsUp audits every formula, on tables that a workbook holds
// live and on one too long for that, with gaps, ties and a column that never varies.
func TestDistanceWorkingAddsUp(t *testing.T) {
	t.Parallel()
	s := dsltest.New(t)
	for _, rows := range []int{14, 60, 6000} {
		var csv strings.Builder
		csv.WriteString("x,y,same,colour,class\n")
		for i := range rows {
			cells := []string{fmt.Sprint(float64(i*i%23) / 10), fmt.Sprint(i*7%31 - 15), "5", []string{"red", "green", "blue"}[i%3], []string{"a", "b"}[i*i%5%2]}
			if i%9 == 4 {
				cells[i%5] = ""
			}
			csv.WriteString(strings.Join(cells, ",") + "\n")
		}
		s.Write("rows.csv", csv.String())
		s.Run(`rows = load("rows.csv")`)
		s.Run(`new = table(["x", "y", "same", "colour"], [0.4, 3, 6, "red"], [nil, 40, 5, "pink"], [1, 0, nil, nil])`)
		for _, options := range []string{`scale = "minmax"`, `scale = "zscore", distance = "manhattan"`, `scale = "none"`} {
			s.Run(fmt.Sprintf(`near = rows | knn(class, k = 4, %s)`, options))
			s.Run(fmt.Sprintf(`means = rows | kmeans(start = [1, 1, 2, 3], %s)`, options))
			for code, want := range map[string]string{
				`near | steps()`:                       "At equal distances",
				`near | predict(new) | steps()`:        "the predicted class is",
				`near | neighbours(new, nearest = 5)`:  "Rank",
				`means | steps()`:                      "No row is nearest to C2",
				`means | steps(node = 2, rows = [9])`:  "d(9, C4) =",
				`means.scaled_centroids`:               "scaled",
				`means.sse | steps()`:                  "SSE₄ =",
				`means.davies_bouldin | steps()`:       "DBI =",
				`means | predict(new) | steps()`:       "belongs to cluster",
				`means.distances`:                      "Nearest distance",
				`means | elbow(k = [2, 3]) | steps()`:  "Davies-Bouldin is lowest",
				`rows | kmeans(x, k = 1) | steps()`:    "undefined for k = 1",
				`rows | kmeans(x, y, k = 12) | plot()`: "C1",
			} {
				if got := s.Text(code); !strings.Contains(got, want) {
					t.Errorf("%d rows, %s: %s lacks %q", rows, options, code, want)
				}
			}
		}
	}
	if got := s.Error(`means.silhouette`); !strings.Contains(got, "silhouette(model)") {
		t.Errorf("a long table's silhouette field says %q", got)
	}
	if got := s.Text(`means | silhouette() | steps()`); !strings.Contains(got, "Silhouette =") {
		t.Errorf("a long table's silhouette has no working:\n%s", got)
	}
}

// Scaling is learned from the training rows: a test row far outside them does not change the others' neighbours.
func TestKNNLearnsNothingFromTestRows(t *testing.T) {
	s := dsltest.New(t)
	s.Run(`model = table(["x", "y", "class"], [0, 1, "a"], [10, 0, "b"]) | knn(class, k = 1)`)
	if got := s.JSON(`(model | predict(x = [1, 1000], y = 0.4)).predicted`); got != `["a","b"]` {
		t.Errorf("got %s", got)
	}
}
