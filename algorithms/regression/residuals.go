package regression

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"hitung/data"
	"hitung/data/compute"
)

// Changes returns Σ (e − the e before it)², which over Σ e² is the Durbin-Watson statistic.
func (s *Solution) Changes() float64 {
	var sum compute.Running
	for i, e := range s.Residuals[1:] {
		sum.Add(float64((e - s.Residuals[i]) * (e - s.Residuals[i])))
	}
	return sum.Total()
}

// A Normality sets the residuals against the normal distribution with their own deviation.
type Normality struct {
	Sorted       []float64
	SD           float64 // with the divisor n − 1
	Above, Below float64 // the most by which their cumulative share is above the normal one, and below it
	At           int     // where in Sorted the larger of those is
}

// Normality compares the residuals, which are not all 0.
func (s *Solution) Normality() Normality {
	n := float64(len(s.Residuals))
	t := Normality{Sorted: slices.Clone(s.Residuals), SD: math.Sqrt(s.Unexplained / (n - 1))}
	slices.Sort(t.Sorted)
	for i := range t.Sorted {
		above, below := float64(i+1)/n-t.Expected(i), t.Expected(i)-float64(i)/n
		if data.Compare(max(above, below), t.D()) > 0 {
			t.At = i
		}
		t.Above, t.Below = max(t.Above, above), max(t.Below, below)
	}
	return t
}

// Expected returns the normal distribution's share up to one of the sorted residuals.
func (t Normality) Expected(i int) float64 { return distuv.UnitNormal.CDF(t.Sorted[i] / t.SD) }

// D returns the Kolmogorov-Smirnov statistic.
func (t Normality) D() float64 { return max(t.Above, t.Below) }

// Runs are the stretches of residuals on one side of their median. One at the median counts as above it, as in SPSS.
type Runs struct {
	Median              float64
	Below, Above, Count int
}

// Runs counts them, given the residuals in order of size.
func (s *Solution) Runs(sorted []float64) Runs {
	r, wasBelow := Runs{Median: data.Net(sorted[(len(sorted)-1)/2]+sorted[len(sorted)/2], sorted[len(sorted)/2]) / 2}, false
	for i, e := range s.Residuals {
		below := e < r.Median && !data.Same(e, r.Median)
		if below {
			r.Below++
		}
		if i == 0 || below != wasBelow {
			r.Count++
		}
		wasBelow = below
	}
	r.Above = len(sorted) - r.Below
	return r
}

// A Grouping divides the sum of squares of y by the distinct values of one term.
type Grouping struct {
	Group  []int32 // of each row
	Means  []float64
	Within float64 // Σ (y − its group's mean)²
}

// GroupBy groups the rows of y by a column of numbers.
func GroupBy(x *data.Column, y []float64) Grouping {
	group, count := data.Groups(len(y), x)
	sums, sizes := make([]compute.Running, count), make([]float64, count)
	for row, g := range group {
		sums[g].Add(y[row])
		sizes[g]++
	}
	means := make([]float64, count)
	for g := range means {
		means[g] = sums[g].Total() / sizes[g]
	}
	var within compute.Running
	for row, g := range group {
		deviation := data.Net(y[row]-means[g], y[row])
		within.Add(float64(deviation * deviation))
	}
	return Grouping{group, means, within.Total()}
}
