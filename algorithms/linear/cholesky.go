package linear

import (
	"math"
	"slices"
)

// A Cholesky is the rows of the lower triangle L in A = L L′. Unlike a library's, it passes over a row of A that
// follows from those before it, which tells which term is redundant. Such a row has 0 on the diagonal.
type Cholesky [][]float64

// Factor takes the first n rows of a symmetric matrix, each stride long. A pivot below a share of its diagonal entry counts as 0.
func Factor(a []float64, stride, n int, share float64) Cholesky {
	l := make(Cholesky, n)
	for i := range l {
		l[i] = slices.Clone(a[i*stride : i*stride+i+1])
		left := l[:i].forward(l[i][:i])
		pivot := l[i][i] - Dot(left, left)
		if pivot <= share*l[i][i] {
			pivot = 0
		}
		l[i][i] = math.Sqrt(pivot)
	}
	return l
}

// Singular reports whether a row was passed over.
func (l Cholesky) Singular() bool {
	return slices.ContainsFunc(l, func(row []float64) bool { return row[len(row)-1] == 0 })
}

// over divides by a diagonal entry. A row that was passed over gets no part of a solution.
func (l Cholesky) over(x float64, i int) float64 {
	if l[i][i] == 0 {
		return 0 * x // NaN stays
	}
	return x / l[i][i]
}

// forward solves L x = b in place.
func (l Cholesky) forward(b []float64) []float64 {
	for i, row := range l {
		b[i] = l.over(b[i]-Dot(row[:i], b[:i]), i)
	}
	return b
}

// back solves L′ x = b in place.
func (l Cholesky) back(b []float64) []float64 {
	for i, row := range slices.Backward(l) {
		b[i] = l.over(b[i], i)
		AddScaled(b[:i], -b[i], row[:i])
	}
	return b
}

// Solve returns x in A x = b.
func (l Cholesky) Solve(b []float64) []float64 { return l.back(l.forward(slices.Clone(b))) }
