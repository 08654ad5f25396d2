package svm

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	_ "hitung/data/need/seeded"
)

func TestExponentialsAgreeWithTheLibrary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		squares := append(rapid.SliceOfN(rapid.Float64Range(0, 800), 50, 50).Draw(t, "squares"), 0, 708, 1e300, math.Inf(1))
		for j := range steps {
			squares = append(squares, squares[0]+float64(j)*math.Ln2/steps)
		}
		got := make([]float64, len(squares))
		exponentials(got, squares, -1)
		for i, square := range squares {
			if want := math.Exp(-square); !(math.Abs(got[i]-want) <= 1e-15*want+1e-307) || square == 0 && got[i] != 1 {
				t.Fatalf("exp(-%v) = %v, want %v", square, got[i], want)
			}
		}
	})
}
