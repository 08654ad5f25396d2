package regression

import (
	"math"
	"sort"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"
)

// TailF returns the chance of an F above f. That of a t beyond ±t is TailF(t², 1, df).
func TailF(f, df1, df2 float64) float64 {
	if !(f >= 0 && df1 > 0 && df2 > 0) {
		return math.NaN()
	}
	return mathext.RegIncBeta(df2/2, df1/2, df2/(df2+df1*f))
}

// CriticalF returns the F that is exceeded with the given chance.
func CriticalF(level, df1, df2 float64) float64 {
	if !(df1 > 0 && df2 > 0) {
		return math.NaN()
	}
	x := mathext.InvRegIncBeta(df2/2, df1/2, level)
	return df2 * (1 - x) / (df1 * x)
}

// Kolmogorov returns the limiting chance that √n D is above z, for a distribution that was fixed beforehand.
func Kolmogorov(z float64) (p float64) {
	const certain, terms = 0.15, 40 // below the first, the series is slow and its sum is 1
	if z < certain {
		return 1
	}
	for k := terms; k >= 1; k-- {
		p = math.Exp(-2*z*z*float64(k*k)) - p
	}
	return min(1, 2*p)
}

// Above a chance of 0.1, D √n + (0.4 D + 0.11) / √n hardly depends on n.
// These quantiles of it are from a simulation of 40,000 normal samples at each of n = 10, 30, 100 and 500.
var (
	distances = []float64{0, 0.330, 0.376, 0.429, 0.463, 0.509, 0.546, 0.581, 0.616, 0.653, 0.696, 0.721, 0.750, 0.785, 0.830}
	chances   = []float64{1, 0.999, 0.99, 0.95, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.25, 0.2, 0.15, 0.1}
)

// Lilliefors returns the chance of a distance above d between n numbers and the normal distribution with their own mean
// and deviation. Up to 0.1 it is by the formula of Dallal and Wilkinson (1986).
func Lilliefors(d float64, rows int) float64 {
	// The formula is for up to 100 numbers, with a rule for more that drifts once √n D has reached its limit.
	const fitted, limiting, reach = 100, 1000, 0.1
	n, scaled := float64(rows), d
	if n > fitted {
		scaled *= math.Pow(min(n, limiting)/fitted, 0.49) * math.Sqrt(max(n, limiting)/limiting)
	}
	m := min(n, fitted)
	z := scaled * math.Sqrt(m+2.78019)
	if p := math.Exp(-7.01256*z*z + 2.99587*z - 0.122119 + 0.974598/math.Sqrt(m) + 1.67997/m); p <= reach {
		return p
	}
	z = d*math.Sqrt(n) + (0.4*d+0.11)/math.Sqrt(n)
	i := max(1, sort.SearchFloat64s(distances, z))
	if i == len(distances) {
		return reach
	}
	return chances[i-1] + (chances[i]-chances[i-1])*(z-distances[i-1])/(distances[i]-distances[i-1])
}

// CriticalD returns the distance at which [Lilliefors] gives a level.
func CriticalD(level float64, rows int) float64 {
	const farthest = 4
	return bisect(0, farthest/math.Sqrt(float64(rows)), func(d float64) bool { return Lilliefors(d, rows) > level })
}

// Bounds returns dL and dU of the Durbin-Watson test at a one-sided level, for n rows and k terms beside the constant, with n ≥ k + 3.
// Each is a quantile of Σ λ z² / Σ z² for normal z, where the λ are the lowest or the highest n − k − 1 of 2 − 2 cos(π i / n).
func Bounds(n, k int, level float64) (lower, upper float64) {
	roots := make([]float64, n-1)
	for i := range roots {
		roots[i] = 2 - 2*math.Cos(math.Pi*float64(i+1)/float64(n))
	}
	return ratioQuantile(roots[:n-1-k], level), ratioQuantile(roots[k:], level)
}

func ratioQuantile(roots []float64, level float64) float64 {
	const exactRoots = 500
	if len(roots) > exactRoots {
		return nearlyNormal(roots, level)
	}
	return bisect(roots[0], roots[len(roots)-1], func(d float64) bool { return ratioBelow(roots, d) < level })
}

// bisect returns, to 7 digits of the range, the point up to which something holds.
func bisect(low, high float64, holds func(float64) bool) float64 {
	const halvings = 24
	for range halvings {
		if middle := (low + high) / 2; holds(middle) {
			low = middle
		} else {
			high = middle
		}
	}
	return (low + high) / 2
}

// nearlyNormal takes the quantile from the ratio's exact mean, variance and skewness (Cornish and Fisher).
func nearlyNormal(roots []float64, level float64) float64 {
	var mean, squares, cubes float64
	m := float64(len(roots))
	for _, root := range roots {
		mean += root / m
	}
	for _, root := range roots {
		squares, cubes = squares+(root-mean)*(root-mean), cubes+(root-mean)*(root-mean)*(root-mean)
	}
	variance, third, z := 2*squares/(m*(m+2)), 8*cubes/(m*(m+2)*(m+4)), distuv.UnitNormal.Quantile(level)
	return mean + z*math.Sqrt(variance) + (z*z-1)*third/(6*variance)
}

// ratioBelow returns the chance that Σ (λ − d) z² < 0 by Imhof's (1961) integral, taken in even steps of ln u.
func ratioBelow(roots []float64, d float64) float64 {
	const step, first, last, negligible = 0.25, -22.0, 25.0, 20.0
	sum := 0.0
	for s := first; s < last; s += step {
		u, angle, fall := math.Exp(s), 0.0, 0.0
		for _, root := range roots {
			x := (root - d) * u
			angle, fall = angle+math.Atan(x)/2, fall+math.Log(1+x*x)/4
		}
		sum += math.Sin(angle) * math.Exp(-fall)
		if fall > negligible {
			break
		}
	}
	return 0.5 - sum*step/math.Pi
}
