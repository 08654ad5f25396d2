package linear

import (
	"runtime"

	"gonum.org/v1/gonum/floats"
)

// Gonum's loops for amd64 are the fast ones. Elsewhere it adds in another order, or fuses
// products with sums, so there the plain loops below stand in, which give the same bits as those for amd64.
const onAMD64 = runtime.GOARCH == "amd64"

// Dot returns Σ x y.
func Dot(x, y []float64) float64 {
	if onAMD64 {
		return floats.Dot(x, y)
	}
	return plainDot(x, y)
}

func plainDot(x, y []float64) float64 {
	var a, b, c, d float64
	for ; len(x) >= 4; x, y = x[4:], y[4:] {
		a, b, c, d = a+float64(x[0]*y[0]), b+float64(x[1]*y[1]), c+float64(x[2]*y[2]), d+float64(x[3]*y[3])
	}
	for i := range x {
		a += float64(x[i] * y[i])
	}
	return (a + c) + (b + d)
}

// AddScaled adds factor × x to dst.
func AddScaled(dst []float64, factor float64, x []float64) {
	if onAMD64 {
		floats.AddScaled(dst, factor, x)
		return
	}
	for i := range dst {
		dst[i] += float64(factor * x[i])
	}
}
