package regression

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack/lapack64"

	"hitung/algorithms/linear"
)

// A system is a positive definite matrix A with its Cholesky factor.
type system struct {
	rows [][]float64
	root blas64.Triangular
}

func newSystem(rows [][]float64) *system {
	// The terms that would make it fail have been dropped, by a far wider margin than rounding.
	root, _ := lapack64.Potrf(blas64.Symmetric{N: len(rows), Stride: len(rows), Data: slices.Concat(rows...), Uplo: blas.Lower})
	return &system{rows, root}
}

// solve returns x in A x = b. LAPACK's last bits depend on the processor, so its answer
// is corrected by what it leaves over, taken in twice the precision, until it is the nearest there is.
func (s *system) solve(b []float64) []float64 {
	const rounds = 4
	x, left := make([]float64, len(b)), slices.Clone(b)
	for range rounds {
		blas64.Trsv(blas.NoTrans, s.root, blas64.Vector{N: len(b), Inc: 1, Data: left})
		blas64.Trsv(blas.Trans, s.root, blas64.Vector{N: len(b), Inc: 1, Data: left})
		before := slices.Clone(x)
		linear.AddScaled(x, 1, left)
		if slices.Equal(x, before) {
			break
		}
		for i, row := range s.rows {
			left[i] = remainder(b[i], row, x)
		}
	}
	return x
}

// remainder returns from − Σ a x as if worked in twice the precision (Ogita, Rump and Oishi, 2005).
func remainder(from float64, a, x []float64) float64 {
	lost := 0.0
	for i := range a {
		product := float64(-a[i] * x[i])
		sum := from + product
		part := sum - from
		lost += (from - (sum - part)) + (product - part) + math.FMA(-a[i], x[i], -product)
		from = sum
	}
	return from + lost
}
