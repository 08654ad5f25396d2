package compute

import (
	"math"
	"slices"
	"sort"

	"hitung/data"
	"hitung/data/work"
)

// Sorted is numbers in rising order, of which none is missing.
type Sorted []float64

// Sort returns the numbers in the given rows of c, or in all if rows is nil.
func Sort(c *data.Column, rows []int) Sorted {
	known := Known(c, rows)
	if len(known) < fewToSort {
		slices.Sort(known)
	} else {
		known, _ = sortNumbers(known)
	}
	return known
}

// Known returns a copy of the numbers in the given rows of c, or in all if rows is nil, without the missing ones.
func Known(c *data.Column, rows []int) []float64 {
	if rows == nil {
		return appendKnown(work.Make[float64](len(c.Numbers))[:0], c.Numbers)
	}
	taken := c.Take(rows).Numbers
	return appendKnown(taken[:0], taken)
}

func appendKnown(known, cells []float64) []float64 {
	for _, x := range cells {
		if !math.IsNaN(x) {
			known = append(known, x)
		}
	}
	return known
}

// Quantiles returns [Sorted.Quantile] for each share, of numbers of which none is missing. It reorders them, but spares the sorting.
func Quantiles(x []float64, shares ...float64) []float64 {
	var positions []int
	for _, p := range shares {
		low, _ := Sorted(x).Position(p)
		positions = append(positions, low, min(low+1, len(x)-1))
	}
	slices.Sort(positions)
	settle(x, positions...)
	quantiles := make([]float64, len(shares))
	for i, p := range shares {
		quantiles[i] = Sorted(x).Quantile(p)
	}
	return quantiles
}

// Position returns where the share p of the way along s falls: after the value at index low, by a fraction of the way to the next.
func (s Sorted) Position(p float64) (low int, fraction float64) {
	at := p * float64(len(s)-1)
	whole := data.Floor(at)
	return int(whole), max(0, data.Net(at-whole, at))
}

// Quantile interpolates between the two values around position 1 + p(n − 1), as a
// spreadsheet's PERCENTILE.INC does: type 7 of Hyndman and Fan (1996).
func (s Sorted) Quantile(p float64) float64 {
	if len(s) == 0 {
		return math.NaN()
	}
	low, fraction := s.Position(p)
	if fraction == 0 || low == len(s)-1 {
		return s[low]
	}
	return finite(data.Net(s[low]+fraction*data.Net(s[low+1]-s[low], s[low]), s[low]))
}

// Around counts the values that are below x, and those that are the same on paper.
func (s Sorted) Around(x float64) (below, same int) {
	below = sort.Search(len(s), func(i int) bool { return data.Order(s[i], x) >= 0 })
	if below == len(s) || !data.Same(s[below], x) {
		return below, 0
	}
	if below+1 == len(s) || !data.Same(s[below+1], x) {
		return below, 1
	}
	return below, sort.Search(len(s)-below, func(i int) bool { return data.Order(s[below+i], x) > 0 })
}

// Pairs returns the numbers of two columns in the rows that have both.
func Pairs(x, y []float64) (xs, ys []float64) {
	if !slices.ContainsFunc(x, math.IsNaN) && !slices.ContainsFunc(y, math.IsNaN) {
		return x, y
	}
	xs, ys = make([]float64, 0, len(x)), make([]float64, 0, len(y))
	for i := range x {
		if !math.IsNaN(x[i]) && !math.IsNaN(y[i]) {
			xs, ys = append(xs, x[i]), append(ys, y[i])
		}
	}
	return xs, ys
}

// Pearson returns the correlation of the [Pairs] of x and y, from their deviations
// from the means. It is missing if either does not vary.
func Pearson(x, y []float64) float64 {
	x, y = Pairs(x, y)
	varies := func(v []float64) bool {
		return slices.ContainsFunc(v, func(a float64) bool { return !data.Same(a, v[0]) })
	}
	if !varies(x) || !varies(y) {
		return math.NaN()
	}
	meanX, meanY := Of(Mean, x), Of(Mean, y)
	var xx, yy, xy float64
	for i := range x {
		dx, dy := x[i]-meanX, y[i]-meanY
		xx, yy, xy = xx+float64(dx*dx), yy+float64(dy*dy), xy+float64(dx*dy) // the conversions rule out fused operations
	}
	scale := math.Sqrt(xx) * math.Sqrt(yy)
	if data.Same(math.Abs(xy)/scale, 1) {
		return math.Copysign(1, xy)
	}
	return finite(data.Settle(xy/scale, 1))
}
